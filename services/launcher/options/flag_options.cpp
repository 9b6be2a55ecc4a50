#include "services/launcher/options/flag_options.hpp"

#include <algorithm>
#include <charconv>

#include "codecache/broker/compile_commands.hpp"
#include "codecache/compiler/pass_table.hpp"
#include "codecache/flush_policy.hpp"
#include "gc/collector.hpp"
#include "services/common/text.hpp"
#include "services/launcher/options/idle_listings.hpp"
#include "services/launcher/options/implied_defaults.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

// HotSpot's minimum on Linux x86-64, so that a command works on both VMs or on neither.
constexpr int64_t min_stack_kilobytes = 136;

// HotSpot's flags that tools pass by habit. They tune speed or footprint in ways that have no
// counterpart here. A flag of the same name in the flag table takes precedence.
constexpr std::string_view ignored_flags[] = {
    "AdaptiveSizePolicyWeight", "ArchiveClassesAtExit",
    "AutoCreateSharedArchive",  "CICompilerCount",
    "CompressedClassSpaceSize", "ConcGCThreads",
    "DebugNonSafepoints",       "EnableDynamicAgentLoading",
    "FlightRecorder",           "GCTimeRatio",
    "InitialRAMPercentage",     "MaxGCPauseMillis",
    "MaxHeapFreeRatio",         "MinHeapFreeRatio",
    "MinRAMPercentage",         "OmitStackTraceInFastThrow",
    "SharedArchiveFile",        "TieredCompilation",
    "TieredStopAtLevel",        "UseBiasedLocking",
    "UseContainerSupport",      "UseStringDeduplication",
};

// HotSpot's flags that ask for something that cortado does not do. Turning one off is fine.
struct Refusal {
  std::string_view names;
  std::string_view reason_and_remedy;
};

constexpr Refusal refusals[] = {
    {"UseConcMarkSweepGC UseShenandoahGC UseZGC",
     "cortado has collectors of its own.\nThe nearest is -XX:Collector=concurrent."},
    {"UseG1GC",
     "cortado has collectors of its own.\n"
     "The nearest is the default, -XX:Collector=generational. For short pauses, use "
     "-XX:Collector=concurrent."},
    {"UseParallelGC",
     "cortado has collectors of its own.\nThe nearest is the default, -XX:Collector=generational."},
    {"HeapDumpBeforeFullGC HeapDumpAfterFullGC HeapDumpGzipLevel",
     "cortado writes plain heap dumps, when asked.\n"
     "Use -XX:+HeapDumpOnOutOfMemoryError, or jcmd PID GC.heap_dump FILE."},
    {"CrashOnOutOfMemoryError OnOutOfMemoryError",
     "cortado neither crashes nor runs a command then.\nUse -XX:+ExitOnOutOfMemoryError."},
    {"PermSize MaxPermSize CMSClassUnloadingEnabled",
     "JDK 17's java does not have it either.\nRemove the option."},
    {"VMOptionsFile Flags", "cortado reads options from argument files.\nWrite @FILE instead."},
};

// "+Name", "-Name" or "Name=value", taken apart.
struct FlagSetting {
  std::string name;
  std::optional<bool> sign;
  std::optional<std::string> value;
};

// This one flag may also stand alone, or have a colon for its equals sign.
std::string in_usual_form(const std::string& text) {
  const std::string name = "StartFlightRecording";
  if (text == name) return name + "=settings=default";
  return text.starts_with(name + ":") ? format("{}={}", name, text.substr(name.size() + 1)) : text;
}

FlagSetting split_setting(std::string_view text) {
  FlagSetting setting;
  if (text.starts_with('+') || text.starts_with('-')) {
    setting.sign = text.front() == '+';
    text.remove_prefix(1);
  }
  const size_t equals = text.find('=');
  setting.name = text.substr(0, equals);
  if (equals != std::string_view::npos) setting.value = text.substr(equals + 1);
  return setting;
}

