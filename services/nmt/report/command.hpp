// The diagnostic command VM.native_memory.
//
//   summary | detail | baseline | summary.diff | detail.diff | statistics | shutdown   scale=KB
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "services/common/command_arguments.hpp"
#include "services/nmt/report/report_text.hpp"
#include "services/nmt/tracker.hpp"
#include "vm/base/sync/mutex.hpp"

namespace cortado::nmt {

class Command {
 public:
  explicit Command(Tracker& tracker) : tracker_(tracker) {}

  static std::vector<attach::Option> options();
  // `text` is what follows the command's name. Throws attach::CommandError.
  std::string run(std::string_view text);

  // Fills in the numbers of classes and threads, once there is a Vm to ask.
  void (*add_counts)(MemoryReport& report) = nullptr;

 private:
  MemoryReport make_report(Level level);
  std::string perform(std::string_view action, Scale scale);
  std::string describe(Level level, const MemoryReport* baseline, Scale scale);
  std::string take_baseline();
  std::string statistics();
  std::string shut_down();

  Tracker& tracker_;
  Mutex mutex_;
  std::optional<MemoryReport> baseline_;
};

}  // namespace cortado::nmt
