#include "services/launcher/options/idle_listings.hpp"

#include <algorithm>

#include "codecache/compiler/pass_table.hpp"
#include "vm/base/format.hpp"

namespace cortado {
namespace {

// Each is about the compiler, and some are about one part of it.
struct Listing {
  std::string_view flag;
  bool is_wanted_at_once;
  std::string_view needed_flag = "";
  std::string_view needed_pass = "";
  std::string_view also_needed = "";  // under a seed
};

constexpr Listing listings[] = {
    {"PrintCompilation", false},
    {"PrintCompilerStatistics", false},
    {"PrintMethodFlushing", false},
    {"PrintInlining", false},
    {"PrintIR", true},
    {"PrintAssembly", true},
    {"PrintEscapeAnalysis", true, "DoEscapeAnalysis", "escape_analysis"},
    {"PrintVectorization", true, "UseSuperWord", "vectorization", " -XX:-CompiledStopPoints"},
};

bool is_on(const CommandLine& line, std::string_view flag) {
  return find_flag(flag)->value_in(line.flags) == "true";
}

bool has_print_command(const Flags& flags) {
  return flags.CompileCommand.find("print") != std::string::npos;
}

// The cause and the remedy, or nothing if the listing has a subject.
std::string why_idle(const Listing& listing, const CommandLine& line) {
  if (!line.flags.UseCompiler) return "the compiler is off. Remove -Xint or -XX:-UseCompiler.";
  if (listing.needed_flag.empty()) return "";
  if (!is_on(line, listing.needed_flag)) {
    const FlagOrigin origin = line.flag_origins.of(*find_flag(listing.needed_flag), line.flags);
    if (origin == FlagOrigin::CommandLine || origin == FlagOrigin::Environment)
      return format("-XX:-{} is set. Remove that option.", listing.needed_flag);
    return format("a seed turns {0} off. Add -XX:+{0}{1}. The seed then gives a different run.",
                  listing.needed_flag, listing.also_needed);
  }
  const std::vector<const ir::Pass*> passes = ir::passes_without(line.flags.DisablePass);
  if (std::ranges::count(passes, listing.needed_pass, &ir::Pass::name) > 0) return "";
  return format("its pass is left out. Remove {} from -XX:DisablePass.", listing.needed_pass);
}

}  // namespace

void note_idle_listings(CommandLine& line) {
  const auto note = [&](std::string_view option, const std::string& reason) {
    if (!reason.empty())
      line.notes.push_back(format("cortado: warning: {} has nothing to show: {}", option, reason));
  };
  for (const Listing& listing : listings) {
    if (is_on(line, listing.flag)) note(format("-XX:+{}", listing.flag), why_idle(listing, line));
  }
  if (has_print_command(line.flags)) note("-XX:CompileCommand=print", why_idle({}, line));
}

bool wants_listing_at_once(const CommandLine& line) {
  return has_print_command(line.flags) || std::ranges::any_of(listings, [&](const Listing& row) {
           return row.is_wanted_at_once && is_on(line, row.flag) && why_idle(row, line).empty();
         });
}

}  // namespace cortado
