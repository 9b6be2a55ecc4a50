// Native calls in a seeded run. Most keep the turn, and take virtual time for the bytes that they
// work on. Three kinds need more:
//
// - A call that may block, such as a read from a socket, would stop every thread, perhaps the very
//   one that it waits for. It gives up the turn, and gets back in line when it returns.
// - A read from /dev/random or /dev/urandom has its bytes replaced with ones from the seed.
// - A call that would turn a stand-in path into the real one is not made (stand_in_machine.hpp).
#pragma once

#include "vm/base/host.hpp"

namespace cortado {

const NativeCallWrapper& seeded_wrapper_for(const Method& method);

}  // namespace cortado
