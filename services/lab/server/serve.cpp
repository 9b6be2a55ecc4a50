// `cortado-lab serve`: reads the options, opens the class's folder, and listens.
#include <sys/resource.h>

#include <csignal>

#include "services/common/text.hpp"
#include "services/common/wording.hpp"
#include "services/lab/classroom/confinement.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/server/routes.hpp"
#include "services/lab/viewer/gate.hpp"

namespace cortado::server {
namespace {

namespace fs = std::filesystem;
using lab::Error;

constexpr size_t longest_body = size_t{2} << 20;
// cpp-httplib holds a thread until it has answered, and each student may be waiting for a run.
constexpr size_t threads = 256;
constexpr int64_t usual_idle_seconds = 120;

std::string listening_address(const lab::Invocation& invocation) {
  std::string address = invocation.text("--listen").value_or("127.0.0.1");
  const bool is_loopback = address == "localhost" || address == "::1" ||
                           (address.starts_with("127.") &&
                            address.find_first_not_of("0123456789.") == std::string::npos);
  if (!is_loopback && !invocation.text("--public-url").value_or("").starts_with("https://")) {
    throw Error(
        format("Links are passwords, and {} would carry them unencrypted. Put a reverse proxy in "
               "front, and give its https address as --public-url.",
               address));
  }
  return address;
}

std::optional<lab::Roster> read_roster_option(const lab::Invocation& invocation) {
  const std::optional<std::string> file = invocation.text("--roster");
  if (!file) return std::nullopt;
  const std::optional<std::string> text = read_whole_file(*file);
  if (!text) throw Error(format("Cannot read the roster {}: {}.", *file, last_os_error()));
  return lab::read_roster(*text, *file, invocation.text("--id-column").value_or(""));
}

// Each VM takes ten descriptors of ours.
void allow_more_open_files() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// A link cannot be printed twice. One person alone gets another each time, and the old ones stay
// good for the tabs that are open.
std::string welcome(School& school, const std::optional<lab::Roster>& roster,
                    const lab::Invocation& invocation) {
  const fs::path links = fs::path(invocation.text("FOLDER").value()) / "links.csv";
  const bool was_class = school.people.is_class();
  std::string text;
  if (roster) {
    const People::Changes changes = school.people.enrol(*roster, school.address, links);
    text = format("The roster has {}: {} new. Retired: {}.\n",
                  counted(std::ssize(roster->students), "student"), changes.added, changes.retired);
  }
  if (exists(links))
    text += format("Send out the links in {}, and then delete it.\n", links.native());
  const bool wants_new = invocation.has("--new-instructor-link");
  if (was_class && !wants_new) {
    return text + format(
                      "Serving the class at {} with your link as before. --new-instructor-link "
                      "replaces it.\n",
                      school.address);
  }
  const std::string token = school.people.give_link(
      "", roster || wants_new ? People::OldLinks::Revoke : People::OldLinks::Keep);
  return format("{}{}\n{}{}/\n", text,
                school.people.is_class()
                    ? "This is the instructor's link. Keep it, since it is shown only once."
                    : "Open this link. Ctrl-C ends the server.",
                school.address, token);
}

// A proxy may pass on the path of the public address, or take it off.
Request below(const std::string& address, Request request) {
  const std::string path = address.substr(address.find('/', address.find("//") + 2) + 1);
  if (request.path.starts_with(path)) request.path.erase(0, path.size());
  return request;
}

int serve(const lab::Invocation& invocation) {
  const std::string listen_address = listening_address(invocation);
  const std::optional<lab::Roster> roster = read_roster_option(invocation);
  const std::chrono::seconds idle_time(
      invocation.number("--idle", 1, 86'400).value_or(usual_idle_seconds));
  const bool is_confined = !invocation.has("--unconfined");
  if (is_confined) lab::require_confinement();
  allow_more_open_files();
  std::signal(SIGXFSZ, SIG_IGN);  // a quota on files is then an error of one write

  Database database(invocation.text("FOLDER").value());
  // The port is in every link, so it is kept.
  const int64_t last_port =
      lab::number_at(database.row("SELECT value FROM settings WHERE name = 'port'"), "value");
  viewer::HttpServer http(
      listen_address, static_cast<int>(invocation.number("--port", 0, 65'535).value_or(last_port)),
      longest_body, threads);
  viewer::Gate gate(http.port(), std::nullopt);
  const bool is_ipv6 = listen_address.find(':') != std::string::npos;
  gate.admit(
      format("http://{}:{}", is_ipv6 ? "[" + listen_address + "]" : listen_address, http.port()));
  if (const auto url = invocation.text("--public-url")) gate.admit(*url);
  if (http.port() != last_port)
    database.rows("INSERT OR REPLACE INTO settings VALUES ('port', ?)", {http.port()});

  People people(database);
  Course course(database, is_confined);
  Checks checks(database, course);
  Desks desks(idle_time);
  School school{database, people, course, checks, desks, gate.base()};
  write_text(stdout, welcome(school, roster, invocation));
  http.serve([&](const Request& request) {
    if (const auto refusal = gate.refusal_of_site(request)) return Reply::refusal(403, *refusal);
    return route(school, below(school.address, request));
  });
  return 0;
}

const lab::Registration registration({
    .name = "serve",
    .help = "Serve a playground, or a whole class, to browsers",
    .options = {{"FOLDER", "", "Where the server keeps everything", true},
                {"--roster", "FILE",
                 "The class, as CSV. Each new student gets a link, in FOLDER/links.csv"},
                {"--id-column", "NAME", "The roster's column of IDs"},
                {"--new-instructor-link", "", "Replace the instructor's link"},
                {"--port", "N", "As last time unless given, and the first time any that is free"},
                {"--listen", "ADDRESS", "127.0.0.1 unless given"},
                {"--public-url", "URL", "The address at which a reverse proxy shows the server"},
                {"--idle", "SECONDS",
                 "End a viewer's VM after so long without a command; 120 unless given"},
                lab::unconfined_option()},
    .run = serve,
});

}  // namespace
}  // namespace cortado::server
