// References inside objects, and the one way to store them.
//
// Objects are aligned to 8 bytes and the heap lies below 32 GB, so a reference in a field needs
// only 32 bits: its offset from a base, in units of 8 bytes. The base is address 0, which makes
// decoding one shift and keeps null at 0. (HotSpot calls this "zero-based compressed oops".)
//
// A *barrier* is a little code that goes with every store of a reference. The collector chooses
// one:
//
//   None       for a collector that stops the world and looks at the whole heap
//   CardMark   A young collection must find references from old objects to young ones without
//              reading the whole old generation. So the heap is divided into 512-byte cards, and a
//              store marks its card as dirty:
//
//                heap    [   card 0   |   card 1   |  card 2  x |   card 3   ]   x: the field
//                table   [     0      |     0      |     1      |     0      ]
//
//   Snapshot   While a collector marks beside the program, it is called before each store, and
//              after each read of a weak reference (gc/support/concurrent_marking.hpp).
//
// The interpreter and all C++ store through the functions at the end of this file. Compiled code
// has the same steps as instructions (codecache/compiler/x86/memory.cpp).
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

}  // namespace cards

enum class Barrier : uint8_t { None, CardMark, Snapshot };

namespace barriers {

// The heap sets these. `is_marking` changes only at a safepoint, so never in the middle of a store.
inline Barrier kind = Barrier::None;
inline bool is_marking = false;
inline void (*store_handler)(const NarrowRef* field, const Object* value);
inline void (*weak_read_handler)(const Object* object);

inline void before_store(const NarrowRef* field, const Object* value) {
  if (is_marking) [[unlikely]] {
    store_handler(field, value);
  }
}

inline void after_store(const NarrowRef* field) {
  if (kind == Barrier::CardMark) cards::mark(field);
}

// The same two for copying many references at once.
inline void before_copy(const NarrowRef* to, const NarrowRef* from, size_t count) {
  if (!is_marking) return;
  for (size_t i = 0; i < count; i++) store_handler(to + i, decode(from[i]));
}

inline void after_copy(const NarrowRef* to, size_t count) {
  if (kind != Barrier::CardMark || count == 0) return;
  for (cards::State *card = cards::of(to), *last = cards::of(to + count - 1); card <= last;
       card++) {
    *card = cards::State::Dirty;
  }
}

// Whoever gives the program an object from a weak reference or a weak root passes it through here.
inline Object* after_weak_read(Object* object) {
  if (is_marking && object != nullptr) [[unlikely]] {
    weak_read_handler(object);
  }
  return object;
}

}  // namespace barriers

inline Object* load_reference(const NarrowRef* field) {
  return decode(*static_cast<const volatile NarrowRef*>(field));
}

inline void store_reference(NarrowRef* field, const Object* value) {
  // Cards are read only at a safepoint, so the mark may come first. One test then picks the
  // barrier.
  if (barriers::kind == Barrier::CardMark) [[likely]] {
    cards::mark(field);
  } else {
    barriers::before_store(field, value);
  }
  *static_cast<volatile NarrowRef*>(field) = encode(value);
}

// Stores `value` if the field holds `expected`. Returns what the field held.
inline Object* compare_and_exchange_reference(NarrowRef* field, const Object* expected,
                                              const Object* value) {
  NarrowRef found = encode(expected);
  barriers::before_store(field, value);
  if (std::atomic_ref(*field).compare_exchange_strong(found, encode(value))) {
    barriers::after_store(field);
  }
  return decode(found);
}

}  // namespace cortado
