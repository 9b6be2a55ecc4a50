// What a collector adds in order to collect its young objects alone.
//
// The VM tries such a collection first, and goes on to Collector::collect only if it was not
// enough. It follows no class and unloads none. The collector finds the references from old objects
// itself, with the help of Barrier::CardMark.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "vm/runtime/heap.hpp"

namespace cortado {

class Collection;

enum class YoungResult : uint8_t {
  Enough,
  FullIsDue,  // it went well, but a full collection must follow
  Failed,     // the heap cannot even be walked until a full collection has followed
};

class YoungGeneration {
 public:
  // Whether an object of this size starts its life in the old generation.
  virtual bool belongs_in_old(size_t size) const = 0;

  // These run at a safepoint.

  virtual bool is_worth_collecting(GcCause cause) = 0;
  virtual YoungResult collect_young(Collection& collection) = 0;
  // Posts how a collection of either kind changed the generations. There is one usage for each
  // pool.
  virtual void report_change(int64_t gc_id, std::span<const MemoryUsage> before,
                             std::span<const MemoryUsage> after) const = 0;
  // For -XX:+VerifyBeforeGC and -XX:+VerifyAfterGC: what is wrong with the object's cards, or "".
  virtual std::string_view fault_in_cards_of(const Object* object) = 0;

 protected:
  ~YoungGeneration() = default;
};

}  // namespace cortado
