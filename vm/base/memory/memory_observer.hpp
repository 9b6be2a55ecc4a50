// How a tracker learns what the VM does with native memory. services/nmt/ provides one.
//
// Every change is told on the thread that makes it, and on the safe side of the system call:
//
//   malloc, then tell        tell, then free
//
// So when one thread frees an address and another gets it from malloc, they tell in that order.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "vm/base/memory/native_memory.hpp"

namespace cortado {

enum class MemoryAction : uint8_t {
  // Blocks from malloc.
  Malloc,
  MallocArenaChunk,
  Free,
  // Address space. All but the first may name any part of a reservation.
  Reserve,
  Commit,
  Uncommit,
  Retag,
  Release,
  // Not a change: the moment from which reports measure growth.
  StartOfMain,
  // What a tracker keeps of blocks that were freed soon (services/nmt/recorder.hpp).
  Cancelled,
  Peak,
};

struct MemoryChange {
  MemoryAction action;
  MemoryTag tag;  // matters only to the actions that allocate, reserve or retag
  const void* address;
  size_t size;
};

class MemoryObserver {
 public:
  // Runs in any thread state and under any lock. `caller_stack` is the stack pointer of the code
  // that asked for the memory, from which to find the call site.
  virtual void observe(const MemoryChange& change, const void* caller_stack) = 0;

 protected:
  ~MemoryObserver() = default;
};

// Null when nothing is tracked, which costs each allocation one predictable branch.
inline std::atomic<MemoryObserver*> memory_observer = nullptr;

[[gnu::always_inline]] inline void report_memory(MemoryAction action, const void* address,
                                                 size_t size = 0,
                                                 MemoryTag tag = MemoryTag::Internal) {
  if (MemoryObserver* observer = memory_observer.load(std::memory_order_acquire)) [[unlikely]] {
    observer->observe({action, tag, address, size}, __builtin_dwarf_cfa());
  }
}

// Counts memory that other code has mapped, such as a library, for as long as
// this object lives. All of it counts as committed. Destroy it before the memory is unmapped.
class ForeignMapping {
 public:
  ForeignMapping(const void* start, size_t size, MemoryTag tag) : start_(start), size_(size) {
    report_memory(MemoryAction::Reserve, start, size, tag);
    report_memory(MemoryAction::Commit, start, size);
  }
  ~ForeignMapping() { report_memory(MemoryAction::Release, start_, size_); }
  ForeignMapping(const ForeignMapping&) = delete;
  ForeignMapping& operator=(const ForeignMapping&) = delete;

 private:
  const void* start_;
  size_t size_;
};

// A block for an Arena, which reports count apart from other blocks. Freed with free_native.
void* allocate_arena_chunk(size_t size, MemoryTag tag);

// For the crash report, which cannot trust malloc. From now on the current thread allocates from
// `memory`, frees nothing and tells no observer.
void use_emergency_memory(std::span<std::byte> memory);

}  // namespace cortado
