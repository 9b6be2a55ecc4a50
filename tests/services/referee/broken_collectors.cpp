// Four collectors for referee-test. Each is right, except for the one mistake that the variable
// MISTAKE names. It makes that mistake from GC(2) on, so a report on an earlier one is a false
// alarm.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <optional>

#include "gc/collectors/mark_sweep.hpp"
#include "gc/collectors/marker.hpp"
#include "gc/support/concurrent_marking.hpp"

namespace cortado {
namespace {

std::string_view mistake;

void begin(const Collection& collection) {
  if (const char* name = std::getenv("MISTAKE"); name != nullptr && collection.id >= 2)
    mistake = name;
}

bool makes(std::string_view name) { return mistake == name; }

class Copying final : public Collector, public Tracer {
 public:
  explicit Copying(HeapMemory& memory)
      : first_(memory, memory.max_size / 2), second_(memory, memory.max_size / 2) {
    first_.set_initial_capacity(memory.max_size);
    second_.set_initial_capacity(memory.max_size);
  }

  Block allocate(const AllocationRequest& request) override {
    if (makes("allocates-with-malloc")) {
      return {static_cast<std::byte*>(std::malloc(request.wanted)), request.wanted};
    }
    if (makes("allocates-without-bumping")) {
      static const Block block = from_->allocate(request);
      return {block.start, std::min(block.size, request.wanted)};
    }
    if (makes("adds-a-size-field")) from_->try_allocate(sizeof(int32_t));
    return from_->allocate(request);
  }

  void collect(Collection& collection) override {
    begin(collection);
    collection_ = &collection;
    scan_ = to_->top();
    if (!makes("skips-roots")) collection.visit_roots(*this);
    scan_reached();
    if (!makes("skips-finish")) collection.finish(*this);
    if (makes("clears-wrong-space")) to_->clear();
    if (!makes("keeps-from-space")) from_->clear();
    std::swap(from_, to_);
  }

  std::vector<SpaceReport> spaces() const override {
    return {from_->report("from", "From Space"),
            to_->report("to", "To Space", SpaceReport::Role::Reserve)};
  }

  Object* visit(Object* object) override {
    if (!makes("never-looks-for-copy")) {
      if (Object* copy = Collection::forwarding_of(object)) {
        return makes("returns-original-again") ? object : copy;
      }
    }
    const size_t size = object->size();  // line: size-of-forwarded
    Object* copy = object_at(makes("does-not-bump") ? to_->top() : to_->try_allocate(size));
    if (makes("bumps-too-little")) to_->set_contents(to_->bottom(), to_->top() - 8 * (size > 16));
    if (makes("forwards-before-copying")) *object = {3, encode(copy)};
    std::memcpy(copy, object, makes("copies-too-little") ? std::max<size_t>(size - 8, 12) : size);
    if (makes("drops-hash")) copy->mark_bits &= MarkWord::lock_mask;
    if (makes("drops-lock")) copy->mark_bits &= ~MarkWord::lock_mask;
    if (!makes("leaves-no-forwarding") && !makes("forwards-before-copying")) {
      collection_->set_forwarding(object, copy);
    }
    return makes("returns-null") ? nullptr : copy;
  }

  void scan_reached() override {
    const std::byte* first_top = to_->top();
    while (scan_ < (makes("scans-to-first-top") ? first_top : to_->top())) {
      Object* grey = object_at(scan_);
      if (makes("never-advances") && grey->klass()->kind == KlassKind::PrimitiveArray) continue;
      scan_ += grey->size();
      if (makes("skips-arrays") && grey->klass()->is_array()) continue;
      collection_->visit_fields(grey, *this);
    }
  }

  Object* survivor_of(Object* object) override {
    Object* copy = Collection::forwarding_of(object);
    if (makes("survivor-is-original")) return copy != nullptr ? object : nullptr;
    return copy == nullptr && makes("all-survive") ? object : copy;
  }

 private:
  Space first_;
  Space second_;
  Space* from_ = &first_;
  Space* to_ = &second_;
  Collection* collection_ = nullptr;
  std::byte* scan_ = nullptr;
};

// Marks in a map, for the two collectors that follow.
class Marking : public Collector, public Tracer {
 public:
  explicit Marking(HeapMemory& memory) : space_(memory, memory.max_size) {
    space_.set_initial_capacity(memory.max_size);
  }

  std::vector<SpaceReport> spaces() const override { return {space_.report("heap", "Heap")}; }

  Object* visit(Object* object) override {
    if (!live_.emplace(object, object->size()).second) return object;
    if (makes("marks-by-recursion")) {
      collection_->visit_fields(object, *this);  // line: recursion
    } else {
      grey_.push_back(object);
    }
    if (makes("leaves-mark-in-header")) object->mark_bits |= 1 << MarkWord::hash_shift;
    return object;
  }

  void scan_reached() override {
    while (!grey_.empty()) {
      Object* object = grey_.back();
      grey_.pop_back();
      collection_->visit_fields(object, *this);
    }
  }

  Object* survivor_of(Object* object) override { return live_.contains(object) ? object : nullptr; }

 protected:
  void mark(Collection& collection) {
    begin(collection);
    collection_ = &collection;
    if (!makes("keeps-old-marks")) live_.clear();
    collection.visit_roots(*this);
    scan_reached();
    collection.finish(*this);
  }

