// Numbers objects in the order in which they are made.
//
// A watchpoint has to name its object in a way that holds when the run is repeated, even at stops
// before the object exists. An address will not do, since objects move, and an object gets its #2
// only when a stop shows it. But the 5,000th object is the same one in every run of a seed.
//
// An object's *fingerprint* says more: which thread made it, and how far that thread had come. So
// even after the user has changed the schedule or the input, no other object has the same one.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace cortado {
struct Object;
}

namespace cortado::stepper {

class Births {
 public:
  // Seeing each object is slow, so counting ends after a million unless this is called.
  void count_all() { limit_ = INT64_MAX; }
  bool is_counting() const { return count_ < limit_; }
  int64_t count() const { return count_; }

  void add(const Object* object);
  // After a collection.
  void forget_dead();

  std::optional<int64_t> number_of(const Object* object) const;
  // Null before its birth and after its death.
  Object* find(int64_t number) const;
  // Only for those that were made while births were being counted.
  std::map<const Object*, int64_t> fingerprints_of(std::span<Object* const> objects) const;

 private:
  struct Birth {
    int64_t number;
    int64_t fingerprint;
  };

  std::vector<Object*> slots_;  // weak: see vm/runtime/roots/watched_objects.hpp
  std::vector<Birth> births_;   // in step with the slots, and so ascending
  std::map<int, int64_t> counts_by_thread_;
  int64_t count_ = 0;
  int64_t limit_ = 1'000'000;
};

}  // namespace cortado::stepper
