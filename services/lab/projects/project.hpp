// A project: one file of the VM with holes in it, and the tests that say whether they are filled.
//
//   the VM's own file --cut--> skeleton --the student--> their file --+
//                                                                     +--> a VM --tests--> points
//                        the rest of the VM, compiled (student_vm.hpp) --+
//
// A project is a folder, which docs/teach/projects.md describes. A student's folder is one too,
// less the hidden tests, so it needs nothing of the instructor's. Everything here throws Error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "services/lab/classroom/marking/downloads.hpp"
#include "services/lab/classroom/problem.hpp"

namespace cortado::lab {

// A figure of a seeded run, summed over the test's seeds.
struct Count {
  // The most that passes, as a share of what the shipped VM counts.
  struct Limit {
    int64_t percent = 100;
    std::vector<std::string> flags;  // that the shipped VM gets in addition
    std::string label = "the shipped version";
  };

  std::string label;
  std::string statistic;  // "gc.copied_bytes"
  std::vector<int64_t>
      heap_kilobytes;  // or else: the first of these sizes in which the test passes
  std::optional<int64_t> least;
  std::optional<Limit> limit;
};

struct ProjectTest {
  std::string name;
  std::string about;
  int64_t points = 0;
  std::vector<std::string> run;  // VM flags, the main class, and its arguments
  std::optional<std::string> expected_output;
  int64_t seeds = 1;
  int64_t seconds = 0;  // of the processor, for each run
  std::vector<Count> counts;
};

struct Project {
  int64_t number = 0;
  std::string name;
  std::string title;
  std::string source;  // the VM's file that the student's replaces
  std::string file;    // the student's
  std::vector<std::string> flags;
  std::vector<ProjectTest> tests;
  Files programs;  // the tests' Java
  std::string handout;

  std::string shipped;
  std::string skeleton;  // empty in a student's folder
  Files for_students;    // all that `start` writes, but the skeleton

  // Throws an Error that lists the tests.
  const ProjectTest& test(const std::string& test_name) const;
};

bool is_project_folder(const std::filesystem::path& folder);
// The folder of a stock project's name, or of a path. Nothing if it is neither.
std::optional<std::filesystem::path> find_project(const std::string& name_or_path);
Project load_project(const std::filesystem::path& folder);
// By number.
std::vector<Project> stock_projects();

}  // namespace cortado::lab
