// The interned strings. The table holds them weakly: one that nothing else uses may be collected.
//
// It is one array, searched from the hash's place to the first free entry. A collected string's
// entry stays until the array is half full and is built anew, so no search is ever cut short.
#pragma once

#include <vector>

#include "vm/base/function_ref.hpp"
#include "vm/base/sync/mutex.hpp"
#include "vm/runtime/roots/roots.hpp"

namespace cortado {

class StringTable {
 public:
  explicit StringTable(RootTable& weak_roots) : weak_roots_(weak_roots) {}

  // The string with this hash that `matches`. If there is none, `candidate` becomes it, unless that
  // is null. The caller is in the VM. Never collects.
  Object* find_or_add(size_t hash, FunctionRef<bool(const Object*)> matches, Object* candidate);

 private:
  struct Entry {
    uint32_t hash = 0;
    uint32_t root = 0;  // a narrow pointer; 0 while the entry is free

    Object* string() const;
  };

  // The first entry for this hash that is free or `is_wanted`.
  template <typename Predicate>
  Entry& search(uint32_t hash, Predicate is_wanted);
  void rebuild();

  RootTable& weak_roots_;
  Mutex mutex_;
  std::vector<Entry> entries_;  // a power of two of them
  size_t used_ = 0;
};

}  // namespace cortado
