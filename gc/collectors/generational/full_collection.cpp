#include "gc/collectors/generational/full_collection.hpp"

#include <cstring>
#include <vector>

#include "gc/collectors/generational/marking.hpp"

namespace cortado {
namespace {

// The live objects in [begin, end), a part of one space, will lie end to end from `destination`.
struct Slide {
  std::byte* begin;
  std::byte* end;
  std::byte* destination;
  size_t live_bytes_below;  // in the same space
};

// What one space holds now, and will hold afterwards.
struct SpacePlan {
  Space* space;
  size_t live_bytes;
  std::byte* new_bottom;
  std::byte* new_top;

  size_t room() const { return space->end() - new_top; }
};

class FullCollection {
 public:
  FullCollection(Collection& collection, Generations& generations, Compaction compaction)
      : collection_(collection),
        generations_(generations),
        compaction_(compaction),
        bitmap_(generations.bitmap),
        card_table_(generations.card_table) {}

  void run() {
    collection_.phase("Phase 1: Mark live objects",
                      [&] { mark_live_objects(collection_, bitmap_); });
    collection_.phase("Phase 2: Compute new object addresses", [&] { plan(); });
    collection_.phase("Phase 3: Adjust pointers", [&] { adjust_pointers(); });
    collection_.phase("Phase 4: Move objects", [&] { move_objects(); });
  }

 private:
  void plan() {
    for (Space* space : generations_.spaces()) {
      const size_t live_bytes = bitmap_.count_live_bytes(space->bottom(), space->top());
      plans_.push_back({space, live_bytes, space->start(), space->start()});
    }
    plan_group(std::span(plans_).first(1));  // the boot space
    plan_group(std::span(plans_).subspan(1));
    find_dense_prefix();
  }

  // Packs the objects of these spaces into the first of them, and the overflow into the next. No
  // object goes to a later space than its own, where there is always room for it.
  void plan_group(std::span<SpacePlan> group) {
    prepare_first_space(group);
    auto target = group.begin();
    for (const SpacePlan& source : group) {
      std::byte* begin = source.space->bottom();
      for (size_t left = source.live_bytes; left > 0;) {
        std::byte* end = source.space->top();
        if (left > target->room()) end = first_misfit(begin, end, target->room());
        const size_t below = source.live_bytes - left;
        const size_t size = left > target->room() ? bitmap_.live_bytes_below(end) - below : left;
        slides_.push_back({begin, end, target->new_top, below});
        target->new_top += size;
        left -= size;
        begin = end;
        if (left > 0) ++target;
      }
    }
  }

  void prepare_first_space(std::span<SpacePlan> group) const {
    size_t live_bytes = 0;
    for (const SpacePlan& plan : group) live_bytes += plan.live_bytes;
    Space& space = *group[0].space;
    if (live_bytes > space.capacity()) space.resize(live_bytes);
    // Under stress the objects go back and forth between the start and the free part of the space.
    if (compaction_ == Compaction::MoveEverything && space.bottom() == space.start() &&
        space.make_room(live_bytes)) {
      group[0].new_bottom = group[0].new_top = space.top();
    }
  }

  std::byte* first_misfit(std::byte* begin, std::byte* end, size_t room) const {
    for (std::byte* next = bitmap_.next_live(begin, end);;) {
      const size_t size = object_at(next)->size();
      if (size > room) return next;
      room -= size;
      next = bitmap_.next_live(next + size, end);
    }
  }

  // Long-lived objects settle at the bottom of the old generation, below its first gap.
  void find_dense_prefix() {
    const Space& old = generations_.old;
    if (plans_[1].new_bottom != old.bottom()) return;
    dense_prefix_ = {old.bottom(), bitmap_.next_dead(old.bottom(), old.top())};
  }

  bool is_in_dense_prefix(const Object* object) const {
    return static_cast<size_t>(address_of(object) - dense_prefix_.data()) < dense_prefix_.size();
  }

  Object* new_address_of(Object* object) const {
    if (is_in_dense_prefix(object)) return object;
    const Slide* slide = slides_.data();
    while (address_of(object) >= slide->end) slide++;
    return object_at(slide->destination + bitmap_.live_bytes_below(object) -
                     slide->live_bytes_below);
  }

  // Calls `action(begin, end, destination)`.
  template <typename Action>
  void for_each_live_run(Action&& action) const {
    for (const Slide& slide : slides_) {
      std::byte* destination = slide.destination;
      bitmap_.for_each_live_run(slide.begin, slide.end, [&](std::byte* begin, std::byte* end) {
        action(begin, end, destination);
        destination += end - begin;
      });
    }
  }

  [[gnu::flatten]] void adjust_pointers() {
    collection_.update_roots([&](Object* object) { return new_address_of(object); });
    for_each_live_run([&](std::byte* begin, const std::byte* end, std::byte* destination) {
      for (std::byte* next = begin; next < end;) {
        const size_t size = object_at(next)->size();
        adjust_fields(object_at(next));
        card_table_.record_object(destination + (next - begin), size);
        next += size;
      }
    });
  }

  void adjust_fields(const Object* object) const {
    for_each_field(object, [&](NarrowRef* field) {
      Object* target = decode(*field);
      if (target != nullptr && !is_in_dense_prefix(target)) *field = encode(new_address_of(target));
    });
  }

  void move_objects() {
    for_each_live_run([&](const std::byte* begin, const std::byte* end, std::byte* destination) {
      bitmap_.unmark(begin, end);
      if (destination == begin) return;
      std::memmove(destination, begin, end - begin);
      collection_.copied_bytes += end - begin;
    });
    set_old_cards(cards::State::Clean);
    for (const SpacePlan& plan : plans_) plan.space->set_contents(plan.new_bottom, plan.new_top);
    generations_.recorded_boot_top = generations_.boot.top();
    if (generations_.from().is_empty()) generations_.swap_survivors();
    // If young objects remain, any old one may refer to them.
    if (generations_.young_used() > 0) set_old_cards(cards::State::Dirty);
  }

  void set_old_cards(cards::State state) {
    for (const Space* space : generations_.old_spaces()) {
      card_table_.set_all(space->bottom(), space->top(), state);
    }
  }

  Collection& collection_;
  Generations& generations_;
  const Compaction compaction_;
  CompactionBitmap& bitmap_;
  CardTable& card_table_;
  std::vector<SpacePlan> plans_;  // both in the order of their addresses
  std::vector<Slide> slides_;
  std::span<std::byte> dense_prefix_;
};

}  // namespace

void collect_full(Collection& collection, Generations& generations, Compaction compaction) {
  FullCollection(collection, generations, compaction).run();
}

}  // namespace cortado
