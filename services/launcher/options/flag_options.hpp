// The options that set flags: -XX:, and the short forms such as -Xmx.
#pragma once

#include <string>

#include "services/launcher/options/options.hpp"

namespace cortado {

// These throw StartupError for a bad value. `set_flag` also throws UnrecognizedOption.
void set_flag(CommandLine& line, const OptionUse& use);
void set_max_heap_size(CommandLine& line, const OptionUse& use);
void set_initial_heap_size(CommandLine& line, const OptionUse& use);
void set_young_size(CommandLine& line, const OptionUse& use);
void set_stack_size(CommandLine& line, const OptionUse& use);
void set_execution_mode(CommandLine& line, const OptionUse& use);
void set_batch_compilation(CommandLine& line, const OptionUse& use);
void keep_all_classes(CommandLine& line, const OptionUse& use);
void set_sharing(CommandLine& line, const OptionUse& use);

// Checks what depends on a flag's last value, and passes on those that the class library obeys.
void finish_flags(CommandLine& line);

// How a flag is typed: "-XX:+UseTLAB", "-XX:MaxHeapSize=SIZE".
std::string flag_usage(const FlagDescription& flag);
// Every flag, as Markdown that also reads well in a terminal: --help-extra, and
// docs/reference/flags.md.
std::string flag_manual();

}  // namespace cortado
