// The subcommands of cortado-lab. Each registers itself from a file of its own:
//
//   const Registration registration({.name = "doctor", .help = "...", .run = run_doctor});
//
// Options are data, so that main.cpp alone compiles the parser.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cortado::lab {

struct Option {
  std::string names;  // "--port", "-o,--output", or a bare word such as "DIR" for a positional
  std::string value;  // what the help calls its value; empty for a switch
  std::string help;
  bool is_required = false;
  bool is_repeated = false;
};

// The VM's options whose value is a word of its own, and so is not the program.
inline constexpr std::string_view vm_options_with_value[] = {
    "-cp",           "-classpath",     "--class-path",  "-p",
    "--module-path", "--add-modules",  "--add-exports", "--add-opens",
    "--add-reads",   "--patch-module", "--source",      "--limit-modules",
};

// A parsed command line. An option goes by its last name: "--output", "DIR".
struct Invocation {
  std::map<std::string, std::vector<std::string>> values;
  std::vector<std::string> vm_arguments;  // [VM flags] PROGRAM [args]

  bool has(const std::string& option) const { return values.contains(option); }
  std::optional<std::string> text(const std::string& option) const;
  // Throws Error unless it is a whole number in the range.
  std::optional<int64_t> number(const std::string& option, int64_t least, int64_t most) const;
};

struct Subcommand {
  // Returns the exit status. An Error is printed, and gives status 1.
  using Run = std::function<int(const Invocation&)>;

  std::string name;
  std::string help;
  std::vector<Option> options;
  bool takes_program = false;  // it has `vm_arguments`
  Run run;
};

struct Registration {
  explicit Registration(Subcommand subcommand);
};

// Adds to a subcommand of a lower folder. `run` takes its place, and may go on to the original.
struct Extension {
  using Run = int (*)(const Invocation&, const Subcommand::Run& original);
  Extension(const std::string& name, Run run, std::vector<Option> more_options = {});
};

// By name.
const std::map<std::string, Subcommand>& subcommands();

}  // namespace cortado::lab
