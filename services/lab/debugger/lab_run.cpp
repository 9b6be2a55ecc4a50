#include "services/lab/debugger/lab_run.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/markdown.hpp"
#include "services/lab/classroom/marking/answers_file.hpp"
#include "services/lab/classroom/marking/marking.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/words.hpp"
#include "services/lab/projects/project_run.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

// The page is all that a student gets, so it has the files to change too.
std::string exam_instructions(const Lab& lab, const LabRun& run) {
  std::string text = format(
      "# {}\n\nThis is the run `{}`: {}.\n\nSave the sheet of questions as `{}`, fill it in, and "
      "hand it in.\n",
      lab.manifest().title, run.name, run.about, answers_file_name);
  for (const auto& [name, source] : lab.edited_among(lab.program())) {
    text += format(
        "\nSave this as `{}`, change it as the questions ask, and hand it in too.\n\n"
        "~~~~~~\n{}\n~~~~~~\n",
        name, source);
  }
  return text;
}

const LabRun& find_run(const Problem& problem, const std::optional<std::string>& variant) {
  Table known;
  for (const LabRun& run : problem.runs) {
    if (!variant || run.name == *variant) return run;
    known.add({run.name, run.about});
  }
  throw Error(format("This lab has no variant '{}'. It has these:\n{}", variant.value_or(""),
                     known.text()));
}

bool is_lab_meant(const Invocation& invocation) {
  const auto is_flag = [](const std::string& word) { return word.starts_with('-'); };
  if (is_file(assignment_file_name) && std::ranges::all_of(invocation.vm_arguments, is_flag)) {
    return true;
  }
  for (const char* option : {"--variant", "--questions"}) {
    if (!invocation.has(option)) continue;
    throw Error(format("{} is for a lab. Go to the lab's folder, and name no program.", option));
  }
  return false;
}

}  // namespace

std::optional<RunOptions> lab_run_options(const Invocation& invocation) {
  if (const std::optional<ProjectRun> run = project_run(invocation)) {
    return RunOptions{.seed = invocation.number("--seed", 0, INT64_MAX).value_or(1),
                      .executable = run->executable,
                      .vm_arguments = run->vm_arguments,
                      .handout = markdown_to_html(run->handout),
                      .classes = run->files,
                      .title = run->title};
  }
  if (!is_lab_meant(invocation)) return std::nullopt;
  const Assignment assignment = read_assignment(".");
  const Lab lab(assignment, ".");
  const Problem problem =
      lab.generate(invocation.number("--seed", 0, INT64_MAX).value_or(assignment.seed));

  LabRun run = find_run(problem, invocation.text("--variant"));
  const Compiled program = lab.compile_for(run, lab.edited_files("."), Limits());
  if (!program.folder) throw Error("Your program does not compile.\n" + program.errors);
  // The stepper would turn tracking on, and this has to be the very run that `check` marks.
  run.flags.insert(run.flags.begin(), "-XX:NativeMemoryTracking=off");
  run.flags.insert(run.flags.end(), invocation.vm_arguments.begin(), invocation.vm_arguments.end());

  const bool is_test = invocation.has("--questions");
  return RunOptions{
      .seed = invocation.has("--seed") ? problem.seed : assignment.vm_seed.value_or(problem.seed),
      .vm_arguments = lab.vm_arguments(run, program),
      .handout = markdown_to_html(is_test ? exam_instructions(lab, run) : lab.handout(problem),
                                  lab.pictures()),
      .classes = program.folder,
      .is_seed_secret = is_test,
      .title = format("{} ({})", lab.manifest().name, run.name),
      .answer_sheet = is_test ? write_answers(lab.manifest(), problem, this_release()) : ""};
}

std::set<std::string> handout_breakpoints() {
  const std::string prompt = "(lab) ";
  std::set<std::string> commands;
  for (const std::string& line : split_lines(read_small_file("handout.md"))) {
    if (line.starts_with(prompt + "break ")) commands.insert(line.substr(prompt.size()));
  }
  return commands;
}

}  // namespace cortado::lab
