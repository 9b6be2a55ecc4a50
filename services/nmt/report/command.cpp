#include "services/nmt/report/command.hpp"

#include "services/common/text.hpp"
#include "vm/base/events.hpp"
#include "vm/base/format.hpp"
#include "vm/base/units.hpp"

namespace cortado::nmt {
namespace {

using attach::CommandError;

Scale parse_scale(const std::string& given) {
  const std::string text = lower_case(given);
  if (text == "1" || text == "b") return {1, ""};
  if (text == "kb" || text == "k") return {kilobyte, "KB"};
  if (text == "mb" || text == "m") return {megabyte, "MB"};
  if (text == "gb" || text == "g") return {gigabyte, "GB"};
  throw CommandError{format("Incorrect scale value: {}. Use B, KB, MB or GB.", given)};
}

std::string chosen_action(const attach::Arguments& arguments) {
  std::vector<std::string> actions;
  for (const attach::Option& option : Command::options()) {
    if (!option.takes_value() && arguments.is_on(option.name()))
      actions.emplace_back(option.name());
  }
  if (actions.size() <= 1) return actions.empty() ? "summary" : actions.front();
  throw CommandError{format("At most one of these can be given: {}.", join_text(actions, ", "))};
}

}  // namespace

std::vector<attach::Option> Command::options() {
  return {{"summary", "Memory by category; the default"},
          {"detail", "Also by call site, with the map of virtual memory"},
          {"baseline", "Remember the figures of this moment"},
          {"summary.diff", "The summary, with changes since the baseline"},
          {"detail.diff", "The detail, with changes since the baseline"},
          {"statistics", "Figures about the tracker itself"},
          {"shutdown", "Stop tracking, and keep the last figures"},
          {"scale=UNIT", "B, KB, MB or GB; the default is KB"}};
}

std::string Command::run(std::string_view text) {
  const MemoryTagScope tag(MemoryTag::NMT);
  const attach::Arguments arguments(text, options());
  const std::string action = chosen_action(arguments);
  const Scale scale = parse_scale(arguments.value_of("scale").value_or("KB"));
  const MutexLock lock(mutex_);
  return perform(action, scale);
}

std::string Command::perform(std::string_view action, Scale scale) {
  if (action == "baseline") return take_baseline();
  if (action == "statistics") return statistics();
  if (action == "shutdown") return shut_down();
  const Level level = action.starts_with("detail") ? Level::Detail : Level::Summary;
  if (level > tracker_.level()) {
    throw CommandError{
        "Detail tracking is not enabled. Start with -XX:NativeMemoryTracking=detail."};
  }
  if (!action.ends_with(".diff")) return describe(level, nullptr, scale);
  if (baseline_) return describe(level, &*baseline_, scale);
  throw CommandError{"No baseline for comparison. Take one with VM.native_memory baseline."};
}

MemoryReport Command::make_report(Level level) {
  MemoryReport report = tracker_.report(level);
  if (add_counts != nullptr) add_counts(report);
  return report;
}

std::string Command::describe(Level level, const MemoryReport* baseline, Scale scale) {
  const MemoryReport report = make_report(level);
  std::string text;
  if (tracker_.state() == Tracker::State::ShutDown) {
    text = format("Native memory tracking was {}. These are its last figures.\n",
                  tracker_.description());
  }
  text += summary_text(report, baseline, scale);
  if (level == Level::Detail && report.level == Level::Detail) {
    text += detail_text(report, baseline, scale, *tracker_.call_sites());
  }
  return text;
}

std::string Command::take_baseline() {
  if (tracker_.state() == Tracker::State::ShutDown) {
    throw CommandError{
        format("No baseline taken: native memory tracking was {}.", tracker_.description())};
  }
  baseline_ = make_report(tracker_.level());
  return "Baseline taken\n";
}

std::string Command::statistics() {
  const TrackerStatistics figures = tracker_.statistics();
  std::string text =
      format("Native Memory Tracking Statistics:\nState: {}\n", tracker_.description());
  text += format("Records: {} in {} generations\n", figures.records, figures.generations);
  text += format("Recorders: {} of {} records each\n", figures.recorders, Recorder::capacity);
  text += format("Longest queue: {} recorders\n", figures.most_queued);
  text += format("Live blocks: {}\n", figures.live_blocks);
  text += format("Frees of unknown blocks: {}\n", figures.unmatched_frees);
  if (tracker_.level() == Level::Summary) return text;
  return text + format("Call sites: {} of at most {}\nTracking stack depth: {}\n",
                       figures.call_sites, CallSites::capacity - 1, CallStack().size());
}

std::string Command::shut_down() {
  tracker_.shut_down(ShutdownReason::User);
  CORTADO_POST(NativeMemoryState, .state = tracker_.description());
  return format("Native memory tracking was {}. Its last figures stay readable.\n",
                tracker_.description());
}

}  // namespace cortado::nmt
