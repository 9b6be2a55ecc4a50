// Parsing conditional branches: which sides to compile, and how likely each is.
#include <algorithm>
#include <utility>

#include "codecache/compiler/ir/folding.hpp"
#include "codecache/compiler/parser/parser.hpp"
#include "interpreter/quickening.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

// A branch that has run fewer times than this has shown nothing.
constexpr uint32_t enough_samples = 40;
// After losing this many bets on its branches, a method has shown that it is unpredictable.
constexpr int max_lost_branch_bets = 3;

bool bets_on_branches(const DecodedMethod& decoded) {
  const std::span sites(decoded.profile.load(), decoded.instructions.size());
  return std::ranges::count_if(sites, [](const SiteProfile& site) {
           return site.has_lost(Bet::BranchNotTaken);
         }) < max_lost_branch_bets;
}

// When a conditional branch is taken.
Condition condition_of(Opcode branch) {
  using enum Opcode;
  switch (branch) {
    case ifeq:
    case if_icmpeq:
    case if_acmpeq:
    case ifnull: return Condition::Equal;
    case iflt:
    case if_icmplt: return Condition::Less;
    case ifge:
    case if_icmpge: return Condition::GreaterOrEqual;
    case ifgt:
    case if_icmpgt: return Condition::Greater;
    case ifle:
    case if_icmple: return Condition::LessOrEqual;
    default: return Condition::NotEqual;  // ifne, if_icmpne, if_acmpne and ifnonnull
  }
}

}  // namespace

void Parser::parse_branch() {
  const int popped = static_cast<int>(info(bytecode_->opcode).pops.size());
  if (const std::optional<bool> is_taken = only_outcome_so_far()) {
    // Bet that the branch goes the same way as so far: only that side is compiled. The guard comes
    // before `drop`, since the interpreter would run the branch again and needs its operands.
    Test test = test_of_branch();
    if (!*is_taken) test.condition = opposite(test.condition);
    make_operands_fail(test.condition, popped);
    guard(test, Bet::BranchNotTaken);
    drop(popped);
    if (*is_taken) go_to(bytecode_->target);
    return;
  }

  const double probability = probability_of_branch();
  thread_jumps(probability, popped);
  if (build_.block == nullptr) return;
  const Test test = test_of_branch();
  drop(popped);
  Block* taken = build_.branch(test, probability);
  Block* not_taken = std::exchange(build_.block, taken);
  go_to(bytecode_->target);
  build_.block = not_taken;
}

Test Parser::test_of_branch() const {
  using enum Opcode;
  const Condition condition = condition_of(bytecode_->opcode);
  if (bytecode_->is_between(ifeq, ifle)) return {condition, peek(), graph_.int_constant(0)};
  if (bytecode_->is_between(ifnull, ifnonnull)) return {condition, peek(), graph_.null()};
  return {condition, peek(1), peek()};
}

// After a lost bet the interpreter only has to take the other side of the branch. So its state gets
// constants that fail the test, and an operand such as the result of getClass need not be computed.
void Parser::make_operands_fail(Condition test, int count) {
  // The stepper would show those constants.
  if (!vm().flags.SimplifyTests || vm().flags.CompiledStopPoints) return;
  // value_ranges.cpp lets a < or a >= fail on behalf of another check, which needs the real values.
  if (test != Condition::Equal && test != Condition::NotEqual) return;
  const Type type = peek()->type;
  std::fill(slots_.end() - count, slots_.end(), graph_.constant(type, 0));
  if (test == Condition::NotEqual) return;
  slots_.back() = graph_.constant(type, type == Type::Int ? 1 : to_slot(method_.holder->mirror()));
}

bool Parser::leaves_loop(int bci) const {
  const int loop = shape_.blocks[block_index_].loop;
  return loop != BytecodeBlock::no_loop && !shape_.blocks[loop].body[shape_.block_at(bci)];
}

