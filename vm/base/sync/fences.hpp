// A pair of memory fences, for two sides that each write one word and then read the other's.
//
// A processor may let a read overtake an earlier write, and then both sides could read the old
// value. A fence between the write and the read forbids that, but takes as long as dozens of
// instructions. Where one side runs far more often than the other, the rare side can pay for both:
// it asks the kernel to run a fence on every processor that is working for this process.
#pragma once

#include <atomic>

namespace cortado {

// If not, each side runs an ordinary fence.
extern const bool can_fence_other_threads;

inline void frequent_fence() {
  if (can_fence_other_threads) {
    std::atomic_signal_fence(std::memory_order_seq_cst);  // binds only the C++ compiler
  } else {
    std::atomic_thread_fence(std::memory_order_seq_cst);
  }
}

// Takes a microsecond or more.
void rare_fence();

}  // namespace cortado
