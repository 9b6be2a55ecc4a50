// The Java monitors that one thread holds, in the order it took them.
//
// The mark word says only that an object is locked; this stack says by whom. Locking an object a
// second time adds a second entry and leaves the mark alone:
//
//   synchronized (a) {          [ a ]                    a's mark goes from Unlocked to Locked
//     synchronized (b) {        [ a | b ]                so does b's
//       synchronized (a) {      [ a | b | a, recursive ]
//
// A frame finds its own locks on top. Those of JNI's MonitorEnter may outlast the frame, so they go
// in at the bottom.
//
// Only the owner changes its stack. Other threads read it at safepoints. Object.wait leaves the
// entries in place while it gives the monitor up: see awaited_monitor.
//
// HotSpot 17 instead moves the mark into the owner's frame. JDK 25 has a lock stack, of fixed size.
#pragma once

#include <span>

#include "vm/oops/object.hpp"

namespace cortado {

struct HeldLock {
  Object* object;
  const void* frame;  // the JavaFrame::id of the frame that locked it; null for JNI and the VM
  bool is_recursive;  // an older entry holds the same object
};

class LockStack {
 public:
  LockStack();
  ~LockStack();
  LockStack(const LockStack&) = delete;
  LockStack& operator=(const LockStack&) = delete;

  // The uncontended cases, at one compare-and-set each. They return false, having changed nothing,
  // when the work needs monitors.hpp.
  bool try_enter(Object* object, const void* frame) {
    if (top_ == end_) return false;
    MarkWord mark = object->mark();
    const bool is_recursive = mark.lock_state() != LockState::Unlocked;
    const bool acquired =
        is_recursive ? top_ != bottom_ && top_[-1].object == object
                     : object->compare_and_set_mark(mark, mark.with_lock_state(LockState::Locked));
    if (acquired) *top_++ = {object, frame, is_recursive};
    return acquired;
  }

  bool try_exit(Object* object) {
    if (top_ == bottom_ || top_[-1].object != object) return false;
    MarkWord locked = object->mark().with_lock_state(LockState::Locked);
    const bool released =
        top_[-1].is_recursive ||
        object->compare_and_set_mark(locked, locked.with_lock_state(LockState::Unlocked));
    if (released) top_--;
    return released;
  }

  // The lock taken last, if `frame` took it.
  HeldLock* newest_of(const void* frame) const {
    return top_ != bottom_ && top_[-1].frame == frame ? top_ - 1 : nullptr;
  }

  std::span<HeldLock> entries() const { return {bottom_, top_}; }
  // The newest entry for the object, or null.
  HeldLock* find(const Object* object) const;
  bool holds(const Object* object) const { return find(object) != nullptr; }
  // Grows the stack if it is full, so that the next push cannot fail.
  void make_room();
  void push(HeldLock lock);
  void erase(HeldLock* entry);

  // The newest entries whose frames' ids lie in the `size` bytes from `first_id` on.
  std::span<HeldLock> newest_within(const void* first_id, size_t size) const;
  // For when a frame goes on in another tier, and so under another id.
  static void move(std::span<HeldLock> locks, const void* from_frame, const void* to_frame);

  // For generated code.
  static constexpr int bottom_offset = 0;
  static constexpr int top_offset = 8;
  static constexpr int end_offset = 16;

 private:
  static void check_offsets() {
    static_assert(offsetof(LockStack, bottom_) == bottom_offset &&
                  offsetof(LockStack, top_) == top_offset &&
                  offsetof(LockStack, end_) == end_offset);
  }

  HeldLock* bottom_ = nullptr;
  HeldLock* top_ = nullptr;
  HeldLock* end_ = nullptr;
};

}  // namespace cortado
