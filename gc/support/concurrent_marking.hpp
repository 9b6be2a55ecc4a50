// What a collector adds in order to mark and sweep while the program runs.
//
// The VM has a thread for it, which leads it through each *cycle* (heap/marking_cycle.hpp):
//
//   program     ------|  |-- barrier on, helps to mark --|  |---------------------------
//   collector         |##|   mark_step, mark_step ...    |##|  sweep_step, sweep_step ...
//                 start_marking                     finish_marking
//
// A running program can break the invariant that no black object refers to a white one. It copies a
// reference from a grey object to a black one, and overwrites the original:
//
//   before   black          grey --> white          after   black --> white          grey
//
// The marker would never find that object. So while marking is on, the VM calls `before_store`
// ahead of every store of a reference, and the collector notes what it needs in the thread's
// buffer.
//
// Collector::collect is never called during a cycle. The VM first runs the cycle to its end, with
// the world stopped. Such a collector has Barrier::Snapshot among its traits, and moves nothing.
#pragma once

#include <cstddef>

#include "gc/support/barrier_buffers.hpp"

namespace cortado {

class Collection;

class ConcurrentMarking {
 public:
  // Asked under the heap's lock, after each block that is given out between two cycles.
  virtual bool wants_cycle() = 0;

  // At a safepoint, with the TLABs retired: visits the roots. Every block that is given out from
  // now until marking ends must count as black, since nobody will visit the objects in it.
  virtual void start_marking(Collection& collection) = 0;
  // Scans about `budget` bytes of grey objects, and returns how many it did: 0 if it found none.
  // One thread at a time calls it, while others run the program and `allocate`.
  virtual size_t mark_step(Collection& collection, BarrierBuffers& buffers, size_t budget) = 0;
  // At a safepoint, with the TLABs retired: empties every buffer, scans what is still grey, and
  // calls Collection::finish. If that is much work and `may_decline`, it can return false without
  // finishing, and gets more steps.
  virtual bool finish_marking(Collection& collection, BarrierBuffers& buffers,
                              bool may_decline) = 0;
  // Under the heap's lock. Sweeps about `budget` bytes and returns how many: 0 ends the cycle.
  virtual size_t sweep_step(size_t budget) = 0;

  // How many bytes a thread must mark in return for the block that it has just been given, so that
  // marking ends before the heap is full. Asked under the heap's lock, while marking is on.
  virtual size_t marking_owed_for(size_t block_size) = 0;

  // The barrier. Any number of threads call these at once, with no lock, while marking is on. The
  // objects may be in the boot space, and those of a store may be null.
  virtual void before_store(BarrierBuffer& buffer, Object* overwritten, Object* stored) = 0;
  // The program got this object from a weak reference, which marking does not follow.
  virtual void after_weak_read(BarrierBuffer& buffer, Object* object) = 0;

 protected:
  ~ConcurrentMarking() = default;
};

}  // namespace cortado
