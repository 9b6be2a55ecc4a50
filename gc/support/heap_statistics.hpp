// The heap's counters, as reports read them. Each is declared once, in vm/base/tables.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vm/base/events.hpp"

namespace cortado {

#define STATISTIC(type, name, help) event::type name = 0;

struct GcStatistics {
#include "vm/base/tables/gc_statistics.def"
};

struct TlabStatistics {
#include "vm/base/tables/tlab_statistics.def"
};

#undef STATISTIC

inline TlabStatistics& operator+=(TlabStatistics& sum, const TlabStatistics& more) {
#define STATISTIC(type, name, help) sum.name += more.name;
#include "vm/base/tables/tlab_statistics.def"
#undef STATISTIC
  return sum;
}

struct ThreadTlabStatistics {
  std::string name;
  int64_t id = 0;  // Thread.getId(); 0 if there is no java.lang.Thread
  bool has_exited = false;
  TlabStatistics counters;
  int os_id = 0;
};

struct HeapStatistics {
  GcStatistics gc;
  TlabStatistics tlab;  // the sum of the rows below
  // Live threads, then exited ones. When very many have exited, those that allocated least share
  // the last row.
  std::vector<ThreadTlabStatistics> threads;
};

}  // namespace cortado
