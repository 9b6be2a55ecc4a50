// The heap's spaces. Most objects die young, so new ones are kept apart, where a collection that
// looks at nothing else frees most of what there is to free.
//
//   <------- old: cards matter ------->  <------------- young ------------->
//   [ boot    ][ old                  ][ eden          ][ survivor ][ survivor ]
//                                      ^
//                                      one comparison tells young from old
//
//   boot       what the class library allocates before main; outside -Xmx
//   eden       new objects
//   survivors  `from` holds what lived through the last young collection; `to` is empty
//   old        what lived through many, and objects too large for eden
//
// This collector treats the boot space as a second old generation. HotSpot has none, and puts the
// young generation at the lower addresses.
#pragma once

#include <array>

#include "gc/collectors/generational/compaction_bitmap.hpp"
#include "gc/collectors/generational/heap_sizes.hpp"
#include "gc/support/boot_space.hpp"
#include "gc/support/card_table.hpp"

namespace cortado {

class Generations {
 public:
  static size_t address_space_for(const HeapSizes& sizes);

  Generations(const HeapSizes& heap_sizes, HeapMemory& memory);

  bool is_young(const void* address) const { return address >= eden.start(); }
  Space& from() { return survivors_[from_index_]; }
  Space& to() { return survivors_[1 - from_index_]; }
  const Space& from() const { return survivors_[from_index_]; }
  const Space& to() const { return survivors_[1 - from_index_]; }
  void swap_survivors() { from_index_ = 1 - from_index_; }

  // In the order of their addresses.
  std::array<Space*, 5> spaces() { return {&boot, &old, &eden, &survivors_[0], &survivors_[1]}; }
  std::array<Space*, 2> old_spaces() { return {&boot, &old}; }

  size_t young_used() { return eden.used() + from().used() + to().used(); }

  size_t young_size() const { return young_size_; }
  // False if the OS has no memory.
  bool resize_young(size_t size);

  // The VM allocates in the boot space without telling the collector. This tells the card table.
  void record_new_boot_objects();

  const HeapSizes sizes;
  CardTable card_table;
  CompactionBitmap bitmap;
  Space& boot;
  Space old;
  Space eden;
  std::byte* recorded_boot_top;

 private:
  std::array<Space, 2> survivors_;
  int from_index_ = 0;
  size_t young_size_;
};

}  // namespace cortado