bool is_among(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::string scaled_text(const FlagDescription& flag, int64_t number) {
  constexpr std::string_view suffixes[] = {"", "k", "m", "g"};
  size_t scale = 0;
  while (flag.is_size() && number != 0 && number % 1024 == 0 && scale + 1 < std::size(suffixes)) {
    number /= 1024;
    scale++;
  }
  return format("{}{}", number, suffixes[scale]);
}

std::string range_of(const FlagDescription& flag) {
  const std::string minimum = scaled_text(flag, flag.minimum);
  if (flag.maximum == Flags::unlimited) return format("from {} up", minimum);
  return format("from {} to {}", minimum, scaled_text(flag, flag.maximum));
}

std::string allowed_values(const FlagDescription& flag) {
  return format("Give a whole number{} {}.",
                flag.is_size() ? " of bytes, or of k, m or g (as in 64m)," : "", range_of(flag));
}

std::string default_and_range(const FlagDescription& flag) {
  const std::string initial = flag.value_in(Flags{});
  if (flag.is_bool()) return initial == "true" ? "on by default" : "off by default";
  if (flag.is_text()) return initial.empty() ? "empty by default" : "default " + initial;
  return format("default {}; {}", scaled_text(flag, std::stoll(initial)), range_of(flag));
}

std::string wrapped_list(std::span<const std::string_view> names) {
  constexpr size_t width = 96;
  std::vector<std::string> lines(1);
  for (const std::string_view name : names) {
    if (lines.back().size() + name.size() > width) lines.emplace_back();
    lines.back() += format("{}`{}`", lines.back().empty() ? "" : ", ", name);
  }
  return join_text(lines, ",\n");
}

bool try_assign(CommandLine& line, const FlagDescription& flag, std::string_view value,
                FlagOrigin origin) {
  if (flag.assign(line.flags, value) != FlagAssignment::Done) return false;
  line.flag_origins.record(flag, origin);
  return true;
}

void set_size(CommandLine& line, const OptionUse& use, std::string_view name,
              std::string_view meaning) {
  const FlagDescription& flag = *find_flag(name);
  if (!try_assign(line, flag, use.value, use.origin)) {
    throw StartupError{format("Invalid {}: {}\n{}", meaning, use.text(), allowed_values(flag))};
  }
}

void set_bool(CommandLine& line, const OptionUse& use, std::string_view name, bool value) {
  try_assign(line, *find_flag(name), value ? "true" : "false", use.origin);
}

void check_vector_size(int64_t bytes) {
  if (bytes == 0 || bytes == 16 || bytes == 32 || bytes == 64) return;
  throw StartupError{
      format("Improperly specified VM option 'MaxVectorSize={}'\n"
             "Give 16 for SSE, 32 for AVX2, 64 for AVX-512, or 0 for no vectors.",
             bytes)};
}

// A mistake is reported now, even if the run would never get as far as compiling.
void finish_compiler_flags(CommandLine& line) {
  Flags& flags = line.flags;
  const CompileCommands checked(flags.CompileCommand);
  ir::passes_without(flags.DisablePass);
  flags.CodeCacheFlushPolicy = name_of(flush_policy_of(flags));
  check_vector_size(flags.MaxVectorSize);
  note_idle_listings(line);
  if (!flags.UseInterpreter || flags.SweepALot || wants_listing_at_once(line))
    flags.BackgroundCompilation = false;
  if (flags.PrintMethodFlushing) line.log_options.emplace_back("-Xlog:codecache+sweep");
}

// HotSpot's flags for the two collectors that it has in common with cortado.
struct CollectorAlias {
  std::string_view flag;
  bool Flags::*is_on;
  std::string_view collector;
};

constexpr CollectorAlias collector_aliases[] = {
    {"UseSerialGC", &Flags::UseSerialGC, "generational"},
    {"UseEpsilonGC", &Flags::UseEpsilonGC, "none"}};

void finish_collector_flags(CommandLine& line) {
  Flags& flags = line.flags;
  const CollectorType& chosen = CollectorType::named(flags.Collector);
  const auto is_given = [&](std::string_view name) {
    const FlagOrigin origin = line.flag_origins.of(*find_flag(name), flags);
    return origin == FlagOrigin::CommandLine || origin == FlagOrigin::Environment;
  };
  for (const CollectorAlias& alias : collector_aliases) {
    const bool is_chosen = alias.collector == chosen.name;
    if (is_chosen && is_given(alias.flag) && !(flags.*alias.is_on)) {
      throw StartupError{
          format("-XX:-{} rules out the collector '{}'.\n"
                 "Choose another with -XX:Collector=NAME, or remove the option.",
                 alias.flag, chosen.name)};
    }
    flags.*alias.is_on = is_chosen;
  }

  const std::vector<std::string> own_flags = split_text(chosen.flags, ' ');
  const auto refuse_any_of = [&](std::string_view names, std::string_view other_collector) {
    for (const std::string& name : split_text(names, ' ')) {
      if (name.empty() || !is_given(name) || std::ranges::count(own_flags, name) > 0) continue;
      throw StartupError{
          format("-XX:{}{} does not apply to the collector '{}'.\n"
                 "Remove the option, or use -XX:Collector={}.",
                 name, name == "NewSize" ? " (-Xmn)" : "", chosen.name, other_collector)};
    }
  };
  for (const CollectorType* other : CollectorType::all()) refuse_any_of(other->flags, other->name);
  if (!chosen.collects) {
    refuse_any_of("GCALotInterval OmitRoot VerifyBeforeGC VerifyAfterGC", Flags{}.Collector);
  }
}

// The flag is kept as text, because no other has a fraction.
void check_ram_percentage(std::string_view text) {
  double percentage = -1;
  const char* end = text.data() + text.size();
  const bool is_number = std::from_chars(text.data(), end, percentage).ptr == end;
  if (is_number && percentage >= 0 && percentage <= 100) return;
  throw StartupError{format(
      "Improperly specified VM option 'MaxRAMPercentage={}'\nGive a number from 0 to 100.", text)};
}

[[noreturn]] void throw_unrecognized(const std::string& name) {
  std::vector<std::string> names;
  for (const FlagDescription& flag : flag_descriptions()) names.emplace_back(flag.name);
  const FlagDescription* nearest = find_flag(nearest_word(name, names));
  throw UnrecognizedOption{
      format("Unrecognized VM option '{}'\n{}cortado --help-extra lists the flags.", name,
             nearest == nullptr ? "" : format("Did you mean {}? ", flag_usage(*nearest)))};
}

// What older books use, and the log that HotSpot too now gives for it.
constexpr std::pair<std::string_view, std::string_view> old_log_flags[] = {
    {"PrintGC", "-Xlog:gc"}, {"PrintGCDetails", "-Xlog:gc*"}};

void set_foreign_flag(CommandLine& line, const FlagSetting& setting) {
  for (const auto& [name, log_option] : old_log_flags) {
    if (setting.name != name) continue;
    if (setting.sign == true) line.log_options.emplace_back(log_option);
    return;
  }
  if (is_among(ignored_flags, setting.name)) return;
  for (const Refusal& refusal : refusals) {
    if (std::ranges::count(split_text(refusal.names, ' '), setting.name) == 0) continue;
    if (setting.sign == false) return;
    throw UnrecognizedOption{format("-XX:{}{} is not supported: {}", setting.sign ? "+" : "",
                                    setting.name, refusal.reason_and_remedy)};
  }
  throw_unrecognized(setting.name);
}

}  // namespace

