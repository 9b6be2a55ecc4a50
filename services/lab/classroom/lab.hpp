// A lab, compiled and ready to turn seeds into problems and problems into answers.
//
// Invariant: nothing of a student's goes into a solution but the seed and the editable files. The
// program, the flags and the questions are made again each time, so editing them gains nothing.
//
// Any number of threads may use one Lab. Everything here throws Error.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "services/lab/classroom/javac.hpp"
#include "services/lab/classroom/limited_run.hpp"
#include "services/lab/classroom/problem.hpp"

namespace cortado::lab {

// By number.
std::vector<Manifest> stock_labs();
// A stock lab's name or number gives its name, and a path to a lab gives that path, absolute.
std::string find_lab(const std::string& name_or_path);

class Lab {
 public:
  explicit Lab(const std::string& name_or_path);
  // The lab of the user's own folder. If this machine lacks it, it is made from the folder's kit.
  Lab(const Assignment& assignment, const std::filesystem::path& folder);

  // What a folder needs to stand alone: the manifest, the program, the handout and this seed's
  // problem, but neither the generator nor the solver. The problem claims to be of `shown_seed`.
  Files kit(int64_t seed, int64_t shown_seed) const;
  bool is_stock() const;
  // A lab from a kit has only its one problem, and a solution with no answers.
  bool has_solver() const { return kit_.empty(); }

  const Manifest& manifest() const { return manifest_; }
  const Files& program() const { return program_sources_; }
  // Whether the program, the generator or the solver has one of these in its source.
  bool mentions(const std::vector<std::string>& words) const;
  // In Markdown, with the problem's figures filled in.
  std::string handout(const Problem& problem) const;
  // The pictures that the handout shows, by their path from it.
  Files pictures() const;

  Problem generate(int64_t seed) const;
  // Does every run. Those of the student's code are held to `limits`.
  Solution solve(const Problem& problem, const Files& edited, const Limits& limits) const;

  // The editable files, as they are in a student's folder. One that is missing counts as unchanged.
  Files edited_files(const std::filesystem::path& student_folder) const;
  Files edited_among(const Files& work) const;
  Files program_with(const Files& edited) const;
  Compiled compile_for(const LabRun& run, const Files& edited, const Limits& limits) const;
  // FLAGS... -cp CLASSES MAIN ARGUMENTS...
  std::vector<std::string> vm_arguments(const LabRun& run, const Compiled& program) const;
  std::vector<std::string> vm_arguments(const LabRun& run,
                                        const std::filesystem::path& classes) const;

 private:
  void open(const std::string& name_or_path);
  std::string own_file(const std::string& name) const;
  Compiled compile_own(const Files& sources, Concatenation concatenation) const;
  Ending perform(const LabRun& run, int64_t seed, const Compiled& program,
                 const std::filesystem::path& results, const Limits& limits) const;
  std::string run_tool(const std::vector<std::string>& words) const;

  std::filesystem::path folder_;
  Files kit_;
  Manifest manifest_;
  Files program_sources_;
  Compiled tools_;
  Compiled program_;
};

}  // namespace cortado::lab
