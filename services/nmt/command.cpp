#include "services/nmt/command.hpp"

#include <algorithm>

#include "services/logging/log_words.hpp"
#include "vm/base/events.hpp"
#include "vm/base/format.hpp"
#include "vm/base/units.hpp"

namespace cortado::nmt {
namespace {

constexpr std::string_view actions[] = {"summary",     "detail",     "baseline", "summary.diff",
                                        "detail.diff", "statistics", "shutdown"};
constexpr std::string_view action_list =
    "summary, detail, baseline, summary.diff, detail.diff, statistics, shutdown";

struct Mistake {
  std::string message;
};

struct Request {
  std::string action;
  Scale scale{kilobyte, "KB"};

  void add(const std::string& word);
};

Scale parse_scale(std::string_view text) {
  if (text == "1" || text == "b") return {1, ""};
  if (text == "kb" || text == "k") return {kilobyte, "KB"};
  if (text == "mb" || text == "m") return {megabyte, "MB"};
  if (text == "gb" || text == "g") return {gigabyte, "GB"};
  throw Mistake{format("Incorrect scale value: {}. Use B, KB, MB or GB.\n", text)};
}

// As everywhere in jcmd, an action may be followed by =true or =false.
void Request::add(const std::string& word) {
  const std::string key = word.substr(0, word.find('='));
  const std::string value = key == word ? "true" : word.substr(key.size() + 1);
  if (key == "scale") {
    scale = parse_scale(key == word ? "" : value);
    return;
  }
  if (std::ranges::find(actions, key) == std::end(actions) ||
      (value != "true" && value != "false")) {
    throw Mistake{
        format("Unknown argument '{}'. Use one of {}, and scale=KB.\n", word, action_list)};
  }
  if (value == "false") return;
  if (!action.empty()) {
    throw Mistake{format("At most one of the following can be given: {}\n", action_list)};
  }
  action = key;
}

Request parse_request(std::string_view arguments) {
  constexpr std::string_view blanks = " \t\r\n";
  Request request;
  for (size_t start = arguments.find_first_not_of(blanks); start != std::string_view::npos;) {
    const size_t end = arguments.find_first_of(blanks, start);
    request.add(in_lower_case(arguments.substr(start, end - start)));
    start = arguments.find_first_not_of(blanks, end);
  }
  return request;
}

}  // namespace

std::string Command::run(std::string_view arguments) {
  const MemoryTagScope tag(MemoryTag::NMT);
  try {
    const Request request = parse_request(arguments);
    const MutexLock lock(mutex_);
    return perform(request.action, request.scale);
  } catch (const Mistake& mistake) {
    return mistake.message;
  }
}

std::string Command::perform(std::string_view action, Scale scale) {
  if (action == "baseline") return take_baseline();
  if (action == "statistics") return statistics();
  if (action == "shutdown") return shut_down();

  const Level level = action.starts_with("detail") ? Level::Detail : Level::Summary;
  if (level > tracker_.level()) {
    return "Detail tracking is not enabled. Start with -XX:NativeMemoryTracking=detail.\n";
  }
  if (!action.ends_with(".diff")) return describe(level, nullptr, scale);
  if (!baseline_) return "No baseline for comparison. Take one with VM.native_memory baseline.\n";
  return describe(level, &*baseline_, scale);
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
    return format("No baseline taken: native memory tracking was {}.\n", tracker_.description());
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
