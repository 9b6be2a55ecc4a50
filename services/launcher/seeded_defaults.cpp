#include "services/launcher/seeded_defaults.hpp"

#include "vm/base/check.hpp"

namespace cortado {
namespace {

struct SeededDefault {
  std::string_view flag;
  std::string_view value;
};

constexpr SeededDefault seeded_defaults[] = {
    // The boot would depend on what the cache holds.
    {"UseSharedSpaces", "false"},
    // These skip bytecodes that a student may want to count or to step through.
    {"UseDirectLinks", "false"},
    {"UseShortcuts", "false"},
    // The heap grows by steps that can each be explained, and few objects go unsampled.
    {"GrowYoungInLeaps", "false"},
    {"SampleAllocationsDensely", "true"},
    // The stepper needs these, and must step through the very run that the seed gives without it.
    {"CompiledStopPoints", "true"},
    {"KeepNamedLocals", "true"},
};

}  // namespace

void apply_seeded_defaults(CommandLine& line) {
  if (line.flags.Seed < 0) return;
  // To step through one + on strings would otherwise mean stepping through 84 classes.
  line.javac_options.emplace_back("-XDstringConcat=inline");
  for (const auto& [name, value] : seeded_defaults) {
    const FlagDescription& flag = *find_flag(name);
    if (line.flag_origins.of(flag, line.flags) != FlagOrigin::Default) continue;
    check(flag.assign(line.flags, value) == FlagAssignment::Done, "a seeded default is not valid");
  }
}

}  // namespace cortado
