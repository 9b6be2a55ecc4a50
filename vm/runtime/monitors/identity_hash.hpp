// Identity hashes: what Object.hashCode returns.
//
// An address will not do, since objects move. So the first request draws a random number, and the
// mark word keeps it. Each thread draws from a sequence of its own, which needs no lock.
//
// As on HotSpot, the sequences are the same in every run, so a HashSet of plain objects or of enum
// values keeps its order from one run to the next. In a seeded run they depend on the seed.
#pragma once

#include <cstdint>
#include <string_view>

namespace cortado {

struct Object;

// Gives the object its hash on first use. Never collects. Null's is 0.
int32_t identity_hash(Object* object);

// The same, for a hash that the VM needs only if threads happen to meet. It leaves the thread's
// sequence alone, so that timing does not change the hashes of other objects.
int32_t identity_hash_for_vm(Object* object);

// Gives the calling thread the sequence that belongs to this stage of the start. How many hashes
// earlier stages drew, which depends on what is cached, then no longer matters.
void restart_identity_hashes(std::string_view stage);

}  // namespace cortado
