#include "services/lab/classroom/lab.hpp"

#include <algorithm>
#include <future>

#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/lab_format.hpp"
#include "services/lab/classroom/marking/downloads.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

// For the lab's own code, which is trusted to end. A busy machine must not fail it.
constexpr Limits generous{.time = std::chrono::minutes(2), .memory_megabytes = 4096};

fs::path labs_folder() { return samples_folder() / "labs"; }

Manifest read_manifest(const fs::path& folder) {
  return parse_manifest(read_small_file(folder / "lab.json"), folder / "lab.json");
}

Files tool_sources(const fs::path& folder) {
  Files sources = read_sources(folder);
  for (const auto& [name, text] : read_sources(labs_folder() / "lib/lab")) {
    sources["lab/" + name] = text;
  }
  return sources;
}

}  // namespace

std::vector<Manifest> stock_labs() {
  std::vector<Manifest> labs;
  for (const fs::path& folder : sorted_files_in(labs_folder())) {
    if (is_file(folder / "lab.json")) labs.push_back(read_manifest(folder));
  }
  if (labs.empty()) {
    throw Error(format("There are no labs in {}. Install cortado again.", labs_folder().native()));
  }
  std::ranges::stable_sort(labs, {}, &Manifest::number);
  return labs;
}

std::string find_lab(const std::string& name_or_path) {
  std::vector<std::string> names;
  for (const Manifest& lab : stock_labs()) {
    if (lower_case(name_or_path) == lab.name || parse_number(name_or_path) == lab.number) {
      return lab.name;
    }
    names.push_back(lab.name);
  }
  if (is_file(fs::path(name_or_path) / "lab.json")) return fs::canonical(name_or_path);
  const std::string nearest = nearest_word(name_or_path, names);
  throw Error(format("'{}' is neither a lab's name nor a folder with a lab.json. {}", name_or_path,
                     nearest.empty() ? "See cortado-lab list." : "Did you mean " + nearest + "?"));
}

Lab::Lab(const std::string& name_or_path) { open(name_or_path); }

Lab::Lab(const Assignment& assignment, const fs::path& folder) {
  if (assignment.kit.empty() || is_file(fs::path(assignment.lab) / "Solver.java")) {
    open(assignment.lab);
    return;
  }
  kit_ = assignment.kit;
  folder_ = folder;
  manifest_ = parse_manifest(own_file("lab.json"), assignment_file_name);
  for (const auto& [name, text] : kit_) {
    if (name.starts_with("program/")) program_sources_[fs::path(name).filename()] = text;
  }
  program_ = compile_own(program_sources_, Concatenation::Usual);
}

void Lab::open(const std::string& name_or_path) {
  folder_ =
      labs_folder() / find_lab(name_or_path);  // an absolute path replaces what it is appended to
  manifest_ = read_manifest(folder_);
  program_sources_ = read_sources(folder_ / "program");
  std::future<Compiled> program = std::async(
      std::launch::async, [this] { return compile_own(program_sources_, Concatenation::Usual); });
  tools_ = compile_own(tool_sources(folder_), Concatenation::Inline);
  program_ = program.get();
}

std::string Lab::own_file(const std::string& name) const {
  if (has_solver()) return read_small_file(folder_ / name);
  if (kit_.contains(name)) return kit_.at(name);
  throw Error(format("{} is damaged: its kit has no {}.", assignment_file_name, name));
}

bool Lab::is_stock() const { return folder_.parent_path() == labs_folder(); }

Files Lab::kit(int64_t seed, int64_t shown_seed) const {
  Files files = {{"lab.json", without_explanations(own_file("lab.json"))},
                 {"handout.md", own_file("handout.md")},
                 {"problem", with_seed(run_tool({"Generator", std::to_string(seed)}), shown_seed)}};
  for (const auto& [name, text] : program_sources_) files["program/" + name] = text;
  return files;
}

// Only those that it names, since another picture in the lab's folder may show the solution.
Files Lab::pictures() const {
  const std::string text = replaced(own_file("handout.md"), "%20", " ");
  Files found;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder_)) {
    const fs::path& path = entry.path();
    const std::string name = path.lexically_relative(folder_);
    if (!picture_type(name).empty() && text.find(name) != std::string::npos) {
      found[name] = read_small_file(path);
    }
  }
  return found;
}

Compiled Lab::compile_own(const Files& sources, Concatenation concatenation) const {
  Compiled compiled = compile(sources, concatenation, generous);
  if (compiled.folder) return compiled;
  throw Error(format("The lab in {} does not compile.\n{}", folder_.native(), compiled.errors));
}

