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

// The cause of the collection with which a program marks the start of what a lab asks about.
inline constexpr std::string_view start_mark_cause = "Start Mark";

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
  // A full collection. `cause` is for the log: "System.gc()".
  virtual void collect(std::string_view cause) = 0;

  // From here on objects go to the generations. Until now they went to a space of their own.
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
