#include "vm/runtime/string_table.hpp"

namespace cortado {

Object* StringTable::find_or_add(size_t hash, FunctionRef<bool(const Object*)> matches,
                                 Object* candidate) {
  const MutexLock lock(mutex_);
  for (auto [entry, end] = entries_.equal_range(hash); entry != end; ++entry) {
    Object* string = *entry->second;
    if (string != nullptr && matches(string)) return string;
  }
  if (candidate == nullptr) return nullptr;
  if (entries_.size() >= next_cleaning_) remove_dead();
  const MemoryTagScope tag(MemoryTag::Symbol);
  entries_.emplace(hash, weak_roots_.add(candidate));
  return candidate;
}

// Done each time the table has doubled, so that it costs a constant for each string added.
void StringTable::remove_dead() {
  std::erase_if(entries_, [&](const auto& entry) {
    const bool is_dead = *entry.second == nullptr;
    if (is_dead) weak_roots_.remove(entry.second);
    return is_dead;
  });
  next_cleaning_ = std::max(next_cleaning_, 2 * entries_.size());
}

}  // namespace cortado