bool Lab::mentions(const std::vector<std::string>& words) const {
  std::string text;
  for (const auto& file : program_sources_) text += file.second;
  for (const auto& file : read_sources(folder_)) text += file.second;
  return std::ranges::any_of(
      words, [&](const std::string& word) { return text.find(word) != std::string::npos; });
}

std::string Lab::handout(const Problem& problem) const {
  std::string facts;
  for (const std::string& fact : problem.facts) facts += format("- {}\n", fact);
  const std::string text = own_file("handout.md");
  return replaced(replaced(text, "{{problem}}", trimmed(facts)), "{{arguments}}",
                  join_text(problem.runs.front().arguments, " "));
}

Problem Lab::generate(int64_t seed) const {
  if (!has_solver()) {
    Problem problem = parse_problem(own_file("problem"), assignment_file_name);
    if (problem.seed == seed) return problem;
    throw Error(format("This folder has only the problem of seed {}. Others need the lab itself.",
                       problem.seed));
  }
  return parse_problem(run_tool({"Generator", std::to_string(seed)}),
                       format("The output of {}'s Generator", manifest_.name));
}

Solution Lab::solve(const Problem& problem, const Files& edited, const Limits& limits) const {
  if (!has_solver()) return {};
  const ProgramFolder results = scratch_folder();
  std::string student_trouble;
  for (const LabRun& run : problem.runs) {
    const Ending ending =
        perform(run, problem.vm_seed.value_or(problem.seed), compile_for(run, edited, limits),
                results.path(), run.uses_student_files ? limits : generous);
    if (run.uses_student_files) {
      if (ending.status != 0) student_trouble = ending.explanation();
    } else if (!ending.passed_limit.empty()) {
      throw Error(format("The run {} of {} {}.", run.name, manifest_.name, ending.passed_limit));
    }
  }
  Solution solution =
      parse_solution(run_tool({"Solver", std::to_string(problem.seed), results.path(), folder_}),
                     problem, format("The output of {}'s Solver", manifest_.name));
  solution.student_trouble = student_trouble;
  return solution;
}

Files Lab::edited_files(const fs::path& student_folder) const {
  return edited_among(read_work(student_folder));
}

Files Lab::edited_among(const Files& work) const {
  Files edited;
  for (const std::string& name : manifest_.editable) {
    for (const auto& [found, text] : work) {
      if (found == name || (!work.contains(name) && lower_case(found) == lower_case(name))) {
        edited[name] = text;
      }
    }
  }
  return edited;
}

Files Lab::program_with(const Files& edited) const {
  Files sources = edited;
  sources.insert(program_sources_.begin(), program_sources_.end());
  return sources;
}

Compiled Lab::compile_for(const LabRun& run, const Files& edited, const Limits& limits) const {
  if (!run.uses_student_files) return program_;
  return compile(program_with(edited), Concatenation::Usual, limits);
}

std::vector<std::string> Lab::vm_arguments(const LabRun& run, const Compiled& program) const {
  return vm_arguments(run, program.classes());
}

std::vector<std::string> Lab::vm_arguments(const LabRun& run, const fs::path& classes) const {
  std::vector<std::string> words = run.flags;
  words.insert(words.end(), {"-cp", classes, manifest_.main_class});
  words.insert(words.end(), run.arguments.begin(), run.arguments.end());
  return words;
}

// Leaves the four files that the solver reads. They are empty if the run was stopped or never
// began.
Ending Lab::perform(const LabRun& run, int64_t seed, const Compiled& program,
                    const fs::path& results, const Limits& limits) const {
  const std::string events = run.name + ".events";
  Ending ending{.status = EXIT_FAILURE, .errors = program.errors};
  if (program.folder) {
    Job job{.command = vm_arguments(run, "classes"), .files = program.files(), .wanted = {events}};
    job.command.insert(job.command.begin(),
                       {vm_executable(), format("-XX:Seed={}", seed), "-XX:EventsFile=" + events});
    ending = run_limited(job, limits);
  }
  const bool is_whole = program.folder && ending.passed_limit.empty();
  write_files(results, {{events, is_whole ? ending.files[events] : ""},
                        {run.name + ".out", is_whole ? ending.output : ""},
                        {run.name + ".err", is_whole ? ending.errors : ""},
                        {run.name + ".status", std::to_string(ending.status)}});
  return ending;
}

std::string Lab::run_tool(const std::vector<std::string>& words) const {
  Job job{.command = {vm_executable(), "-cp", tools_.classes()}};
  job.command.insert(job.command.end(), words.begin(), words.end());
  const Ending ending = run_limited(job, generous);
  if (ending.status == 0) return ending.output;
  throw Error(format("The {} of {} failed.\n{}", words[0], manifest_.name, ending.explanation()));
}

}  // namespace cortado::lab
