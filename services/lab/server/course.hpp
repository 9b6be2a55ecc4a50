// The course as the database has it: the tasks that are set, and each person's work on them.
//
// A *task* is an activity with its terms. It is practice, or else marked work:
//
//                  practice                marked
//   the problem    from the student's ID   from a secret of the task's, which never leaves
//   check          at will                 until the deadline, as often as the task allows
//   reveal         at will                 once the instructor has released it
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "services/lab/server/activity.hpp"
#include "services/lab/server/database.hpp"
#include "services/lab/server/people.hpp"

namespace cortado::server {

inline constexpr const char* playground_id = "playground";

// A request that is turned down, with the HTTP status that says why.
class Refusal : public std::runtime_error {
 public:
  Refusal(int http_status, const std::string& reason)
      : std::runtime_error(reason), status(http_status) {}
  const int status;
};

class Course {
 public:
  Course(Database& database, bool is_confined) : database_(database), is_confined_(is_confined) {}

  // Rows of the table `tasks`, as one person has them: with their own deadline, and the attempts
  // that they have `used`. They hold the task's secret.
  Json tasks_for(const std::string& person);
  // The playground is a task too. Throws Refusal if there is none that the person may open.
  Json task_for(const Person& person, const std::string& id);
  // `source` is a stock lab's or project's name, or a path. Returns the id of the task.
  std::string add_task(const std::string& source, bool is_marked);

  // Made at its first use, and then kept.
  const Activity& activity(const Json& task);
  Attempt attempt(const std::string& person, const Json& task, Work work) const;

  Work work(const std::string& person, const std::string& task);
  // Each change is {"key", "text", "base"}. A null text removes the key. `base` is the text that
  // the page last knew to be saved, and if another has come since, that one is set aside.
  void save(const std::string& person, const std::string& task, const Json& changes);

 private:
  struct Slot {
    std::mutex mutex;
    std::unique_ptr<Activity> activity;
  };

  Database& database_;
  const bool is_confined_;
  std::mutex mutex_;
  std::map<std::string, Slot> by_source_;
};

}  // namespace cortado::server
