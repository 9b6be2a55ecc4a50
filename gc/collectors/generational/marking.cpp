#include "gc/collectors/generational/marking.hpp"

#include <algorithm>
#include <vector>

#include "gc/support/work_list.hpp"

namespace cortado {
namespace {

class Marker final : public Tracer {
 public:
  Marker(Collection& collection, MarkBitmap& bitmap) : collection_(collection), bitmap_(bitmap) {}

  // It does not read the object, which is seldom in the cache. The work list fetches it in time.
  Object* visit(Object* object) override {
    if (bitmap_.mark_first_word(object)) grey_.push(encode(object));
    return object;
  }

  [[gnu::flatten]] void scan_reached() override {
    for (;;) {
      grey_.drain([&](NarrowRef object) { scan(decode(object)); });
      if (unscanned_elements_.empty()) return;
      const Elements elements = unscanned_elements_.back();
      unscanned_elements_.pop_back();
      scan_slice(elements);
    }
  }

  Object* survivor_of(Object* object) override {
    return bitmap_.is_marked(object) ? object : nullptr;
  }

 private:
  // An array is scanned this many elements at a time, or all of them would be in the list at once.
  static constexpr size_t slice_length = 256;

  struct Elements {
    Array* array;
    size_t first;
  };

  void scan(Object* object) {
    bitmap_.mark_all_words(object, object->size());
    if (object->klass()->kind == KlassKind::ReferenceArray) {
      scan_slice({object->as_array(), 0});
    } else {
      collection_.visit_fields(object, *this);
    }
  }

  void scan_slice(Elements elements) {
    const auto [array, first] = elements;
    const size_t left = array->length() - first;
    if (left > slice_length) unscanned_elements_.push_back({array, first + slice_length});
    collection_.visit_elements(array, first, std::min(left, slice_length), *this);
  }

  Collection& collection_;
  MarkBitmap& bitmap_;
  WorkList<NarrowRef> grey_;
  std::vector<Elements> unscanned_elements_;
};

}  // namespace

void mark_live_objects(Collection& collection, MarkBitmap& bitmap) {
  Marker marker(collection, bitmap);
  collection.visit_roots(marker);
  marker.scan_reached();
  collection.finish(marker);
}

}  // namespace cortado
