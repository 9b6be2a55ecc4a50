// A name or a descriptor that a program looks for among the members of a loaded class.
//
// Each member has symbols for both. So a text that has no symbol will not be found, and making one
// would only let a program fill the Metaspace with its misses. Such a text gets a stand-in, which
// equals no other Symbol, and serves for the search and for the error's message.
#pragma once

#include <string_view>
#include <vector>

#include "vm/runtime/roots/cohort.hpp"

namespace cortado {

class SoughtName {
 public:
  // `holder` outlasts the search, and keeps a real symbol alive meanwhile.
  SoughtName(Cohort& holder, std::string_view text) {
    if (find_symbol(text) != nullptr) {
      symbol_ = holder.intern(text);
      return;
    }
    stand_in_.resize(2 + text.size() / sizeof(Symbol));  // the header, the text and its NUL
    stand_in_[0].length = static_cast<uint32_t>(text.size());
    text.copy(reinterpret_cast<char*>(&stand_in_[1]), text.size());
    symbol_ = stand_in_.data();
  }
  SoughtName(const SoughtName&) = delete;
  SoughtName& operator=(const SoughtName&) = delete;

  const Symbol* get() const { return symbol_; }

 private:
  const Symbol* symbol_;
  std::vector<Symbol> stand_in_;
};

}  // namespace cortado
