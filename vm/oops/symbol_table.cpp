#include "vm/oops/symbol_table.hpp"

#include <algorithm>
#include <utility>

#include "vm/runtime/vm.hpp"

namespace cortado {

SymbolTable::SymbolTable(Metaspace& space) : arena_(space) { grow(); }

const Symbol* SymbolTable::intern(std::string_view text) {
  const auto hash = static_cast<uint32_t>(std::hash<std::string_view>{}(text));
  const MutexLock lock(mutex_);
  Entry& entry = entry_for(hash, text);
  if (entry.symbol != 0) return widen_pointer<Symbol>(entry.symbol);

  const MemoryTagScope tag(MemoryTag::Symbol);
  auto* symbol = new (arena_.allocate(sizeof(Symbol) + text.size() + 1))
      Symbol{hash, static_cast<uint32_t>(text.size())};
  text.copy(reinterpret_cast<char*>(symbol + 1), text.size());
  entry = {hash, narrow_pointer(symbol)};
  if (++count_ > entries_.size() / 2) grow();
  return symbol;
}

SymbolTable::Entry& SymbolTable::entry_for(uint32_t hash, std::string_view text) {
  for (size_t probe = hash;; probe++) {
    Entry& entry = entries_[probe & (entries_.size() - 1)];
    if (entry.symbol == 0) return entry;
    if (entry.hash == hash && widen_pointer<Symbol>(entry.symbol)->view() == text) return entry;
  }
}

void SymbolTable::grow() {
  constexpr size_t enough_for_boot = 32 * 1024;
  const MemoryTagScope tag(MemoryTag::Symbol);
  const size_t size = std::max(enough_for_boot, 2 * entries_.size());
  for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(size))) {
    if (entry.symbol != 0)
      entry_for(entry.hash, widen_pointer<Symbol>(entry.symbol)->view()) = entry;
  }
}

const Symbol* intern(std::string_view text) { return vm().symbols->intern(text); }

}  // namespace cortado
