#include "codecache/compiler/pass_table.hpp"

#include <algorithm>
#include <cctype>

#include "codecache/compiler/compilation.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

// Most passes need nothing but the graph.
template <void (*Run)(Graph&)>
void on_graph(Compilation& compilation) {
  Run(compilation.graph);
}

template <bool Flags::*Flag>
bool is_on(const Compilation& /*compilation*/) {
  return vm().flags.*Flag;
}

bool has_removed_objects(const Compilation& compilation) { return compilation.has_removed_objects; }

// Some come twice, because others leave them more to do.
constexpr Pass passes[] = {
    {"simplify", "simplifying", on_graph<simplify>},
    {"value_numbering", "value numbering", on_graph<number_values>},
    {"load_elimination", "load elimination", on_graph<eliminate_loads>},
    {"simplify", "simplifying", on_graph<simplify>},
    {"escape_analysis", "escape analysis", analyze_escapes, is_on<&Flags::DoEscapeAnalysis>},
    {"simplify", "simplifying", on_graph<simplify>, has_removed_objects},
    {"value_numbering", "value numbering", on_graph<number_values>, has_removed_objects},
    {"load_elimination", "load elimination", on_graph<eliminate_loads>, has_removed_objects},
    {"simplify", "simplifying", on_graph<simplify>, has_removed_objects},
    {"block_merging", "block merging", on_graph<merge_blocks>, is_on<&Flags::MergeBlocks>},
    {"value_ranges", "value ranges", on_graph<use_value_ranges>, is_on<&Flags::UseValueRanges>},
    {"loop_invariants", "hoisting loop invariants", on_graph<hoist_loop_invariants>},
    {"counted_loops", "counted loops", on_graph<optimize_counted_loops>},
    {"type_tests", "type tests", on_graph<simplify_type_tests>, is_on<&Flags::SimplifyTests>},
    {"strength_reduction", "strength reduction", on_graph<reduce_strength>},
    {"value_numbering", "value numbering", on_graph<number_values>},
    {"dead_code", "dead code elimination", on_graph<eliminate_dead_code>},
    {"if_conversion", "if-conversion", on_graph<convert_branches>},
    {"simplify", "simplifying", on_graph<simplify>},
    {"empty_loops", "skipping empty loops", on_graph<skip_empty_loops>},
    {"vectorization", "vectorization", vectorize_loops},
    {"unrolling", "unrolling", on_graph<unroll_loops>},
    {"card_marks", "omitting card marks", on_graph<omit_card_marks>,
     is_on<&Flags::ReduceInitialCardMarks>},
    {"lowering", "lowering", on_graph<lower>, nullptr, true},
    {"block_layout", "block layout", on_graph<lay_out_blocks>},
};

// So that ValueNumbering and value-numbering both mean value_numbering.
std::string letters_of(std::string_view name) {
  std::string letters;
  for (const unsigned char letter : name) {
    if (std::isalnum(letter) != 0) letters += static_cast<char>(std::tolower(letter));
  }
  return letters;
}

const Pass* first_named(std::string_view name) {
  const Pass* pass = std::ranges::find_if(passes, [wanted = letters_of(name)](const Pass& row) {
    return letters_of(row.name) == wanted || letters_of(row.title) == wanted;
  });
  return pass == std::end(passes) ? nullptr : pass;
}

[[noreturn]] void refuse(std::string_view problem) {
  std::string names;
  for (const Pass& pass : passes) {
    if (!pass.is_required && first_named(pass.name) == &pass)
      names += format("{}{}", names.empty() ? "" : ", ", pass.name);
  }
  throw StartupError{format(
      "-XX:DisablePass: {}\nGive some of these, with commas between them: {}.", problem, names)};
}

}  // namespace

std::span<const Pass> all_passes() { return passes; }

std::vector<const Pass*> passes_without(std::string_view disabled) {
  std::vector<const Pass*> chosen;
  for (const Pass& pass : passes) chosen.push_back(&pass);
  while (!disabled.empty()) {
    const std::string_view name = disabled.substr(0, disabled.find(','));
    disabled.remove_prefix(std::min(name.size() + 1, disabled.size()));
    if (name.empty()) continue;
    const Pass* named = first_named(name);
    if (named == nullptr) refuse(format("there is no pass '{}'.", name));
    if (named->is_required) refuse(format("no code can be made without {}.", named->name));
    std::erase_if(chosen, [&](const Pass* pass) { return pass->name == named->name; });
  }
  return chosen;
}

}  // namespace cortado::ir
