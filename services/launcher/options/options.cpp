#include "services/launcher/options/options.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "services/launcher/options/class_path.hpp"
#include "services/launcher/options/flag_options.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

Stream stream_for(const OptionUse& use) {
  return use.name.starts_with("--") ? Stream::Out : Stream::Error;
}

template <Action Chosen>
void choose_action(CommandLine& line, const OptionUse& use) {
  line.action = Chosen;
  line.action_stream = stream_for(use);
}

template <LaunchMode Mode>
void choose_mode(CommandLine& line, const OptionUse& use) {
  line.mode = Mode;
  line.target = use.value;
}

void make_jdk(CommandLine& line, const OptionUse& use) {
  line.action = Action::MakeJdk;
  line.jdk_folder = use.value;
}

void describe_module(CommandLine& line, const OptionUse& use) {
  line.action = Action::DescribeModule;
  line.described_module = use.value;
}

void validate_modules(CommandLine& line, const OptionUse& /*use*/) {
  line.action = Action::BootOnly;
  line.set_property("jdk.module.validation", "true");
}

void show_module_resolution(CommandLine& line, const OptionUse& /*use*/) {
  line.set_property("jdk.module.showModuleResolution", "true");
}

void show_version(CommandLine& line, const OptionUse& use) { line.show_version = stream_for(use); }

void show_settings(CommandLine& line, const OptionUse& use) { line.show_settings = use.text(); }

void set_source_release(CommandLine& line, const OptionUse& use) {
  line.source_release = use.value;
}

void set_class_path(CommandLine& line, const OptionUse& use) {
  line.class_path = expand_wildcards(use.value);
}

void append_to_boot_class_path(CommandLine& line, const OptionUse& use) {
  const std::string name = "jdk.boot.class.path.append";
  for (auto& [existing_name, path] : line.boot.properties) {
    if (existing_name == name) {
      path += ":" + use.value;
      return;
    }
  }
  line.set_property(name, use.value);
}

void define_property(CommandLine& line, const OptionUse& use) {
  const size_t equals = use.value.find('=');
  std::string name = use.value.substr(0, equals);
  std::string value = equals == std::string::npos ? "" : use.value.substr(equals + 1);
  if (name == "java.class.path") {
    line.class_path = expand_wildcards(value);
  } else {
    line.set_property(std::move(name), std::move(value));
  }
}

// The properties that jdk.internal.module.ModuleBootstrap reads.
struct ModuleOption {
  std::string_view name;
  std::string_view property;  // if it ends in a dot, each use gets the next number from 0
  bool matters_to_javac;
};

constexpr ModuleOption module_options[] = {
    {"--module-path", "jdk.module.path", true},
    {"--upgrade-module-path", "jdk.module.upgrade.path", true},
    {"--limit-modules", "jdk.module.limitmods", true},
    {"--add-modules", "jdk.module.addmods.", true},
    {"--add-exports", "jdk.module.addexports.", true},
    {"--add-reads", "jdk.module.addreads.", false},
    {"--add-opens", "jdk.module.addopens.", false},
    {"--enable-native-access", "jdk.module.enable.native.access.", false},
    {"--illegal-native-access", "jdk.module.illegal.native.access", false},
    {"--sun-misc-unsafe-memory-access", "sun.misc.unsafe.memory.access", false},
};

void set_module_property(CommandLine& line, const OptionUse& use) {
  const std::string name = use.name == "-p" ? "--module-path" : use.name;
  const ModuleOption& option = *std::ranges::find(module_options, name, &ModuleOption::name);
  std::string property(option.property);
  if (property.ends_with('.')) {
    const auto is_earlier_use = [&](const auto& pair) { return pair.first.starts_with(property); };
    property += std::to_string(std::ranges::count_if(line.boot.properties, is_earlier_use));
  }
  line.set_property(property, use.value);
  if (option.matters_to_javac) line.javac_options.push_back(name + "=" + use.value);
}

void enable_preview(CommandLine& line, const OptionUse& /*use*/) {
  line.boot.enable_preview = true;
}

void set_verification(CommandLine& line, const OptionUse& use) {
  if (use.name == "-noverify" || use.value == ":none") {
    line.boot.verified_classes = VerifiedClasses::None;
  } else if (use.value == ":remote") {
    line.boot.verified_classes = VerifiedClasses::OutsideJdk;
  } else if (use.value.empty() || use.value == ":all") {
    line.boot.verified_classes = VerifiedClasses::All;
  } else {
    throw UnrecognizedOption{
        format("Unrecognized option: {}\n-Xverify takes :none, :remote or :all.", use.text())};
  }
}

