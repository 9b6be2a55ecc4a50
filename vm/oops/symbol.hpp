// Interned names. There is one Symbol for each distinct text, so names compare as pointers.
#pragma once

#include <cstdint>
#include <string_view>

namespace cortado {

// Its modified UTF-8 bytes follow it in memory, with a NUL after them.
struct Symbol {
  uint32_t hash;
  uint32_t length;

  const char* c_str() const { return reinterpret_cast<const char*>(this + 1); }
  std::string_view view() const { return {c_str(), length}; }
};

// The symbol then lives as long as the VM, unlike one from Cohort::intern. Any thread may call it,
// in any state.
const Symbol* intern(std::string_view text);
// Null if there is none, in which case nothing has that name. Good until the next collection.
const Symbol* find_symbol(std::string_view text);

}  // namespace cortado
