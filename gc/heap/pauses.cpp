#include "gc/heap/pauses.hpp"

#include "gc/observe/heap_verifier.hpp"
#include "gc/support/collector_call.hpp"
#include "vm/base/check.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

const char* function_for(CollectionKind kind) {
  switch (kind) {
    case CollectionKind::Young: return "collect_young";
    case CollectionKind::MarkStart: return "start_marking";
    case CollectionKind::MarkEnd: return "finish_marking";
    case CollectionKind::Full: break;
  }
  return "collect";
}

}  // namespace

void at_safepoint(std::string_view operation, FunctionRef<void()> work) {
  // A heap that is half collected is of no use, so std::bad_alloc must end the process.
  vm().vm_thread->execute(operation, [&]() noexcept {
    const MemoryTagScope tag(MemoryTag::GC);
    work();
  });
}

// The more memory is free, the longer an unused soft reference lasts.
Collection Pauses::new_collection(const Collection::Request& request) {
  const auto free_megabytes = static_cast<int64_t>(available_after_last_ / megabyte);
  const int64_t soft_lifetime_millis = request.clears_soft_references
                                           ? ReferenceProcessor::clear_all_soft_references
                                           : free_megabytes * vm().flags.SoftRefLRUPolicyMSPerMB;
  BootSpace* boot = heap_.type.traces_boot_space ? nullptr : &heap_.memory->boot();
  return {next_gc_id_++, request, soft_lifetime_millis, boot};
}

void Pauses::run(Collection& collection, CollectionKind kind, FunctionRef<void()> work) {
  const bool is_whole_collection = kind == CollectionKind::Young || kind == CollectionKind::Full;
  Engine* engine = is_whole_collection ? vm().engine.get() : nullptr;

  heap_.monitor.begin_pause(collection, kind);
  heap_.tlabs.retire_for_collection(collection.id, heap_.collector->spaces().front().used);
  if (vm().flags.VerifyBeforeGC) verify(collection.id, "Before GC");
  if (engine != nullptr) engine->before_collection();
  if (kind != CollectionKind::MarkEnd) {
    HeapObserver::tell(&HeapObserver::before_collection, collection);
  }

  {
    const CollectorCall call(function_for(kind));
    work();
  }

  if (is_whole_collection || collection.is_finished) {
    HeapObserver::tell(&HeapObserver::after_collection, collection);
    check(kind != CollectionKind::Full || collection.is_finished,
          "the collector returned without calling Collection::finish");
    if (engine != nullptr) engine->after_collection();
    end_collection(collection);
  }
  heap_.monitor.end_pause(collection, kind);
}

void Pauses::end_collection(const Collection& collection) {
  available_after_last_ = heap_.monitor.available();
  heap_.tlabs.resize(collection.id, heap_.collector->spaces().front().capacity);
  update_soft_reference_clock();
  if (collection.references.pending_count() > 0) vm().pending_references->wake_handler();
  if (vm().flags.VerifyAfterGC) verify(collection.id, "After GC");
}

void Pauses::verify(int64_t gc_id, std::string_view when) const {
  if (!is_heap_walkable) return;
  const int64_t start = clock::now();
  verify_heap(*heap_.collector, *heap_.memory);
  CORTADO_POST(HeapVerified, .gc_id = gc_id, .when = when, .duration = clock::now() - start);
}

}  // namespace cortado