// Nothing unless it is worth a bet. Every loop ends some day, whatever the profile says.
std::optional<bool> Parser::only_outcome_so_far() const {
  const SiteProfile site = site_at(bytecode_->bci);
  const bool always = site.taken >= site.count && !leaves_loop(bytecode_->next_bci);
  const bool never = site.taken == 0 && !leaves_loop(bytecode_->target);
  const bool is_worth_a_bet = site.count >= enough_samples && (always || never) &&
                              !has_lost(Bet::BranchNotTaken) && bets_on_branches(decoded_);
  return is_worth_a_bet ? std::optional(always) : std::nullopt;
}

// That it is taken. This guides inlining and the layout of the blocks.
double Parser::probability_of_branch() const {
  const SiteProfile site = site_at(bytecode_->bci);
  // A side that has just begun to run may go on to run often, so it does not count as cold.
  const double least =
      vm().flags.AggressiveInlining && has_lost(Bet::BranchNotTaken) ? 4 * Builder::rarely : 0.001;
  double probability = site.count < enough_samples
                           ? 0.5
                           : std::clamp(1.0 * site.taken / site.count, least, 1 - least);
  if (site.count < enough_samples && vm().flags.AggressiveInlining) {
    const bool was_taken = !has_never_run(bytecode_->target);
    if (was_taken == has_never_run(bytecode_->next_bci)) probability = was_taken ? 0.999 : 0.001;
  }
  const bool target_leaves = leaves_loop(bytecode_->target);
  if (target_leaves == leaves_loop(bytecode_->next_bci)) return probability;
  const double leaving =
      std::clamp(target_leaves ? probability : 1 - probability, 1 / assumed_trip_count, 0.4);
  return target_leaves ? leaving : 1 - leaving;
}

// Without a profile there is still this sign: running an instruction quickens it.
bool Parser::has_never_run(int bci) const {
  const BytecodeBlock& block = shape_.blocks[shape_.block_at(bci)];
  for (int i = block.first; i < block.end; i++) {
    const Bytecode& bytecode = shape_.bytecodes[i];
    if (!bytecode.is_between(Opcode::getstatic, Opcode::new_)) continue;
    const Instruction instruction = snapshot_of(*decoded_.at(bytecode.bci));
    return instruction.op == Op::Resolve && instruction.a == 0;
  }
  return false;
}

// Jump threading. An inlined method often returns true, false, -1 or null, and its caller tests
// that at once. A path that brings such a constant knows the outcome, and goes straight there.
//
//   without                            with
//   B1:  Goto B3                       B1:  Goto B4
//   B2:  Goto B3                       B2:  Goto B5
//   B3:  v1 = Phi 1, 0
//        If v1 != 0: B4, B5
//
// The paths that remain are joined again, and the parser goes on with them.
void Parser::thread_jumps(double probability, int popped) {
  const Block* merge = build_.block;
  // An older block's Phis may be in the slots of a caller.
  if (merge->id < first_block_id_ || !is_just_merged(test_of_branch().left, merge)) return;
  Vector<OpenPath> undecided;
  Vector<OpenPath> by_outcome[2];
  for (const OpenPath& path : Builder::unjoin({build_.block, slots_})) {
    slots_ = path.values;
    const Test test = test_of_branch();
    Node* operands[] = {test.left, test.right};
    const std::optional<bool> is_taken = decide({.condition = test.condition, .inputs = operands});
    (is_taken ? by_outcome[*is_taken ? 1 : 0] : undecided).push_back(path);
  }
  for (const bool is_taken : {false, true}) {
    const Vector<OpenPath>& paths = by_outcome[is_taken ? 1 : 0];
    const int next = is_taken ? bytecode_->target : bytecode_->next_bci;
    const double share = is_taken ? probability : 1 - probability;
    for (const OpenPath& path : paths) {
      // The callee's profile is that of all its callers, so this branch's own says more.
      if (undecided.empty() || leaves_loop(next)) {
        path.block->frequency = merge->frequency * share / static_cast<double>(paths.size());
        path.block->is_cold = merge->is_cold || share <= Builder::rarely;
      }
      build_.block = path.block;
      slots_ = path.values;
      drop(popped);
      go_to(next);
    }
  }
  slots_ = build_.join(std::move(undecided));
  if (build_.block != nullptr) add_checkpoint(bytecode_->bci);
}

}  // namespace cortado::ir
