#include "gc/collectors/generational/card_search.hpp"

#include <array>
#include <atomic>
#include <mutex>
#include <utility>

#include "gc/collectors/generational/crew.hpp"
#include "gc/support/object_graph.hpp"
#include "vm/base/events.hpp"
#include "vm/base/sync/spin_lock.hpp"
#include "vm/runtime/heap.hpp"

namespace cortado {
namespace {

// One thread's search of one range.
class CardSearch {
 public:
  CardSearch(Generations& generations, int64_t gc_id, FieldsVisitor visit)
      : card_table_(generations.card_table),
        first_young_(encode(object_at(generations.eden.start()))),
        gc_id_(gc_id),
        visit_(visit) {}

  [[gnu::flatten]] size_t run(std::byte* bottom, std::byte* top) {
    const size_t count = card_table_.take_dirty_runs(
        bottom, top, [&](const Object* first, std::byte* begin, std::byte* end) {
          CORTADO_POST(DirtyCards, .gc_id = gc_id_,
                       .address = static_cast<int64_t>(vm().heap->offset_of(object_at(begin))),
                       .size = static_cast<size_t>(end - begin));
          for (std::byte* next = address_of(first); next < end; next += object_at(next)->size()) {
            scan_part(object_at(next), reinterpret_cast<NarrowRef*>(begin),
                      reinterpret_cast<NarrowRef*>(end));
          }
          // Whoever is told of the cards sees their copies right after them.
          if (is_enabled(EventId::DirtyCards)) hand_over();
        });
    hand_over();
    return count;
  }

 private:
  // Takes the fields that lie on the dirty cards. The referent of an old Reference is treated as a
  // strong field: the Reference may itself be dead, and only a full collection can tell.
  void scan_part(const Object* object, NarrowRef* begin, NarrowRef* end) {
    if (object->klass()->kind == KlassKind::ReferenceArray) {
      const std::span<NarrowRef> elements = object->as_array()->elements<NarrowRef>();
      end = std::min(end, elements.data() + elements.size());
      for (NarrowRef* field = std::max(begin, elements.data()); field < end; field++) add(field);
      return;
    }
    for_each_field(object, [&](NarrowRef* field) {
      if (field >= begin && field < end) add(field);
    });
  }

  void add(NarrowRef* field) {
    if (*field < first_young_) return;
    __builtin_prefetch(decode(*field));
    batch_[batch_size_++] = field;
    if (batch_size_ == batch_.size()) hand_over();
  }

  void hand_over() {
    if (batch_size_ > 0) visit_({batch_.data(), std::exchange(batch_size_, 0)});
  }

  CardTable& card_table_;
  const NarrowRef first_young_;  // null is below it, like every old object
  const int64_t gc_id_;
  const FieldsVisitor visit_;
  std::array<NarrowRef*, 256> batch_;
  size_t batch_size_ = 0;
};

}  // namespace

int64_t search_dirty_cards(Generations& generations, int64_t gc_id, FieldsVisitor visit) {
  SpinLock lock;
  const auto visit_in_turn = [&](std::span<NarrowRef* const> fields) {
    const std::lock_guard turn(lock);
    visit(fields);
  };
  std::atomic<size_t> count = 0;
  const auto search = [&](std::byte* bottom, std::byte* top) {
    if (bottom < top) count += CardSearch(generations, gc_id, visit_in_turn).run(bottom, top);
  };

  const Space& old = generations.old;
  std::byte* const old_top = old.top();  // before any promotion
  search(generations.boot.bottom(), generations.boot.top());

  const Crew crew = Crew::largest();
  const size_t piece_size = crew.has_helpers() ? 2 * megabyte : old.max_capacity();
  const size_t pieces = (old_top - old.start() + piece_size - 1) / piece_size;
  const auto search_piece = [&](size_t number) {
    std::byte* start = old.start() + number * piece_size;
    search(std::max(start, old.bottom()), std::min(start + piece_size, old_top));
  };
  // Most searches are over before a helper could start.
  constexpr size_t many_cards = 16 * 1024;
  size_t next = 0;
  while (next < pieces && count < many_cards) search_piece(next++);
  crew.for_each(next, pieces, search_piece);
  return static_cast<int64_t>(count);
}

}  // namespace cortado
