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
// Each space is reserved at its largest size, so it grows and shrinks in place. HotSpot has no boot
// space, and puts the young generation at the lower addresses.
#pragma once

#include <array>
#include <memory>
#include <utility>

#include "gc/collectors/generational/heap_sizes.hpp"
#include "gc/support/space.hpp"
#include "vm/base/sync/mutex.hpp"

namespace cortado {

class Generations {
 public:
  // Null if there is not that much address space. Throws StartupError if there is no memory.
  static std::unique_ptr<Generations> reserve(const HeapSizes& sizes);

  Generations(const HeapSizes& heap_sizes, std::unique_ptr<HeapMemory> heap_memory);

  bool is_young(const void* address) const { return address >= eden.start(); }
  Space& from() { return survivors_[from_index_]; }
  Space& to() { return survivors_[1 - from_index_]; }
  void swap_survivors() { from_index_ = 1 - from_index_; }

  // In the order of their addresses.
  std::array<Space*, 5> spaces() { return {&boot, &old, &eden, &survivors_[0], &survivors_[1]}; }
  std::array<Space*, 2> old_spaces() { return {&boot, &old}; }

  size_t young_used() { return eden.used() + from().used() + to().used(); }
  size_t used() { return young_used() + old.used(); }
  // As on HotSpot, one survivor space is left out: it is always empty.
  size_t capacity() { return eden.capacity() + from().capacity() + old.capacity(); }
  // What could still be allocated if the heap grew to its limit.
  size_t available() const { return eden.available() + old.available(); }

  size_t young_size() const { return young_size_; }
  bool resize_young(size_t size);

  // In the boot space or the old generation. Null if `size` bytes are not free there.
  std::byte* try_allocate_old(Space& space, size_t size) const {
    std::byte* block = space.try_allocate(size);
    if (block != nullptr) memory->card_table.record_object(block, size);
    return block;
  }

  void clear_marks();

  const HeapSizes sizes;
  const std::unique_ptr<HeapMemory> memory;
  // Guards the spaces and the threads' allocation counters, except at a safepoint.
  Mutex mutex;
  Space boot;
  Space old;
  Space eden;

 private:
  std::array<Space, 2> survivors_;
  int from_index_ = 0;
  size_t young_size_ = 0;
};

}  // namespace cortado
