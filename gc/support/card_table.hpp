// The collector's side of the card table. (The program's side, the mark on every store of a
// reference, is in vm/oops/reference.hpp.)
//
// The invariant: a field of an old object that refers to a young object lies on a dirty card. So a
// young collection reads the dirty cards and nothing else of the old generation.
//
// A card may begin in the middle of an object, where nothing says which words are references. So a
// second table names the object that covers each card's first byte:
//
//   heap     [ A ......|.. B ... C ..|.............|... D .... ]
//   cards    [  clean  |    clean    |    DIRTY    |   clean   ]
//   covering [    A    |      A      |      C      |     C     ]
//
// HotSpot packs that table into a byte a card, and follows a chain of them through a large object.
#pragma once

#include <algorithm>
#include <cstring>

#include "gc/support/side_table.hpp"

namespace cortado {

class CardTable {
 public:
  explicit CardTable(HeapMemory& memory) : states_(memory), covering_(memory) {
    cards::table_origin = states_.origin();
  }

  // Whoever puts an object in an old space calls this.
  void record_object(std::byte* start, size_t size) {
    const size_t end = next_card_number(start + size);
    for (size_t card = next_card_number(start); card < end; card++) {
      covering_[card] = encode(object_at(start));
    }
  }

  Object* object_covering(size_t card) const { return decode(covering_[card]); }

  void set_all(const std::byte* begin, const std::byte* end, cards::State state) {
    std::fill(&states_[card_number(begin)], &states_[next_card_number(end)], state);
  }

  // Cleans each run of dirty cards in [bottom, top), and then calls `action(first_object, begin,
  // end)` for it. Returns the number of cards. `bottom` is the start of a card or of an object.
  template <typename Action>
  size_t take_dirty_runs(std::byte* bottom, std::byte* top, Action&& action) {
    const size_t limit = next_card_number(top);
    size_t count = 0;
    for (size_t card = next_dirty(card_number(bottom), limit); card < limit;) {
      const size_t first = card;
      while (card < limit && states_[card] == cards::State::Dirty) {
        states_[card++] = cards::State::Clean;
      }
      std::byte* begin = std::max(card_start(first), bottom);
      Object* object = begin == card_start(first) ? object_covering(first) : object_at(begin);
      std::byte* end = std::min(card_start(card), top);
      count += card - first;
      card = next_dirty(card, limit);
      prefetch(card);
      action(object, begin, end);
    }
    return count;
  }

 private:
  // Dirty cards are scattered, so the processor cannot guess which comes next.
  void prefetch(size_t card) const {
    constexpr size_t cache_line = 64;
    __builtin_prefetch(&covering_[card]);
    for (size_t offset = 0; offset < cards::size; offset += cache_line) {
      __builtin_prefetch(card_start(card) + offset);
    }
  }

  // memchr passes over the clean cards of a gigabyte of heap in some tens of microseconds.
  size_t next_dirty(size_t card, size_t limit) const {
    const auto* found = static_cast<const cards::State*>(
        std::memchr(&states_[card], static_cast<int>(cards::State::Dirty), limit - card));
    return found == nullptr ? limit : card + (found - &states_[card]);
  }

  SideTable<cards::State> states_;
  SideTable<NarrowRef> covering_;
};

}  // namespace cortado
