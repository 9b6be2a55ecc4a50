// Native calls in a seeded run. Most keep the turn, and so take no time at all. Two kinds cannot:
//
// - A call that may block, such as a read from a socket, would stop every thread, perhaps the very
//   one that it waits for. It gives up the turn, and gets back in line when it returns.
// - A read from /dev/random or /dev/urandom has its bytes replaced with ones from the seed.
#pragma once

#include <optional>

#include "vm/base/seeded.hpp"
#include "vm/oops/members.hpp"

namespace cortado {

struct SystemCall;

// Null for a method that is neither kind.
const SystemCall* find_system_call(const Method& method);

// One call of such a method. The caller is in the VM, and `locals` is as for call_native_method.
class SeededCall {
 public:
  SeededCall(const SystemCall& call, const Slot* locals);

  // Nothing if this call keeps the turn.
  std::optional<Errand> errand() const { return errand_; }
  // Takes what the call returned, and gives what the program is to see.
  Slot finish(Slot result) const;

 private:
  const SystemCall& call_;
  const Slot* locals_;
  std::optional<Errand> errand_;
  bool reads_random_device_ = false;
};

}  // namespace cortado
