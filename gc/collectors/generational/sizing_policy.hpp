// How large the generations should be.
//
// A collection's cost depends on what is alive, and how often it runs on what is free. So memory
// buys time, but only while there is a cost worth spreading:
//
//   young   starts small enough to stay in the cache. It grows when a collection's work is more
//           than 1/32 of eden, and shrinks when the work stays under 1/512.
//   old     after each full collection, gets free room in proportion to what is alive. Outgrowing
//           that room is what brings on the next one.
//
// A program that is building its data keeps most of what it allocates, and each step of that growth
// would copy it for nothing. So the young generation leaps to 80 MB, and falls back if the next
// collection proves that wrong, and the old one grows to twice that without being collected.
//
// A larger eden makes collections rarer, but if much of it survives, each is longer. So beyond 80
// MB the young generation grows only while a collection copies less than 48 MB.
//
// Work is counted in bytes and not in time, so the same program gets the same sizes on any machine.
// HotSpot's serial heap starts at 1/64 of the machine's memory, and resizes only when it is
// collected in full.
#pragma once

#include <string_view>

#include "gc/collectors/generational/generations.hpp"
#include "gc/collectors/generational/young_collection.hpp"

namespace cortado {

class SizingPolicy {
 public:
  explicit SizingPolicy(Generations& generations) : generations_(generations) {}

  // Whether the old generation is likely to hold what a young collection would promote.
  bool expects_promotion_to_fit() const;

  // Whether the heap is still modest, and this collection found most of eden alive.
  bool is_building(const YoungOutcome& outcome) const;
  // Whether so much is old that a full collection should not share a pause with a young one.
  bool is_full_collection_long() const;

  // Whether it should come next, because one more such promotion would outgrow the old generation.
  bool is_old_about_to_overflow(const YoungOutcome& outcome) const;
  // Whether the heap is large, and a young collection is likely to fill many of its pages.
  bool expects_much_promotion() const;

  void after_young_collection(const YoungOutcome& outcome);
  // `request` is the size of the object that is waiting for room, if there is one.
  void after_full_collection(size_t request);

 private:
  void resize_old(size_t request);
  void resize_young(size_t wanted, std::string_view reason, size_t measure);
  size_t young_ceiling() const;

  Generations& generations_;
  size_t expected_promotion_ = 0;
  size_t old_used_ = 0;            // after the last young collection
  bool has_old_shrunk_ = false;    // in the last full one, so the program is not just building
  size_t young_limit_ = SIZE_MAX;  // what keeps a young pause short, judging by the last one
  int cheap_collections_ = 0;      // in a row
  bool has_leapt_ = false;         // after the last young collection
};

}  // namespace cortado
