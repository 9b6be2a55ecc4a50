#include "gc/collectors/generational/young_collection.hpp"

#include <cstring>
#include <vector>

#include "gc/collectors/generational/card_search.hpp"
#include "gc/collectors/generational/page_supply.hpp"
#include "gc/support/work_list.hpp"
#include "vm/base/events.hpp"

namespace cortado {
namespace {

// Most objects are a few words long, and a call to memcpy would cost more than copying them. A
// memcpy of a constant size compiles to plain moves, and two that may overlap cover 16 to 32 bytes.
void copy_words(std::byte* to, const std::byte* from, size_t size) {
  constexpr size_t pair = 2 * object_alignment;
  if (size >= pair && size <= 2 * pair) {
    std::memcpy(to, from, pair);
    std::memcpy(to + size - pair, from + size - pair, pair);
  } else {
    std::memcpy(to, from, size);
  }
}

class YoungCollection {
 public:
  YoungCollection(Collection& collection, Generations& generations, uint32_t tenuring_threshold)
      : collection_(collection),
        generations_(generations),
        to_(generations.to()),
        first_young_(encode(object_at(generations.eden.start()))),
        tenuring_threshold_(tenuring_threshold),
        old_top_(generations.old.top()) {}

  YoungOutcome run(bool expects_much_promotion) {
    collection_.phase("Scan dirty cards", [&] { scan_dirty_cards(); });
    collection_.phase("Scan roots", [&] { scan_roots(); });
    collection_.phase("Copy reachable objects", [&] {
      expects_much_promotion ? page_supply_.accompany([&] { copy_reachable(); }) : copy_reachable();
    });
    collection_.phase("Process references", [&] { process_references(); });
    collection_.phase("Empty eden and swap survivors", [&] { finish(); });
    return outcome_;
  }

 private:
  // This comes first, because cleaning a card must not undo the mark of a newly promoted object.
  void scan_dirty_cards() {
    const auto visit_fields = [&](std::span<NarrowRef* const> fields) { visit_all(fields); };
    outcome_.dirty_cards = search_dirty_cards(generations_, collection_.id, visit_fields);
  }

  [[gnu::flatten]] void visit_all(std::span<NarrowRef* const> fields) {
    for (NarrowRef* field : fields) visit(field);
  }

  // Every class counts as alive here. The program never stores to a slot of a RootTable, so only
  // one that was added lately can refer to a young object.
  void scan_roots() {
    const auto visit_root = [&](Object** root) {
      outcome_.roots++;
      if (is_young(*root)) *root = evacuate(*root);
    };
    visit_changing_roots(visit_root);
    vm().strong_roots->visit_recent(visit_root);
  }

  [[gnu::flatten]] void copy_reachable() {
    unvisited_.drain([&](NarrowRef* field) { visit(field); });
  }

  // Young objects have the highest addresses, so one comparison skips both null and old objects.
  void remember(NarrowRef* field) {
    if (*field >= first_young_) unvisited_.push(field);
  }

  // An old referent counts as alive, so only a young one can make the Reference worth setting
  // aside.
  [[gnu::noinline]] void scan_referent(Object* reference) {
    NarrowRef* field = referent_field(reference);
    if (*field >= first_young_ && !collection_.references.discover(reference)) remember(field);
  }

  void process_references() {
    const auto survivor_of = [&](Object* object) {
      return is_young(object) ? forwardee_of(object) : object;
    };
    collection_.references.process({survivor_of, [&](NarrowRef* field) {
                                      visit(field);
                                      copy_reachable();
                                    }});
    const auto update = [&](Object** root) { *root = survivor_of(*root); };
    vm().weak_roots->visit_recent(update);
    visit_watched_objects(update);
    for (RootTable* table : {vm().strong_roots.get(), vm().weak_roots.get()}) {
      table->forget_recent_unless([&](const Object* object) { return is_young(object); });
    }
  }

