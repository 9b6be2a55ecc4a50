#include "services/lab/server/checks.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "services/lab/classroom/marking/answer_forms.hpp"
#include "services/lab/common/json_access.hpp"
#include "vm/base/format.hpp"

namespace cortado::server {
namespace {

using lab::is_set;
using lab::number_at;
using lab::text_at;

// Below a run, but not so far that a few endless loops could starve a check into its time limit.
constexpr int niceness = 12;

lab::Marks marks_from(const Json& row) {
  const Json result = lab::from_text(row.at("result"));
  lab::Marks marks{.student_trouble = text_at(result, "trouble")};
  for (const Json& each : result.at("marks")) {
    marks.marks.push_back({lab::read_question(each), each.at("given"), each.at("verdict"),
                           each.at("advice"), each.at("near_miss")});
  }
  return marks;
}

void require_in_time(const Json& task, int64_t arrival) {
  if (!is_set(task, "is_marked")) return;
  if (is_set(task, "is_released"))
    throw Refusal(403, "The answers are out, so a check no longer counts.");
  if (number_at(task, "deadline") != 0 && arrival > number_at(task, "deadline")) {
    throw Refusal(403, "The deadline has passed. Your instructor can give you more time.");
  }
}

bool has_limited_attempts(const Json& task) {
  return is_set(task, "is_marked") && number_at(task, "attempts") != 0;
}

// A slip of the pen must not cost an attempt.
void require_readable(const std::vector<lab::Question>& unreadable) {
  if (unreadable.empty()) return;
  std::string text = "Nothing was handed in, and no attempt was used.";
  for (const lab::Question& question : unreadable) {
    text += format(" Your answer to {} cannot be read: write {}, or leave it empty.", question.name,
                   lab::describe_form(question));
  }
  throw Refusal(422, text);
}

}  // namespace

Json to_json(const lab::Marks& marks) {
  Json all = Json::array();
  for (const lab::Mark& mark : marks.marks) {
    all.emplace_back(lab::question_json(mark.question))
        .update({{"given", mark.given},
                 {"verdict", mark.verdict},
                 {"is_right", mark.is_right()},
                 {"advice", mark.advice},
                 {"near_miss", mark.near_miss}});
  }
  return {{"marks", all},
          {"trouble", marks.student_trouble},
          {"points", marks.points()},
          {"possible", marks.possible_points()}};
}

Checks::Checks(Database& database, Course& course) : database_(database), course_(course) {
  const unsigned processors = std::max(1U, std::thread::hardware_concurrency());
  for (unsigned i = 0; i < 2 * processors; i++) {
    workers_.emplace_back(
        [this, i](const std::stop_token& ending) { serve_line(ending, i % 2 == 0); });
  }
}

Json Checks::line(bool of_projects) {
  return database_.rows(R"(
    SELECT checks.id, person, task FROM checks JOIN tasks ON task = tasks.id
    WHERE result IS NULL AND is_project = ?
    ORDER BY row_number() OVER (PARTITION BY person ORDER BY checks.id), checks.id)",
                        {of_projects});
}

void Checks::hand_in(const Person& person, const std::string& task_id) {
  const int64_t arrival = time_now();  // before the wait for everybody else's writing
  if (task_id == playground_id) throw Refusal(400, "There is nothing to check here.");
  const Work typed = course_.work(person.id, task_id);
  // This may run the lab's generator, so it holds up nobody else.
  if (const Json task = course_.task_for(person, task_id); has_limited_attempts(task)) {
    require_in_time(task, arrival);
    require_readable(
        course_.activity(task).find_unreadable(course_.attempt(person.id, task, typed)));
  }
  const Json work = typed;
  const std::lock_guard lock(mutex_);
  database_.transaction([&] {
    const Json task = course_.task_for(person, task_id);
    require_in_time(task, arrival);
    // One that has not begun takes the newer work, and keeps its place.
    for (const Json& waiting : line(is_set(task, "is_project"))) {
      if (waiting.at("person") != person.id || waiting.at("task") != task_id ||
          under_way_.contains(waiting.at("id")))
        continue;
      database_.rows("UPDATE checks SET work = ?, at = ? WHERE id = ?",
                     {work, arrival, waiting.at("id")});
      return;
    }
    if (has_limited_attempts(task) && number_at(task, "used") >= number_at(task, "attempts")) {
      throw Refusal(403, "You have used all your attempts.");
    }
    database_.rows("INSERT INTO checks (person, task, at, work) VALUES (?, ?, ?, ?)",
                   {person.id, task_id, arrival, work});
    // Checks can be had without end, so only the best and the latest keep their texts.
    database_.rows(R"(
      WITH own AS (SELECT id, points FROM checks WHERE person = ?1 AND task = ?2 AND points IS NOT NULL)
      UPDATE checks SET work = '', result = '' WHERE id IN (SELECT id FROM own) AND result != ''
        AND id != (SELECT max(id) FROM own) AND id != (SELECT id FROM own ORDER BY points DESC, id DESC LIMIT 1))",
                   {person.id, task_id});
  });
  changed_.notify_all();
}

