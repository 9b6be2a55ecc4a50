// What to run: the part of the command line that `step`, `view` and `export` share.
#pragma once

#include <csignal>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "services/common/child_process.hpp"
#include "services/lab/common/subcommand.hpp"

namespace cortado::lab {

// How a VM's process is started and signalled. Replace both to put a wrapper around the VM.
struct Launcher {
  std::function<pid_t(ChildProcess)> start = start_process;
  std::function<int(pid_t, int)> signal = ::kill;
};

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
  Launcher launcher;
};

// `own`, then the options that read_run_options reads.
std::vector<Option> with_run_options(std::vector<Option> own);
// Throws Error.
RunOptions read_run_options(const Invocation& invocation);

// The value of -XX:Seed, which stands for --seed.
std::optional<std::string> seed_among_vm_flags(const Invocation& invocation);

}  // namespace cortado::lab
