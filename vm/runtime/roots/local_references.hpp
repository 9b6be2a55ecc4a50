// A thread's JNI local references: a stack of roots, divided into frames.
//
// Each call of a native method opens a frame, and so does PushLocalFrame. Closing one releases all
// its references at once, so most native code never deletes any.
//
//   [ a | b ][ c | - | - | d | - | e ]        -: deleted
//            ^ base  ^ cursor        ^ top
//
// A reference is its slot's address, so slots never move. A new one takes the first hole at or
// after the cursor, or else extends the frame. The cursor goes back to the base once half the frame
// is holes, so a loop that deletes what it makes runs in constant space and time per round.
//
// The owning thread calls these while it is in the VM. HotSpot chains blocks of 32 slots instead.
#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "vm/runtime/roots/roots.hpp"

namespace cortado {

class LocalReferences {
  struct Frame {
    size_t base = 0;
    size_t cursor = 0;
    size_t holes = 0;  // made since the cursor last went back
    bool is_pushed = false;
  };

 public:
  // The frame of one native call. It also closes the frames that the call pushed and forgot.
  class CallScope {
   public:
    explicit CallScope(LocalReferences& references)
        : references_(references), outer_(references.frame_) {
      references.frame_ = {.base = references.top_, .cursor = references.top_};
    }
    ~CallScope() {
      while (references_.frame_.is_pushed) references_.pop_frame();
      references_.close_frame(outer_);
    }
    CallScope(const CallScope&) = delete;
    CallScope& operator=(const CallScope&) = delete;

   private:
    LocalReferences& references_;
    Frame outer_;
  };

  // `object` is not null.
  Object** add(Object* object) {
    if (frame_.holes != 0 || frame_.cursor != top_ || top_ == slots_.size())
      return add_anywhere(object);
    frame_.cursor++;
    return &(slots_[top_++] = object);
  }
  // `slot` may also belong to an outer frame, or be an argument on the Java stack.
  void remove(Object** slot) {
    *slot = nullptr;
    frame_.holes++;
  }

  void push_frame() {
    outer_frames_.push_back(frame_);
    frame_ = {.base = top_, .cursor = top_, .is_pushed = true};
  }
  // Does nothing without a matching push_frame in the current native call.
  void pop_frame() {
    if (!frame_.is_pushed) return;
    close_frame(outer_frames_.back());
    outer_frames_.pop_back();
  }

  bool contains(Object* const* slot) const;
  size_t capacity() const { return slots_.size(); }
  void visit_roots(RootVisitor visit);

 private:
  // Slots above the top that are kept for the next call.
  static constexpr size_t spare_slots = 1024;

  Object** add_anywhere(Object* object);

  void close_frame(const Frame& outer) {
    if (top_ - frame_.base > spare_slots) slots_.resize(frame_.base);
    top_ = frame_.base;
    frame_ = outer;
  }

  std::deque<Object*> slots_;
  size_t top_ = 0;
  Frame frame_;
  std::vector<Frame> outer_frames_;  // those that push_frame has covered
};

}  // namespace cortado