template <bool Enabled>
void set_assertions(CommandLine& line, const OptionUse& use) {
  if (use.value.empty()) {
    line.boot.user_assertions = Enabled;
    return;
  }
  constexpr std::string_view package_mark = "...";
  std::string name = replaced(use.value.substr(1), "/", ".");
  const bool is_package = name.ends_with(package_mark);
  if (is_package) name.resize(name.size() - package_mark.size());
  line.boot.assertions.push_back({name, is_package, Enabled});
}

template <bool Enabled>
void set_system_assertions(CommandLine& line, const OptionUse& /*use*/) {
  line.boot.system_assertions = Enabled;
}

void add_log(CommandLine& line, const OptionUse& use) { line.log_options.push_back(use.text()); }

void add_verbose_log(CommandLine& line, const OptionUse& use) {
  if (use.value.empty() || use.value == ":class") {
    line.log_options.emplace_back("-Xlog:class+load,class+unload");
  } else if (use.value == ":gc") {
    line.log_options.emplace_back("-Xlog:gc");
  } else {
    throw UnrecognizedOption{
        format("Unrecognized option: {}\ncortado has -verbose:gc and -verbose:class; for more, see "
               "-Xlog:help.",
               use.text())};
  }
}

void add_gc_log_file(CommandLine& line, const OptionUse& use) {
  line.log_options.push_back("-Xlog:gc:" + use.value);
}

void ignore(CommandLine& /*line*/, const OptionUse& /*use*/) {}

void ignore_illegal_access(CommandLine& line, const OptionUse& use) {
  line.notes.push_back(
      format("Warning: Ignoring option {}; support was removed in 17.0", use.text()));
}

void refuse_agent(CommandLine& /*line*/, const OptionUse& use) {
  throw StartupError{format(
      "{} is not supported: cortado loads no agents, which debuggers and coverage tools need.\n"
      "Remove the option, or use java for this run.",
      use.text())};
}

void refuse(CommandLine& /*line*/, const OptionUse& use) {
  throw UnrecognizedOption{
      format("{} is not supported.\nRemove the option, or use java for this run.", use.text())};
}

void refuse_patch(CommandLine& /*line*/, const OptionUse& use) {
  throw StartupError{
      format("{} is not supported: cortado runs the JDK's modules as they are.\n"
             "To add classes to the boot loader, use -Xbootclasspath/a:PATH.",
             use.name)};
}

// ArgumentReader has to know at once, so the parser does the work.
constexpr auto* disable_argument_files = ignore;

using enum Option::Value;
using enum Option::Kind;

