// cortado-lab view and cortado-lab export.
#include <unistd.h>

#include <filesystem>
#include <map>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/common/subcommand.hpp"
#include "services/lab/debugger/lab_run.hpp"
#include "services/lab/debugger/run_options.hpp"
#include "services/lab/debugger/session.hpp"
#include "services/lab/viewer/packed_stops.hpp"
#include "services/lab/viewer/page.hpp"
#include "services/lab/viewer/privacy.hpp"
#include "services/lab/viewer/server.hpp"
#include "vm/base/format.hpp"

namespace cortado::viewer {
namespace {

constexpr int64_t usual_stops = 1000;
constexpr int64_t most_stops = 20000;

int run_view(const lab::Invocation& invocation) {
  const ServerOptions options{
      .port = static_cast<int>(invocation.number("--port", 0, 65535).value_or(0)),
      .public_url = invocation.text("--public-url")};
  serve(lab::read_run_options(invocation), options);
  return 0;
}

// Nobody can ask the VM from an exported file, so the Compiler panel's questions are put while each
// of the program's first nmethods is new.
class CompilerAnswers {
 public:
  void ask_at_last_stop(lab::Session& session) {
    constexpr size_t most_nmethods = 24;
    const size_t number = session.position();
    const bool may_be_compile =
        session.stop_text(number).find(R"("kind":"compile")") != std::string::npos;
    if (!may_be_compile || by_stop_.size() == most_nmethods) return;
    const std::string id = lab::text_at(session.stop(number), "compile_id");
    if (id.empty()) return;
    for (const std::string& command : {"profile " + id, "ir " + id}) {
      const lab::Json reply = session.execute(command);
      if (lab::is_set(reply, "ok"))
        by_stop_[number][command] = {{"ok", true}, {"data", reply.at("data")}};
    }
  }

  void add_to(lab::Json& stop, size_t number) const {
    if (by_stop_.contains(number)) stop["answers"] = by_stop_.at(number);
  }

 private:
  std::map<size_t, lab::Json> by_stop_;
};

// Returns whether the program came to its end.
bool record(lab::Session& session, size_t limit, CompilerAnswers& answers) {
  const bool shows_progress = isatty(STDERR_FILENO) != 0;
  bool has_ended = false;
  while (!has_ended && session.stop_count() < limit) {
    has_ended = session.record_to_end(session.stop_count() + 1);
    answers.ask_at_last_stop(session);
    if (shows_progress) print(stderr, "\rRecording: {} stops", session.stop_count());
  }
  if (shows_progress) write_text(stderr, "\r\033[K");
  return has_ended;
}

int run_export(const lab::Invocation& invocation) {
  const std::string path = invocation.text("--output").value();
  // This also keeps `-o Race.java` from overwriting the program.
  if (!path.ends_with(".html") && !path.ends_with(".htm")) {
    throw lab::Error(format("A browser would not open '{}'. End the name with .html.", path));
  }
  const int64_t limit = invocation.number("--stops", 1, most_stops).value_or(usual_stops);
  lab::Session session(lab::read_run_options(invocation));
  if (!session.options().handout.empty()) {
    for (const std::string& command : lab::handout_breakpoints()) session.execute(command);
  }
  CompilerAnswers answers;
  const bool has_ended = record(session, limit, answers);
  const std::string stops = pack_stops(session.stop_count(), [&](size_t number) {
    lab::Json stop = session.stop(number);
    make_public(stop, session.options());
    answers.add_to(stop, number);
    return stop;
  });
  const std::string html =
      render({.run = session.options(), .recording = stops, .is_cut_short = !has_ended});
  if (!write_whole_file(path, html)) {
    throw lab::Error(
        format("Cannot write {}: {}. Choose another file with -o.", path, last_os_error()));
  }
  print(stdout, "Seed {}. Wrote {} stops to {} ({} KB).\n", session.options().seed,
        session.stop_count(), path, html.size() / 1024);
  if (!has_ended)
    write_text(stderr, "The program had not ended by then. --stops N records more.\n");
  return 0;
}

const lab::Registration view({
    .name = "view",
    .help = "Step through a program in the browser",
    .options = lab::with_run_options({
        {.names = "--port", .value = "N", .help = "The port on 127.0.0.1 (default: any free one)"},
        {.names = "--public-url", .value = "URL", .help = "Where a forwarded port appears"},
    }),
    .takes_program = true,
    .run = run_view,
});

const lab::Registration export_file({
    .name = "export",
    .help = "Write a run to one HTML file that steps through it offline",
    .options = lab::with_run_options({
        {.names = "-o,--output", .value = "FILE.html", .help = "The file", .is_required = true},
        {.names = "--stops", .value = "N", .help = "The most stops to record (default: 1000)"},
        {.names = "--questions",
         .help = "In a lab's folder: show its questions, and hide the seed"},
    }),
    .takes_program = true,
    .run = run_export,
});

}  // namespace
}  // namespace cortado::viewer
