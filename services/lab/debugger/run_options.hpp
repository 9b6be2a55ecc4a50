// What to run: the part of the command line that `step`, `view` and `export` share.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "services/lab/common/subcommand.hpp"

namespace cortado::lab {

struct RunOptions {
  int64_t seed = 1;
  std::vector<std::string> vm_arguments;  // [VM flags] PROGRAM [args]
  std::filesystem::path input;            // the program's standard input; empty for none
  std::string handout;                    // as HTML, if the run is a lab's
  std::shared_ptr<const void> classes;    // keeps a lab's compiled program on disk
  bool is_seed_secret = false;            // with the seed, `reveal` would give the answers
};

// `own`, then the options that read_run_options reads.
std::vector<Option> with_run_options(std::vector<Option> own);
// Throws Error.
RunOptions read_run_options(const Invocation& invocation);

// The value of -XX:Seed, which stands for --seed.
std::optional<std::string> seed_among_vm_flags(const Invocation& invocation);

}  // namespace cortado::lab
