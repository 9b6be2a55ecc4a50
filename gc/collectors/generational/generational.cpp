// The generational collector, which is the default. It works like HotSpot's Serial.
//
// Its parts, in a good order to read them:
//
//   generations.hpp             the spaces, and where they lie
//   young_collection.hpp        copying, ages and promotion
//   support/card_table.hpp      finding the references from old objects to young ones
//   full_collection.hpp         marking and sliding
//   sizing_policy.hpp           growing and shrinking
//   crew.hpp                    sharing a long pause among threads; skip it on a first reading
//
// This file puts them behind the Collector's interface.
#include "gc/collector.hpp"
#include "gc/collectors/generational/full_collection.hpp"
#include "gc/collectors/generational/sizing_policy.hpp"
#include "gc/collectors/generational/young_collection.hpp"
#include "gc/support/young_generation.hpp"

namespace cortado {
namespace {

class Generational final : public Collector, public YoungGeneration {
 public:
  explicit Generational(HeapMemory& memory)
      : generations_(HeapSizes::from_flags(vm().flags, memory.max_size), memory),
        sizing_(generations_),
        tenuring_threshold_(vm().flags.MaxTenuringThreshold) {
    generations_.sizes.write_to(vm().flags);
  }

  static size_t address_space_for(size_t max_heap_size) {
    return Generations::address_space_for(HeapSizes::from_flags(vm().flags, max_heap_size));
  }

  YoungGeneration* young_generation() override { return this; }

  bool belongs_in_old(size_t size) const override {
    const size_t threshold = vm().flags.PretenureSizeThreshold;
    return (threshold != 0 && size >= threshold) || size > generations_.eden.capacity();
  }

  Block allocate(const AllocationRequest& request) override {
    const size_t size = request.least;
    Space& eden = generations_.eden;
    const bool wants_old = belongs_in_old(size);
    if (!wants_old && size <= eden.free()) return eden.allocate(request);
    if (wants_old || may_overflow_to_old_ || request.may_grow) {
      if (const Block block = allocate_in_old(size, request.may_grow)) return block;
    }
    if (!request.may_grow) return {};
    // The last room that is left is what eden has not grown into.
    if (size <= eden.available()) generations_.resize_young(generations_.sizes.young.max);
    Block block = eden.allocate({.least = size, .wanted = size, .may_grow = false});
    block.use = Block::Use::OneObject;
    return block;
  }

  // A young collection needs `to` empty, and is wasted if what it promotes does not fit.
  bool is_worth_collecting(GcCause cause) override {
    // Under stress, full collections get rarer as they get dearer, so that large programs still
    // end.
    const size_t stress_collections_per_full = 8 + generations_.old.used() / (32 * kilobyte);
    if (cause == GcCause::Stress && ++stress_collections_ >= stress_collections_per_full) {
      return false;
    }
    return !is_full_next_ && generations_.to().is_empty() && sizing_.expects_promotion_to_fit();
  }

  YoungResult collect_young(Collection& collection) override {
    const bool is_stress = collection.request.cause == GcCause::Stress;
    const size_t old_capacity = generations_.old.capacity();
    std::byte* eden_top = generations_.eden.top();
    generations_.record_new_boot_objects();
    const YoungOutcome outcome = copy_young_objects(collection, generations_, tenuring_threshold_,
                                                    sizing_.expects_much_promotion());
    record(collection, outcome);
    // The old generation's capacity is its budget. If promotion made it grow, the budget is spent,
    // unless the program is still building its data: a full collection would then free nothing.
    const bool is_old_over_budget =
        generations_.old.capacity() != old_capacity && !sizing_.is_building(outcome);
    if (!is_stress) sizing_.after_young_collection(outcome);
    tenuring_threshold_ =
        outcome.ages.choose_threshold(collection.id, generations_.to().capacity());
    after_collection(is_stress, eden_top);

    if (outcome.promotion_failed) return YoungResult::Failed;
    // Two long pauses are better apart than back to back, and there is room to go on until then.
    is_full_next_ = (is_old_over_budget && sizing_.is_full_collection_long()) ||
                    sizing_.is_old_about_to_overflow(outcome);
    const bool is_full_due = is_old_over_budget && !is_full_next_;
    // Eden is empty now, but it may have shrunk below the size of the object that is waiting.
    const bool has_room = collection.request.size <= generations_.eden.free();
    return has_room && !is_full_due ? YoungResult::Enough : YoungResult::FullIsDue;
  }

  void collect(Collection& collection) override {
    const GcCause cause = collection.request.cause;
    const bool is_stress = cause == GcCause::Stress;
    std::byte* eden_top = generations_.eden.top();
    is_full_next_ = false;
    collect_full(collection, generations_,
                 is_stress ? Compaction::MoveEverything : Compaction::Slide);
    if (is_stress) {
      stress_collections_ = 0;
    } else {
      sizing_.after_full_collection(collection.request.size);
    }
    if (cause == GcCause::StartMark) tenuring_threshold_ = vm().flags.MaxTenuringThreshold;
    after_collection(is_stress, eden_top);
  }

