// A cohort: classes that live and die together, and all that the VM holds for them.
//
//   Cohort --+--> an arena    their Klasses, methods, decoded code and profiles
//            +--> roots       their mirrors, and the other objects that this metadata refers to
//            +--> symbols     the names that they use
//
// Every LoaderData is one, and so is each hidden class that can die alone. A permanent cohort keeps
// no lists, since it never gives anything back. unloading.hpp says when a mortal one does.
#pragma once

#include <atomic>
#include <string_view>
#include <vector>

#include "vm/base/sync/mutex.hpp"
#include "vm/oops/klass.hpp"
#include "vm/oops/metaspace.hpp"
#include "vm/oops/symbol_table.hpp"

namespace cortado {

// Callers are in the VM or at a safepoint. Nothing here collects.
class Cohort {
 public:
  Cohort(Metaspace& space, Lifespan lifespan);

  bool is_mortal() const { return serial_ != 0; }
  // What Klass::mortal_cohort holds.
  Cohort* if_mortal() { return is_mortal() ? this : nullptr; }
  // No two mortal cohorts have the same, though one may get the other's memory. 0 if permanent.
  uint32_t serial() const { return serial_; }

  // Each makes something live at least as long as this cohort.
  Object** keep(Object* object);
  void keep_class(const Klass* klass);
  const Symbol* intern(std::string_view text);

  // For a constant pool, which interns its symbols as they are needed.
  HeldSymbols& held_symbols() { return symbols_; }

  // For marking. It is a copy, since the program may add more while a concurrent marker reads them.
  std::vector<Object**> roots();
  bool is_pinned() const { return pins_ > 0; }
  // Gives back the roots and the symbols. The destructor gives back the arena.
  void release();

  MetadataArena arena;
  bool is_reached = true;  // false only from the start of marking to its end

 private:
  friend class PinnedClasses;

  const uint32_t serial_;
  std::atomic<int> pins_ = 0;
  Mutex roots_mutex_;
  std::vector<Object**> roots_;
  HeldSymbols symbols_;
};

// Between the end of marking and the freeing of the class's memory.
inline bool is_dying(const Klass* klass) {
  return klass->mortal_cohort != nullptr && !klass->mortal_cohort->is_reached;
}

// A Handle for classes. C++ needs one to use a Klass, a Field or a Method after a collection,
// unless a frame, an argument or a Handle keeps its class alive anyway. It may pass between
// threads.
class PinnedClasses {
 public:
  PinnedClasses() = default;
  explicit PinnedClasses(const Klass* klass) { add(klass); }
  PinnedClasses(PinnedClasses&& other) noexcept { cohorts_.swap(other.cohorts_); }
  PinnedClasses& operator=(PinnedClasses&& other) noexcept {
    cohorts_.swap(other.cohorts_);
    return *this;
  }
  ~PinnedClasses();

  // Both accept null.
  void add(const Klass* klass) {
    if (klass != nullptr && klass->mortal_cohort != nullptr) add(klass->mortal_cohort);
  }
  void add(Cohort* mortal_cohort);

  const std::vector<Cohort*>& cohorts() const { return cohorts_; }

 private:
  std::vector<Cohort*> cohorts_;
};

}  // namespace cortado
