// What the compiler, the code cache and the sweeper count. The rows are in vm/base/tables/.
#pragma once

#include <map>
#include <string_view>

#include "vm/base/events.hpp"

namespace cortado {

#define STATISTIC(type, name, help) event::type name = 0;

struct CompilerStatistics {
#include "vm/base/tables/compiler_statistics.def"
  std::map<std::string_view, int64_t> bail_outs_by_reason;
  std::map<std::string_view, int64_t> lost_bets_by_kind;
};

struct CodeCacheStatistics {
#include "vm/base/tables/codecache_statistics.def"
};

struct SweeperStatistics {
#include "vm/base/tables/sweeper_statistics.def"
};

#undef STATISTIC

}  // namespace cortado