  std::vector<SpaceReport> spaces() const override {
    using Role = SpaceReport::Role;
    return {generations_.eden.report("eden", "Eden Space"),
            generations_.from().report("from", "Survivor Space", Role::Survivor),
            generations_.to().report("to", "Survivor Space", Role::Reserve),
            generations_.old.report("old", "Tenured Gen")};
  }

  void add_statistics(GcStatistics& statistics) const override {
    statistics.promotion_failures = totals_.promotion_failures;
    statistics.survived_bytes = totals_.survived_bytes;
    statistics.promoted_bytes = totals_.promoted_bytes;
    statistics.dirty_cards = totals_.dirty_cards;
  }

  void report_change(int64_t gc_id, std::span<const MemoryUsage> before,
                     std::span<const MemoryUsage> after) const override {
    enum Pool : uint8_t { Eden, From, Old };
    CORTADO_POST(YoungGenerationChange, .gc_id = gc_id,
                 .used_before = before[Eden].used + before[From].used,
                 .capacity_before = before[Eden].committed + before[From].committed,
                 .used = after[Eden].used + after[From].used,
                 .capacity = after[Eden].committed + after[From].committed,
                 .eden_before = before[Eden].used, .eden_capacity_before = before[Eden].committed,
                 .eden = after[Eden].used, .eden_capacity = after[Eden].committed,
                 .from_before = before[From].used, .from_capacity_before = before[From].committed,
                 .from = after[From].used, .from_capacity = after[From].committed);
    CORTADO_POST(OldGenerationChange, .gc_id = gc_id, .used_before = before[Old].used,
                 .capacity_before = before[Old].committed, .used = after[Old].used,
                 .capacity = after[Old].committed);
  }

  std::string_view fault_in_cards_of(const Object* object) override {
    if (generations_.is_young(object)) return "";
    generations_.record_new_boot_objects();
    const size_t end = next_card_number(address_of(object) + object->size());
    for (size_t card = next_card_number(address_of(object)); card < end; card++) {
      if (generations_.card_table.object_covering(card) != object) {
        return "covers a card that names another object";
      }
    }
    bool is_missed = false;
    for_each_field(object, [&](const NarrowRef* field) {
      is_missed |=
          generations_.is_young(decode(*field)) && *cards::of(field) != cards::State::Dirty;
    });
    return is_missed ? "refers to a young object from a clean card" : "";
  }

 private:
  Block allocate_in_old(size_t size, bool may_grow) {
    Block block = generations_.old.allocate({.least = size, .wanted = size, .may_grow = may_grow});
    if (block) generations_.card_table.record_object(block.start, size);
    block.use = Block::Use::OneOldObject;
    return block;
  }

  void record(Collection& collection, const YoungOutcome& outcome) {
    collection.copied_bytes += outcome.survived + outcome.promoted;
    totals_.promotion_failures += outcome.promotion_failed ? 1 : 0;
    totals_.survived_bytes += outcome.survived;
    totals_.promoted_bytes += outcome.promoted;
    totals_.dirty_cards += outcome.dirty_cards;
    CORTADO_POST(YoungSurvivors, .gc_id = collection.id, .objects = outcome.objects,
                 .roots = outcome.roots, .dirty_cards = outcome.dirty_cards,
                 .survived = outcome.survived, .promoted = outcome.promoted);
  }

  void after_collection(bool is_stress, std::byte* eden_top_before) {
    Space& eden = generations_.eden;
    may_overflow_to_old_ = !eden.is_empty();
    // Under stress, new objects go above the poison, where no stale pointer can lead.
    if (is_stress && eden.is_empty() && eden_top_before < eden.start() + eden.capacity() / 2) {
      eden.set_contents(eden_top_before, eden_top_before);
    }
  }

  Generations generations_;
  SizingPolicy sizing_;
  uint32_t tenuring_threshold_;
  // A full collection may leave eden full of what the old generation could not take in one piece.
  // Until the next collection, small objects may then use the room that remains there.
  bool may_overflow_to_old_ = false;
  bool is_full_next_ = false;      // the old generation has outgrown its budget
  size_t stress_collections_ = 0;  // since the last full one
  GcStatistics totals_;
};

const RegisteredCollector<Generational> generational{
    {.name = "generational",
     .barrier = Barrier::CardMark,
     .flags = "NewSize MaxNewSize NewRatio SurvivorRatio TargetSurvivorRatio MaxTenuringThreshold "
              "PretenureSizeThreshold GrowYoungInLeaps CollectOldEarly UseCardMarks",
     .traces_boot_space = true,
     .log_name = "Serial"}};

}  // namespace
}  // namespace cortado
