// Runs many rounds of a simple loop (counter.hpp) at once, with vector instructions. A main loop
// (main_loop.hpp) takes the rounds in *strips* of some thousands, with a poll after each.
//
//   before                             after
//   B1:  i = Phi 0, i + 1              B4:  j = Phi 0, j + count
//        If i < n: B2, B3                   If j < n - 15: B5, B1
//   B2:  v1 = Load a[i]                B5:  count = the least of n - j, a whole strip
//        v2 = Mul v1, x                         and, if a is b, the distance 3
//        Store b[i + 3], v2                 If count >= 8: B6, B1
//        Poll; Goto B1                 B6:  VectorLoop count, a, j, x, b, j + 3
//                                           Poll; Goto B4
//                                      B1:  as before, but from j
//
// The rounds of a strip must not depend on each other. If a and b above are one array, then round
// i + 3 loads what round i stores. So the code compares the arrays when it runs, and ends the strip
// short of that distance. If it is then too short, the original loop does all the work.
//
// No check may be left in the loop, so a strip cannot throw. If the loop as a whole would, a guard
// before it has failed already (counted_loops.cpp).
#include <algorithm>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/passes/main_loop.hpp"
#include "codecache/compiler/vectors/vector_body.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/words.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

// A safepoint waits for this many vectors at most: some microseconds.
constexpr int vectors_per_strip = 1024;
// Fewer rounds than this do not repay setting up the vectors.
constexpr int least_rounds = 16;
constexpr size_t max_loop_nodes = 300;

// Why a node that has an effect, or that may fail, is in the way.
std::string reason_against(const Node& node) {
  if (node.is_call()) return "it calls a method that is not inlined";
  if (node.is(Kind::New) || node.is(Kind::NewArray)) return "it allocates";
  if (node.is(Kind::StopPoint)) return "it has stop points (-XX:+CompiledStopPoints)";
  if (node.is(Kind::RangeCheck)) return "an index has to be checked in each round";
  if (node.has(Check))
    return format("each round checks a bet ({}) in {}", cortado::name_of(node.bet),
                  node.state->method->qualified_name());
  return "it has " + with_article(name_of(node.kind));
}

class Vectorizer {
 public:
  Vectorizer(Graph& graph, Loop& loop, const Counter& counter)
      : graph_(graph), loop_(loop), counter_(counter), scalars_(graph, &sketch_) {
    sketch_.loop = &loop;
    scalars_.origin = loop.header->last()->origin;
  }

  // Nothing in the graph changes until it is certain that this works.
  const VectorCode& run(int width) {
    check_nodes();
    const LoopAccesses accesses(loop_, scalars_);
    const VectorBody body = translate_to_lanes(loop_, accesses, scalars_, width);
    if (body.code->round.empty()) refuse("it computes nothing");
    Node* rounds = counter_.rounds_left(scalars_, counter_.phi->inputs[0]);
    if (rounds->is_constant() && rounds->value < std::max(least_rounds, body.code->lanes))
      refuse("it has too few rounds");
    const int lanes = body.code->lanes;
    add_main_loop(body, accesses.longest_strip(vectors_per_strip * lanes, lanes),
                  accesses.direction());
    return *body.code;
  }

 private:
  void check_nodes() {
    size_t size = 0;
    for (const Block* block : loop_.blocks) {
      if ((size += block->nodes.size()) > max_loop_nodes) refuse("it is too long");
      for (const Node* node : block->nodes) {
        if (node->is(Kind::Tick)) {
          ticks_ += node->ticks;
        } else if (node->has(Effect | Check) && !is_poll(node) && !node->is(Kind::Store) &&
                   !node->is(Kind::Goto) && !node->is(Kind::If)) {
          refuse(reason_against(*node));
        }
      }
    }
  }

