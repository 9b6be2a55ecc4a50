#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "vm/base/sync/mutex.hpp"
#include "vm/oops/metaspace.hpp"
#include "vm/oops/symbol.hpp"

namespace cortado {

// The mortal symbols that one user needs. The table's lock guards it.
struct HeldSymbols : std::unordered_set<const Symbol*> {};

// Every Symbol, in a hash table with linear probing.
//
// A symbol that only classes which can be unloaded have asked for is mortal. The table counts its
// holders, and frees it after the last. Once anybody else asks for it, it stays for good.
class SymbolTable {
 public:
  explicit SymbolTable(Metaspace& space);

  // The table behind the functions of symbol.hpp. The Vm owns it, and sets this.
  static inline SymbolTable* of_vm = nullptr;

  const Symbol* intern(std::string_view text);
  const Symbol* find(std::string_view text);

  const Symbol* intern(std::string_view text, HeldSymbols& holder);
  // At a safepoint.
  void release(const HeldSymbols& holder);

 private:
  // With the hash beside the pointer, a probe that misses touches no Symbol.
  struct Entry {
    uint32_t hash = 0;
    uint32_t symbol = 0;
  };

  Entry& entry_for(uint32_t hash, std::string_view text);
  const Symbol* add(Entry& entry, uint32_t hash, std::string_view text, void* memory);
  void remove(const Symbol* symbol);
  void grow();

  Mutex mutex_;
  Metaspace& space_;
  MetadataArena arena_;
  std::vector<Entry> entries_;
  size_t count_ = 0;
  std::unordered_map<const Symbol*, uint32_t> holder_counts_;  // of the mortal ones
};

}  // namespace cortado
