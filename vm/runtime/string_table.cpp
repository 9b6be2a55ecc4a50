#include "vm/runtime/string_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "vm/oops/metaspace.hpp"
#include "vm/oops/reference.hpp"

namespace cortado {

Object* StringTable::Entry::string() const {
  return root == 0 ? nullptr : *widen_pointer<Object*>(root);
}

template <typename Predicate>
StringTable::Entry& StringTable::search(uint32_t hash, Predicate is_wanted) {
  for (size_t place = hash;; place++) {
    Entry& entry = entries_[place & (entries_.size() - 1)];
    if (entry.root == 0 || (entry.hash == hash && is_wanted(entry.string()))) return entry;
  }
}

Object* StringTable::find_or_add(size_t hash, FunctionRef<bool(const Object*)> matches,
                                 Object* candidate) {
  const MutexLock lock(mutex_);
  const MemoryTagScope tag(MemoryTag::Symbol);
  if (2 * used_ >= entries_.size()) rebuild();
  Entry& entry =
      search(hash, [&](const Object* string) { return string != nullptr && matches(string); });
  if (entry.root == 0 && candidate != nullptr) {
    entry = {static_cast<uint32_t>(hash), narrow_pointer(weak_roots_.add(candidate))};
    used_++;
  }
  return barriers::after_weak_read(entry.string());
}

// It leaves the array at most a third full, and so costs a constant for each string added.
void StringTable::rebuild() {
  constexpr size_t least_size = 4096;
  const size_t live = std::ranges::count_if(entries_, &Entry::string);
  const std::vector<Entry> old =
      std::exchange(entries_, std::vector<Entry>(std::bit_ceil(std::max(least_size, 3 * live))));
  used_ = live;
  for (const Entry& entry : old) {
    if (entry.string() != nullptr) {
      search(entry.hash, [](const Object*) { return false; }) = entry;
    } else if (entry.root != 0) {
      weak_roots_.remove(widen_pointer<Object*>(entry.root));
    }
  }
}

}  // namespace cortado
