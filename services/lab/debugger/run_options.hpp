// What to run: the part of the command line that `step`, `view` and `export` share.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "services/lab/classroom/limited_run.hpp"
#include "services/lab/common/subcommand.hpp"

namespace cortado::lab {

struct RunOptions {
  int64_t seed = 1;
  std::filesystem::path executable;       // empty for the installed VM
  std::vector<std::string> vm_arguments;  // [VM flags] PROGRAM [args]
  std::filesystem::path input;            // the program's standard input; empty for none
  std::string handout;                    // as HTML, if the run is a lab's
  std::shared_ptr<const void> classes;    // keeps a lab's compiled program on disk
  bool is_seed_secret = false;            // with the seed, `reveal` would give the answers
  bool takes_typed_input = false;         // from Session::type, in place of `input`
  std::string title;                      // the lab and its variant, if the run is a lab's
  std::string answer_sheet;               // the answers.txt to fill in, if the run is an exam
  size_t most_recorded_bytes = size_t{1} << 30;
  // For other people's code: the VM runs in this job's folder and under these limits, and the
  // sources are those in its src/. The command is filled in.
  std::optional<Job> job;
  Limits limits;
  // Called when the program waits for input that is still to be typed, before main too. It gets
  // what the program has printed since it was last called, or since the last stop.
  std::function<void(const std::string&)> prompt_for_input;
};

// `own`, then the options that read_run_options reads.
std::vector<Option> with_run_options(std::vector<Option> own);
// Throws Error.
RunOptions read_run_options(const Invocation& invocation);

// The value of -XX:Seed, which stands for --seed.
std::optional<std::string> seed_among_vm_flags(const Invocation& invocation);

}  // namespace cortado::lab
