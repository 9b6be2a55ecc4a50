// The passes, by name and in the order in which they run.
//
// A pass takes a valid graph and leaves a valid graph that computes the same. So any of them can be
// left out to see what it was good for (-XX:DisablePass), and a tool can look in between.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace cortado::ir {

struct Compilation;

struct Pass {
  std::string_view name;   // that of its file, and the one for -XX:DisablePass
  std::string_view title;  // as in "the graph after ..."
  void (*run)(Compilation&);
  bool (*is_wanted)(const Compilation&) = nullptr;  // null if it always is
  bool is_required = false;                         // the code generator cannot do without it
};

// A pass that runs twice is listed twice.
std::span<const Pass> all_passes();

// Those that run under -XX:DisablePass=`disabled`. Throws StartupError for a wrong name.
std::vector<const Pass*> passes_without(std::string_view disabled);

}  // namespace cortado::ir
