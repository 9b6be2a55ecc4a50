#include "gc/collectors/generational/full_collection.hpp"

#include <array>
#include <atomic>
#include <cstring>
#include <utility>
#include <vector>

#include "gc/collectors/generational/marking.hpp"
#include "gc/collectors/generational/parallel_marking.hpp"
#include "vm/base/sync/parker.hpp"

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

// A part of a slide. Each thread of a crew takes one piece at a time.
struct Piece {
  std::byte* begin;
  std::byte* end;
  std::byte* destination;
};

Crew crew_for(const Generations& generations) {
  constexpr size_t worth_sharing = 32 * megabyte;
  return generations.old.used() >= worth_sharing ? Crew::largest() : Crew::of_one();
}

class FullCollection {
 public:
  FullCollection(Collection& collection, Generations& generations, Compaction compaction)
      : collection_(collection),
        generations_(generations),
        compaction_(compaction),
        bitmap_(generations.bitmap),
        card_table_(generations.card_table),
        crew_(crew_for(generations)) {}

  void run() {
    collection_.phase("Phase 1: Mark live objects", [&] { mark(); });
    collection_.phase("Phase 2: Compute new object addresses", [&] { plan(); });
    collection_.phase("Phase 3: Adjust pointers", [&] { adjust_pointers(); });
    collection_.phase("Phase 4: Move objects", [&] { move_objects(); });
  }

 private:
  void mark() {
    if (crew_.has_helpers()) return mark_in_parallel(collection_, bitmap_, crew_);
    mark_live_objects(collection_, bitmap_);
  }

  void plan() {
    collection_.marked_bytes = 0;
    for (Space* space : generations_.spaces()) {
      const size_t live_bytes = bitmap_.count_live_bytes(space->bottom(), space->top());
      plans_.push_back({space, live_bytes, space->start(), space->start()});
      collection_.marked_bytes += live_bytes;
    }
    plan_group(std::span(plans_).first(1));  // the boot space
    plan_group(std::span(plans_).subspan(1));
    find_dense_prefix();
    for (const Slide& slide : slides_) cut_into_pieces(slide);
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

  void cut_into_pieces(const Slide& slide) {
    for (std::byte* begin = slide.begin; begin < slide.end;) {
      std::byte* end = crew_.has_helpers() ? end_of_piece(begin, slide.end) : slide.end;
      pieces_.push_back(
          {begin, end,
           slide.destination + bitmap_.live_bytes_below(begin) - slide.live_bytes_below});
      begin = end;
    }
  }

  // No live object may be cut in two. In the old generation the cards say where one starts.
  // Elsewhere only a gap in the bitmap can.
  std::byte* end_of_piece(std::byte* begin, std::byte* limit) const {
    constexpr size_t piece_size = megabyte;
    for (std::byte* end = begin + piece_size; end < limit; end += piece_size) {
      if (!generations_.old.contains(end)) return bitmap_.next_dead(end, limit);
      std::byte* start = address_of(card_table_.object_covering(card_number(end)));
      if (start > begin) return start;
    }
    return limit;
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
  void for_each_live_run(const Piece& piece, Action&& action) const {
    std::byte* destination = piece.destination;
    bitmap_.for_each_live_run(piece.begin, piece.end, [&](std::byte* begin, std::byte* end) {
      action(begin, end, destination);
      destination += end - begin;
    });
  }

  void adjust_pointers() {
    collection_.update_roots([&](Object* object) { return new_address_of(object); });
    crew_.for_each(0, pieces_.size(), [&](size_t number) { adjust_piece(pieces_[number]); });
  }

  [[gnu::flatten]] void adjust_piece(const Piece& piece) const {
    std::array<NarrowRef*, 256> batch;
    size_t count = 0;
    const auto gather = [&](NarrowRef* field) {
      batch[count++] = field;
      if (count == batch.size()) adjust_fields({batch.data(), std::exchange(count, 0)});
    };
    for_each_live_run(piece, [&](std::byte* begin, const std::byte* end, std::byte* destination) {
      for (std::byte* next = begin; next < end;) {
        const size_t size = object_at(next)->size();
        for_each_field(object_at(next), gather);
        card_table_.record_object(destination + (next - begin), size);
        next += size;
      }
    });
    adjust_fields({batch.data(), count});
  }

  // A new address comes from two tables, at places that the processor cannot guess. So a first pass
  // has it fetch the entries for a whole batch, and drops the fields that stay as they are.
  [[gnu::flatten, gnu::noinline]] void adjust_fields(std::span<NarrowRef*> fields) const {
    size_t count = 0;
    for (NarrowRef* field : fields) {
      const Object* target = decode(*field);
      bitmap_.prefetch_live_bytes_below(target);
      fields[count] = field;
      count +=
          static_cast<size_t>(target != nullptr) & static_cast<size_t>(!is_in_dense_prefix(target));
    }
    for (NarrowRef* field : fields.first(count)) *field = encode(new_address_of(decode(*field)));
  }

  // A piece may land where earlier pieces still lie, so it waits for those to leave.
  void move_pieces() {
    std::vector<std::atomic<bool>> has_left(pieces_.size());
    std::atomic<size_t> copied_bytes = 0;
    crew_.for_each(0, pieces_.size(), [&](size_t number) {
      const Piece& piece = pieces_[number];
      const std::byte* landing_end = piece.destination + (piece.end - piece.begin);
      const auto first_in_the_way =
          std::ranges::upper_bound(pieces_, piece.destination, {}, &Piece::end);
      for (size_t other = first_in_the_way - pieces_.begin();
           other < number && pieces_[other].begin < landing_end; other++) {
        while (!has_left[other]) Parker::yield();
      }
      copied_bytes += move_piece(piece);
      has_left[number] = true;
    });
    collection_.copied_bytes += copied_bytes;
  }

  size_t move_piece(const Piece& piece) const {
    size_t copied_bytes = 0;
    for_each_live_run(piece,
                      [&](const std::byte* begin, const std::byte* end, std::byte* destination) {
                        if (destination == begin) return;
                        std::memmove(destination, begin, end - begin);
                        copied_bytes += end - begin;
                      });
    return copied_bytes;
  }

  void move_objects() {
    move_pieces();
    for (const SpacePlan& plan : plans_) bitmap_.clear(plan.space->bottom(), plan.space->top());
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
  const Crew crew_;
  std::vector<SpacePlan> plans_;  // these three in the order of their addresses
  std::vector<Slide> slides_;
  std::vector<Piece> pieces_;
  std::span<std::byte> dense_prefix_;
};

}  // namespace

void collect_full(Collection& collection, Generations& generations, Compaction compaction) {
  FullCollection(collection, generations, compaction).run();
}

}  // namespace cortado
