// Partial escape analysis. An object that only this method can see need not exist: its fields can
// be ordinary values ("scalar replacement"), and nobody can contend for its lock. It is "virtual".
//
//   before                             after
//   B0:  p = New Point                 B0:  If x < 0: B1, B2
//        Store p.x, x
//        If x < 0: B1, B2              B1:  p = New Point
//   B1:  Call log(p)                        Store p.x, x
//        Return 0                           Call log(p)
//   B2:  v1 = Load p.x                      Return 0
//        Return v1                     B2:  Return x
//
// In B1 the object "escapes", so it is made there, and only there: that is the partial part. An
// uncommon trap is no escape. Its state lists the fields, and deoptimization makes the object.
//
// One walk over the graph (escape/walk.hpp) starts from the hope that every object is virtual. If a
// hope fails, as when an object escapes on every path anyway, the walk notes that and the next one
// starts from less. The graph is changed only by a walk in which no hope has failed.
#include <algorithm>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/escape/walk.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

// Each walk gives up at least one hope, so they would end anyway, but perhaps late.
constexpr int max_walks = 16;

// The walk knows about loops, but not about cycles that can be entered in two places.
bool has_only_proper_loops(const Graph& graph) {
  return std::ranges::all_of(graph.blocks, [](const Block* block) {
    return heads_loop(*block) || std::ranges::all_of(block->predecessors, [&](const Block* from) {
             return from->order < block->order;
           });
  });
}

std::string line_of(const Method& method, int bci) {
  const int line = method.line_at(bci);
  return line < 0 ? format("{} @{}", method.qualified_name(), bci)
                  : format("{} line {}", method.qualified_name(), line);
}

// For inlined code, also the line of the compiled method that leads there.
std::string line_of(const State& state) {
  const bool is_plumbing = state.method->is_hidden || state.method->holder->is_hidden;
  if (is_plumbing && state.caller != nullptr) return line_of(*state.caller);
  const State* outermost = &state;
  while (outermost->caller != nullptr) outermost = outermost->caller;
  return line_of(*state.method, state.bci) +
         (outermost == &state ? "" : " from " + line_of(*outermost->method, outermost->bci));
}

std::string describe(const Escape& escape) {
  if (escape.user == nullptr) return std::string(escape.how);
  const Node& user = *escape.user;
  std::string where;
  if (const State* state = user.state != nullptr ? user.state : escape.checkpoint) {
    where = " at " + line_of(*state);
  } else if (user.origin != nullptr) {
    where = " at " + line_of(*user.origin->method, user.origin->bci);
  }
  return format("it escapes{}: {}{}", where, escape.how,
                user.method != nullptr ? " " + user.method->qualified_name() : "");
}

// `walk` is null if the graph stays as it was.
void explain(Compilation& compilation, const Hopes& hopes, const Walk* walk) {
  std::string lines;
  for (const Node* allocation : hopes.allocations) {
    std::string outcome = "kept: the method's loops or locks are too tangled";
    if (const Escape* reason = hopes.reason_against({allocation})) {
      outcome = "kept: " + describe(*reason);
    } else if (walk != nullptr) {
      const Escape* escape = walk->escape_of(*allocation);
      outcome = escape == nullptr ? "removed" : "removed, except where " + describe(*escape);
    }
    const Klass& klass = *allocation->klass;
    lines += format("  new {} at {}: {}\n",
                    klass.is_array() ? source_type(klass.name->view()) : klass.external_name(),
                    line_of(*allocation->state), outcome);
  }
  if (lines.empty()) return;
  compilation.listing +=
      format("Escape analysis of {}, compilation {}:\n{}",
             compilation.request.method->qualified_name(), compilation.request.compile_id, lines);
}

// Returns whether the graph has changed.
bool replace_objects(Compilation& compilation) {
  Graph& graph = compilation.graph;
  const bool is_osr = compilation.request.osr_bci != CompileRequest::no_osr;
  const bool explains = vm().flags.PrintEscapeAnalysis;
  Hopes hopes(graph);
  if (hopes.is_any_left() && has_only_proper_loops(graph)) {
    const LiveObjects live(graph, hopes);
    for (int walks = 0; walks < max_walks && hopes.is_any_left(); walks++) {
      const Walk::Outcome outcome = Walk(graph, hopes, live, is_osr, Walk::Purpose::Try).run();
      if (outcome == Walk::Outcome::UnbalancedLocks) break;
      if (outcome == Walk::Outcome::HopeFailed) continue;
      Walk last(graph, hopes, live, is_osr, Walk::Purpose::Rewrite);
      last.run();
      if (explains) explain(compilation, hopes, &last);
      last.change_graph();
      return true;
    }
  }
  if (explains) explain(compilation, hopes, nullptr);
  return false;
}

}  // namespace

void analyze_escapes(Compilation& compilation) {
  Graph& graph = compilation.graph;
  compilation.has_removed_objects = replace_objects(compilation);
  for (Block* block : graph.blocks)
    std::erase_if(block->nodes, [](const Node* node) { return node->is(Kind::Checkpoint); });
}

}  // namespace cortado::ir
