#include "services/lab/server/routes.hpp"

#include "services/common/text.hpp"
#include "services/lab/common/json_access.hpp"
#include "vm/base/format.hpp"

namespace cortado::server {
namespace {

enum class Who : uint8_t { Anybody, Instructor };

struct Route {
  std::string_view method;
  std::string_view path;  // after the link. TASK is a task's id, and a star all that follows
  Who who;
  Reply (*handle)(const Visit&);
};

// tests/browser/class_routes.js reads this table, and tries each row with each kind of link.
constexpr Route routes[] = {
    {"GET", "", Who::Anybody, show_page},
    {"GET", "page/*", Who::Anybody, show_page_file},
    {"GET", "home", Who::Anybody, show_home},
    {"GET", "tasks/TASK", Who::Anybody, show_task},
    {"GET", "tasks/TASK/work", Who::Anybody, show_work},
    {"POST", "tasks/TASK/work", Who::Anybody, save_work},
    {"POST", "tasks/TASK/run", Who::Anybody, run_program},
    {"POST", "tasks/TASK/step", Who::Anybody, start_viewer},
    {"GET", "tasks/TASK/viewer/*", Who::Anybody, use_viewer},
    {"POST", "tasks/TASK/viewer/*", Who::Anybody, use_viewer},
    {"POST", "tasks/TASK/check", Who::Anybody, hand_in},
    {"GET", "tasks/TASK/check", Who::Anybody, show_standing},
    {"POST", "tasks/TASK/reveal", Who::Anybody, reveal},
    {"GET", "tasks/TASK/folder", Who::Anybody, download_folder},

    {"GET", "class", Who::Instructor, show_class},
    {"POST", "class/tasks", Who::Instructor, add_task},
    {"POST", "class/links", Who::Instructor, replace_link},
    {"POST", "tasks/TASK/terms", Who::Instructor, change_terms},
    {"POST", "tasks/TASK/extension", Who::Instructor, extend_deadline},
    {"GET", "tasks/TASK/results", Who::Instructor, show_results},
    {"POST", "tasks/TASK/points", Who::Instructor, award_points},
    {"GET", "tasks/TASK/marks", Who::Instructor, download_marks},
    {"POST", "tasks/TASK/share", Who::Instructor, share_run},
};

// Fills in the visit's task and rest.
bool matches(const Route& route, const std::vector<std::string>& parts, Visit& visit) {
  if (route.method != visit.request.method) return false;
  const std::vector<std::string> pattern = split_text(route.path, '/');
  for (size_t i = 0; i < std::min(pattern.size(), parts.size()); i++) {
    if (pattern[i] == "*") {
      visit.rest = join_text(std::span(parts).subspan(i), "/");
      return true;
    }
    if (pattern[i] == "TASK") visit.task_id = parts[i];
    if (pattern[i] != "TASK" && pattern[i] != parts[i]) return false;
  }
  return pattern.size() == parts.size();
}

Reply route_for(School& school, const Person& person, const Request& request,
                const std::vector<std::string>& parts) {
  for (const Route& route : routes) {
    Visit visit{school, person, request};
    if (!matches(route, parts, visit)) continue;
    if (route.who == Who::Instructor && !person.is_instructor()) {
      throw Refusal(403, "This is for the instructor.");
    }
    return route.handle(visit);
  }
  throw Refusal(404, "There is no such page.");
}

// The one page that needs no person's link. It is a recording, and can ask the server nothing.
Reply show_shared_run(School& school, const std::string& token) {
  const Json share =
      school.database.row("SELECT page FROM shares WHERE hash = ?", {hash_of_secret(token)});
  if (share.is_null()) throw Refusal(404, "There is no such run.");
  return {.type = "text/html; charset=utf-8", .body = share.at("page")};
}

Reply route_or_throw(School& school, const Request& request) {
  std::vector<std::string> parts = split_text(request.path, '/');
  if (parts.size() == 2 && parts[0] == "shared" && request.method == "GET")
    return show_shared_run(school, parts[1]);
  const std::string token = parts.empty() ? "" : parts[0];
  const std::optional<Person> person = school.people.holder_of(token);
  if (!person) {
    throw Refusal(403,
                  "This is a class server of cortado. You need a link of your own, from your "
                  "instructor. If you had one, it has been replaced or has ended.");
  }
  // The page's addresses are relative, so it needs the slash that a mail program may have cut off.
  if (parts.size() == 1) return {.status = 308, .headers = {{"Location", token + "/"}}};
  parts.erase(parts.begin());
  Reply reply;
  school.desks.count_request(person->id,
                             [&] { reply = route_for(school, *person, request, parts); });
  return reply;
}

}  // namespace

Reply route(School& school, const Request& request) {
  try {
    return route_or_throw(school, request);
  } catch (const Refusal& refusal) {
    return Reply::refusal(refusal.status, refusal.what());
  } catch (const StorageError& error) {
    print(stderr, "cortado-lab: {}\n", error.what());
    return Reply::refusal(507, error.what());
  } catch (const Json::exception& error) {
    return Reply::refusal(400, format("The request is not as the page sends it: {}", error.what()));
  }
}

Json Visit::task() const { return course.task_for(person, task_id); }

Json Visit::body() const {
  return request.body.empty() ? Json::object() : lab::from_text(request.body);
}

Reply json_reply(const Json& value) { return {.body = lab::to_text(value)}; }

Reply download_reply(const std::string& file_name, const std::string& type, std::string content) {
  return {.type = type,
          .body = std::move(content),
          .headers = {{"Content-Disposition",
                       format("attachment; filename=\"{}\"", replaced(file_name, "\"", ""))}}};
}

}  // namespace cortado::server
