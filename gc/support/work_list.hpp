// What a trace has found but not yet visited. It takes the place of recursion, which a long linked
// list would overflow.
//
// A trace spends most of its time waiting for memory, since each object is known only once the one
// before it has been read. So entries pass through a short queue on their way out, and the
// processor fetches their objects while it works on the ones ahead:
//
//   push -->  [ stack ... ]  -- prefetch -->  [ queue of 8 ]  --> visit
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "vm/oops/reference.hpp"

namespace cortado {

// An Entry is an object (NarrowRef), or a field that refers to one (NarrowRef*).
template <typename Entry>
class WorkList {
 public:
  void push(Entry entry) { stack_.push_back(entry); }
  size_t size() const { return stack_.size(); }

  // `visit` may push more.
  template <typename Visit>
  void drain(Visit&& visit) {
    drain(visit, /*is_enough=*/[] { return false; });
  }

  // Once it has had enough, it visits only the few that are in the queue.
  template <typename Visit, typename IsEnough>
  void drain(Visit&& visit, IsEnough&& is_enough) {
    std::array<Entry, queue_length> queue{};
    for (size_t added = 0, taken = 0;;) {
      for (; added - taken < queue_length && !stack_.empty() && !is_enough(); stack_.pop_back()) {
        __builtin_prefetch(object_of(stack_.back()));
        queue[added++ % queue_length] = stack_.back();
      }
      if (taken == added) return;
      visit(queue[taken++ % queue_length]);
    }
  }

 private:
  static constexpr size_t queue_length = 8;

  static const Object* object_of(NarrowRef object) { return decode(object); }
  static const Object* object_of(const NarrowRef* field) { return decode(*field); }

  std::vector<Entry> stack_;
};

}  // namespace cortado
