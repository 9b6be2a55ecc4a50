// What the runtime needs from the Java heap. gc/ provides it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "vm/base/function_ref.hpp"

namespace cortado {

class JavaThread;
struct Object;

// Why a collection runs.
enum class GcCause : uint8_t {
  AllocationFailure,
  Occupancy,  // the heap is so full that a concurrent cycle should start
  SystemGc,
  MetadataThreshold,
  MetadataLastResort,  // OutOfMemoryError comes next, so soft references are cleared
  HeapInspection,
  DiagnosticCommand,
  VmCollect,
  StartMark,  // a program marks the start of what a lab asks about
  Stress,
};

// What a pause is for. A concurrent cycle has the last two.
enum class CollectionKind : uint8_t { Young, Full, MarkStart, MarkEnd };

// As the log has them. Most are HotSpot's.
constexpr std::string_view name_of(GcCause cause) {
  switch (cause) {
    case GcCause::AllocationFailure: return "Allocation Failure";
    case GcCause::Occupancy: return "Occupancy";
    case GcCause::SystemGc: return "System.gc()";
    case GcCause::MetadataThreshold: return "Metadata GC Threshold";
    case GcCause::MetadataLastResort: return "Metadata GC Clear Soft References";
    case GcCause::HeapInspection: return "Heap Inspection Initiated GC";
    case GcCause::DiagnosticCommand: return "Diagnostic Command";
    case GcCause::VmCollect: return "VM.collect()";
    case GcCause::StartMark: return "Start Mark";
    case GcCause::Stress: return "GCALot";
  }
  return "";
}

constexpr std::string_view name_of(CollectionKind kind) {
  switch (kind) {
    case CollectionKind::Young: return "Young";
    case CollectionKind::Full: return "Full";
    case CollectionKind::MarkStart: return "Mark Start";
    case CollectionKind::MarkEnd: return "Mark End";
  }
  return "";
}

// As java.lang.management.MemoryUsage.
struct MemoryUsage {
  size_t initial = 0;
  size_t used = 0;
  size_t committed = 0;
  size_t max = 0;
};

struct MemoryPoolReport {
  std::string_view name;  // "Eden Space", "Survivor Space", "Tenured Gen"
  MemoryUsage now;
  MemoryUsage peak;
  MemoryUsage after_last_collection;
};

struct CollectorReport {
  std::string_view name;  // "Copy", "MarkSweepCompact"
  int64_t collections = 0;
  int64_t total_nanos = 0;
  // The latest collection. Times are uptimes, and the usages are in the order of Heap::pools.
  int64_t last_start = 0;
  int64_t last_end = 0;
  std::vector<MemoryUsage> last_before;
  std::vector<MemoryUsage> last_after;
};

// Unless a function says otherwise, its caller is a JavaThread in the VM.
class Heap {
 public:
  virtual ~Heap() = default;

  // Called when an object does not fit between the thread's TLAB pointers. Gives zeroed memory,
  // collecting first if need be, or null when the heap is exhausted. The caller writes the header
  // before it next polls.
  virtual std::byte* allocate_slowly(JavaThread& thread, size_t size) = 0;
  // Shows the profilers an object that got its memory from there, and now has its header.
  virtual void note_slow_allocation(JavaThread& thread, Object* object) = 0;
  // Asks for a full collection, which may not come: the collector may be one that never collects,
  // a thread may stay in a critical region, or a flag may rule out System.gc(). For some causes a
  // concurrent collector runs a cycle instead.
  virtual void collect(GcCause cause) = 0;

  // From here on objects go to the collector's spaces. Until now they went to the boot space.
  virtual void end_boot() = 0;
  // Called as a thread joins and leaves the list, with safepoints locked out, so neither may poll.
  // The caller is the thread itself or the one that starts it, and may not be attached yet.
  virtual void attach_thread(JavaThread& thread) = 0;
  virtual void detach_thread(JavaThread& thread) = 0;

  // No object moves between these two. They nest, and the thread goes native in between.
  virtual void enter_critical(JavaThread& thread) = 0;
  virtual void exit_critical(JavaThread& thread) = 0;

  // Exact, and without filler. `thread` may be another one, while the ThreadList holds it.
  virtual uint64_t allocated_bytes(const JavaThread& thread) = 0;
  // By all threads, dead ones included.
  virtual uint64_t total_allocated_bytes() = 0;

  virtual MemoryUsage usage() = 0;
  virtual std::vector<MemoryPoolReport> pools() = 0;
  virtual void reset_peak_usage(size_t pool_index) = 0;
  virtual std::vector<CollectorReport> collectors() = 0;

  // At a safepoint: every object, live or not, but no filler.
  virtual void for_each_object(FunctionRef<void(Object*)> action) = 0;
  // Every object lies in here, for as long as the heap exists. Any thread may ask.
  virtual std::span<const std::byte> address_range() const = 0;
  // Addresses are shown as offsets, which do not depend on where the OS put the heap.
  virtual size_t offset_of(const Object* object) const = 0;
};

}  // namespace cortado
