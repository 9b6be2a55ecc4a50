#include "services/referee/verdict.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <optional>

#include "services/common/text.hpp"
#include "services/logging/json_writer.hpp"
#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/base/utf8.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::referee {
namespace {

struct KindWords {
  std::string_view name;
  std::string_view sentence;
};

// In the order of Kind.
constexpr KindWords kind_words[] = {
    {"lost", "a live object is lost"},
    {"stale-reference", "a reference has not been updated"},
    {"stale-root", "a root has not been updated"},
    {"duplicated", "one object has become two"},
    {"merged", "two objects have become one"},
    {"payload", "an object's data is damaged"},
    {"class", "an object's class is damaged"},
    {"hash", "an object's identity hash has changed"},
    {"lock", "an object's lock has changed"},
    {"garbage", "garbage has been kept"},
    {"in-use", "memory that is in use has been given out"},
    {"misaligned", "misaligned memory has been given out"},
    {"outside-heap", "memory outside the heap has been given out"},
    {"wrong-size", "a block of the wrong size has been given out"},
    {"missed", "marking has missed a live object"},
    {"unfinished", "the collector has not called Collection::finish"},
    {"crash", "the collector crashed"},
    {"endless-loop", "the collector is in an endless loop"},
};
static_assert(std::size(kind_words) == static_cast<size_t>(Kind::EndlessLoop) + 1);

int verdict_file = -1;
std::atomic<const char*> moment_relation = "Before";
std::atomic<int64_t> moment_gc_id = 0;

std::optional<Fault> noted;
int64_t note_count = 0;

// Not through stdio: this may run in a signal handler, while another thread holds its lock.
void write_raw(int file, std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(file, text.data(), text.size());
}

// A later verdict replaces an earlier one, since a daemon thread may still collect at exit.
void write_verdict(std::string_view verdict, FunctionRef<void(JsonWriter&)> write_details) {
  if (verdict_file < 0 || ftruncate(verdict_file, 0) != 0) return;
  JsonWriter json;
  json.object("", [&] {
    json.field("verdict", verdict);
    write_details(json);
  });
  write_raw(verdict_file, json.text() + "\n");
}

std::string as_text(const Fault& fault) {
  std::string text = format("{} GC({}), {}.\n", moment_relation.load(), moment_gc_id.load(),
                            kind_words[static_cast<size_t>(fault.kind)].sentence);
  for (const auto& [label, line] : fault.facts) text += format("  {:<8} {}\n", label, line);
  return to_standard_utf8(text + fault.advice + "\n");
}

}  // namespace

void open_verdict_file() {
  const std::string& path = vm().flags.CheckCollectorVerdict;
  if (path.empty()) return;
  verdict_file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
  if (verdict_file >= 0) return;
  throw StartupError{
      format("Cannot write the verdict to '{}': {}. Give -XX:CheckCollectorVerdict another path.",
             path, last_os_error())};
}

void set_moment(std::string_view relation, int64_t gc_id) {
  moment_relation = relation.data();
  moment_gc_id = gc_id;
}

void report(const Fault& fault) {
  const std::string text = as_text(fault);
  const std::string_view kind = kind_words[static_cast<size_t>(fault.kind)].name;
  write_raw(STDERR_FILENO, "\n" + text);
  write_verdict("fault", [&](JsonWriter& json) {
    json.field("kind", kind);
    json.field("gc_id", moment_gc_id.load());
    json.field("report", text);
  });
  CORTADO_POST(CollectorFault, .gc_id = moment_gc_id, .kind = kind, .report = text);
  _exit(fault_status);
}

void note(Kind kind, bool is_programs, FunctionRef<Fault()> describe) {
  constexpr int64_t most_notes = 100'000;
  if (!noted || (is_programs && kind == noted->kind)) {
    noted = describe();
    if (is_programs) report_noted();
  }
  if (++note_count == most_notes) report_noted();
}

void report_noted() {
  if (noted) report(*noted);
}

void write_clean_verdict(int64_t collections) {
  write_verdict("clean", [&](JsonWriter& json) { json.field("collections", collections); });
}

void write_other_verdict(std::string_view verdict, std::span<const std::string> places) {
  write_verdict(verdict, [&](JsonWriter& json) {
    json.array("places", [&] {
      for (const std::string& place : places) json.field("", place);
    });
  });
}

}  // namespace cortado::referee
