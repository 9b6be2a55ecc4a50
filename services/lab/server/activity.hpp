// The three things that a person can work on: the playground, a lab and a project. Each turns the
// server's questions into calls of what `start`, `check`, `reveal` and `view` use.
//
// Nothing here knows of requests or of the database. Any thread may call anything. A fault in the
// work, such as code that does not compile, is an Error.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "services/lab/classroom/marking/marking.hpp"
#include "services/lab/common/json.hpp"
#include "services/lab/debugger/run_options.hpp"

namespace cortado::server {

using lab::Json;

// All that a person has typed into one page. The keys are "file:NAME", "answer:NAME", and the
// playground's settings.
using Work = std::map<std::string, std::string>;

// Those whose keys begin with `prefix`, without it.
lab::Files part_of(const Work& work, const std::string& prefix);

// One person's go at an activity.
struct Attempt {
  std::string student;
  int64_t seed = 1;  // the problem's, from which the solver would give the answers
  // A program can read its VM's seed. For marked work it is therefore not the problem's.
  int64_t vm_seed = 1;
  bool is_secret = false;  // the problem's seed and the answers must not leave the server
  Work work;
  lab::Limits limits;  // for the person's code
};

class Activity {
 public:
  virtual ~Activity() = default;

  virtual std::string name() const = 0;
  virtual std::string title() const = 0;
  // For the page: any of "handout", "questions", "files" (as handed out), "fixed_files" and "runs".
  virtual Json describe(const Attempt& attempt) const = 0;
  // `run` is one of the "runs" of the description.
  virtual lab::RunOptions prepare(const Attempt& attempt, const std::string& run) const = 0;
  // As cortado-lab opens it.
  virtual lab::Files folder(const Attempt& attempt) const = 0;

  // The playground has none of these.
  virtual lab::Marks mark(const Attempt& attempt) const;
  // Those whose answers do not have the form that they ask for. It says nothing of what is right.
  virtual std::vector<lab::Question> find_unreadable(const Attempt& /*attempt*/) const {
    return {};
  }
  // "answers", by question, and "files".
  virtual Json reveal(const Attempt& attempt) const;
  virtual std::map<std::string, lab::Explanation> explanations() const { return {}; }
};

std::unique_ptr<Activity> make_playground();
// These compile the instructor's code, which takes a moment.
std::unique_ptr<Activity> make_lab(const std::string& name_or_path);
std::unique_ptr<Activity> make_project(const std::filesystem::path& folder);

}  // namespace cortado::server
