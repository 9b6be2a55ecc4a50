// Where the rows of facts.def get their items. The caller is in the VM.
#pragma once

#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "codecache/statistics.hpp"
#include "services/leakprofiler/thread_identity.hpp"
#include "services/recorder/options.hpp"
#include "vm/base/flag_table.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
class LoaderData;
}

namespace cortado::jfr::facts {

template <typename Item>
std::array<Item, 1> just(Item item) {
  return {std::move(item)};
}

// Names and values.
template <typename Type>
std::vector<std::pair<std::string_view, Type>> flags_of_type() {
  std::vector<std::pair<std::string_view, Type>> flags;
  for (const FlagDescription& flag : flag_descriptions()) {
    if (const auto* member = std::get_if<Type Flags::*>(&flag.member)) {
      flags.emplace_back(flag.name, vm().flags.**member);
    }
  }
  return flags;
}

struct Setting {
  uint64_t type_id;
  std::string_view name;
  std::string value;
};
std::vector<Setting> settings_of(const Recording& recording);

struct NativeLibrary {
  std::string path;
  uintptr_t start;
  uintptr_t end;
};
std::vector<NativeLibrary> native_libraries();

struct ClassCounts {
  int64_t ordinary = 0;
  int64_t hidden = 0;
};
// Good until the caller next stops for a safepoint.
std::map<const LoaderData*, ClassCounts> classes_by_loader();

struct ThreadLoad {
  ThreadIdentity thread;
  float user;
  float system;
};
// One thread at a time may call it.
std::vector<ThreadLoad> thread_loads();

CompilerStatistics compiler_totals();
size_t code_cache_in_use();
bool has_marker_thread();
std::string java_command();
// The milliseconds since 1970 of a time on clock::now.
int64_t date_of(int64_t time);

}  // namespace cortado::jfr::facts
