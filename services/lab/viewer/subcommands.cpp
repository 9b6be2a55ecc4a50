// cortado-lab view and cortado-lab export.
#include <unistd.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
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
  lab::Session session(lab::read_run_options(invocation));
  serve(session, options);
  return 0;
}

// Returns whether the program came to its end.
bool record(lab::Session& session, size_t limit) {
  if (isatty(STDERR_FILENO) == 0) return session.record_to_end(limit);
  const bool has_ended = session.record_to_end(
      limit, [](size_t count) { print(stderr, "\rRecording: {} stops", count); });
  write_text(stderr, "\r\033[K");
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
  const bool has_ended = record(session, limit);
  const std::string stops =
      public_stops(pack_stops(session, 0, session.stop_count()), session.options());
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
