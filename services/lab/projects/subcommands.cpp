// What `list`, `start`, `check`, `reveal` and `doctor` do for a project. For a lab, each goes on to
// the classroom's own.
#include <chrono>

#include "services/common/text.hpp"
#include "services/lab/classroom/doctor.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/marking/marking.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/common/words.hpp"
#include "services/lab/projects/checker.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

int list(const Invocation& invocation, const Subcommand::Run& for_labs) {
  const int status = for_labs(invocation);
  Table table;
  for (const Project& project : stock_projects()) table.add({project.name, project.title});
  print(stdout,
        "\nProjects, in which you write a part of the VM in C++. They begin the same way:\n{}",
        table.text());
  return status;
}

int start(const Invocation& invocation, const Subcommand::Run& for_lab) {
  const std::optional<fs::path> place = find_project(invocation.text("LAB").value_or(""));
  if (!place) return for_lab(invocation);
  if (invocation.has("--seed"))
    throw Error("A project is the same for everybody. Leave out --seed.");
  const Project project = load_project(*place);
  if (project.skeleton.empty()) {
    throw Error(format("{} has no \"holes\", so it is a student's folder. Go on working there.",
                       (*place / project_file_name).native()));
  }
  Files files = project.for_students;
  files[project.file] = project.skeleton;
  if (const std::optional<std::string> student = invocation.text("--student")) {
    auto description = nlohmann::ordered_json::parse(files[project_file_name]);
    description["student"] = trimmed(*student);
    files[project_file_name] = description.dump(2) + "\n";
  }
  // With this, an editor that has clangd finds the headers.
  files["compile_flags.txt"] = format("-std=c++20\n-isystem\n{}/include\n", kit_folder().native());
  const fs::path folder = invocation.text("DIR").value_or(project.name);
  hand_out(files, folder);

  print(stdout, "Project {}: {}.\n\n  cd {}\n", project.name, project.title,
        shell_word(folder.native()));
  Table steps;
  steps.add({"less handout.md", format("read what to do, and fill the holes in {}", project.file)});
  steps.add({"cortado-lab check", "build your VM, and run the tests on it"});
  steps.add(
      {"cortado-lab view --test " + project.tests.front().name, "watch your VM in a browser"});
  write_text(stdout, steps.text());
  return 0;
}

// Prints each row as its test ends, so the columns are measured beforehand.
class Scoreboard {
 public:
  explicit Scoreboard(const Project& project) : project_(project) {
    for (const ProjectTest& test : project.tests) {
      name_width_ = std::max(name_width_, test.name.size());
      about_width_ = std::max(about_width_, test.about.size());
    }
  }

  void show_build(const StudentVm& vm) const {
    write_text(stdout, printable(vm.messages));
    if (vm.folder) print(stdout, "Built in {:.1f} s.\n", seconds_since(start_));
  }

  void show_row(const TestResult& test) const {
    const auto number = &project_.test(test.name) - project_.tests.data() + 1;
    std::string text = format("  {:4} {:2}  {:{}}  {:{}}  {} of {}\n",
                              test.has_passed() ? "ok" : "FAIL", number, test.name, name_width_,
                              test.about, about_width_, test.points(), test.possible_points);
    for (const std::string& line : test.count_lines())
      text += format("{:{}}{}\n", "", name_width_ + 13, line);
    write_text(stdout, printable(text));
  }

 private:
  const Project& project_;
  const Clock::time_point start_ = Clock::now();
  size_t name_width_ = 0;
  size_t about_width_ = 0;
};

// Later failures mostly have the same cause, so they are explained only when they are asked for.
void explain_failures(const CheckResult& result, bool explains_all) {
  bool is_first = true;
  for (const TestResult& test : result.tests) {
    if (test.has_passed()) continue;
    if (!std::exchange(is_first, false) && !explains_all) {
      print(stdout, "For the next failure: cortado-lab check --test {}\n", test.name);
      return;
    }
    print(stdout, "\n{}To watch it: cortado-lab view --test {}{}\n", printable(test.failure),
          test.name, test.seed == 1 ? "" : format(" --seed {}", test.seed));
  }
}

int check(const Invocation& invocation, const Subcommand::Run& for_lab) {
  const fs::path folder = invocation.text("DIR").value_or(".");
  if (!is_project_folder(folder)) {
    if (!invocation.has("--test") && !invocation.has("--json")) return for_lab(invocation);
    throw Error(format("--test and --json are for a project, and {} has no {}.", folder.native(),
                       project_file_name));
  }
  const Checker checker(load_project(folder));
  const Scoreboard board(checker.project());
  CheckOptions options{read_limits(invocation)};
  if (const auto tests = invocation.text("--test")) options.only = split_text(*tests, ',');
  if (!invocation.has("--json")) {
    options.after_build = [&](const StudentVm& vm) { board.show_build(vm); };
    options.after_test = [&](const TestResult& test) { board.show_row(test); };
  }
  const CheckResult result =
      checker.check(read_small_file(folder / checker.project().file), options);
  if (invocation.has("--json")) {
    print(stdout, "{}\n", to_text(result.as_json()));
  } else {
    if (result.vm.folder) explain_failures(result, !options.only.empty());
    print(stdout, "\n{}{} of {} points.\n", result.vm.folder ? "" : "It does not compile. ",
          result.points(), result.possible_points());
  }
  return std::ranges::all_of(result.tests, &TestResult::has_passed) ? 0 : 1;
}

int reveal(const Invocation& invocation, const Subcommand::Run& for_lab) {
  const fs::path folder = invocation.text("DIR").value_or(".");
  if (!is_project_folder(folder)) return for_lab(invocation);
  const Project project = load_project(folder);
  if (invocation.has("--apply")) {
    replace_keeping_copy(folder / project.file, project.shipped);
  } else {
    write_text(stdout, project.shipped);
  }
  return 0;
}

std::string examine_kit() {
  const Project project = stock_projects().at(0);
  const Clock::time_point start = Clock::now();
  // A line that differs each time, or the cache would answer for a compiler that has gone.
  const StudentVm vm = build_vm(
      project, format("{}// {}\n", project.shipped, start.time_since_epoch().count()), Limits());
  if (!vm.folder)
    throw Error("g++ cannot build a VM. It must be version 12 or newer.\n" + vm.messages);
  const Ending ending = run_limited({.command = {vm.executable(), "-version"}}, Limits());
  if (ending.status != 0)
    throw Error("The VM that g++ built does not run. " + ending.explanation());
  return format("g++ builds a VM in {:.1f} s", seconds_since(start));
}

const Extension list_extension("list", list);
const Extension start_extension("start", start);
const Extension check_extension("check", check,
                                {{"--test", "NAMES",
                                  "In a project: run only these tests, and explain each failure"},
                                 {"--json", "", "In a project: print the results as JSON"}});
const Extension reveal_extension("reveal", reveal);
const OptionalExamination kit_examination("projects", "Only projects need it.", examine_kit);

}  // namespace
}  // namespace cortado::lab
