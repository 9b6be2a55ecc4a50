#include "services/lab/server/course.hpp"

#include <algorithm>

#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/projects/project.hpp"
#include "services/lab/viewer/page.hpp"
#include "vm/base/format.hpp"

namespace cortado::server {
namespace {

using lab::is_set;
using lab::text_at;

constexpr int64_t most_files = 20;
constexpr int64_t most_keys = 100;
constexpr size_t longest_key = 100;
constexpr int64_t most_kilobytes = 256;
constexpr int64_t most_overwritten = 10;

// 60 bits. One of these says nothing of another, or of the secret.
int64_t secret_seed(const Json& task, const std::string& person, const char* purpose) {
  constexpr size_t digits = 15;
  const std::string hash =
      hash_of_secret(format("{} {} {}", text_at(task, "secret"), purpose, person));
  return std::stoll(hash.substr(0, digits), nullptr, 16);
}

}  // namespace

Json Course::tasks_for(const std::string& person) {
  return database_.rows(R"(
    SELECT id, source, title, is_project, is_marked, secret, is_open, is_released, attempts,
      iif(tasks.deadline = 0, 0, max(tasks.deadline, ifnull(extensions.deadline, 0))) AS deadline,
      (SELECT count(*) FROM checks WHERE task = tasks.id AND person = ?1
         AND (result IS NULL OR points IS NOT NULL)) AS used
    FROM tasks LEFT JOIN extensions ON task = id AND person = ?1 ORDER BY tasks.rowid)",
                        {person});
}

Json Course::task_for(const Person& person, const std::string& id) {
  if (id == playground_id) return {{"id", id}, {"source", ""}, {"title", "Playground"}};
  for (const Json& task : tasks_for(person.id)) {
    if (task.at("id") == id && (is_set(task, "is_open") || person.is_instructor())) return task;
  }
  throw Refusal(404, "This is not open.");
}

std::string Course::add_task(const std::string& source, bool is_marked) {
  const std::optional<std::filesystem::path> project = lab::find_project(source);
  // A stock one goes by its name, since the installation may move.
  const bool is_stock = source.find('/') == std::string::npos;
  const Json task = {{"source", !project   ? lab::find_lab(source)
                                : is_stock ? source
                                           : project->native()},
                     {"is_project", project.has_value()}};
  const Activity& set = activity(task);
  std::string id = set.name() + (is_marked ? "-marked" : "");
  database_.transaction([&] {
    if (id == playground_id || !database_.row("SELECT 1 FROM tasks WHERE id = ?", {id}).is_null()) {
      throw Refusal(409, format("There is a task called {} already.", id));
    }
    // Marked work stays closed until it has its deadline and its attempts.
    database_.rows(
        "INSERT INTO tasks (id, source, title, is_project, is_marked, secret, is_open) VALUES (?, "
        "?, ?, ?, ?, ?, ?)",
        {id, task.at("source"), set.title(), project.has_value(), is_marked, viewer::random_token(),
         !is_marked});
  });
  return id;
}

const Activity& Course::activity(const Json& task) {
  const std::string source = text_at(task, "source");
  std::unique_lock lock(mutex_);
  Slot& slot = by_source_[source];
  lock.unlock();
  // A lab that is compiling holds up only those who want that lab.
  lock = std::unique_lock(slot.mutex);
  if (slot.activity) return *slot.activity;
  if (source.empty()) {
    slot.activity = make_playground();
  } else if (is_set(task, "is_project")) {
    slot.activity = make_project(lab::find_project(source).value_or(source));
  } else {
    slot.activity = make_lab(source);
  }
  return *slot.activity;
}

Attempt Course::attempt(const std::string& person, const Json& task, Work work) const {
  const bool is_marked = is_set(task, "is_marked");
  const int64_t open_seed = person.empty() ? 1 : lab::seed_of_student(person);
  return {.student = person,
          .seed = is_marked ? secret_seed(task, person, "problem") : open_seed,
          .vm_seed = is_marked ? secret_seed(task, person, "vm") : open_seed,
          .is_secret = is_marked && !is_set(task, "is_released"),
          .work = std::move(work),
          .limits = {.memory_megabytes = 512, .is_confined = is_confined_, .niceness = 10}};
}

Work Course::work(const std::string& person, const std::string& task) {
  Work work;
  for (const Json& row :
       database_.rows("SELECT key, text FROM work WHERE person = ? AND task = ?", {person, task})) {
    work[row.at("key")] = row.at("text");
  }
  return work;
}

void Course::save(const std::string& person, const std::string& task, const Json& changes) {
  if (std::ssize(changes) > most_keys) throw Refusal(413, "That is too many changes at once.");
  database_.transaction([&] {
    const Work before = work(person, task);
    for (const Json& change : changes) {
      const std::string key = change.at("key");
      const Json& text = change.at("text");
      if (key.size() > longest_key)
        throw Refusal(413, format("A name may have {} letters at most.", longest_key));
      if (const auto old = before.find(key); old != before.end() && old->second != text &&
                                             old->second != change.value("base", Json())) {
        database_.rows("INSERT INTO overwritten VALUES (NULL, ?, ?, ?, ?, ?)",
                       {person, task, key, old->second, time_now()});
      }
      database_.rows("DELETE FROM work WHERE person = ? AND task = ? AND key = ?",
                     {person, task, key});
      if (text.is_null()) continue;
      database_.rows("INSERT INTO work VALUES (?, ?, ?, ?)",
                     {person, task, key, text.get<std::string>()});
    }
    database_.rows(
        "DELETE FROM overwritten WHERE id IN (SELECT id FROM overwritten WHERE person = ? AND task "
        "= ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        {person, task, most_overwritten});

    const Work after = work(person, task);
    int64_t bytes = 0;
    for (const auto& entry : after) bytes += std::ssize(entry.second);
    if (bytes > most_kilobytes * 1024 || std::ssize(after) > most_keys ||
        std::ssize(part_of(after, "file:")) > most_files) {
      throw Refusal(413, format("Your work may have {} files and {} KB at most. Remove something.",
                                most_files, most_kilobytes));
    }
  });
}

}  // namespace cortado::server
