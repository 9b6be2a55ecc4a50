// The mark-sweep collector: marking, then sweeping, then allocation from the holes. The header has
// the idea and the data.
#include "gc/collectors/mark_sweep.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "vm/base/events.hpp"

namespace cortado {

// ---- Marking ----

namespace {

// The colours:
//
//   white   its bits are clear
//   grey    its bits are set, and it is on the stack
//   black   its bits are set, and it is not
//
// Recursion would need no stack of our own, but a long linked list would overflow the thread's.
class StackMarker final : public Tracer {
 public:
  StackMarker(Collection& collection, MarkBitmap& marks) : collection_(collection), marks_(marks) {}

  // An object is marked as it is pushed, so it is pushed only once, and a cycle ends.
  Object* visit(Object* object) override {
    // BEGIN PROJECT visit
    if (marks_.is_marked(object)) return object;
    marks_.mark_all_words(object, object->size());
    live_bytes += object->size();
    grey_.push_back(object);
    return object;
    // END PROJECT
  }

  void scan_reached() override {
    // BEGIN PROJECT scan_reached
    while (!grey_.empty()) {
      Object* object = grey_.back();
      grey_.pop_back();
      collection_.visit_fields(object, *this);
    }
    // END PROJECT
  }

  Object* survivor_of(Object* object) override {
    // BEGIN PROJECT survivor_of
    return marks_.is_marked(object) ? object : nullptr;
    // END PROJECT
  }

  size_t live_bytes = 0;