void set_flag(CommandLine& line, const OptionUse& use) {
  const FlagSetting setting = split_setting(in_usual_form(use.value));
  const FlagDescription* flag = find_flag(setting.name);
  if (flag == nullptr) return set_foreign_flag(line, setting);

  const bool has_right_form =
      flag->is_bool() ? setting.sign && !setting.value : !setting.sign && setting.value;
  const std::string complaint = format("Improperly specified VM option '{}'", use.value);
  if (!has_right_form) {
    throw StartupError{format("{}\nWrite it as {}.", complaint, flag_usage(*flag))};
  }
  std::string value = setting.value.value_or(setting.sign == true ? "true" : "false");
  if (flag->name == "CompileCommand" && !line.flags.CompileCommand.empty()) {
    value = line.flags.CompileCommand + "\n" + value;
  }
  if (flag->name == "DisablePass" && !line.flags.DisablePass.empty()) {
    value = line.flags.DisablePass + "," + value;
  }
  if (!try_assign(line, *flag, value, use.origin)) {
    throw StartupError{format("{}\n{}", complaint, allowed_values(*flag))};
  }
  for (const CollectorAlias& alias : collector_aliases) {
    if (alias.flag != flag->name || setting.sign != true) continue;
    try_assign(line, *find_flag("Collector"), alias.collector, use.origin);
  }
}

