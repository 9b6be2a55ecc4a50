// Checks, from the button to the marks.
//
// A check is *handed in* when its row is written, with a copy of the work and the time. It is done
// later, so a crowd before a deadline makes nobody late, and a restart loses nobody's turn.
//
// Labs and projects wait in two lines, since one takes a moment and the other many seconds. In
// each, everybody's first check comes before anybody's second. All run at a low priority.
#pragma once

#include <condition_variable>
#include <set>
#include <thread>
#include <vector>

#include "services/lab/server/course.hpp"

namespace cortado::server {

class Checks {
 public:
  // Goes on with those that were waiting when the server last ended.
  Checks(Database& database, Course& course);

  // Throws Refusal if it is too late, if no attempt is left, or if one would go on an answer that
  // cannot be read.
  void hand_in(const Person& person, const std::string& task_id);

  // For the student: "place" in the line (0 while it is being done, null if none waits), the
  // "result" of the latest check, and the "points" and "possible" that count.
  Json standing(const std::string& person, const Json& task);
  // The best check counts. Its explanations are those of the latest, since no check gives them
  // points.
  std::optional<lab::Marks> marks(const std::string& person, const std::string& task_id);

 private:
  Json line(bool of_projects);
  void serve_line(const std::stop_token& ending, bool of_projects);
  void perform(const Json& check);

  Database& database_;
  Course& course_;
  std::mutex mutex_;  // taken before the database's
  std::condition_variable_any changed_;
  std::set<int64_t> under_way_;
  std::vector<std::jthread> workers_;
};

Json to_json(const lab::Marks& marks);

}  // namespace cortado::server
