#include "vm/oops/symbol_table.hpp"

#include <algorithm>
#include <utility>

namespace cortado {
namespace {

uint32_t hash_of(std::string_view text) {
  return static_cast<uint32_t>(std::hash<std::string_view>{}(text));
}

size_t size_for(std::string_view text) {
  return align_up(sizeof(Symbol) + text.size() + 1, sizeof(void*));
}

}  // namespace

SymbolTable::SymbolTable(Metaspace& space) : space_(space), arena_(space) { grow(); }

const Symbol* SymbolTable::intern(std::string_view text) {
  const uint32_t hash = hash_of(text);
  const MutexLock lock(mutex_);
  Entry& entry = entry_for(hash, text);
  if (const Symbol* known = widen_pointer<Symbol>(entry.symbol)) {
    if (space_.is_lent(known)) holder_counts_.erase(known);
    return known;
  }
  const MemoryTagScope tag(MemoryTag::Symbol);
  return add(entry, hash, text, arena_.allocate(size_for(text)));
}

const Symbol* SymbolTable::find(std::string_view text) {
  const uint32_t hash = hash_of(text);
  const MutexLock lock(mutex_);
  return widen_pointer<Symbol>(entry_for(hash, text).symbol);
}

const Symbol* SymbolTable::intern(std::string_view text, HeldSymbols& holder) {
  const uint32_t hash = hash_of(text);
  const MemoryTagScope tag(MemoryTag::Symbol);
  const MutexLock lock(mutex_);
  Entry& entry = entry_for(hash, text);
  const Symbol* symbol = widen_pointer<Symbol>(entry.symbol);
  if (symbol == nullptr) {
    symbol = add(entry, hash, text, space_.lend(size_for(text)).data());
    holder_counts_[symbol] = 0;
  }
  const auto count = holder_counts_.find(symbol);
  if (count != holder_counts_.end() && holder.insert(symbol).second) count->second++;
  return symbol;
}

void SymbolTable::release(const HeldSymbols& holder) {
  const MutexLock lock(mutex_);
  for (const Symbol* symbol : holder) {
    const auto count = holder_counts_.find(symbol);
    if (count == holder_counts_.end() || --count->second > 0) continue;
    holder_counts_.erase(count);
    remove(symbol);
    space_.take_back({widen_pointer<std::byte>(narrow_pointer(symbol)), size_for(symbol->view())});
  }
}

const Symbol* SymbolTable::add(Entry& entry, uint32_t hash, std::string_view text, void* memory) {
  auto* symbol = new (memory) Symbol{hash, static_cast<uint32_t>(text.size())};
  text.copy(reinterpret_cast<char*>(symbol + 1), text.size());
  entry = {hash, narrow_pointer(symbol)};
  if (++count_ > entries_.size() / 2) grow();
  return symbol;
}

// A probe ends at the first gap, so the entries that follow the new gap find their places again.
void SymbolTable::remove(const Symbol* symbol) {
  Entry& gap = entry_for(symbol->hash, symbol->view());
  gap = {};
  count_--;
  for (size_t probe = &gap - entries_.data() + 1;; probe++) {
    const Entry next = std::exchange(entries_[probe & (entries_.size() - 1)], {});
    if (next.symbol == 0) return;
    entry_for(next.hash, widen_pointer<Symbol>(next.symbol)->view()) = next;
  }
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

const Symbol* intern(std::string_view text) { return SymbolTable::of_vm->intern(text); }
const Symbol* find_symbol(std::string_view text) { return SymbolTable::of_vm->find(text); }

}  // namespace cortado
