#include "codecache/compiler/passes/counter.hpp"

#include <algorithm>
#include <utility>

#include "vm/base/flags.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {

Node* Counter::rounds_left(Builder& build, Node* from) const {
  const int64_t stride = std::abs(int64_t{step});
  Node* upper = step > 0 ? limit : from;
  Node* lower = step > 0 ? from : limit;
  // A long that starts far beyond its limit would give a difference that wraps to a positive one.
  Node* distance =
      phi->type == Type::Long
          ? build.select({Condition::LessOrEqual, lower, upper},
                         build.compute(Kind::Sub, upper, lower), build.graph.long_constant(-1))
          : build.compute(Kind::Sub, build.convert(upper, Type::Long),
                          build.convert(lower, Type::Long));
  Node* rounded_up = build.compute(Kind::Add, distance,
                                   build.graph.long_constant(includes_limit ? stride : stride - 1));
  return build.compute(Kind::Div, rounded_up, build.graph.long_constant(stride));
}

Node* advance(Builder& build, Node* phi, Node* from, Node* rounds) {
  if (rounds->type != from->type) rounds = build.convert(rounds, from->type);
  return build.compute(Kind::Add, from, build.compute(Kind::Mul, rounds, step_of(phi)));
}

int32_t step_of(Node* phi) {
  if (!phi->is(Kind::Phi) || (phi->type != Type::Int && phi->type != Type::Long)) return 0;
  int64_t step = 0;
  for (Node* input : phi->inputs.subspan(1)) {
    // A round may add several times, as in `out[j++] = left; out[j++] = right`.
    int additions_left = vm().flags.UseLinearPredicates ? 8 : 1;
    int64_t sum = 0;
    for (Node* next = original(input); next != phi; next = original(next->inputs[0])) {
      if (additions_left-- == 0 || !next->is(Kind::Add) || !next->inputs[1]->is_constant() ||
          !std::in_range<int32_t>(next->inputs[1]->value))
        return 0;
      sum += next->inputs[1]->value;
    }
    if (sum == 0 || (step != 0 && step != sum)) return 0;
    step = sum;
  }
  return step == static_cast<int32_t>(step) ? static_cast<int32_t>(step) : 0;
}

std::optional<Counter> counter_tested_in(const Loop& loop, const Block* block, Type type) {
  const Node* branch = block->last();
  if (!branch->is(Kind::If) ||
      loop.contains(block->successors[0]) == loop.contains(block->successors[1]))
    return std::nullopt;
  const bool stays_if_so = loop.contains(block->successors[0]);
  Condition stays = stays_if_so ? branch->condition : opposite(branch->condition);
  Node* phi = original(branch->inputs[0]);
  Node* limit = original(branch->inputs[1]);
  if (loop.is_invariant(phi)) {
    std::swap(phi, limit);
    stays = mirrored(stays);
  }
  if (phi->block != loop.header || phi->type != type || !loop.is_invariant(limit) ||
      !loop.runs_every_round(block))
    return std::nullopt;
  const int32_t step = step_of(phi);
  const bool ends_only_at_limit =
      stays == Condition::NotEqual && (step == 1 || step == -1) && vm().flags.UseLinearPredicates;
  if (ends_only_at_limit) stays = step > 0 ? Condition::Less : Condition::Greater;
  const bool counts_up = step > 0 && (stays == Condition::Less || stays == Condition::LessOrEqual);
  const bool counts_down =
      step < 0 && (stays == Condition::Greater || stays == Condition::GreaterOrEqual);
  if (!counts_up && !counts_down) return std::nullopt;
  return Counter{phi,
                 step,
                 limit,
                 stays == Condition::LessOrEqual || stays == Condition::GreaterOrEqual,
                 ends_only_at_limit,
                 block->successors[stays_if_so ? 0 : 1]};
}

bool may_end_early(const Loop& loop) {
  const auto is_inside = [&](const Block* block) { return loop.contains(block); };
  return std::any_of(loop.blocks.begin() + 1, loop.blocks.end(), [&](const Block* block) {
    return !std::ranges::all_of(block->successors, is_inside);
  });
}

std::string_view reason_not_simple(const Loop& loop, Type type) {
  if (std::ranges::any_of(loop.blocks, [&](const Block* block) { return block->loop != &loop; }))
    return "it has a loop inside";
  if (!counter_tested_in(loop, loop.header, type))
    return "it does not begin by comparing an int counter with a fixed limit";
  if (loop.header->predecessors.size() != 2) return "it has several back edges";
  return "";
}

}  // namespace cortado::ir