 private:
  Collection& collection_;
  MarkBitmap& marks_;
  std::vector<Object*> grey_;
};

}  // namespace

void MarkSweep::collect(Collection& collection) {
  StackMarker marker(collection, marks_);
  collection.phase("Mark the roots' objects", [&] { collection.visit_roots(marker); });
  collection.phase("Mark what they reach", [&] { marker.scan_reached(); });
  collection.phase("Process references", [&] { collection.finish(marker); });
  collection.phase("Sweep", [&] {
    start_sweep(marker.live_bytes);
    sweep(space_.used());
  });
  resize(capacity_for(used_));
}

// ---- Sweeping ----

// The old holes are not marked either, so the sweep will find them again, joined with whatever has
// died beside them. If they stayed in the lists, that memory would be given out twice.
void MarkSweep::start_sweep(size_t live_bytes) {
  holes_.clear();
  unswept_ = space_.bottom();
  unswept_end_ = space_.top();
  used_ = live_bytes;
  found_ = {};
}

// Each round passes one run of live objects and the hole after it. It clears the marks as it goes,
// so the next collection finds every object white.
//
//   [ swept | live live live | dead dead | live ...    ]
//           ^ unswept_       ^ dead      ^ live        ^ unswept_end_
size_t MarkSweep::sweep(size_t budget) {
  std::byte* const start = unswept_;
  std::byte* const stop =
      start + align_up(std::min<size_t>(budget, unswept_end_ - start), object_alignment);
  // BEGIN PROJECT sweep
  while (unswept_ < stop) {
    // A step may stop among live objects, but not in a hole: that would cut the hole in two.
    std::byte* dead = marks_.next_dead(unswept_, stop);
    std::byte* live = marks_.next_live(dead, unswept_end_);
    marks_.unmark(unswept_, dead);
    if (dead < live) free_range(dead, live);
    unswept_ = live;
  }
  // END PROJECT
  swept_bytes_ += unswept_ - start;
  if (start < unswept_ && unswept_ == unswept_end_) report_sweep();
  return unswept_ - start;
}

// A hole at the very top joins the free end of the space. There it can be part of a larger object
// when the space grows, or go back to the OS when it shrinks.
void MarkSweep::free_range(std::byte* begin, std::byte* end) {
  if (end == space_.top()) return space_.set_contents(space_.bottom(), begin);
  const size_t size = end - begin;
  holes_.add(begin, size);
  found_ = {found_.count + 1, found_.bytes + size, std::max(found_.largest, size)};
}

// ---- The free lists ----

// Up to 128 bytes, each size is a class of its own. From there, each doubling has eight classes.
size_t FreeLists::class_of(size_t size) {
  // BEGIN PROJECT class_of
  const size_t words = size / object_alignment;
  const size_t doublings = std::bit_width(words / 16);
  return 8 * doublings + (words >> doublings);
  // END PROJECT
}

// A gap of one word has no room for a link. It is lost until a neighbour dies.
void FreeLists::add(std::byte* start, size_t size) {
  fill(start, size);
  // BEGIN PROJECT add
  if (size < sizeof(Hole)) return;
  const NarrowRef link = encode(object_at(start));
  NarrowRef& list = lists_[class_of(hole_at(link)->header.size())];
  hole_at(link)->next = list;
  list = link;
  // END PROJECT
}

// Returns the link that leads to a hole that fits, or null. Small holes go first, which saves the
// large ones for the objects that need them.
NarrowRef* FreeLists::find(const AllocationRequest& request) {
  // BEGIN PROJECT find
  // In the object's own class some holes are too small. The list may be long, so all of it is
  // searched only as a last resort.
  const size_t own_class = class_of(request.least);
  size_t tries = request.may_grow ? SIZE_MAX : 4;
  for (NarrowRef* link = &lists_[own_class]; *link != 0 && tries > 0; tries--) {
    if (hole_at(*link)->header.size() >= request.least) return link;
    link = &hole_at(*link)->next;
  }
  // In any higher class, every hole fits.
  for (NarrowRef& list : std::span(lists_).subspan(own_class + 1)) {
    if (list != 0) return &list;
  }
  return nullptr;
  // END PROJECT
}

Block FreeLists::take(const AllocationRequest& request) {
  // BEGIN PROJECT take
  NarrowRef* link = find(request);
  if (link == nullptr) return {};
  Hole* hole = hole_at(*link);
  *link = hole->next;

  std::byte* start = address_of(&hole->header);
  const size_t hole_size = hole->header.size();
  const size_t size = std::min(request.wanted, hole_size);
  add(start + size, hole_size - size);
  return {start, size};
  // END PROJECT
}

void FreeLists::for_each(FunctionRef<void(std::span<std::byte>)> action) const {
  for (const NarrowRef list : lists_) {
    for (const Hole* hole = hole_at(list); hole != nullptr; hole = hole_at(hole->next)) {
      action({address_of(&hole->header), hole->header.size()});
    }
  }
}

// ---- Allocation ----

MarkSweep::MarkSweep(HeapMemory& memory)
    : memory_(memory), marks_(memory), space_(memory, memory.max_size) {
  space_.set_initial_capacity(memory.initial_size);
}

// Holes come before the free end of the space, which keeps the heap small.
Block MarkSweep::allocate(const AllocationRequest& request) {
  Block block = holes_.take(request);
  if (!block) block = space_.allocate(request);
  used_ += block.size;
  return block;
}

// It cannot shrink below its highest live object, however much room there is under that.
void MarkSweep::resize(size_t capacity) {
  const size_t before = space_.capacity();
  space_.resize(std::max(capacity, memory_.initial_size));
  if (space_.capacity() == before) return;
  CORTADO_POST(GenerationResized, .generation = "Heap", .capacity_before = before,
               .capacity = space_.capacity(), .reason = "of what is alive", .measure = used_);
}

// ---- Reports ----

// Fragmentation is the part of the free memory that the largest possible object could not use.
void MarkSweep::report_sweep() {
  const size_t free = found_.bytes + space_.free();
  const size_t scattered = free - std::max(found_.largest, space_.free());
  if (free > 0) worst_fragmentation_ = std::max(worst_fragmentation_, 100 * scattered / free);
  CORTADO_POST(SweepResult, .swept = static_cast<size_t>(unswept_end_ - space_.bottom()),
               .holes = found_.count, .largest_hole = found_.largest);
}

std::vector<SpaceReport> MarkSweep::spaces() const {
  SpaceReport heap = space_.report("heap", "Heap");
  heap.used = used_;
  return {heap};
}

void MarkSweep::for_each_hole(FunctionRef<void(std::span<std::byte>)> action) const {
  holes_.for_each(action);
}

void MarkSweep::add_statistics(GcStatistics& statistics) const {
  statistics.swept_bytes = swept_bytes_;
  statistics.fragmentation_percent = static_cast<int64_t>(worst_fragmentation_);
}

namespace {

const RegisteredCollector<MarkSweep> mark_sweep{{.name = "mark-sweep"}};

}  // namespace
}  // namespace cortado
