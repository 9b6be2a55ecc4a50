// The command line, understood.
//
// Options come from four places. Where they disagree the later one wins, as under java:
//
//   JAVA_TOOL_OPTIONS  ->  JDK_JAVA_OPTIONS  ->  the arguments  ->  _JAVA_OPTIONS
//
// Few of them matter to the VM itself. The class path and the module options become system
// properties, and the class library acts on those while it boots.
//
// HotSpot splits this work between the `java` executable and the libjvm.so that it loads. cortado
// is one executable, with one table of options (options.cpp).
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vm/base/flag_table.hpp"
#include "vm/jdk/boot.hpp"

namespace cortado {

// How the program was named.
enum class LaunchMode : uint8_t { None, Class, Jar, Module, SourceFile, ClassFile };

enum class Action : uint8_t {
  Run,
  DryRun,  // load the main class, but do not initialize it
  Verify,  // `target` and `program_arguments` are class files
  PrintHelp,
  PrintFlagHelp,
  PrintFullVersion,
  PrintVersion,
  ListModules,
  DescribeModule,
  BootOnly,
  MakeJdk,
};

// Options with one dash print to stderr, and their twins with two to stdout.
enum class Stream : uint8_t { Out, Error };

struct CommandLine {
  Action action = Action::Run;
  Stream action_stream = Stream::Out;
  std::string described_module;
  std::string jdk_folder;  // for MakeJdk
  std::optional<Stream> show_version;
  std::string show_settings;  // the whole -XshowSettings option, if there is one

  LaunchMode mode = LaunchMode::None;
  std::string target;  // the class, jar, module or file
  std::vector<std::string> program_arguments;
  std::string source_file;  // once `target` has become the class compiled from it
  std::string class_path;   // with wildcards expanded

  std::string source_release;              // from --source
  std::vector<std::string> javac_options;  // those that matter when a source file is compiled

  Flags flags;
  FlagOrigins flag_origins;
  std::vector<std::string> log_options;
  BootOptions boot;
  std::vector<std::string> notes;  // lines for stderr

  void set_property(std::string name, std::string value);
  // Adds the properties that tell the class library what is being launched.
  void publish_target();
};

// The environment variables that bear on the command line.
struct LaunchEnvironment {
  std::string class_path;
  std::string java_tool_options;
  std::string jdk_java_options;
  std::string final_java_options;  // _JAVA_OPTIONS

  static LaunchEnvironment of_this_process();
};

// `arguments` leaves out the name of the executable. Throws StartupError.
CommandLine parse_command_line(std::span<const std::string> arguments,
                               const LaunchEnvironment& environment = {});

}  // namespace cortado
