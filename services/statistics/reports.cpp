#include "services/statistics/reports.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "codecache/broker/compile_broker.hpp"
#include "services/logging/log_file.hpp"
#include "services/nmt/native_memory_tracking.hpp"
#include "services/statistics/code_reports.hpp"
#include "services/statistics/sections.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// The flags that print a section at exit.
struct PrintFlag {
  std::string_view section_key;
  bool Flags::*is_set;
};

constexpr PrintFlag print_flags[] = {
    {"gc", &Flags::PrintGCStatistics},
    {"tlab", &Flags::PrintTLABStatistics},
    {"safepoints", &Flags::PrintSafepointStatistics},
    {"compiler", &Flags::PrintCompilerStatistics},
};

bool is_printed(const StatisticsSection& section) {
  return std::ranges::any_of(print_flags, [&](const PrintFlag& flag) {
    return flag.section_key == section.key && vm().flags.*flag.is_set;
  });
}

struct StatisticsFile {
  std::string path;
  std::FILE* stream = nullptr;

  // At the start, so that a long run cannot end in "permission denied".
  static StatisticsFile open(const std::string& pattern) {
    if (pattern.empty()) return {};
    StatisticsFile file{expand_file_name(pattern)};
    file.stream = std::fopen(file.path.c_str(), "we");
    if (file.stream == nullptr) {
      throw StartupError{file.failure() + " Give -XX:StatisticsFile another path."};
    }
    return file;
  }

  void write_and_close(std::string_view text) const {
    const bool is_written = std::fwrite(text.data(), 1, text.size(), stream) == text.size();
    if (std::fclose(stream) != 0 || !is_written) print(stderr, "cortado: {}\n", failure());
  }

  std::string failure() const {
    return format("Cannot write the statistics to '{}': {}.", path, std::strerror(errno));
  }
};

// The compiler's thread would otherwise go on changing the figures between one report and the next.
void write_code_reports() {
  const Flags& flags = vm().flags;
  if (CompileBroker* broker = CompileBroker::current()) broker->shut_down();
  if (flags.PrintCodeCache) print(stdout, "\n{}", code_cache_report());
  if (flags.PrintMethodFlushingStatistics) print(stdout, "\n{}", sweeper_report());
}

// One collection serves both, so the text and the file agree to the byte.
void write_reports(const StatisticsFile& file) {
  const std::vector<StatisticsSection> sections = collect_statistics();
  for (const StatisticsSection& section : sections) {
    if (is_printed(section)) print(stdout, "\n{}", as_text(section));
  }
  if (file.stream != nullptr) file.write_and_close(as_json(sections));
}

}  // namespace

void install_exit_reports() {
  // Exit actions run newest first, so tracking is still on when the statistics are collected.
  nmt::join_vm();
  const StatisticsFile file = StatisticsFile::open(vm().flags.StatisticsFile);
  const bool prints = std::ranges::any_of(
      print_flags, [](const PrintFlag& flag) { return vm().flags.*flag.is_set; });
  if (prints || file.stream != nullptr) at_vm_exit([file] { write_reports(file); });
  const Flags& flags = vm().flags;
  if (prints || file.stream != nullptr || flags.PrintCodeCache ||
      flags.PrintMethodFlushingStatistics) {
    at_vm_exit(write_code_reports);
  }
}

}  // namespace cortado
