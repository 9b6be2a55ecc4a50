#include <unwind.h>

#include <mutex>

#include "services/nmt/call_sites.hpp"

namespace cortado::nmt {
namespace {

constexpr int size_bits = 16;
constexpr uint64_t frame_pointer_flag = 1 << (size_bits - 1);
constexpr uint64_t size_mask = frame_pointer_flag - 1;
constexpr int dwarf_rbp = 6;

uint64_t as_number(const void* address) { return reinterpret_cast<uintptr_t>(address); }

using StackPointer = const void* const*;

// A frame with a frame pointer may vary in size, as with alloca. Its rbp lies two words below its
// end, and some newer frame has saved that. So finding it there confirms the remembered size.
[[gnu::no_sanitize_address]] bool has_saved(StackPointer newest, StackPointer frame,
                                            const void* rbp) {
  while (frame != newest) {
    if (*--frame == rbp) return true;
  }
  return false;
}

}  // namespace

CallStack CallSites::walk(const void* caller_stack) {
  CallStack stack{};
  const auto* own_frame = static_cast<StackPointer>(__builtin_frame_address(0));
  const auto* pointer = static_cast<StackPointer>(caller_stack);
  stack[0] = pointer[-1];
  for (size_t depth = 1; depth < stack.size(); depth++) {
    const uint64_t entry = frame_size_entry(stack[depth - 1]).load(std::memory_order_relaxed);
    if (entry >> size_bits != as_number(stack[depth - 1])) return unwind_and_learn(caller_stack);
    const StackPointer frame_end = pointer + (entry & size_mask);
    if ((entry & frame_pointer_flag) != 0 && !has_saved(own_frame, pointer, frame_end - 2)) {
      return unwind_and_learn(caller_stack);
    }
    pointer = frame_end;
    stack[depth] = pointer[-1];
  }
  return stack;
}

// The entry that has this address, or an empty one, or else one to overwrite.
std::atomic<uint64_t>& CallSites::frame_size_entry(const void* return_address) {
  constexpr size_t most_probes = 8;
  const size_t home = as_number(return_address) * golden_ratio >> 32;
  for (size_t probe = 0; probe < most_probes; probe++) {
    std::atomic<uint64_t>& entry = frame_sizes_[(home + probe) % frame_sizes_.size()];
    const uint64_t address = entry.load(std::memory_order_relaxed) >> size_bits;
    if (address == 0 || address == as_number(return_address)) return entry;
  }
  return frame_sizes_[home % frame_sizes_.size()];
}

struct CallSites::Unwinding {
  CallSites& sites;
  uintptr_t stack_pointer;  // of the latest frame; at first, of the frame to start with
  uintptr_t rbp = 0;
  CallStack stack{};
  size_t depth = 0;

  // Returns false when the stack is complete.
  bool visit(_Unwind_Context* frame) {
    const uintptr_t frame_start = _Unwind_GetCFA(frame);
    if (frame_start < stack_pointer) return true;
    if (depth > 0) learn_size(frame_start);
    stack[depth++] = reinterpret_cast<const void*>(_Unwind_GetIP(frame));
    stack_pointer = frame_start;
    rbp = _Unwind_GetGR(frame, dwarf_rbp);
    return depth < stack.size();
  }

  void learn_size(uintptr_t frame_end) const {
    const size_t words = (frame_end - stack_pointer) / sizeof(void*);
    const bool has_frame_pointer = rbp + 2 * sizeof(void*) == frame_end;
    if (words > size_mask) return;
    const void* address = stack[depth - 1];
    sites.frame_size_entry(address) =
        as_number(address) << size_bits | (has_frame_pointer ? frame_pointer_flag : 0) | words;
  }
};

CallStack CallSites::unwind_and_learn(const void* caller_stack) {
  Unwinding unwinding{*this, as_number(caller_stack)};
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* state) {
        return static_cast<Unwinding*>(state)->visit(frame) ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &unwinding);
  return unwinding.stack;
}

// The entry that has this stack, or the empty one where it belongs.
std::atomic<SiteId>& CallSites::index_entry(const CallStack& stack) {
  uint64_t hash = 0;
  for (const void* address : stack) hash = (hash + as_number(address)) * golden_ratio;
  for (size_t index = hash >> 32;; index++) {
    std::atomic<SiteId>& entry = index_[index % index_.size()];
    const SiteId site = entry;
    if (site == unknown_site || stacks_[site] == stack) return entry;
  }
}

SiteId CallSites::number(const CallStack& stack) {
  // An empty entry may be taken by another stack at any moment, hence the second comparison.
  const SiteId known = index_entry(stack);
  if (known != unknown_site && stacks_[known] == stack) return known;

  const std::lock_guard lock(numbering_lock_);
  std::atomic<SiteId>& entry = index_entry(stack);
  if (entry == unknown_site && count_ < capacity) {
    stacks_[count_] = stack;
    entry = static_cast<SiteId>(count_++);
  }
  return entry;
}

}  // namespace cortado::nmt
