#include "services/lab/projects/project_run.hpp"

#include <unistd.h>

#include <algorithm>

#include "services/common/child_process.hpp"
#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/projects/checker.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

int run(const Invocation& invocation) {
  const std::optional<ProjectRun> chosen = project_run(invocation);
  if (!chosen) {
    throw Error("run is for a project's folder. Anywhere else, give the same words to cortado.");
  }
  std::vector<std::string> words = {chosen->executable};
  if (invocation.has("--seed") || invocation.has("--test")) {
    words.push_back(format("-XX:Seed={}", invocation.number("--seed", 0, INT64_MAX).value_or(1)));
  }
  words.insert(words.end(), chosen->vm_arguments.begin(), chosen->vm_arguments.end());
  const pid_t child = start_process({.command = words,
                                     .environment = environment_without({}),
                                     .descriptors = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO},
                                     .dies_with_this_thread = true});
  if (child < 0) throw Error(format("Could not start your VM: {}.", last_os_error()));
  return wait_for_status(child);
}

const Registration registration({
    .name = "run",
    .help = "In a project's folder: run a program on your own VM",
    .options = {test_option(),
                {"--seed", "N", "Make it a seeded run; a test has seed 1 unless given"}},
    .takes_program = true,
    .run = run,
});

}  // namespace

Option test_option() {
  return {"--test", "NAME", "In a project's folder: run that test, and name no program"};
}

std::optional<ProjectRun> project_run(const Invocation& invocation) {
  const std::optional<std::string> test_name = invocation.text("--test");
  if (!is_project_folder(".")) {
    if (test_name) throw Error("--test is for a project. Go to the project's folder.");
    return std::nullopt;
  }
  const Project project = load_project(".");
  const std::vector<std::string>& given = invocation.vm_arguments;
  const bool names_program =
      std::ranges::any_of(given, [](const std::string& word) { return !word.starts_with('-'); });
  if (test_name ? names_program : given.empty()) {
    throw Error(format("Name a program or a test, one of the two. The first test is --test {}.",
                       project.tests.front().name));
  }
  const ProjectTest* test = test_name ? &project.test(*test_name) : nullptr;

  const StudentVm vm = build_vm(project, read_small_file(project.file), Limits());
  if (!vm.folder) throw Error(format("{} does not compile.\n{}", project.file, vm.messages));
  ProjectRun chosen{vm.executable(), project.flags, project.title, project.handout, vm.folder};
  if (test == nullptr) {
    chosen.vm_arguments.insert(chosen.vm_arguments.end(), given.begin(), given.end());
    return chosen;
  }
  const Compiled tests = compile_tests(project);
  chosen.vm_arguments = arguments_of(project, *test, given, tests.classes());
  chosen.title += format(", test {}", test->name);
  chosen.files = std::make_shared<std::pair<StudentVm, Compiled>>(vm, tests);
  return chosen;
}

}  // namespace cortado::lab
