// What only the instructor's link can do.
#include <algorithm>

#include "services/lab/classroom/marking/gradebook.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/projects/project.hpp"
#include "services/lab/server/routes.hpp"
#include "services/lab/viewer/packed_stops.hpp"
#include "services/lab/viewer/page.hpp"
#include "services/lab/viewer/privacy.hpp"
#include "vm/base/format.hpp"

namespace cortado::server {
namespace {

using lab::is_set;
using lab::text_at;

Json students(const Visit& visit) {
  return visit.database.rows("SELECT * FROM people WHERE id != '' ORDER BY is_retired, name, id");
}

std::string named_student(const Visit& visit) {
  std::string id = visit.body().at("student");
  if (id.empty() || visit.database.row("SELECT 1 FROM people WHERE id = ?", {id}).is_null()) {
    throw Refusal(404, "There is no such student.");
  }
  return id;
}

int64_t whole_number(const Json& value, int64_t most, const char* what) {
  if (value.is_number_integer() && value >= 0 && value <= most) return value;
  throw Refusal(400, format("{} must be a whole number from 0 to {}.", what, most));
}

int64_t deadline_in(const Json& body) {
  constexpr int64_t year_3000 = 32'503'680'000;
  return whole_number(body.at("deadline"), year_3000, "A deadline, in seconds since 1970,");
}

lab::Entry entry_for(const Visit& visit, const Json& task, const Json& student) {
  const std::string id = student.at("id");
  lab::Entry entry{.student = {id, student.at("name")}, .lab = visit.course.activity(task).name()};
  if (!is_set(task, "is_project")) entry.seed = visit.course.attempt(id, task, {}).seed;
  if (const std::optional<lab::Marks> marks = visit.checks.marks(id, visit.task_id)) {
    entry.take(*marks);
    const auto is_unread = [&](const lab::Mark& text) {
      return !text.given.empty() && std::ranges::any_of(marks->marks, [&](const lab::Mark& points) {
        return points.question.name == text.question.name + "-points" && points.given.empty();
      });
    };
    if (std::ranges::any_of(marks->marks, is_unread))
      entry.flag("unread", "An explanation has no points yet.");
  } else {
    entry.flag("missing", visit.course.work(id, visit.task_id).empty()
                              ? "Nothing was handed in."
                              : "There is work, but it was never checked.");
  }
  if (!visit.checks.standing(id, task).at("place").is_null())
    entry.flag("waiting", "A check is not done yet.");
  if (is_set(student, "is_retired"))
    entry.flag("not-on-roster", "The roster no longer has this student.");
  return entry;
}

}  // namespace

Reply show_class(const Visit& visit) {
  Json stock = Json::array();
  for (const lab::Manifest& lab : lab::stock_labs())
    stock.push_back({{"name", lab.name}, {"title", lab.title}});
  for (const lab::Project& project : lab::stock_projects()) {
    stock.push_back({{"name", project.name}, {"title", "Project: " + project.title}});
  }
  Json tasks = visit.course.tasks_for(visit.person.id);
  Json everybody = students(visit);
  for (Json& task : tasks) {
    task.erase("secret");
    for (Json& student : everybody) {
      const std::optional<lab::Marks> marks = visit.checks.marks(student.at("id"), task.at("id"));
      student["scores"][text_at(task, "id")] =
          marks ? Json{marks->points(), marks->possible_points()} : Json();
    }
  }
  return json_reply({{"stock", stock}, {"tasks", tasks}, {"students", everybody}});
}

Reply add_task(const Visit& visit) {
  const Json body = visit.body();
  return json_reply({{"id", visit.course.add_task(body.at("source"), is_set(body, "is_marked"))}});
}

Reply replace_link(const Visit& visit) {
  const std::string token = visit.people.give_link(named_student(visit), People::OldLinks::Revoke);
  return json_reply({{"link", visit.address + token + "/"}});
}

// What the body leaves out stays as it is.
Reply change_terms(const Visit& visit) {
  constexpr int64_t most_attempts = 1000;
  Json task;
  visit.database.transaction([&] {
    task = visit.task();
    task.update(visit.body());
    visit.database.rows(
        "UPDATE tasks SET is_open = ?, is_released = ?, deadline = ?, attempts = ? WHERE id = ?",
        {is_set(task, "is_open"), is_set(task, "is_released"), deadline_in(task),
         whole_number(task.at("attempts"), most_attempts, "The attempts"), visit.task_id});
  });
  if (!is_set(task, "is_open")) visit.desks.close_viewers_of(visit.task_id);
  return json_reply(Json::object());
}

Reply extend_deadline(const Visit& visit) {
  visit.task();
  visit.database.rows("INSERT OR REPLACE INTO extensions VALUES (?, ?, ?)",
                      {visit.task_id, named_student(visit), deadline_in(visit.body())});
  return json_reply(Json::object());
}

Reply show_results(const Visit& visit) {
  Json task = visit.task();
  Json everybody = students(visit);
  for (Json& student : everybody) {
    const lab::Entry entry = entry_for(visit, task, student);
    student.update(to_json(entry.marks.value_or(lab::Marks())));
    student["flags"] = entry.flags;
    student["notes"] = entry.notes;
    student.update(visit.database.row(
        "SELECT max(deadline) AS extension FROM extensions WHERE task = ? AND person = ?",
        {visit.task_id, student.at("id")}));
  }
  Json explanations = Json::object();
  for (const auto& [name, explanation] : visit.course.activity(task).explanations()) {
    explanations[name] = {{"model", explanation.model}, {"rubric", explanation.rubric}};
  }
  task.erase("secret");
  return json_reply({{"task", task}, {"students", everybody}, {"explanations", explanations}});
}

// Null points take an award back.
Reply award_points(const Visit& visit) {
  constexpr int64_t without_rubric = 2;
  const Json body = visit.body();
  const std::string question = body.at("question");
  auto explanations = visit.course.activity(visit.task()).explanations();
  const int64_t lines = std::ssize(explanations[question].rubric);
  const int64_t possible = lines > 0 ? lines : without_rubric;
  const std::string student = named_student(visit);
  const lab::Marks marks = visit.checks.marks(student, visit.task_id).value_or(lab::Marks());
  const auto is_it = [&](const lab::Mark& mark) {
    return mark.verdict == lab::Mark::Verdict::Prose && mark.question.name == question;
  };
  if (std::ranges::none_of(marks.marks, is_it))
    throw Refusal(404, "This student has handed in no such explanation.");
  if (body.at("points").is_null()) {
    visit.database.rows("DELETE FROM awards WHERE task = ? AND person = ? AND question = ?",
                        {visit.task_id, student, question});
  } else {
    visit.database.rows("INSERT OR REPLACE INTO awards VALUES (?, ?, ?, ?, ?)",
                        {visit.task_id, student, question,
                         whole_number(body.at("points"), possible, "The points"), possible});
  }
  return json_reply(Json::object());
}

Reply download_marks(const Visit& visit) {
  const Json task = visit.task();
  std::vector<lab::Entry> entries;
  for (const Json& student : students(visit)) {
    lab::Entry entry = entry_for(visit, task, student);
    if (entry.marks || !is_set(student, "is_retired")) entries.push_back(std::move(entry));
  }
  return download_reply(visit.task_id + "-marks.csv", "text/csv; charset=utf-8",
                        lab::gradebook_csv(entries));
}

// As `export` does it, so that a whole class can open the link without a VM for any of them.
Reply share_run(const Visit& visit) {
  const Desks::Viewer viewer = visit.desks.viewer_of(visit.person.id, visit.task_id);
  Json stops = Json::array();
  for (std::string after = "0";;) {
    const Json state =
        lab::from_text(viewer.session->handle({"GET", "state", {{"after", after}}}).body);
    if (state.at("stops").empty()) break;
    stops.insert(stops.end(), state.at("stops").begin(), state.at("stops").end());
    after = lab::to_text(state.at("serials").back());
  }
  if (stops.empty()) throw Refusal(409, "The run has no stop yet.");
  const int64_t stop = whole_number(visit.body().at("stop"), std::ssize(stops) - 1, "The stop");
  const bool has_ended = stops.back().at("kind") == "exit";
  const std::string recording = viewer::pack_stops(stops.size(), [&](size_t number) {
    viewer::make_public(stops[number], viewer.options);
    return stops[number];
  });
  const std::string token = viewer::random_token();
  visit.database.rows(
      "INSERT INTO shares VALUES (?, ?)",
      {hash_of_secret(token), viewer::render({viewer.options, recording, !has_ended})});
  return json_reply({{"link", format("{}shared/{}#{}", visit.address, token, stop)}});
}

}  // namespace cortado::server
