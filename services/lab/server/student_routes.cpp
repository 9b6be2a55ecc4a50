// What anybody with a link can do, always to their own work.
#include "services/lab/classroom/marking/archives.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/server/routes.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"

namespace cortado::server {
namespace {

using lab::is_set;
using lab::text_at;

constexpr std::chrono::seconds time_to_run(5);
constexpr std::chrono::seconds time_to_step(60);
constexpr size_t most_shown_bytes = 100'000;
constexpr size_t most_recorded_bytes = size_t{24} << 20;

// Names are picked, not dropped, so that a column that is added later stays on the server.
Json public_terms(const Json& task) {
  Json terms;
  for (const char* key : {"id", "title", "is_project", "is_marked", "is_open", "is_released",
                          "deadline", "attempts", "used"}) {
    terms[key] = task.value(key, Json());
  }
  return terms;
}

Attempt attempt_of(const Visit& visit, const Json& task) {
  return visit.course.attempt(visit.person.id, task,
                              visit.course.work(visit.person.id, visit.task_id));
}

lab::RunOptions prepare(const Visit& visit) {
  const Json task = visit.task();
  const Attempt attempt = attempt_of(visit, task);
  lab::RunOptions options =
      visit.course.activity(task).prepare(attempt, text_at(visit.body(), "run"));
  options.limits = attempt.limits;
  return options;
}

std::string start_of(const std::string& text) {
  if (text.size() <= most_shown_bytes) return text;
  return format("{}\n[{} more bytes are left out]\n", text.substr(0, most_shown_bytes),
                text.size() - most_shown_bytes);
}

}  // namespace

Reply show_home(const Visit& visit) {
  Json tasks = Json::array();
  for (const Json& task : visit.course.tasks_for(visit.person.id)) {
    Json standing = visit.checks.standing(visit.person.id, task);
    if (!is_set(task, "is_open") && !standing.contains("points")) continue;
    standing.erase("result");
    tasks.emplace_back(public_terms(task)).update(standing);
  }
  return json_reply({{"id", visit.person.id},
                     {"name", visit.person.name},
                     {"is_instructor", visit.person.is_instructor()},
                     {"is_class", visit.people.is_class()},
                     {"tasks", tasks}});
}

Reply show_task(const Visit& visit) {
  const Json task = visit.task();
  Json description = visit.course.activity(task).describe(attempt_of(visit, task));
  description.update(public_terms(task));
  if (const Desks::Viewer viewer = visit.desks.viewer_of(visit.person.id); viewer.session)
    description["viewer"] = {{"task", viewer.task}, {"run", viewer.run}};
  return json_reply(description);
}

Reply show_work(const Visit& visit) {
  visit.task();
  return json_reply(
      {{"texts", visit.course.work(visit.person.id, visit.task_id)},
       {"overwritten", visit.database.rows("SELECT id, key, text, at FROM overwritten WHERE person "
                                           "= ? AND task = ? ORDER BY id DESC",
                                           {visit.person.id, visit.task_id})}});
}

Reply save_work(const Visit& visit) {
  visit.task();
  visit.course.save(visit.person.id, visit.task_id, visit.body().at("changes"));
  return show_work(visit);
}

Reply run_program(const Visit& visit) {
  lab::Ending ending;
  visit.desks.take_turn(visit.person.id, [&] {
    lab::RunOptions options = prepare(visit);
    lab::Job& job = options.job.value();
    job.command = options.vm_arguments;
    job.command.insert(job.command.begin(),
                       {options.executable.empty() ? vm_executable() : options.executable,
                        format("-XX:Seed={}", options.seed)});
    job.input = visit.course.work(visit.person.id, visit.task_id)["input"];
    options.limits.time = time_to_run;
    options.limits.output_megabytes = 8;
    ending = lab::run_limited(job, options.limits);
  });
  return json_reply({{"status", ending.status},
                     {"passed_limit", ending.passed_limit},
                     {"output", start_of(ending.output)},
                     {"errors", start_of(ending.errors)}});
}

Reply start_viewer(const Visit& visit) {
  visit.desks.take_turn(visit.person.id, [&] {
    lab::RunOptions options = prepare(visit);
    options.limits.time = time_to_step;
    options.limits.niceness = 0;
    options.most_recorded_bytes = most_recorded_bytes;
    visit.desks.open_viewer(visit.person.id, visit.task_id, text_at(visit.body(), "run"),
                            std::move(options));
  });
  return json_reply(Json::object());
}

// It asks the database nothing: a task that closes takes its viewers with it.
Reply use_viewer(const Visit& visit) {
  Request request = visit.request;
  request.path = visit.rest;
  return visit.desks.viewer_of(visit.person.id, visit.task_id).session->handle(request);
}

Reply hand_in(const Visit& visit) {
  visit.checks.hand_in(visit.person, visit.task_id);
  return show_standing(visit);
}

Reply show_standing(const Visit& visit) {
  const Json task = visit.task();
  Json standing = visit.checks.standing(visit.person.id, task);
  standing.update(public_terms(task));
  return json_reply(standing);
}

Reply reveal(const Visit& visit) {
  const Json task = visit.task();
  const Attempt attempt = attempt_of(visit, task);
  if (attempt.is_secret && !visit.person.is_instructor()) {
    throw Refusal(403, "The answers come out when your instructor releases them.");
  }
  Json answers;
  visit.desks.take_turn(visit.person.id,
                        [&] { answers = visit.course.activity(task).reveal(attempt); });
  return json_reply(answers);
}

Reply download_folder(const Visit& visit) {
  const Json task = visit.task();
  lab::Files files;
  visit.desks.take_turn(visit.person.id, [&] {
    files = visit.course.activity(task).folder(attempt_of(visit, task));
  });
  return download_reply(visit.task_id + ".zip", "application/zip",
                        lab::make_zip(visit.task_id, files));
}

}  // namespace cortado::server
