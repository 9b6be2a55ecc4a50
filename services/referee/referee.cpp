#include "services/referee/referee.hpp"

#include <atomic>
#include <memory>
#include <utility>

#include "gc/support/collector_call.hpp"
#include "services/referee/allocation_check.hpp"
#include "services/referee/breakdown.hpp"
#include "services/referee/cycle_check.hpp"
#include "services/referee/paths.hpp"
#include "services/referee/result_check.hpp"
#include "services/referee/sweep_check.hpp"
#include "services/referee/trace_check.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/jdk/threads/threads.hpp"

namespace cortado::referee {
namespace {

// The object that this thread last gave to the collector, or was given by it.
thread_local const Object* last_object = nullptr;
std::atomic<int64_t> checked_count = 0;

// A collector that recurses would overflow the stack wherever that is deepest, which is often
// inside malloc. Then its lock stays held, and no line can be looked up. So the overflow is brought
// on here.
[[gnu::no_sanitize_address]] void probe_stack() {
  constexpr size_t ahead = 16 * kilobyte;
  [[maybe_unused]] const char byte =
      *(static_cast<volatile char*>(__builtin_frame_address(0)) - ahead);
}

class Referee final : public HeapObserver {
 public:
  void before_collection(const Collection& collection) override {
    const OwnWork work(*this);
    set_moment("Before", collection.id);
    last_object = nullptr;
    own_time_ = 0;
    if (collection.request.kind == CollectionKind::MarkStart) {
      cycle_ = std::make_unique<CycleCheck>(collection);
    } else {
      // Nothing is allocated until this collection has ended, so the last one's can go.
      snapshot_.reset();
      snapshot_ = std::make_unique<Snapshot>(collection);
      trace_ = std::make_unique<TraceCheck>(*snapshot_);
    }
    set_moment("During", collection.id);
  }

  void visiting(const void* /*slot*/, const Object* object) override { last_object = object; }

  void visited(const void* slot, const Object* object, const Object* result) override {
    if (trace_) trace_->visited(slot, const_cast<Object*>(object), const_cast<Object*>(result));
  }

  void scanning(const Object* object) override {
    last_object = object;
    if (!trace_) return;
    probe_stack();
    trace_->scanning(object);
  }

  void before_store(const NarrowRef* field, const Object* value) override {
    cycle_->before_store(field, value);
  }

  void after_weak_read(const Object* object) override { cycle_->after_weak_read(object); }

  void after_tracing(const Collection& collection, Tracer& tracer) override {
    report_noted();
    if (cycle_) {
      const OwnWork work(*this);
      snapshot_.reset();
      snapshot_ = std::make_unique<Snapshot>(collection);
      snapshot_->take_numbers_from(cycle_->at_start);
    }
    const CollectorCall call("survivor_of");
    cycle_ ? cycle_->check_colours(*snapshot_, tracer) : trace_->check_colours(tracer);
    if (cycle_) sweep_ = std::make_unique<SweepCheck>(*snapshot_, tracer);
    last_object = nullptr;
  }

  void after_collection(const Collection& collection) override {
    report_noted();
    set_moment("After", collection.id);
    last_object = nullptr;
    if (collection.request.kind == CollectionKind::Full && !collection.is_finished) {
      report(
          {Kind::Unfinished, {}, "It settles the weak references, and comes before any freeing."});
    }
    {
      const OwnWork work(*this);
      trace_.reset();
      cycle_.reset();
      check_result(*snapshot_, collection);
      allocations_.start_from(*snapshot_);
    }
    checked_count++;
    CORTADO_POST(CollectorChecked, .gc_id = collection.id, .objects = snapshot_->end() - 1,
                 .size = snapshot_->bytes(), .duration = own_time_);
  }

  void after_sweeping(const Collection& /*collection*/) override {
    const OwnWork work(*this);
    std::exchange(sweep_, nullptr)->check(*snapshot_, allocations_);
  }

  void allocated(const AllocationRequest& request, const Block& block) override {
    const MemoryTagScope tag(MemoryTag::GC);
    allocations_.check(request, block);
  }

  std::string examine_wreck() const {
    if (trace_) trace_->check_grey_copies();
    if (last_object == nullptr || (!trace_ && !cycle_)) return "";
    const Snapshot& snapshot = trace_ ? *snapshot_ : cycle_->at_start;
    const NodeId id = trace_ ? trace_->find(last_object) : snapshot.find(last_object);
    if (id != no_node) return path_to(snapshot, id);
    return address_text(last_object) + ", where no live object was when the collection began";
  }

 private:
  // The time that the referee takes is not the collector's, even inside a call to it.
  class OwnWork {
   public:
    explicit OwnWork(Referee& referee) : referee_(referee) {}
    ~OwnWork() { referee_.own_time_ += clock::now() - start_; }

   private:
    Referee& referee_;
    const CollectorCall not_the_collector_{nullptr};
    const int64_t start_ = clock::now();
  };

  std::unique_ptr<Snapshot> snapshot_;  // of the collection that is under way, or else of the last
  std::unique_ptr<TraceCheck> trace_;   // only during a collection that stops the world
  std::unique_ptr<CycleCheck> cycle_;   // only while a concurrent one marks
  std::unique_ptr<SweepCheck> sweep_;   // only while it sweeps
  AllocationCheck allocations_;
  int64_t own_time_ = 0;
};

Referee* referee = nullptr;

}  // namespace

void join_vm() {
  if (!vm().flags.CheckCollector) {
    if (vm().flags.CheckCollectorVerdict.empty()) return;
    throw StartupError{"There is no verdict without a check. Add -XX:+CheckCollector."};
  }
  open_verdict_file();
  // Never destroyed: daemon threads allocate until the process ends.
  referee = new Referee;
  watch_for_breakdowns([] { return referee->examine_wreck(); });
  at_vm_exit([] { write_clean_verdict(checked_count); });
}

int64_t checked_collections() { return checked_count; }

}  // namespace cortado::referee