void set_max_heap_size(CommandLine& line, const OptionUse& use) {
  set_size(line, use, "MaxHeapSize", "maximum heap size");
  if (line.flags.MaxHeapSize == 0) {
    throw StartupError{
        format("Invalid maximum heap size: {}\nGive a size such as 64m.", use.text())};
  }
}

void set_initial_heap_size(CommandLine& line, const OptionUse& use) {
  set_size(line, use, "InitialHeapSize", "initial heap size");
}

void set_young_size(CommandLine& line, const OptionUse& use) {
  set_size(line, use, "NewSize", "initial young generation size");
}

void set_stack_size(CommandLine& line, const OptionUse& use) {
  const FlagDescription& flag = *find_flag("ThreadStackSize");
  const int64_t bytes = parse_scaled_number(use.value).value_or(-1);
  const size_t kilobytes = align_up(bytes, kilobyte) / kilobyte;
  if (bytes < 0 || !try_assign(line, flag, std::to_string(kilobytes), use.origin)) {
    throw StartupError{format("Invalid thread stack size: {}\nGive a size from {}k to {}m.",
                              use.text(), min_stack_kilobytes, flag.maximum / 1024)};
  }
}

void set_execution_mode(CommandLine& line, const OptionUse& use) {
  set_bool(line, use, "UseCompiler", use.name != "-Xint");
  set_bool(line, use, "UseInterpreter", use.name != "-Xcomp");
}

void set_batch_compilation(CommandLine& line, const OptionUse& use) {
  set_bool(line, use, "BackgroundCompilation", false);
}

void set_sharing(CommandLine& line, const OptionUse& use) {
  set_bool(line, use, "UseSharedSpaces", use.text() != "-Xshare:off");
}

void keep_all_classes(CommandLine& line, const OptionUse& use) {
  set_bool(line, use, "ClassUnloading", false);
}

void finish_flags(CommandLine& line) {
  apply_implied_defaults(line);
  finish_compiler_flags(line);
  finish_collector_flags(line);
  Flags& flags = line.flags;
  check_ram_percentage(flags.MaxRAMPercentage);
  // These say what the layout of objects is, whatever was asked for.
  flags.UseCompressedOops = flags.UseCompressedClassPointers = flags.UseCompactObjectHeaders = true;
  if (flags.ThreadStackSize == 0) flags.ThreadStackSize = Flags{}.ThreadStackSize;
  if (flags.ThreadStackSize < min_stack_kilobytes) {
    throw StartupError{
        format("The Java thread stack size specified is too small. Specify at least {}k",
               min_stack_kilobytes)};
  }
  if (line.flag_origins.of(*find_flag("MaxDirectMemorySize"), flags) != FlagOrigin::Default) {
    line.set_property("sun.nio.MaxDirectMemorySize", std::to_string(flags.MaxDirectMemorySize));
  }
}

std::string flag_usage(const FlagDescription& flag) {
  if (flag.is_bool()) {
    return format("-XX:{}{}", flag.value_in(Flags{}) == "true" ? '-' : '+', flag.name);
  }
  if (flag.is_text()) return format("-XX:{}=TEXT", flag.name);
  return format("-XX:{}={}", flag.name, flag.is_size() ? "SIZE" : "N");
}

std::string flag_manual() {
  std::string text =
      "# Flags\n\n"
      "`cortado --help-extra` prints this page, and `-XX:+PrintFlagsFinal` the values of one run.\n"
      "`-XX:+Name` turns a flag on and `-XX:-Name` turns it off. A SIZE may end in k, m or g.\n\n";
  for (const FlagDescription& flag : flag_descriptions()) {
    text += format("- `{}` ({})\n  {}.\n", flag_usage(flag), default_and_range(flag), flag.help);
  }
  return text + "\n## Accepted without effect\n\n" + wrapped_list(ignored_flags) + "\n";
}

}  // namespace cortado
