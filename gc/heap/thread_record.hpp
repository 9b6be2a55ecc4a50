// What the heap keeps for each thread.
#pragma once

#include "gc/observe/allocation_sampler.hpp"
#include "gc/support/barrier_buffers.hpp"
#include "gc/tlab.hpp"

namespace cortado {

struct ThreadRecord : ThreadHeapState {
  ThreadRecord(JavaThread& thread, BarrierBuffers& buffers)
      : tlab(thread), barrier_buffer(buffers) {}

  static ThreadRecord& of(const JavaThread& thread) {
    return static_cast<ThreadRecord&>(*thread.heap_state);
  }

  Tlab tlab;
  BarrierBuffer barrier_buffer;
  SamplingState sampling;
  int critical_depth = 0;
};

}  // namespace cortado
