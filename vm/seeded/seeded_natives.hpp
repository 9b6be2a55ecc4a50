// Native calls in a seeded run. Most keep the turn, and take virtual time for the bytes that they
// work on. Three kinds need more:
//
// - A call that may block, such as a read from a socket, would stop every thread, perhaps the very
//   one that it waits for. It gives up the turn, and gets back in line when it returns.
// - A read from /dev/random or /dev/urandom has its bytes replaced with ones from the seed.
// - A call that would turn a stand-in path into the real one is not made (stand_in_machine.hpp).
#pragma once

#include <optional>

#include "vm/base/seeded.hpp"
#include "vm/oops/members.hpp"

namespace cortado {

struct SystemCall;

const SystemCall& find_system_call(const Method& method);

// One call of a native method. The caller is in the VM, and `locals` is as for call_native_method.
class SeededCall {
 public:
  SeededCall(const Method& method, const SystemCall& call, const Slot* locals);

  // If this is not null, it is the result, and the call is not to be made. May collect.
  Object* answer_without_call() const;
  // Nothing if this call keeps the turn.
  std::optional<Errand> errand() const { return errand_; }
  // Takes what the call returned, and gives what the program is to see.
  Slot finish(Slot result) const;

 private:
  int64_t bytes_worked_on(Slot result) const;
  int64_t bytes_in_array_arguments() const;

  const Method& method_;
  const SystemCall& call_;
  const Slot* locals_;
  std::optional<Errand> errand_;
  bool reads_random_device_ = false;
};

}  // namespace cortado
