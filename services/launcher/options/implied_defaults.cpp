#include "services/launcher/options/implied_defaults.hpp"

#include <span>

#include "vm/base/check.hpp"

namespace cortado {
namespace {

struct FlagDefault {
  std::string_view flag;
  std::string_view value;
};

constexpr FlagDefault seeded_defaults[] = {
    // With the boot image, the boot would depend on what the cache holds. The other accelerators
    // skip bytecodes that a student may want to count or to step through.
    {"UseAccelerators", "false"},
    // The heap grows by steps that can each be explained, and few objects go unsampled.
    {"GrowYoungInLeaps", "false"},
    {"CollectOldEarly", "false"},
    {"SampleAllocationsDensely", "true"},
    // The program can come between any two objects that are marked.
    {"UseTinyConcurrentSteps", "true"},
    // Compiled code stays small and close to its bytecode, and is the same on every processor.
    {"AggressiveInlining", "false"},
    {"UseTypeSpeculation", "false"},
    {"ReduceInitialCardMarks", "false"},
    {"MergeBlocks", "false"},
    {"SimplifyTests", "false"},
    {"UseValueRanges", "false"},
    {"UseArrayCopyStub", "false"},
    {"AllocatePrefetchDistance", "0"},
    {"UseLinearPredicates", "false"},
    {"OptimizeUnsafe", "false"},
    {"LoopMaxUnroll", "1"},
    {"UseSuperWord", "false"},
    {"MaxVectorSize", "16"},
    // Every `new` allocates, so that allocations can be counted.
    {"DoEscapeAnalysis", "false"},
    // The stepper needs these, and must step through the very run that the seed gives without it.
    {"CompiledStopPoints", "true"},
    {"KeepNamedLocals", "true"},
};

constexpr FlagDefault defaults_without_accelerators[] = {
    {"UseDirectLinks", "false"},
    {"UseSharedSpaces", "false"},
    {"UseShortcuts", "false"},
};

// Objects will be lost. The referee says which, where the VM itself would crash some time later.
constexpr FlagDefault defaults_without_barrier[] = {{"CheckCollector", "true"}};

void apply_defaults(std::span<const FlagDefault> defaults, CommandLine& line) {
  for (const auto& [name, value] : defaults) {
    const FlagDescription& flag = *find_flag(name);
    if (line.flag_origins.of(flag, line.flags) != FlagOrigin::Default) continue;
    check(flag.assign(line.flags, value) == FlagAssignment::Done, "a flag's default is not valid");
  }
}

}  // namespace

void apply_implied_defaults(CommandLine& line) {
  if (line.flags.Seed >= 0) {
    apply_defaults(seeded_defaults, line);
    // To step through one + on strings would otherwise mean stepping through 84 classes.
    line.javac_options.emplace_back("-XDstringConcat=inline");
  }
  if (!line.flags.UseAccelerators) apply_defaults(defaults_without_accelerators, line);
  if (!line.flags.UseCardMarks || !line.flags.UseSnapshotBarrier) {
    apply_defaults(defaults_without_barrier, line);
  }
}

}  // namespace cortado