// clang-format off
constexpr Option options[] = {
  {"-cp -classpath --class-path", Separate, Launcher, set_class_path, "PATH",
   "Folders and jars to search, separated by ':'; DIR/* is every jar in DIR"},
  {"-jar", None, Command, choose_mode<LaunchMode::Jar>, "", ""},
  {"-m --module", Separate, Command, choose_mode<LaunchMode::Module>, "MODULE[/CLASS]", ""},
  {"-D", Attached, Vm, define_property, "NAME=VALUE", "Set a system property"},
  {"-ea -enableassertions", AfterColon, Vm, set_assertions<true>, "[:CLASS|:PACKAGE...]",
   "Enable assertions"},
  {"-da -disableassertions", AfterColon, Vm, set_assertions<false>, "[:CLASS|:PACKAGE...]",
   "Disable assertions"},
  {"-esa -enablesystemassertions", None, Vm, set_system_assertions<true>, "",
   "Enable assertions in the JDK's classes"},
  {"-dsa -disablesystemassertions", None, Vm, set_system_assertions<false>, "",
   "Disable assertions in the JDK's classes"},
  {"--enable-preview", None, Vm, enable_preview, "", "Allow the release's preview features"},
  {"--source", Separate, Launcher, set_source_release, "RELEASE",
   "Compile the file for this release, whatever its name ends in"},

  {"-Xmx", Attached, Vm, set_max_heap_size, "SIZE", "Largest size of the heap, such as 64m"},
  {"-Xms", Attached, Vm, set_initial_heap_size, "SIZE", "First size of the heap"},
  {"-Xmn", Attached, Vm, set_young_size, "SIZE", "Size of the young generation"},
  {"-Xss", Attached, Vm, set_stack_size, "SIZE", "Size of each thread's stack"},
  {"-Xint", None, Vm, set_execution_mode, "", "Only interpret"},
  {"-Xcomp", None, Vm, set_execution_mode, "", "Compile each method at its first call"},
  {"-Xmixed", None, Vm, set_execution_mode, "", ""},
  {"-Xbatch", None, Vm, set_batch_compilation, "", "Wait for the compiler instead of interpreting on"},
  {"-Xnoclassgc", None, Vm, keep_all_classes, "", "Never unload a class"},
  {"-Xverify", AfterColon, Vm, set_verification, "[:none|:remote|:all]",
   "Which classes to verify; the default, remote, is all but the JDK's"},
  {"-noverify -verify", None, Vm, set_verification, "", ""},
  {"-XX:", Attached, Vm, set_flag, "[+|-]FLAG[=VALUE]", "Set a VM flag; --help-extra lists them"},
  {"-Xlog", AfterColon, Vm, add_log, "[:WHAT]", "Log what the VM does; -Xlog:help says how"},
  {"-verbose", AfterColon, Vm, add_verbose_log, "[:gc|:class]",
   "Log collections, or loaded and unloaded classes"},
  {"-Xloggc:", Attached, Vm, add_gc_log_file, "FILE", ""},
  {"-Xbootclasspath/a:", Attached, Vm, append_to_boot_class_path, "PATH",
   "More folders and jars for the boot loader"},

  {"-p --module-path", Separate, Vm, set_module_property, "PATH", "Where to search for modules"},
  {"--upgrade-module-path", Separate, Vm, set_module_property, "PATH",
   "Where to search for replacements of upgradeable modules"},
  {"--add-modules", Separate, Vm, set_module_property, "MODULE,...", "Resolve these modules too"},
  {"--limit-modules", Separate, Vm, set_module_property, "MODULE,...",
   "Hide all modules but these and what they need"},
  {"--add-opens", Separate, Vm, set_module_property, "MODULE/PACKAGE=READER",
   "Open a package to reflection; ALL-UNNAMED is the class path"},
  {"--add-exports", Separate, Vm, set_module_property, "MODULE/PACKAGE=READER", "Export a package"},
  {"--add-reads", Separate, Vm, set_module_property, "MODULE=OTHER",
   "Let one module read another"},
  {"--enable-native-access", Separate, Vm, set_module_property, "MODULE,...",
   "Allow these modules restricted native operations"},
  {"--illegal-native-access", Separate, Vm, set_module_property, "allow|warn|deny",
   "What other modules get when they try (JDK 25)"},
  {"--sun-misc-unsafe-memory-access", Separate, Vm, set_module_property, "allow|warn|debug|deny",
   "What a use of sun.misc.Unsafe's memory access gets (JDK 25)"},
  {"--show-module-resolution", None, Launcher, show_module_resolution, "",
   "Print each module as it is resolved"},
  {"--list-modules", None, Command, choose_action<Action::ListModules>, "",
   "List the modules and exit"},
  {"-d --describe-module", Separate, Command, describe_module, "MODULE",
   "Describe a module and exit"},
  {"--validate-modules", None, Command, validate_modules, "",
   "Check the module path for conflicts and exit"},

  {"--verify", None, Command, choose_action<Action::Verify>, " FILE.class...",
   "Report every fault in these class files, and run nothing"},
  {"--make-jdk", Separate, Command, make_jdk, "FOLDER",
   "Make a folder shaped like a JDK, whose bin/java is cortado, and exit"},
  {"--dry-run", None, Command, choose_action<Action::DryRun>, "",
   "Load the main class, but do not run it"},
  {"-XshowSettings", AfterColon, Launcher, show_settings, "[:vm|:properties|:locale]",
   "Print the settings, then go on"},
  {"--disable-@files", None, Launcher, disable_argument_files, "",
   "Take later arguments that begin with @ as they are"},
  {"-showversion --show-version", None, Launcher, show_version, "",
   "Print the version, then go on"},
  {"-version --version", None, Command, choose_action<Action::PrintVersion>, "",
   "Print the version and exit"},
  {"-fullversion --full-version", None, Command, choose_action<Action::PrintFullVersion>, "", ""},
  {"-X --help-extra", None, Command, choose_action<Action::PrintFlagHelp>, "",
   "List the -XX flags and exit"},
  {"-h -? -help --help", None, Command, choose_action<Action::PrintHelp>, "",
   "Print this help and exit"},

  // IDEs and build tools pass these. They choose among ways to run that a program cannot tell apart.
  {"-server -client -Xdiag", None, Launcher, ignore, "", ""},
  {"-Xdebug -Xnoagent -Xfuture", None, Vm, ignore, "", ""},
  {"-Xshare:auto -Xshare:on -Xshare:off", None, Vm, set_sharing, "", ""},
  {"--illegal-access", Separate, Vm, ignore_illegal_access, "MODE", ""},

  {"-javaagent: -agentlib: -agentpath: -Xrun", Attached, Vm, refuse_agent, "", ""},
  {"-Xshare:dump -Xrs -Xcheck:jni", None, Vm, refuse, "", ""},
  {"--patch-module", Separate, Vm, refuse_patch, "MODULE=PATH", ""},
};
// clang-format on