void Checks::serve_line(const std::stop_token& ending, bool of_projects) {
  // On Linux this is for the calling thread and what it starts, such as a lab's own runs.
  setpriority(PRIO_PROCESS, 0, niceness);
  while (!ending.stop_requested()) {
    Json next;
    std::unique_lock lock(mutex_);
    const auto find_next = [&] {
      for (const Json& check : line(of_projects)) {
        if (next.is_null() && under_way_.insert(check.at("id").get<int64_t>()).second) next = check;
      }
      return !next.is_null();
    };
    try {
      if (!changed_.wait(lock, ending, find_next)) return;
      lock.unlock();
      perform(next);
      lock.lock();
    } catch (const StorageError& error) {
      // The check stays in the line until the disk takes its result.
      print(stderr, "cortado-lab: {}\n", error.what());
      if (!lock) lock.lock();
      changed_.wait_for(lock, ending, std::chrono::seconds(5), [] { return false; });
    }
    under_way_.erase(number_at(next, "id"));
  }
}

void Checks::perform(const Json& check) {
  const Json task = database_.row("SELECT * FROM tasks WHERE id = ?", {check.at("task")});
  const Json work =
      database_.row("SELECT work FROM checks WHERE id = ?", {check.at("id")}).at("work");
  Json result;
  try {
    Attempt attempt = course_.attempt(check.at("person"), task, lab::from_text(work));
    attempt.limits.niceness = niceness;
    attempt.limits.memory_megabytes = lab::Limits().memory_megabytes;  // as `grade` has it
    result = to_json(course_.activity(task).mark(attempt));
  } catch (const std::exception& error) {
    // What a solver says when it fails may hold the seed or an answer.
    print(stderr, "cortado-lab: a check of {} failed: {}\n", text_at(task, "id"), error.what());
    result = {{"marks", Json::array()},
              {"trouble",
               "The server could not do this check, so it has not cost an attempt. Tell your "
               "instructor, whose log has the cause."}};
  }
  database_.rows(
      "UPDATE checks SET result = ?, points = ?, possible = ? WHERE id = ?",
      {result, result.value("points", Json()), result.value("possible", Json()), check.at("id")});
}

Json Checks::standing(const std::string& person, const Json& task) {
  Json standing = {{"place", nullptr}, {"result", nullptr}};
  {
    const std::lock_guard lock(mutex_);
    int64_t ahead = 0;
    for (const Json& check : line(is_set(task, "is_project"))) {
      const bool has_begun = under_way_.contains(check.at("id"));
      ahead += has_begun ? 0 : 1;
      if (check.at("person") == person && check.at("task") == task.at("id"))
        standing["place"] = has_begun ? 0 : ahead;
    }
  }
  const Json latest = database_.row(
      "SELECT result FROM checks WHERE task = ? AND person = ? AND result != '' ORDER BY id DESC "
      "LIMIT 1",
      {task.at("id"), person});
  if (!latest.is_null()) standing["result"] = lab::from_text(latest.at("result"));
  if (std::optional<lab::Marks> counted = marks(person, task.at("id"))) {
    // The points for explanations come out with the answers.
    if (is_set(task, "is_marked") && !is_set(task, "is_released")) {
      std::erase_if(counted->marks, [](const lab::Mark& mark) { return mark.awarded.has_value(); });
    }
    standing.update({{"points", counted->points()}, {"possible", counted->possible_points()}});
  }
  return standing;
}

std::optional<lab::Marks> Checks::marks(const std::string& person, const std::string& task_id) {
  const std::string own =
      "SELECT result FROM checks WHERE task = ? AND person = ? AND points IS NOT NULL AND result "
      "!= '' ORDER BY ";
  const Json best = database_.row(own + "points DESC, id DESC LIMIT 1", {task_id, person});
  if (best.is_null()) return std::nullopt;
  lab::Marks marks = marks_from(best);
  for (const lab::Mark& later :
       marks_from(database_.row(own + "id DESC LIMIT 1", {task_id, person})).marks) {
    for (lab::Mark& mark : marks.marks) {
      if (mark.verdict == lab::Mark::Verdict::Prose && mark.question.name == later.question.name)
        mark = later;
    }
  }
  // Once anybody has points for an explanation, it is in everybody's total.
  for (const Json& row : database_.rows(R"(
         SELECT question, max(possible) AS possible, max(iif(person = ?, points, NULL)) AS points
         FROM awards WHERE task = ? GROUP BY question)",
                                        {person, task_id})) {
    marks.marks.push_back(
        {.question = {.name = text_at(row, "question") + "-points", .points = row.at("possible")},
         .given = text_at(row, "points"),
         .awarded = number_at(row, "points")});
  }
  return marks;
}

}  // namespace cortado::server
