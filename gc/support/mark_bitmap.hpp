// One bit for each 8-byte word of the heap, set if the word belongs to a live object.
//
//   heap   [ A A . . B B B . . . C C . D D D ]
//   bits   [ 1 1 0 0 1 1 1 0 0 0 1 1 0 1 1 1 ]
//
// A mark in the object's header would do for tracing. But with all of an object's bits set, the
// gaps can be found from the bitmap alone, 64 words at a time, and no dead object is ever read.
//
// It has no lock, and neighbouring objects share a word of it. So while two threads may be setting
// bits, `is_shared` must be on.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>

#include "gc/support/side_table.hpp"
#include "vm/oops/object.hpp"

namespace cortado {

class MarkBitmap {
 public:
  explicit MarkBitmap(HeapMemory& memory) : bits_(memory) {}

  bool is_marked(const void* address) const {
    const uint64_t bits =
        std::atomic_ref(bits_[card_number(address)]).load(std::memory_order_relaxed);
    return (bits >> bit_of(address) & 1) != 0;
  }

  // Does not read the object. Returns false if it was marked already.
  bool mark_first_word(const Object* object) {
    if (is_marked(object)) return false;
    set(bits_[card_number(object)], uint64_t{1} << bit_of(object));
    return true;
  }

  void mark_all_words(const Object* object, size_t size) {
    for_each_mask(address_of(object), address_of(object) + size,
                  [&](uint64_t& bits, uint64_t mask) { set(bits, mask); });
  }

  void unmark(const std::byte* begin, const std::byte* end) {
    if (begin < end)
      for_each_mask(begin, end, [](uint64_t& bits, uint64_t mask) { bits &= ~mask; });
  }

  // These two give `limit` if there is no such word in [from, limit).
  std::byte* next_live(std::byte* from, std::byte* limit) const { return find(from, limit, 0); }
  std::byte* next_dead(std::byte* from, std::byte* limit) const {
    return find(from, limit, all_bits);
  }

  // Calls `action(begin, end)` for each unbroken run of live objects.
  template <typename Action>
  void for_each_live_run(std::byte* from, std::byte* limit, Action&& action) const {
    for (std::byte* begin = next_live(from, limit); begin < limit;) {
      std::byte* end = next_dead(begin, limit);
      action(begin, end);
      begin = next_live(end, limit);
    }
  }

  bool is_shared = false;

 protected:
  static constexpr size_t words_per_card = 64;
  static constexpr uint64_t all_bits = ~uint64_t{0};
  static_assert(words_per_card * object_alignment == cards::size);

  static size_t bit_of(const void* address) {
    return reinterpret_cast<uintptr_t>(address) / object_alignment % words_per_card;
  }
  static uint64_t from_bit_of(const void* address) { return all_bits << bit_of(address); }

  // Two plain `|=` at once could each write back a word that lacks the other's bits.
  void set(uint64_t& bits, uint64_t mask) const {
    if (mask != all_bits && is_shared) {
      std::atomic_ref(bits).fetch_or(mask, std::memory_order_relaxed);
    } else {
      bits |= mask;
    }
  }

  // Calls `action(bits, mask)` for each word of the bitmap that covers a part of the range.
  template <typename Action>
  void for_each_mask(const std::byte* begin, const std::byte* end, Action&& action) {
    const std::byte* last_word = end - object_alignment;
    uint64_t mask = from_bit_of(begin);
    for (size_t card = card_number(begin); card < card_number(last_word); card++) {
      action(bits_[card], mask);
      mask = all_bits;
    }
    action(bits_[card_number(last_word)],
           mask & all_bits >> (words_per_card - 1 - bit_of(last_word)));
  }

  // The first word whose bit differs from the one in `skipped`.
  std::byte* find(std::byte* from, std::byte* limit, uint64_t skipped) const {
    uint64_t mask = from_bit_of(from);
    for (size_t card = card_number(from); card_start(card) < limit; card++) {
      if (const uint64_t found = (bits_[card] ^ skipped) & mask) {
        return std::min(card_start(card) + std::countr_zero(found) * object_alignment, limit);
      }
      mask = all_bits;
    }
    return limit;
  }

  SideTable<uint64_t> bits_;
};

}  // namespace cortado
