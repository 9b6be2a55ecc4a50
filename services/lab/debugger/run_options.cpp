#include "services/lab/debugger/run_options.hpp"

#include <unistd.h>

#include "services/lab/common/error.hpp"
#include "services/lab/debugger/lab_run.hpp"
#include "services/lab/projects/project_run.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {

std::vector<Option> with_run_options(std::vector<Option> own) {
  own.push_back({"--seed", "N", "The number that decides the schedule; 1 unless given"});
  own.push_back({"--input", "FILE", "The program's standard input"});
  own.push_back({"--variant", "NAME", "In a lab's folder: the run with one thing changed"});
  own.push_back(test_option());
  return own;
}

std::optional<std::string> seed_among_vm_flags(const Invocation& invocation) {
  constexpr std::string_view flag = "-XX:Seed=";
  for (const std::string& argument : invocation.vm_arguments) {
    if (argument.starts_with(flag)) return argument.substr(flag.size());
  }
  return std::nullopt;
}

RunOptions read_run_options(const Invocation& invocation) {
  Invocation own = invocation;
  if (const auto seed = seed_among_vm_flags(invocation)) own.values["--seed"] = {*seed};
  RunOptions options = lab_run_options(own).value_or(RunOptions{
      .seed = own.number("--seed", 0, INT64_MAX).value_or(1), .vm_arguments = own.vm_arguments});
  options.input = own.text("--input").value_or("");
  if (options.vm_arguments.empty()) {
    throw Error(
        "There is no program to run. Name one, such as samples/Race.java, or go to a lab's "
        "folder.");
  }
  if (!options.input.empty() &&
      (access(options.input.c_str(), R_OK) != 0 || is_directory(options.input))) {
    throw Error(format("Cannot read {}. Give --input a file.", options.input.native()));
  }
  return options;
}

}  // namespace cortado::lab
