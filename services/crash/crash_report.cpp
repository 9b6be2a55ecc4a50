#include "services/crash/crash_report.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <exception>

#include "services/crash/crash_guard.hpp"
#include "services/crash/native_symbols.hpp"
#include "services/crash/recent_events.hpp"
#include "vm/base/check.hpp"
#include "vm/base/format.hpp"
#include "vm/base/memory/native_memory.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/oops/members.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

constexpr int most_java_frames = 40;

struct Section {
  std::string_view title;
  void (*write)();
};

std::array<Section, 8> added_sections;
std::atomic<size_t> added_section_count = 0;
void (*first_explainer)(const Crash&) = nullptr;
RecentEvents* recent_events = nullptr;
RecentEvents* recent_sweeps = nullptr;

// Not through stdio, whose lock another thread may hold.
void write_raw(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

void write_section(std::string_view title, FunctionRef<void()> write) {
  attempt([&] { write_raw(format("\n{}:\n", title)); });
  if (!attempt(write)) attempt([] { write_crash_line("(the rest of this could not be read)"); });
}

std::string cause_of(const Crash& crash) {
  if (crash.sender == getpid()) return "raised by the process itself";
  if (crash.sender != 0) return format("sent by process {}", crash.sender);
  return format("at address {}", crash.address);
}

void write_headline(const Crash& crash) {
  write_raw(format("\ncortado {} crashed: SIG{} {} (pid {}, after {} ms)\n", CORTADO_VERSION,
                   sigabbrev_np(crash.signal), cause_of(crash), getpid(),
                   clock::uptime() / nanos_per_milli));
  write_raw("Unless the program misused JNI or Unsafe, this is a bug in cortado.\n");
}

void write_thread() {
  if (const JavaThread* thread = JavaThread::current_or_null()) {
    write_crash_line(
        format("\"{}\", {}, tid {}", thread->name(), describe(thread->state), gettid()));
  } else {
    write_crash_line(format("not a Java thread, tid {}", gettid()));
  }
}

void write_java_frame(const JavaFrame& frame) {
  const Method& method = *frame.method;
  const int line = method.line_at(frame.bci);
  std::string position = method.code.empty() ? "native" : format("bci {}", frame.bci);
  if (line >= 0) position = format("line {}, {}", line, position);
  write_crash_line(format("at {} ({})", method.qualified_name(), position));
}

void write_java_frames() {
  int count = 0;
  vm().engine->walk_stack(JavaThread::current(), [&](const JavaFrame& frame) {
    if (++count <= most_java_frames) write_java_frame(frame);
    return count <= most_java_frames;
  });
  if (count == 0) write_crash_line("(none)");
  if (count > most_java_frames) write_crash_line("...");
}

// libdw calls malloc, so the frames that it fails to name are given as plain offsets.
void write_native_frames(std::span<const void*> frames) {
  size_t next = 0;
  write_section("Native frames", [&] {
    const NativeSymbols symbols;
    for (; next < frames.size(); next++) {
      write_crash_line(next == 0 ? symbols.describe(frames[0])
                                 : symbols.describe_call(frames[next]));
    }
  });
  attempt([&] {
    for (const void* frame : frames.subspan(next)) write_crash_line(library_and_offset(frame));
  });
}

void write_events(RecentEvents& events) {
  int count = 0;
  events.for_each_line([&](std::string_view line) {
    write_crash_line(line);
    count++;
  });
  if (count == 0) write_crash_line("(none)");
}

void write_report(const Crash& crash) {
  if (first_explainer != nullptr) first_explainer(crash);
  attempt([&] { write_headline(crash); });
  write_section("Thread", [] { write_thread(); });
  if (JavaThread::current_or_null() != nullptr) {
    write_section("Java frames", [] { write_java_frames(); });
  }
  write_native_frames(crash.frames);
  write_section("Recent events", [] { write_events(*recent_events); });
  write_section("Recent sweeper activity", [] { write_events(*recent_sweeps); });
  for (const Section& section : std::span(added_sections).first(added_section_count)) {
    write_section(section.title, [&] { section.write(); });
  }
}

std::terminate_handler usual_terminate = nullptr;

// A std::bad_alloc in work that cannot be given up halfway is no bug, and needs no report.
[[noreturn]] void end_after_uncaught_exception() {
  if (errno != ENOMEM) usual_terminate();
  write_raw(
      "Error: There is insufficient memory for the Java Runtime Environment to continue.\n"
      "Raise `ulimit -v`, or leave more of it free with a lower -Xmx or fewer threads.\n");
  _exit(EXIT_FAILURE);
}

}  // namespace

void install_crash_handler() {
  const MemoryTagScope tag(MemoryTag::Tracing);
  if (recent_events == nullptr) recent_events = new RecentEvents;
  if (recent_sweeps == nullptr) recent_sweeps = new RecentEvents(RecentEvents::Topic::Sweeper);
  handle_fatal_signals(write_report);
  if (usual_terminate == nullptr)
    usual_terminate = std::set_terminate(end_after_uncaught_exception);
}

void explain_crashes_first(void (*explain)(const Crash&)) { first_explainer = explain; }

void add_crash_section(std::string_view title, void (*write)()) {
  check(added_section_count < added_sections.size(), "too many sections in the crash report");
  added_sections[added_section_count] = {title, write};
  added_section_count++;
}

void write_crash_line(std::string_view line) { write_raw(format("  {}\n", line)); }

}  // namespace cortado
