// One bit for each 8-byte word of the heap, set if the word belongs to a live object.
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

#include <algorithm>
#include <bit>
#include <cstdint>

#include "gc/side_table.hpp"
#include "vm/base/bit_count_x86.hpp"
#include "vm/oops/object.hpp"

namespace cortado {

class MarkBitmap {
 public:
  explicit MarkBitmap(const Reservation& heap) : bits_(heap), live_words_before_(heap) {}

  bool is_reserved() const { return bits_.is_reserved() && live_words_before_.is_reserved(); }
  [[nodiscard]] bool move_end(const std::byte* from, const std::byte* to) {
    return bits_.move_end(from, to) && live_words_before_.move_end(from, to);
  }
  void clear(const std::byte* space_start, const std::byte* end) {
    bits_.discard(space_start, end);
    live_words_before_.discard(space_start, end);
  }

  bool is_marked(const void* address) const {
    return (bits_[card_number(address)] >> bit_of(address) & 1) != 0;
  }

  // Does not read the object. Returns false if it was marked already.
  bool mark_first_word(const Object* object) {
    if (is_marked(object)) return false;
    bits_[card_number(object)] |= uint64_t{1} << bit_of(object);
    return true;
  }

  void mark_all_words(const Object* object, size_t size) {
    const std::byte* last_word = address_of(object) + size - object_alignment;
    uint64_t mask = from_bit_of(object);
    for (size_t card = card_number(object); card < card_number(last_word); card++) {
      bits_[card] |= mask;
      mask = all_bits;
    }
    bits_[card_number(last_word)] |= mask & all_bits >> (words_per_card - 1 - bit_of(last_word));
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

 private:
  static constexpr size_t words_per_card = 64;
  static constexpr uint64_t all_bits = ~uint64_t{0};
  static_assert(words_per_card * object_alignment == cards::size);

  static size_t bit_of(const void* address) {
    return reinterpret_cast<uintptr_t>(address) / object_alignment % words_per_card;
  }
  static uint64_t from_bit_of(const void* address) { return all_bits << bit_of(address); }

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
  SideTable<uint32_t> live_words_before_;
};

}  // namespace cortado
