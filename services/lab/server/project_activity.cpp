// A project on the server: one C++ file, checked by the instructor's tests, the hidden ones too.
#include <algorithm>

#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/markdown.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/projects/checker.hpp"
#include "services/lab/server/activity.hpp"
#include "vm/base/format.hpp"

namespace cortado::server {
namespace {

using lab::Files;

// A student's folder is a project too, and has no trace of the hidden tests.
lab::Project as_students_get_it(const lab::Project& project) {
  const ProgramFolder folder = lab::scratch_folder();
  lab::write_files(folder.path(), project.for_students);
  lab::write_files(folder.path(), {{project.file, project.skeleton}});
  return lab::load_project(folder.path());
}

class ProjectActivity final : public Activity {
 public:
  explicit ProjectActivity(const std::filesystem::path& folder)
      : checker_(lab::load_project(folder)),
        shown_(as_students_get_it(checker_.project())),
        shown_tests_(lab::compile_tests(shown_).files()) {}

  std::string name() const override { return shown_.name; }
  std::string title() const override { return shown_.title; }

  Json describe(const Attempt& /*attempt*/) const override {
    Json description = {{"handout", lab::markdown_to_html(shown_.handout)},
                        {"files", Files{{shown_.file, checker_.project().skeleton}}},
                        {"fixed_files", shown_.programs}};
    for (const auto& [path, text] : checker_.project().for_students) {
      if (path.starts_with("reference/")) description["fixed_files"][path] = text;
    }
    for (const lab::ProjectTest& test : shown_.tests) {
      description["runs"].push_back(
          {{"name", test.name}, {"about", test.about}, {"seeds", test.seeds}});
    }
    return description;
  }

  lab::RunOptions prepare(const Attempt& attempt, const std::string& run) const override {
    const lab::ProjectTest& test = shown_.test(run);
    const lab::StudentVm vm = lab::build_vm(shown_, text_of(attempt), attempt.limits);
    if (!vm.folder) throw lab::Error(vm.messages);
    const std::string seed = attempt.work.contains("seed") ? attempt.work.at("seed") : "";
    return {.seed = std::max<int64_t>(parse_number(seed).value_or(1), 0),
            .executable = vm.executable(),
            .vm_arguments = lab::arguments_of(shown_, test, {}, "classes"),
            .classes = vm.folder,
            .title = format("{}, test {}", name(), test.name),
            .job = lab::Job{.files = shown_tests_,
                            .readable = {vm.folder->path() / "bin", vm.folder->path() / "lib"}}};
  }

  Files folder(const Attempt& attempt) const override {
    Files files = checker_.project().for_students;
    files[shown_.file] = text_of(attempt);
    return files;
  }

  lab::Marks mark(const Attempt& attempt) const override {
    const lab::CheckResult result = checker_.check(text_of(attempt), {.limits = attempt.limits});
    lab::Marks marks = result.as_marks();
    for (size_t i = 0; i < result.tests.size(); i++) {
      const lab::TestResult& test = result.tests[i];
      lab::Mark& mark = marks.marks[i];
      mark.advice += mark.given;
      if (!test.has_passed() && test.seed != 1)
        mark.advice += format("\nThat was with seed {}.", test.seed);
      // The student's VM has read a hidden test, and could repeat it in a failure or a count.
      if (std::ranges::count(shown_.tests, test.name, &lab::ProjectTest::name) == 0) {
        mark.advice = mark.given = "";
      }
    }
    return marks;
  }

  Json reveal(const Attempt& /*attempt*/) const override {
    return {{"answers", Json::object()},
            {"files", Files{{shown_.file, checker_.project().shipped}}}};
  }

 private:
  std::string text_of(const Attempt& attempt) const {
    const auto own = attempt.work.find("file:" + shown_.file);
    return own != attempt.work.end() ? own->second : checker_.project().skeleton;
  }

  const lab::Checker checker_;
  const lab::Project shown_;
  const Files shown_tests_;
};

}  // namespace

std::unique_ptr<Activity> make_project(const std::filesystem::path& folder) {
  return std::make_unique<ProjectActivity>(folder);
}

}  // namespace cortado::server
