// A MarkBitmap that also says where each live object goes.
//
// Sliding keeps objects in order, so an object's new place follows from the number of live words
// below it. That number is stored for the start of each card, and the bits give the rest:
//
//   heap         [ A A . . B B B . | . . C C . D D D ]      (a real card has 64 words)
//   bits         [ 1 1 0 0 1 1 1 0 | 0 0 1 1 0 1 1 1 ]
//   live before  [        0        |        5        ]      below D: 5 + 2 words
//
// So no header has to hold a forwarding address, and hashes and locks stay where they are.
// HotSpot's serial collector forwards through headers instead, and saves those it overwrites.
//
// All bits are clear between collections.
#pragma once

#include "gc/support/mark_bitmap.hpp"
#include "vm/base/bit_count_x86.hpp"

namespace cortado {

class CompactionBitmap : public MarkBitmap {
 public:
  explicit CompactionBitmap(HeapMemory& memory) : MarkBitmap(memory), live_words_before_(memory) {}

  // Sets the object's first bit. Of all the threads that call this, one gets true.
  bool claim(const Object* object) {
    const uint64_t bit = uint64_t{1} << bit_of(object);
    return (std::atomic_ref(bits_[card_number(object)]).fetch_or(bit) & bit) == 0;
  }

  void prefetch(const Object* object) const { __builtin_prefetch(&bits_[card_number(object)]); }

  // It writes only where a bit is set, so a page of the bitmap that was never needed stays unused.
  void clear(const std::byte* bottom, const std::byte* top) {
    for (size_t card = card_number(bottom); card < next_card_number(top); card++) {
      if (bits_[card] != 0) bits_[card] = 0;
    }
  }

  // Prepares live_bytes_below for one space, and returns its live bytes.
  size_t count_live_bytes(const std::byte* bottom, const std::byte* top) {
    size_t words = 0;
    for (size_t card = card_number(bottom); card < next_card_number(top); card++) {
      live_words_before_[card] = words;
      words += count_ones(bits_[card]);
    }
    return words * object_alignment;
  }

  // In the same space.
  size_t live_bytes_below(const void* address) const {
    const size_t card = card_number(address);
    const size_t words_in_card = count_ones(bits_[card] & ~from_bit_of(address));
    return (live_words_before_[card] + words_in_card) * object_alignment;
  }

  void prefetch_live_bytes_below(const Object* object) const {
    prefetch(object);
    __builtin_prefetch(&live_words_before_[card_number(object)]);
  }

 private:
  SideTable<uint32_t> live_words_before_;
};

}  // namespace cortado
