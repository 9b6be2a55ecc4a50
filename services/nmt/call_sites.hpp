// Where an allocation came from, for `detail`: the top four frames of the native stack.
//
// The VM is compiled without frame pointers, and the unwinder that C++ exceptions use takes
// microseconds. But at a given return address, a frame nearly always has the same size. So the
// unwinder is asked once for each address, and after that a step is a look-up and an addition:
//
//   stack -->  | return address | the caller's frame, of known size | return address | ...
//
// Each distinct stack is then given a number, which is all that a record carries.
#pragma once

#include <array>
#include <atomic>

#include "services/nmt/record.hpp"
#include "vm/base/sync/spin_lock.hpp"

namespace cortado::nmt {

// Return addresses, newest first. Null after the end of a short stack.
using CallStack = std::array<const void*, 4>;

// Any thread may call it, in any state. It never allocates.
class CallSites {
 public:
  static constexpr size_t capacity = size_t{1} << site_id_bits;

  // `caller_stack` is the stack pointer that a function on this thread's stack will return with.
  CallStack walk(const void* caller_stack);

  // Gives unknown_site when the table is full.
  SiteId number(const CallStack& stack);
  const CallStack& stack_of(SiteId site) const { return stacks_[site]; }

  size_t size() const { return count_ - 1; }

 private:
  struct Unwinding;

  CallStack unwind_and_learn(const void* caller_stack);
  std::atomic<uint64_t>& frame_size_entry(const void* return_address);
  std::atomic<SiteId>& index_entry(const CallStack& stack);

  // Each is a return address and, in the low 16 bits, a flag and its frame's size in words.
  std::array<std::atomic<uint64_t>, 4096> frame_sizes_{};

  SpinLock numbering_lock_;
  std::atomic<size_t> count_ = 1;
  std::array<std::atomic<SiteId>, 2 * capacity> index_{};
  std::array<CallStack, capacity> stacks_;  // not cleared, so that unused pages stay untouched
};

}  // namespace cortado::nmt