  // No reference leads into eden or `from` any more, unless an object had to stay there.
  void finish() {
    outcome_.survived = to_.used();
    outcome_.promoted = generations_.old.top() - old_top_;
    outcome_.promotion_failed = !left_in_place_.empty();
    if (outcome_.promotion_failed) {
      for (const NarrowRef object : left_in_place_) {
        decode(object)->mark_bits &= ~MarkWord::self_forwarded_bit;
      }
      CORTADO_POST(PromotionFailed, .gc_id = collection_.id, .objects = std::ssize(left_in_place_));
      return;
    }
    generations_.eden.clear();
    generations_.from().clear();
    generations_.swap_survivors();
  }

  bool is_young(const Object* object) const { return encode(object) >= first_young_; }

  // If an old field still refers to a young object afterwards, its card must be dirty again.
  void visit(NarrowRef* field) {
    if (*field < first_young_) return;
    const Object* moved = evacuate(decode(*field));
    *field = encode(moved);
    if (!generations_.is_young(field) && is_young(moved)) cards::mark(field);
  }

  // The address of the copy; the object itself if it had to stay in place; null if it is white.
  static Object* forwardee_of(Object* object) {
    const MarkWord mark{object->mark_bits};
    if (mark.lock_state() == LockState::Forwarded) return decode(object->narrow_klass);
    return mark.is_self_forwarded() ? object : nullptr;
  }

  // Returns the object's new address. The first visit copies it, and the copy is grey for as long
  // as one of its fields is in the work list.
  Object* evacuate(Object* object) {
    if (Object* forwardee = forwardee_of(object)) return forwardee;
    Object* moved = copy(object);
    if (is_observed_) [[unlikely]] {
      HeapObserver::tell(&HeapObserver::visited, nullptr, object, moved);
    }
    moved->for_each_reference([&](NarrowRef* field) { remember(field); });
    if (is_reference_object(moved)) [[unlikely]] {
      scan_referent(moved);
    }
    return moved;
  }

  // An object that has survived often is likely to go on living, so it is promoted rather than
  // copied back and forth. So is one for which `to` has no room.
  Object* copy(Object* object) {
    const size_t size = object->size();
    MarkWord mark{object->mark_bits};
    std::byte* place = mark.age() < tenuring_threshold_ ? to_.try_allocate(size) : nullptr;
    if (place != nullptr) {
      mark = mark.with_age(mark.age() + 1);
      outcome_.ages.add(mark.age(), size);
    } else {
      place = allocate_in_old(size);
      if (place == nullptr) return leave_in_place(object);
    }
    copy_words(place, address_of(object), size);
    object_at(place)->mark_bits = mark.bits;
    *object = {mark.with_lock_state(LockState::Forwarded).bits, encode(object_at(place))};
    outcome_.objects++;
    return object_at(place);
  }

  std::byte* allocate_in_old(size_t size) {
    Space& old = generations_.old;
    if (size > old.free()) old.make_room(size);
    std::byte* place = old.try_allocate(size);
    if (place == nullptr) return nullptr;
    generations_.card_table.record_object(place, size);
    page_supply_.note_promotion(place);
    return place;
  }

  [[gnu::noinline]] Object* leave_in_place(Object* object) {
    object->mark_bits |= MarkWord::self_forwarded_bit;
    left_in_place_.push_back(encode(object));
    return object;
  }

  Collection& collection_;
  Generations& generations_;
  Space& to_;
  const NarrowRef first_young_;  // null is below it, like every old object
  const uint32_t tenuring_threshold_;
  const bool is_observed_ = HeapObserver::any();
  std::byte* const old_top_;        // before any promotion
  WorkList<NarrowRef*> unvisited_;  // fields that still refer to an original
  std::vector<NarrowRef> left_in_place_;
  PageSupply page_supply_;
  YoungOutcome outcome_;
};

}  // namespace

YoungOutcome copy_young_objects(Collection& collection, Generations& generations,
                                uint32_t tenuring_threshold, bool expects_much_promotion) {
  return YoungCollection(collection, generations, tenuring_threshold).run(expects_much_promotion);
}

}  // namespace cortado