  Space space_;
  std::map<Object*, size_t> live_;  // with their sizes

 private:
  Collection* collection_ = nullptr;
  std::vector<Object*> grey_;
};

class Sweeping final : public Marking {
 public:
  using Marking::Marking;

  Block allocate(const AllocationRequest& request) override {
    for (std::span<std::byte>& hole : holes_) {
      if (hole.size() < (makes("takes-small-hole") ? 1 : request.least)) continue;
      const Block block{hole.data(), std::min(hole.size(), request.wanted)};
      if (!makes("leaves-hole-listed")) hole = hole.subspan(block.size);
      fill(hole.data(), hole.size());
      return block;
    }
    return space_.allocate(request);
  }

  void collect(Collection& collection) override {
    mark(collection);
    if (!makes("keeps-old-holes")) holes_.clear();
    std::byte* next = space_.bottom();
    for (const auto& [object, size] : live_) {
      free_range(next, address_of(object));
      next = address_of(object) + size;
      if (makes("hole-starts-early") && object->klass()->kind == KlassKind::PrimitiveArray)
        next -= 8;
    }
    free_range(next, space_.top());
  }

 private:
  void free_range(std::byte* begin, std::byte* end) {
    if (end - begin < (makes("leaves-small-gaps") ? 100 : 1)) return;
    fill(begin, end - begin + (makes("hole-ends-late") ? 8 : 0));
    holes_.emplace_back(begin, end + (makes("lists-too-much") ? 8 : 0));
  }

  std::vector<std::span<std::byte>> holes_;
};

class Sliding final : public Marking {
 public:
  using Marking::Marking;

  Block allocate(const AllocationRequest& request) override { return space_.allocate(request); }

  void collect(Collection& collection) override {
    mark(collection);
    std::map<const Object*, Object*> places;
    std::byte* top = space_.bottom();
    for (const auto& [object, size] : live_) {
      places[object] = object_at(top);
      top += size;
    }
    if (!makes("forgets-roots")) collection.update_roots([&](Object* old) { return places[old]; });
    for (const auto& [object, size] : live_) {
      if (makes("forgets-elements") && object->klass()->is_array()) continue;
      for_each_field(object, [&](NarrowRef* field) {
        if (space_.contains(decode(*field))) *field = encode(places[decode(*field)]);
      });
    }
    for (const auto& [object, size] : live_) std::memmove(places[object], object, size);
    space_.set_contents(space_.bottom(), top);
  }
};

class Racing final : public MarkSweep, public ConcurrentMarking {
 public:
  using MarkSweep::MarkSweep;

  ConcurrentMarking* concurrent_marking() override { return this; }
  bool wants_cycle() override { return true; }
  size_t marking_owed_for(size_t /*block_size*/) override { return 0; }

  size_t sweep_step(size_t budget) override {
    return makes("sweep-stops-early") && unswept_ > space_.bottom() ? 0 : sweep(budget);
  }

  void before_store(BarrierBuffer& buffer, Object* overwritten, Object* /*stored*/) override {
    stores_++;
    if (makes("barrier-reads-null")) bytes_saved_ += overwritten->size();  // line: barrier

    if (overwritten != nullptr && !makes("has-no-barrier")) buffer.push(overwritten);
  }

  void after_weak_read(BarrierBuffer& buffer, Object* object) override {
    if (!makes("ignores-weak-reads")) buffer.push(object);
  }

  void start_marking(Collection& collection) override {
    begin(collection);
    stores_ = idle_steps_ = 0;
    marker_.emplace(collection, marks_);
    collection.visit_roots(*marker_);
  }

  size_t mark_step(Collection& /*collection*/, BarrierBuffers& /*buffers*/,
                   size_t budget) override {
    // It idles until the program has stored something, so that every cycle has a race.
    if (stores_ < 2000 && idle_steps_++ < 100'000) return budget;
    return marker_->scan(budget);
  }

  bool finish_marking(Collection& collection, BarrierBuffers& buffers, bool /*may*/) override {
    const auto visit = [&](Object* object) { collection.visit_object(object, *marker_); };
    if (!makes("leaves-buffers")) buffers.take_all(visit);
    marker_->scan_reached();
    collection.finish(*marker_);
    if (makes("sweep-spares-arrays")) {
      for_each_object([&](const Object* object) {
        if (object->klass()->is_array()) marks_.mark_all_words(object, object->size());
      });
    }
    start_sweep(marker_->live_bytes());
    marker_.reset();
    return true;
  }

  Block allocate(const AllocationRequest& request) override {
    const Block block = MarkSweep::allocate({request.least, request.wanted, /*may_grow=*/true});
    if (block && marker_ && !makes("allocates-white")) {
      marks_.mark_all_words(object_at(block.start), block.size);
    }
    return block;
  }

 private:
  std::optional<Marker> marker_;
  size_t bytes_saved_ = 0;
  int stores_ = 0;
  int idle_steps_ = 0;
};

const RegisteredCollector<Copying> copying{{.name = "copying"}};
const RegisteredCollector<Sweeping> sweeping{{.name = "sweeping"}};
const RegisteredCollector<Sliding> sliding{{.name = "sliding"}};
const RegisteredCollector<Racing> racing{{.name = "racing", .barrier = Barrier::Snapshot}};

}  // namespace
}  // namespace cortado
