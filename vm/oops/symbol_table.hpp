#pragma once

#include <string_view>
#include <vector>

#include "vm/base/mutex.hpp"
#include "vm/oops/metaspace.hpp"
#include "vm/oops/symbol.hpp"

namespace cortado {

// Every Symbol, in a hash table with linear probing. Symbols live as long as the VM.
class SymbolTable {
 public:
  explicit SymbolTable(Metaspace& space);

  const Symbol* intern(std::string_view text);

 private:
  // With the hash beside the pointer, a probe that misses touches no Symbol.
  struct Entry {
    uint32_t hash = 0;
    uint32_t symbol = 0;
  };

  Entry& entry_for(uint32_t hash, std::string_view text);
  void grow();

  Mutex mutex_;
  MetadataArena arena_;
  std::vector<Entry> entries_;
  size_t count_ = 0;
};

}  // namespace cortado
