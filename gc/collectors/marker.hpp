// A fast marker that can stop after any amount of work. The generational collector uses it for its
// full collections, and the concurrent one for its steps. mark_sweep.cpp has the plain version.
//
//   white   its bits are clear
//   grey    its first bit is set, and it is in the work list
//   black   all its bits are set
#pragma once

#include <algorithm>
#include <vector>

#include "gc/collector.hpp"
#include "gc/support/mark_bitmap.hpp"
#include "gc/support/work_list.hpp"

namespace cortado {

class Marker final : public Tracer {
 public:
  Marker(Collection& collection, MarkBitmap& marks) : collection_(collection), marks_(marks) {}

  // It does not read the object, which is seldom in the cache. The work list fetches it in time.
  Object* visit(Object* object) override {
    if (marks_.mark_first_word(object)) grey_.push(encode(object));
    return object;
  }

  void scan_reached() override { scan(SIZE_MAX); }

  Object* survivor_of(Object* object) override {
    return marks_.is_marked(object) ? object : nullptr;
  }

  // Scans grey objects until it has read about `budget` bytes of them. Returns how many it read.
  [[gnu::flatten]] size_t scan(size_t budget) {
    size_t work = 0;
    for (;;) {
      grey_.drain([&](NarrowRef object) { work += scan_object(decode(object)); },
                  /*is_enough=*/[&] { return work >= budget; });
      if (work >= budget || unscanned_elements_.empty()) return work;
      const Elements elements = unscanned_elements_.back();
      unscanned_elements_.pop_back();
      work += scan_slice(elements);
    }
  }

  bool has_grey() const { return grey_.size() > 0 || !unscanned_elements_.empty(); }
  // The size of the objects that it has turned black.
  size_t live_bytes() const { return live_bytes_; }

 private:
  // An array is scanned this many elements at a time, or all of them would be in the list at once.
  static constexpr size_t slice_length = 256;
  // Finding an array costs as much as reading a small object.
  static constexpr size_t header_work = 32;

  struct Elements {
    Array* array;
    size_t first;
  };

  size_t scan_object(Object* object) {
    const size_t size = object->size();
    const KlassKind kind = object->klass()->kind;
    marks_.mark_all_words(object, size);
    live_bytes_ += size;
    if (kind == KlassKind::ReferenceArray) return scan_slice({object->as_array(), 0});
    collection_.visit_fields(object, *this);
    // Numbers are not read. All the work is in the header and the bitmap.
    return kind == KlassKind::PrimitiveArray ? header_work + size / 64 : size;
  }

  size_t scan_slice(Elements elements) {
    const auto [array, first] = elements;
    const size_t left = array->length() - first;
    const size_t count = std::min(left, slice_length);
    if (count < left) unscanned_elements_.push_back({array, first + count});
    collection_.visit_elements(array, first, count, *this);
    return header_work + count * sizeof(NarrowRef);
  }

  Collection& collection_;
  MarkBitmap& marks_;
  WorkList<NarrowRef> grey_;
  std::vector<Elements> unscanned_elements_;
  size_t live_bytes_ = 0;
};

}  // namespace cortado