std::optional<OptionMatch> match_name(const Option& option, const std::string& name,
                                      std::string_view argument) {
  if (!argument.starts_with(name)) return std::nullopt;
  const std::string rest(argument.substr(name.size()));
  if (option.value == Separate) {
    if (rest.empty()) return OptionMatch{&option, name, std::nullopt};
    if (name.starts_with("--") && rest.front() == '=') {
      return OptionMatch{&option, name, rest.substr(1)};
    }
  } else if (rest.empty() || option.value == Attached ||
             (option.value == AfterColon && rest.front() == ':')) {
    return OptionMatch{&option, name, rest};
  }
  return std::nullopt;
}

// A name is compared with as much of the argument as could be a name: "-xmx64m" is near "-Xmx".
std::string nearest_option(std::string_view argument) {
  if (argument.starts_with("-xx:") || argument.starts_with("-Xx:"))
    return format("-XX:{}", argument.substr(4));
  std::vector<std::string> candidates;
  const std::string_view typed_name = argument.substr(0, argument.find_first_of("=:0123456789"));
  for (const Option& option : options) {
    if (option.help.empty() && option.kind != Command) continue;
    for (std::string& name : split_text(option.names, ' ')) candidates.push_back(std::move(name));
  }
  return nearest_word(typed_name, candidates);
}

constexpr std::string_view featured_flags[] = {"Collector",
                                               "PrintMethodFlushingStatistics",
                                               "PrintNMTStatistics",
                                               "PrintGCStatistics",
                                               "PrintTLABStatistics",
                                               "PrintSafepointStatistics",
                                               "PrintCodeCache",
                                               "StatisticsFile",
                                               "SweepALot"};

std::string help_line(std::string_view head, std::string_view help) {
  constexpr size_t column = 30;
  if (head.size() < column) return format("  {:<{}}{}\n", head, column, help);
  return format("  {}\n  {:<{}}{}\n", head, "", column, help);
}

std::string help_line(const Option& option) {
  const std::string names = join_text(split_text(option.names, ' '), ", ");
  const std::string head =
      names + (option.value == Separate ? " " : "") + std::string(option.value_name);
  return help_line(head, option.help);
}

}  // namespace

std::string OptionUse::text() const {
  const bool needs_equals = name.starts_with("--") && !value.empty();
  if (name == "-p") return "--module-path=" + value;
  return name + (needs_equals ? "=" : "") + value;
}

OptionMatch match_option(std::string_view argument) {
  for (const Option& option : options) {
    for (const std::string& name : split_text(option.names, ' ')) {
      if (std::optional<OptionMatch> match = match_name(option, name, argument)) return *match;
    }
  }
  const std::string nearest = nearest_option(argument);
  throw UnrecognizedOption{format("Unrecognized option: {}\n{}cortado --help lists the options.",
                                  argument,
                                  nearest.empty() ? "" : format("Did you mean {}? ", nearest))};
}

std::string usage_text() {
  std::string text =
      "Usage: cortado [options] Program.java [arguments]        compile and run a source file\n"
      "       cortado [options] out/pkg/Main.class [arguments]  run a class file\n"
      "       cortado [options] pkg.Main [arguments]            run a class on the class path\n"
      "       cortado [options] -jar app.jar [arguments]        run a jar\n"
      "       cortado [options] -m module[/class] [arguments]   run a module\n"
      "\nTo see what the VM did:\n";
  for (const std::string_view name : featured_flags) {
    const FlagDescription& flag = *find_flag(name);
    text += help_line(flag_usage(flag), flag.help);
  }
  text += "\nOptions, as for java:\n";
  for (const Option& option : options) {
    if (!option.help.empty()) text += help_line(option);
  }
  return text +
         help_line({"@", Attached, Launcher, nullptr, "FILE", "Read arguments from a file"}) +
         "\nThe class library is that of JAVA_HOME, or else of the java on PATH.\n";
}

}  // namespace cortado
