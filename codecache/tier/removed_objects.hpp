// Making the objects that escape analysis has removed, for a frame that is being deoptimized.
//
// The program believes that it allocated them long ago, so this should not fail. If the heap is
// full, they come from the small reserve that is kept for making an OutOfMemoryError. If that is
// used up too, the frame cannot go on: it ends with an OutOfMemoryError, without running its
// handlers. HotSpot has no reserve, and does that at once.
#pragma once

#include <vector>

#include "codecache/compiled_frames.hpp"
#include "vm/runtime/roots/handles.hpp"

namespace cortado {

class RemovedObjects {
 public:
  explicit RemovedObjects(const CompiledFrame& frame) : frame_(frame) {}

  // Makes and locks them. It may collect, and so updates `result`, which the frame's call gave. If
  // it returns false, the frame holds no lock any more and the error is pending.
  bool make(Slot& result);

  // As CompiledFrame::read, but it knows these objects.
  Slot read(ValueLocation location) const;

 private:
  void allocate_all();
  void set_fields() const;
  void take_locks() const;
  void release_locks() const;

  const CompiledFrame& frame_;
  std::vector<Handle> objects_;
};

}  // namespace cortado
