#include "gc/collector.hpp"

#include "gc/observe/heap_verifier.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/classfile/loading/unloading.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/roots/pending_references.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// A collection is futile if it leaves less than this part of the heap to allocate from.
constexpr size_t futile_fraction = 100;
constexpr int max_futile_collections = 16;

// Under stress, full collections get rarer as they get dearer, so that large programs still end.
size_t stress_collections_per_full(size_t old_used) { return 8 + old_used / (32 * kilobyte); }

}  // namespace

Collector::Collector(Generations& generations, TlabList& tlabs, Allocator& allocator,
                     HeapMonitor& monitor)
    : generations_(generations),
      tlabs_(tlabs),
      allocator_(allocator),
      monitor_(monitor),
      sizing_(generations),
      tenuring_threshold_(vm().flags.MaxTenuringThreshold),
      available_after_last_(generations.available()) {}

Block Collector::collect_and_allocate(Tlab& tlab, size_t size) {
  Request request{.cause = "Allocation Failure", .size = size};
  if (!allocator_.belongs_in_old(size) && can_collect_young() && run_young(request)) {
    return allocator_.allocate_anywhere(tlab, size);
  }
  if (const Block block = allocate_after_full(tlab, request)) return block;
  request.clears_soft_references = true;
  if (const Block block = allocate_after_full(tlab, request)) return block;

  CORTADO_POST(HeapExhausted, .request = size, .available = generations_.available(),
               .reason = is_thrashing() ? "collections free almost nothing" : "the heap is full");
  futile_collections_ = 0;  // the program may catch the error and let go of something
  return {};
}

Block Collector::allocate_after_full(Tlab& tlab, const Request& request) {
  run_full(request);
  return is_thrashing() ? Block{} : allocator_.allocate_anywhere(tlab, request.size);
}

bool Collector::is_thrashing() const {
  return vm().flags.UseGCOverheadLimit && futile_collections_ > max_futile_collections;
}

void Collector::collect_on_request(std::string_view cause) {
  run_full({.cause = cause, .clears_soft_references = cause == metadata_last_resort_cause});
  if (cause != start_mark_cause) return;
  tlabs_.forget_sizes();
  tenuring_threshold_ = vm().flags.MaxTenuringThreshold;
}

void Collector::collect_for_stress() {
  const Request request{.cause = "GCALot", .is_stress = true};
  Space& eden = generations_.eden;
  std::byte* eden_top = eden.top();
  if (++stress_collections_since_full_ >= stress_collections_per_full(generations_.old.used()) ||
      !can_collect_young() || !run_young(request)) {
    stress_collections_since_full_ = 0;
    run_full(request);
  }
  // New objects go above the poison, where no stale pointer can lead.
  if (eden.is_empty() && eden_top < eden.start() + eden.capacity() / 2) {
    eden.set_contents(eden_top, eden_top);
  }
}

bool Collector::can_collect_young() const {
  return generations_.to().is_empty() && sizing_.expects_promotion_to_fit();
}

bool Collector::run_young(const Request& request) {
  const size_t old_capacity = generations_.old.capacity();
  const int64_t gc_id = begin(CollectionKind::Young, request);
  ReferenceProcessor references(gc_id, soft_lifetime_millis(request));
  const YoungOutcome outcome = collect_young(gc_id, generations_, references, tenuring_threshold_);
  is_walkable_ = !outcome.promotion_failed;
  monitor_.record_survivors(outcome);
  const bool old_is_due =
      generations_.old.capacity() != old_capacity && !sizing_.is_building(outcome);
  if (!request.is_stress) sizing_.after_young_collection(outcome);
  tenuring_threshold_ = outcome.ages.choose_threshold(gc_id, generations_.to().capacity());
  if (!outcome.promotion_failed) futile_collections_ = 0;
  end(gc_id, references);
  return !outcome.promotion_failed && !old_is_due && request.size <= generations_.eden.free();
}

void Collector::run_full(const Request& request) {
  const int64_t gc_id = begin(CollectionKind::Full, request);
  ReferenceProcessor references(gc_id, soft_lifetime_millis(request));
  collect_full(gc_id, generations_, references,
               request.is_stress ? Compaction::MoveEverything : Compaction::Slide);
  is_walkable_ = true;
  if (!request.is_stress) sizing_.after_full_collection(request.size);
  if (generations_.available() >= vm().flags.MaxHeapSize / futile_fraction ||
      generations_.eden.is_empty()) {
    futile_collections_ = 0;
  } else if (request.size != 0) {
    futile_collections_++;
  }
  end(gc_id, references);
}

int64_t Collector::begin(CollectionKind kind, const Request& request) {
  const int64_t gc_id = monitor_.begin_collection(kind, request.cause);
  tlabs_.retire_for_collection(gc_id, generations_.eden.used());
  if (vm().flags.VerifyBeforeGC) verify(gc_id, "Before GC");
  if (vm().engine) vm().engine->before_collection();
  return gc_id;
}

void Collector::end(int64_t gc_id, const ReferenceProcessor& references) {
  if (vm().engine) vm().engine->after_collection();
  available_after_last_ = generations_.available();
  allocator_.allow_overflow_to_old(!generations_.eden.is_empty());
  tlabs_.resize(gc_id, generations_.eden.capacity());
  update_soft_reference_clock();
  if (references.pending_count() > 0) vm().pending_references->wake_handler();
  if (vm().flags.VerifyAfterGC) verify(gc_id, "After GC");
  monitor_.end_collection(references.pending_count());
}

void Collector::verify(int64_t gc_id, std::string_view when) {
  if (!is_walkable_) return;
  const int64_t start = clock::now();
  verify_heap(generations_);
  CORTADO_POST(HeapVerified, .gc_id = gc_id, .when = when, .duration = clock::now() - start);
}

int64_t Collector::soft_lifetime_millis(const Request& request) const {
  if (request.clears_soft_references) return ReferenceProcessor::clear_all_soft_references;
  const auto free_megabytes = static_cast<int64_t>(available_after_last_ / megabyte);
  return free_megabytes * vm().flags.SoftRefLRUPolicyMSPerMB;
}

}  // namespace cortado
