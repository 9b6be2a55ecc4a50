// The boot space: what the class library allocates before main, a megabyte or two.
//
// It lies below the collector's spaces and outside -Xmx. So main starts with an empty heap, and a
// heap of a few kilobytes shows only the program's own objects.
//
// A boot object may refer to any other, so a trace has to pass through this space. Collection does
// that behind the collector's back, with the marks below. Nothing here moves, and a dead object
// turns into filler, so that it keeps nothing alive.
#pragma once

#include <vector>

#include "gc/support/filler.hpp"
#include "gc/support/space.hpp"

namespace cortado {

class BootSpace : public Space {
 public:
  // Should boot ever fill this, it goes on in the collector's spaces.
  static constexpr size_t max_size = 32 * megabyte;

  explicit BootSpace(HeapMemory& memory) : Space(memory, max_size) {}

  // Every object turns white. Those that are allocated later count as black.
  void clear_marks() { marks_.assign(used() / object_alignment, false); }
  bool is_marked(const Object* object) const {
    return index_of(object) >= marks_.size() || marks_[index_of(object)];
  }
  // A white object turns grey.
  void mark(Object* object) {
    if (is_marked(object)) return;
    marks_[index_of(object)] = true;
    grey_.push_back(object);
  }
  // Null if there is none.
  Object* take_grey() {
    if (grey_.empty()) return nullptr;
    Object* object = grey_.back();
    grey_.pop_back();
    return object;
  }

  void fill_unmarked() {
    for_each_object([&](const Object* object) {
      if (!is_marked(object)) fill(address_of(object), object->size());
    });
    marks_.clear();
  }

 private:
  size_t index_of(const Object* object) const {
    return (address_of(object) - start()) / object_alignment;
  }

  std::vector<bool> marks_;
  std::vector<Object*> grey_;
};

}  // namespace cortado
