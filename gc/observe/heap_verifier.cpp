#include "gc/observe/heap_verifier.hpp"

#include <algorithm>

#include "gc/support/object_graph.hpp"
#include "vm/base/format.hpp"

namespace cortado {
namespace {

// Borrows the mark bitmap to note where objects start.
class HeapVerifier {
 public:
  explicit HeapVerifier(Generations& generations)
      : generations_(generations), starts_(generations.memory->bitmap) {}

  void run() {
    for (const Space* space : generations_.spaces()) {
      space->for_each_object([&](const Object* object) { verify_shape(*space, object); });
    }
    for (const Space* space : generations_.spaces()) {
      space->for_each_object([&](const Object* object) {
        for_each_field(object, [&](const NarrowRef* field) { verify_field(object, field); });
      });
    }
    visit_all_roots([&](Object** root) {
      require(is_object(*root), *root, "is held by a root, but no object starts there");
    });
    generations_.clear_marks();
  }

 private:
  void require(bool condition, const Object* object, const char* fault) const {
    if (!condition) [[unlikely]] {
      fail(object, fault);
    }
  }

  [[noreturn]] void fail(const Object* object, std::string_view fault) const {
    fatal(format("heap verification failed: offset {:#x} {}",
                 address_of(object) - generations_.memory->range.start(), fault));
  }

  void verify_shape(const Space& space, const Object* object) {
    require(object->narrow_klass != 0 && object->narrow_klass != Space::poison, object,
            "has no Klass");
    require(
        object->mark().lock_state() != LockState::Forwarded && !object->mark().is_self_forwarded(),
        object, "is still forwarded");
    const size_t size = object->size();
    require(size > 0 && size <= static_cast<size_t>(space.top() - address_of(object)), object,
            "has a size that does not fit its space");
    starts_.mark_first_word(object);
    if (!generations_.is_young(object)) verify_covered_cards(object, size);
  }

  void verify_covered_cards(const Object* object, size_t size) const {
    const size_t end = next_card_number(address_of(object) + size);
    for (size_t card = next_card_number(address_of(object)); card < end; card++) {
      require(generations_.memory->card_table.object_covering(card) == object, object,
              "covers a card that names another object");
    }
  }

  void verify_field(const Object* holder, const NarrowRef* field) const {
    const Object* target = decode(*field);
    if (target == nullptr) return;
    if (!is_object(target)) fail_at_field(holder, field, "holds no object's address");
    if (!generations_.is_young(holder) && generations_.is_young(target) &&
        *cards::of(field) != cards::State::Dirty) {
      fail_at_field(holder, field, "refers to a young object from a clean card");
    }
  }

  [[noreturn]] void fail_at_field(const Object* holder, const NarrowRef* field,
                                  std::string_view fault) const {
    fail(holder, format("is a {} whose field at +{} {}", holder->klass()->external_name(),
                        reinterpret_cast<const std::byte*>(field) - address_of(holder), fault));
  }

  bool is_object(const Object* object) const {
    const auto spaces = generations_.spaces();
    return std::any_of(spaces.begin(), spaces.end(),
                       [&](const Space* space) { return space->contains(object); }) &&
           starts_.is_marked(object);
  }

  Generations& generations_;
  MarkBitmap& starts_;
};

}  // namespace

void verify_heap(Generations& generations) { HeapVerifier(generations).run(); }

}  // namespace cortado
