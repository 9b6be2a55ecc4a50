// Marks a student's file: builds their VM, runs the project's tests on it, and compares its counts
// with the shipped VM's. It prints nothing, so `check`, `grade` and the class server all use it.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "services/lab/classroom/javac.hpp"
#include "services/lab/classroom/marking/marking.hpp"
#include "services/lab/common/json.hpp"
#include "services/lab/projects/student_vm.hpp"
#include "services/lab/projects/trial.hpp"

namespace cortado::lab {

struct CountResult {
  std::string label;
  int64_t value = 0;
  int64_t shipped = 0;
};

struct TestResult {
  std::string name;
  std::string about;
  int64_t possible_points = 0;
  std::string failure;  // empty if it passed
  int64_t seed = 1;     // of the run that failed
  std::vector<CountResult> counts;

  bool has_passed() const { return failure.empty(); }
  int64_t points() const { return has_passed() ? possible_points : 0; }
  // "bytes copied: 5120 (shipped: 5000)"
  std::vector<std::string> count_lines() const;
};

struct CheckResult {
  StudentVm vm;
  std::vector<TestResult> tests;  // if the VM was not built, each has failed

  int64_t points() const;
  int64_t possible_points() const;
  // One mark of the kind Check for each test, as the gradebook takes them.
  Marks as_marks() const;
  Json as_json() const;
};

struct CheckOptions {
  Limits limits;                  // its time is not used: each test has its own
  std::vector<std::string> only;  // the names of the tests to run; empty for all
  // For showing progress.
  std::function<void(const StudentVm&)> after_build = [](const StudentVm&) {};
  std::function<void(const TestResult&)> after_test = [](const TestResult&) {};
};

// Any number of threads may use one. It throws Error only for what is no student's fault.
class Checker {
 public:
  // Compiles the tests. They and the shipped VM run unconfined, so the project must be trusted.
  explicit Checker(Project project);

  const Project& project() const { return project_; }
  CheckResult check(const std::string& text, const CheckOptions& options) const;

 private:
  TestResult run_test(const Rig& rig, const ProjectTest& test) const;
  std::vector<int64_t> shipped_counts(const ProjectTest& test,
                                      const std::vector<std::string>& more_flags) const;

  Project project_;
  Files classes_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::vector<int64_t>> shipped_counts_;
};

// The tests' classes, for `step` and its kin. Throws Error.
Compiled compile_tests(const Project& project);

}  // namespace cortado::lab
