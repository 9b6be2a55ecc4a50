// Why the process is as large as it is.
//
// "Committed" is a promise of memory, and a page costs nothing until it is touched. So HotSpot's
// totals can be ten times the resident set size (RSS), and yet leave out the mapped files and the
// libraries' own malloc. Here the kernel is asked which pages are resident, and each resident byte
// goes to the one thing that owns its address. Whatever nothing claims is unexplained.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "services/nmt/report/malloc_walk.hpp"
#include "services/nmt/snapshot.hpp"

namespace cortado::nmt {

// Every figure is in resident bytes.
struct Footprint {
  size_t rss = 0;
  ByCategory<size_t> categories{};
  std::map<std::string, size_t> files;  // by path, with their variables; also [stack] and [vdso]
  MallocResidency malloc;

  static Footprint measure(const Snapshot& snapshot);

  size_t in_categories() const;
  size_t in_files() const;
  // The process runs on while it is measured, so this can be a little below zero.
  int64_t unexplained() const;
};

}  // namespace cortado::nmt
