// The half of an object's header that changes during its life.
//
//    31                         7  6     3   2   1  0
//   [       identity hash        |  age   | sf | lock ]
//
//   hash   0 until someone asks; it cannot be the address, because objects move
//   age    young collections survived
//   sf     "self-forwarded": a collection found no room to copy this object to
//   lock   see LockState
//
// Locking displaces nothing: the owner is recorded in its own lock stack, and waiting threads in a
// side table. So the hash and the age can always be read here. A new object's mark is 0.
#pragma once

#include <cstdint>

namespace cortado {

enum class LockState : uint32_t {
  Unlocked = 0,
  Locked = 1,     // in some thread's lock stack, and nobody is queued for it
  Inflated = 2,   // locked, and the side table may hold threads to wake on unlocking
  Forwarded = 3,  // only during a collection: the rest of the header locates the copy
};

struct MarkWord {
  static constexpr uint32_t lock_mask = 0b11;
  static constexpr uint32_t self_forwarded_bit = 0b100;
  static constexpr int age_shift = 3;
  static constexpr uint32_t max_age = 15;
  static constexpr int hash_shift = 7;
  static constexpr int hash_bits = 25;
  static_assert(hash_shift + hash_bits == 32 && (max_age + 1) << age_shift == 1 << hash_shift);

  uint32_t bits;

  constexpr LockState lock_state() const { return static_cast<LockState>(bits & lock_mask); }
  constexpr bool is_self_forwarded() const { return (bits & self_forwarded_bit) != 0; }
  constexpr uint32_t age() const { return bits >> age_shift & max_age; }
  constexpr uint32_t hash() const { return bits >> hash_shift; }

  constexpr MarkWord with_lock_state(LockState state) const {
    return {(bits & ~lock_mask) | static_cast<uint32_t>(state)};
  }
  constexpr MarkWord with_age(uint32_t age) const {
    return {(bits & ~(max_age << age_shift)) | age << age_shift};
  }
  // Only for a mark that has no hash yet.
  constexpr MarkWord with_hash(uint32_t hash) const { return {bits | hash << hash_shift}; }
};

}  // namespace cortado
