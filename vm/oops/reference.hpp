// References inside objects, and the one way to store them.
//
// Objects are aligned to 8 bytes and the heap lies below 32 GB, so a reference in a field needs
// only 32 bits: its offset from a base, in units of 8 bytes. The base is address 0, which makes
// decoding one shift and keeps null at 0. (HotSpot calls this "zero-based compressed oops".)
//
// A young collection must find references from old objects to young ones without reading the whole
// old generation. So the heap is divided into 512-byte cards, and every store of a reference marks
// its card as dirty:
//
//   heap    [   card 0   |   card 1   |  card 2  x |   card 3   ]      x: the field stored to
//   table   [     0      |     0      |     1      |     0      ]
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "vm/base/units.hpp"

namespace cortado {

struct Object;

inline constexpr int object_alignment_shift = 3;
inline constexpr size_t object_alignment = 1 << object_alignment_shift;
inline constexpr uintptr_t heap_address_limit = 4 * gigabyte * object_alignment;

using NarrowRef = uint32_t;

inline NarrowRef encode(const Object* object) {
  return static_cast<NarrowRef>(reinterpret_cast<uintptr_t>(object) >> object_alignment_shift);
}

inline Object* decode(NarrowRef reference) {
  return reinterpret_cast<Object*>(uintptr_t{reference} << object_alignment_shift);
}

namespace cards {

inline constexpr int shift = 9;
inline constexpr size_t size = 1 << shift;

enum class State : uint8_t { Clean = 0, Dirty = 1 };

// Where the card for address 0 would be. The heap owns the table and sets this.
inline uintptr_t table_origin;

inline State* of(const void* address) {
  return reinterpret_cast<State*>(table_origin + (reinterpret_cast<uintptr_t>(address) >> shift));
}

inline void mark(const void* address) { *of(address) = State::Dirty; }

inline void mark(const NarrowRef* first, size_t count) {
  if (count == 0) return;
  for (State *card = of(first), *last = of(first + count - 1); card <= last; card++) {
    *card = State::Dirty;
  }
}

}  // namespace cards

inline Object* load_reference(const NarrowRef* field) {
  return decode(*static_cast<const volatile NarrowRef*>(field));
}

inline void store_reference(NarrowRef* field, const Object* value) {
  *static_cast<volatile NarrowRef*>(field) = encode(value);
  cards::mark(field);
}

// Stores `value` if the field holds `expected`. Returns what the field held.
inline Object* compare_and_exchange_reference(NarrowRef* field, const Object* expected,
                                              const Object* value) {
  NarrowRef found = encode(expected);
  if (std::atomic_ref(*field).compare_exchange_strong(found, encode(value))) cards::mark(field);
  return decode(found);
}

}  // namespace cortado