  void add_main_loop(const VectorBody& body, Node* longest_strip, int direction) {
    const VectorCode& code = *body.code;
    MainLoop main(graph_, loop_, counter_, std::max(least_rounds, code.lanes));
    Builder& build = main.build;
    // A VectorLoop takes all registers. Out of line, that costs a short loop nothing.
    build.block->is_cold = true;
    Node* left = counter_.rounds_left(build, main.copy_of(counter_.phi));
    Node* longest = main.copy_of(longest_strip);
    Node* count =
        build.convert(build.select({Condition::Less, left, longest}, left, longest), Type::Int);
    if (!code.may_overlap) count = build.compute(Kind::And, count, -code.lanes);
    main.continue_if({Condition::GreaterOrEqual, count, graph_.int_constant(code.lanes)});

    Vector<std::pair<Node*, Node*>> next;  // each Phi, and its value after the strip
    for (Node* phi : loop_.header->phis) {
      if (step_of(phi) == 0) continue;
      next.emplace_back(phi, advance(build, phi, main.copy_of(phi), count));
    }
    Vector<std::pair<Node*, Node*>> starts;
    for (const auto& [phi, after] : next) starts.emplace_back(phi, main.copy_of(phi));
    // Going down, the first lane is the strip's last round.
    if (direction < 0) {
      main.forget_copies();
      for (const auto& [phi, after] : next)
        main.set_copy(phi, advance(build, phi, after, graph_.int_constant(-1)));
    }
    Vector<Node*> inputs{count};
    for (Node* input : std::span(code.inputs).subspan(1)) inputs.push_back(main.copy_of(input));
    build.add({.kind = Kind::VectorLoop, .ticks = ticks_, .vector_code = &code}, inputs);
    for (const auto& [phi, start] : starts) main.set_copy(phi, start);

    for (const auto& [phi, accumulator, kind, slot] : body.reductions) {
      Node* result =
          build.add({.kind = Kind::VectorResult, .type = phi->type, .argument_slot = slot}, {});
      const bool includes_start = code.inputs[slot] == phi;
      next.emplace_back(phi,
                        includes_start ? result : build.compute(*kind, result, main.copy_of(phi)));
    }
    // Of several NaNs, Java's answer is the first. The original loop finds out which that is.
    for (const auto& [phi, after] : next) {
      if (is_floating(phi->type)) main.continue_if({Condition::Equal, after, after});
    }
    for (const auto& [phi, after] : next) main.set_copy(phi->inputs[1], after);
    main.close();
  }

  Graph& graph_;
  const Loop& loop_;
  Counter counter_;
  // Not in the graph. It counts as a part of the loop, so the main loop copies what it needs of it.
  Block sketch_;
  Builder scalars_;
  int ticks_ = 0;
};

// Returns what to say of the loop.
std::string try_to_vectorize(Graph& graph, Loop& loop) {
  try {
    const int width = vector_width();
    if (!vm().flags.UseSuperWord) refuse("-XX:-UseSuperWord is set, as it is by a seed");
    if (width == 0) refuse("-XX:MaxVectorSize or the processor allows no vectors");
    const std::optional<Counter> counter = counter_of_simple(loop);
    if (!counter) refuse(reason_not_simple(loop));
    if (may_end_early(loop)) refuse("it may end early");
    if (loop.header->is_remainder) refuse("it is empty, and was skipped");
    const VectorCode& code = Vectorizer(graph, loop, *counter).run(width);
    return format("vectorized, {} lanes in {} bytes ({})", code.lanes, width,
                  name_of_vector_width(width));
  } catch (const NotVectorized& refusal) {
    return "not vectorized: " + refusal.reason;
  }
}

}  // namespace

void vectorize_loops(Compilation& compilation) {
  Graph& graph = compilation.graph;
  const size_t blocks_before = graph.block_count();
  const bool reports = vm().flags.PrintVectorization;
  // Backwards, for the order of the source.
  for (size_t index = graph.loops.size(); index-- > 0;) {
    Loop& loop = graph.loops[index];
    // A refusal is an exception, which is too slow to throw for every loop that is compiled.
    if (!reports && (!counter_of_simple(loop) || may_end_early(loop))) continue;
    const State& entry = *loop.header->loop_entry_state;
    const std::string outcome = try_to_vectorize(graph, loop);
    if (!reports) continue;
    const int line = entry.method->line_at(entry.bci);
    compilation.listing +=
        format("Loop in {} at {}{}: {}\n", entry.method->qualified_name(),
               line < 0 ? format("bci {}", entry.bci) : format("line {}", line),
               entry.method == compilation.request.method
                   ? ""
                   : format(", inlined into {}", compilation.request.method->qualified_name()),
               outcome);
  }
  if (graph.block_count() != blocks_before) graph.analyze_control_flow();
}

}  // namespace cortado::ir
