#include "services/launcher/options/command_line.hpp"

#include "services/common/text.hpp"
#include "services/launcher/options/arguments.hpp"
#include "services/launcher/options/class_path.hpp"
#include "services/launcher/options/flag_options.hpp"
#include "services/launcher/options/options.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

// After one of these, java reads no further argument.
bool ends_the_options(Action action) {
  return action == Action::PrintHelp || action == Action::PrintFlagHelp ||
         action == Action::PrintVersion || action == Action::PrintFullVersion;
}

class Parser {
 public:
  explicit Parser(const std::string& class_path) {
    line_.class_path = expand_wildcards(class_path);
  }

  void parse_variable(std::string_view name, const std::string& value) {
    if (value.empty()) return;
    // This one belongs to java's launcher, which reads argfiles. The others belong to its VM.
    const bool is_for_launcher = name == "JDK_JAVA_OPTIONS";
    line_.notes.push_back(
        format("{}Picked up {}: {}", is_for_launcher ? "NOTE: " : "", name, value));

    const std::vector<std::string> words = split_variable(name, value);
    ArgumentReader reader(words, is_for_launcher);
    try {
      while (reader.has_next()) parse_option(reader.next(), reader, FlagOrigin::Environment);
    } catch (const StartupError& error) {
      throw StartupError{
          format("{}\nIt comes from the environment variable {}.", error.message, name)};
    }
  }

  void parse_arguments(std::span<const std::string> arguments) {
    ArgumentReader reader(arguments, true);
    while (line_.target.empty() && !ends_the_options(line_.action) && reader.has_next()) {
      std::string argument = reader.next();
      if (argument.starts_with('-')) {
        parse_option(argument, reader, FlagOrigin::CommandLine);
      } else {
        set_target(std::move(argument));
      }
    }
    line_.program_arguments = reader.take_rest();
  }

  CommandLine finish() {
    if (!unrecognized_.empty() && !line_.flags.IgnoreUnrecognizedVMOptions) {
      throw StartupError{unrecognized_};
    }
    if (line_.mode == LaunchMode::Jar) {
      if (line_.target.empty()) throw StartupError{"-jar requires jar file specification"};
      line_.class_path = line_.target;
    }
    const bool defaults_to_here =
        line_.mode == LaunchMode::Class || line_.mode == LaunchMode::SourceFile;
    if (defaults_to_here && line_.class_path.empty()) line_.class_path = '.';
    if (line_.mode == LaunchMode::Module) {
      line_.set_property("jdk.module.main", line_.target.substr(0, line_.target.find('/')));
    }
    if (!line_.source_release.empty() && line_.mode != LaunchMode::SourceFile) {
      throw StartupError{"--source needs a source file to run, and goes with neither -jar nor -m."};
    }
    finish_flags(line_);
    return std::move(line_);
  }

 private:
  // Whether unknown options are ignored is known only at the end, so the first is kept until then.
  void parse_option(const std::string& argument, ArgumentReader& reader, FlagOrigin origin) {
    try {
      apply_option(argument, reader, origin);
    } catch (const UnrecognizedOption& error) {
      if (!argument.starts_with("-X")) throw StartupError{error.message};
      if (unrecognized_.empty()) unrecognized_ = error.message;
      line_.boot.vm_arguments.push_back(argument);
    }
  }

  void apply_option(const std::string& argument, ArgumentReader& reader, FlagOrigin origin) {
    const OptionMatch match = match_option(argument);
    const Option& option = *match.option;
    if (option.kind == Option::Kind::Command && origin == FlagOrigin::Environment) {
      throw StartupError{format("Option {} is allowed only on the command line.", match.name)};
    }
    const OptionUse use{match.name, value_of(match, reader), origin};
    option.apply(line_, use);
    if (option.kind == Option::Kind::Vm) line_.boot.vm_arguments.push_back(use.text());
    if (use.name == "--disable-@files") reader.stop_expanding_files();
  }

  static std::string value_of(const OptionMatch& match, ArgumentReader& reader) {
    if (match.option->value != Option::Value::Separate) return match.value.value_or("");
    std::optional<std::string> value = match.value;
    if (!value && reader.has_next()) value = reader.next();

    // An empty class path means the current folder. Nothing else makes sense when empty.
    const bool may_be_empty = match.option->names.starts_with("-cp");
    if (!value || value->starts_with('-') || (value->empty() && !may_be_empty)) {
      throw StartupError{
          format("{0} requires a value: {0} {1}", match.name, match.option->value_name)};
    }
    return *value;
  }

  void set_target(std::string target) {
    if (target.empty()) {
      throw StartupError{"The name of the program is empty. Give a class, a jar or a source file."};
    }
    if (line_.mode == LaunchMode::None && line_.action != Action::Verify)
      line_.mode = mode_for(target);
    line_.target = std::move(target);
  }

  // "pkg.java" could also be a class named java, so a file counts only if it exists.
  LaunchMode mode_for(const std::string& target) const {
    if (!line_.source_release.empty()) return LaunchMode::SourceFile;
    if (target.ends_with(".java") && is_file(target)) return LaunchMode::SourceFile;
    if (target.ends_with(".class") && is_file(target)) return LaunchMode::ClassFile;
    return LaunchMode::Class;
  }

  CommandLine line_;
  std::string unrecognized_;
};

}  // namespace

// Inlined, it trips a false -Warray-bounds in g++ 12.
[[gnu::noinline]] void CommandLine::set_property(std::string name, std::string value) {
  boot.properties.emplace_back(std::move(name), std::move(value));
}

void CommandLine::publish_target() {
  set_property("java.class.path", class_path);
  set_property("sun.java.launcher", "SUN_STANDARD");
  if (mode == LaunchMode::None) return;
  std::string command = target;
  for (const std::string& argument : program_arguments) command += " " + argument;
  set_property("sun.java.command", command);
}

LaunchEnvironment LaunchEnvironment::of_this_process() {
  return {.class_path = environment_variable("CLASSPATH"),
          .java_tool_options = environment_variable("JAVA_TOOL_OPTIONS"),
          .jdk_java_options = environment_variable("JDK_JAVA_OPTIONS"),
          .final_java_options = environment_variable("_JAVA_OPTIONS")};
}

CommandLine parse_command_line(std::span<const std::string> arguments,
                               const LaunchEnvironment& environment) {
  Parser parser(environment.class_path);
  parser.parse_variable("JAVA_TOOL_OPTIONS", environment.java_tool_options);
  parser.parse_variable("JDK_JAVA_OPTIONS", environment.jdk_java_options);
  parser.parse_arguments(arguments);
  parser.parse_variable("_JAVA_OPTIONS", environment.final_java_options);
  return parser.finish();
}

}  // namespace cortado
