// The thread-local allocation buffer (TLAB).
//
// Allocating from eden is one addition, but eden is shared, so the addition needs a lock. Instead a
// thread takes a whole buffer from eden at a time, and bumps a pointer in it that nobody shares.
// ("Eden" here means the space where the collector puts new objects, whatever it calls that.)
//
//   start                   top            end                       limit
//   [ object | object | ... |    zeroed    |      not yet zeroed     ]
//                           <--------------- free ------------------->
//
// `top` and `end` are in the JavaThread, where the fast path finds them. A new object must be all
// zero. Zeroing a few kilobytes at a time, by moving `end`, means that the program writes to lines
// which are already in the cache. Such a step takes no lock and is not a refill.
//
// When an object does not fit in what is free, there are two ways on:
//
//   free <= waste limit   retire the buffer, plug its rest with filler, and take a new one
//   free >  waste limit   keep the buffer, and put this one object directly in eden
//
// Each bypass raises the limit a little, so a buffer that keeps being in the way is given up in the
// end. A collection retires every buffer, on average half full. With 50 refills between two
// collections that wastes 1% of eden, so each thread's size is steered towards 50 refills.
//
// The invariant that makes a thread's count of bytes exact, at no cost to the fast path:
//
//   allocated = used parts of retired buffers + (top - start) + objects allocated directly
//
// try_allocate is for the owner. All else needs the heap's lock or a safepoint. HotSpot zeroes
// each object as it is allocated, and so has no use for both `end` and `limit`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "gc/support/heap_statistics.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {

// One thread's TLABs, or all threads', between two collections.
struct TlabPeriod {
  int64_t refills = 0;
  int64_t slow_allocations = 0;
  size_t taken = 0;  // from eden, as buffers
  size_t refill_waste = 0;
  size_t gc_waste = 0;

  double waste_percent() const;
};

// An average in which the latest sample weighs most.
inline double blend(double average, double sample) { return 0.65 * average + 0.35 * sample; }

class Tlab {
 public:
  static constexpr int target_refills = 50;
  static constexpr size_t max_size = 64 * megabyte;

  explicit Tlab(JavaThread& thread);

  // Zeroed memory from the free part of the buffer. Null if that is too small, or if the object is
  // so large that it must start in the old generation.
  std::byte* try_allocate(size_t size);

  const std::byte* start() const { return start_; }
  size_t size() const { return limit_ - start_; }
  size_t free() const { return limit_ - thread_.tlab.top; }
  size_t waste_limit() const { return waste_limit_; }
  bool is_worth_keeping() const { return free() > waste_limit_; }

  // A thread has no size until it first needs a buffer. It then expects this share of eden.
  bool has_size() const { return desired_size_ != 0; }
  static size_t first_size(double eden_share, size_t eden_capacity);
  void set_first_size(double eden_share, size_t size);
  void forget_size() { desired_size_ = waste_limit_ = 0; }
  size_t desired_size() const { return desired_size_; }

  // Retires the buffer and starts on a new one, whose first `first_object_size` bytes are taken.
  void refill(std::byte* buffer, size_t size, size_t first_object_size);
  void count_bypass();
  // `place` is the counter of the space that the object went to.
  void count_direct(event::Bytes TlabStatistics::*place, size_t size);

  // Ends the fast path after at most this many more bytes. No object lands elsewhere for it.
  void interrupt_after(size_t bytes);

  // Plugs the free part with filler, but keeps the buffer.
  void make_walkable();
  void retire_for_exit() { counters_.exit_waste += retire(); }
  TlabPeriod retire_for_collection(int64_t gc_id, size_t eden_used);
  void resize(int64_t gc_id, size_t eden_capacity);

  // Exact, even while the owner is allocating.
  TlabStatistics counters() const;
  ThreadTlabStatistics row() const;
  const JavaThread& thread() const { return thread_; }

 private:
  size_t retire();
  void set_desired_size(size_t size);
  void report(std::string_view prefix, std::string_view occasion) const;
  int64_t thread_id() const;

  JavaThread& thread_;
  const size_t zeroing_step_;
  std::byte* start_ = nullptr;
  std::byte* limit_ = nullptr;
  size_t desired_size_ = 0;
  size_t waste_limit_ = 0;
  double eden_share_ = 0;
  TlabStatistics counters_;  // without the live buffer
  TlabPeriod period_;
};

}  // namespace cortado
