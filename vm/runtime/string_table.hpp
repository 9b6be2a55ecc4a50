// The interned strings. The table holds them weakly: one that nothing else uses may be collected.
#pragma once

#include <unordered_map>

#include "vm/base/function_ref.hpp"
#include "vm/base/mutex.hpp"
#include "vm/runtime/roots.hpp"

namespace cortado {

class StringTable {
 public:
  explicit StringTable(RootTable& weak_roots) : weak_roots_(weak_roots) {}

  // The string with this hash that `matches`. If there is none, `candidate` becomes it, unless that
  // is null. The caller is in the VM. Never collects.
  Object* find_or_add(size_t hash, FunctionRef<bool(const Object*)> matches, Object* candidate);

 private:
  void remove_dead();

  RootTable& weak_roots_;
  Mutex mutex_;
  std::unordered_multimap<size_t, Object**> entries_;
  size_t next_cleaning_ = 4096;
};

}  // namespace cortado
