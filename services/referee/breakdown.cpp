#include "services/referee/breakdown.hpp"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "gc/collector.hpp"
#include "gc/heap/java_heap.hpp"
#include "gc/support/collector_call.hpp"
#include "services/crash/crash_guard.hpp"
#include "services/crash/crash_report.hpp"
#include "services/crash/native_symbols.hpp"
#include "services/referee/verdict.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"

namespace cortado::referee {
namespace {

constexpr int millis_per_tick = 50;
// By the clock. On a machine that is marking a class, reading the line tables can take this long.
constexpr unsigned seconds_for_lines = 15;
constexpr size_t most_lines = 4;

std::string (*examine_wreck)();

bool is_stuck() {
  return CollectorCall::tick() > vm().flags.CheckCollectorTimeout / millis_per_tick;
}

std::string file_name(const std::filesystem::path& path) { return path.filename(); }

// Innermost first, with the functions that were inlined.
std::vector<SourceLine> lines_of(const Crash& crash) {
  const NativeSymbols symbols;
  std::vector<SourceLine> lines;
  for (const void* const& frame : crash.frames) {
    // A return address may belong to the line after the call.
    const int back = &frame == crash.frames.data() ? 0 : 1;
    std::ranges::copy(symbols.lines_at(static_cast<const std::byte*>(frame) - back),
                      std::back_inserter(lines));
  }
  return lines;
}

std::string text_of(const SourceLine& line) {
  return format("{}:{}", file_name(line.file), line.number);
}

// The file that registers it, and the shipped ones that it may build on.
bool is_collectors(const SourceLine& line) {
  return file_name(line.file) == file_name(heap_collector_type().source_file) ||
         line.file.find("gc/collectors/") != std::string::npos;
}

Fault describe(const Crash& crash, std::span<const std::string> own_lines) {
  Fault fault{Kind::Crash};
  std::vector<std::string_view> shown;
  for (const std::string& line : own_lines) {
    if (shown.size() == most_lines || std::ranges::count(shown, line) > 0) continue;
    fault.facts.emplace_back(shown.empty() ? "at" : "from", line);
    shown.push_back(line);
  }
  fault.facts.emplace_back("in", CollectorCall::current());
  constexpr int deep_recursion = 4;
  if (crash.signal == SIGPROF || crash.signal == SIGXCPU) {
    fault.kind = Kind::EndlessLoop;
    fault.advice =
        "It has long stopped reaching new objects. What makes this loop end, and does each round "
        "come closer to that?";
  } else if (crash.sender != 0) {
    fault.advice = "A check failed, or an exception was not caught. The message is above.";
  } else if (!shown.empty() && std::ranges::count(own_lines, shown.back()) > deep_recursion) {
    fault.advice =
        "The stack has overflowed. A linked list is deeper than any thread's stack, so grey "
        "objects need a list of their own.";
  } else if (crash.signal == SIGSEGV && reinterpret_cast<uintptr_t>(crash.address) < page_size) {
    fault.advice = "It used a null pointer, or asked for the size of something that is no object.";
  } else if (crash.signal == SIGSEGV) {
    fault.advice =
        "It touched memory that does not exist. Did it ask for the size of a forwarded object, or "
        "go past the end of a space?";
  } else {
    fault.advice = format("It got the signal SIG{}.", sigabbrev_np(crash.signal));
  }
  return fault;
}

// Each step may fail alone, as in the VM's own report. If this returns, that one follows.
void explain(const Crash& crash) {
  // A mistake that was seen earlier is the cause, and the crash only its effect.
  attempt([] { report_noted(); });
  std::vector<std::string> all_lines;
  std::vector<std::string> own_lines;
  attempt(
      [&] {
        for (const SourceLine& line : lines_of(crash)) {
          all_lines.push_back(text_of(line));
          if (is_collectors(line)) own_lines.push_back(text_of(line));
        }
      },
      seconds_for_lines);
  if (CollectorCall::current() == nullptr) {
    attempt(
        [&] { write_other_verdict(crash.signal == SIGXCPU ? "out-of-time" : "crash", all_lines); });
    return;
  }
  std::string object;
  attempt([&] { object = examine_wreck(); });
  attempt([&] {
    Fault fault = describe(crash, own_lines);
    if (!object.empty()) fault.facts.emplace_back("object", object);
    report(fault);
  });
}

}  // namespace

void watch_for_breakdowns(std::string (*examine)()) {
  examine_wreck = examine;
  explain_crashes_first(explain);
  watch_processor_time(millis_per_tick, is_stuck);
}

}  // namespace cortado::referee
