// Parsing blocks, loops, branches and returns.
#include <algorithm>
#include <utility>

#include "codecache/compiler/parser/parser.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado::ir {
namespace {

constexpr double assumed_trip_count = 8;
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

// A test and the branch on its result share one state, so that the result need never exist.
bool feeds_next_branch(const Bytecode& bytecode, const Bytecode& next) {
  return (bytecode.is_between(Opcode::lcmp, Opcode::dcmpg) || bytecode.opcode == Opcode::
              instanceof) &&
         next.is_between(Opcode::ifeq, Opcode::ifle);
}

}  // namespace

void Parser::parse_blocks(FunctionRef<bool(int)> is_included) {
  for (BlockState& block : blocks_) block.header = nullptr;
  for (const int index : shape_.order) {
    if (!blocks_[index].incoming.empty() && is_included(index)) parse_block(index);
  }
}

// One round is enough, unless a path jumps into a loop whose header is never reached otherwise.
void Parser::parse_remaining_blocks() {
  constexpr int max_rounds = 4;
  const auto is_waiting = [](const BlockState& block) { return !block.incoming.empty(); };
  for (int round = 0; std::ranges::any_of(blocks_, is_waiting); round++) {
    if (round == max_rounds) throw BailOut{"tangled control flow"};
    parse_blocks([](int) { return true; });
  }
}

void Parser::parse_block(int index) {
  JavaThread::current().allow_safepoint();
  if (graph_.node_count() > max_nodes) throw BailOut{"too many nodes"};
  const BytecodeBlock& block = shape_.blocks[index];
  block_index_ = index;
  slots_ = build_.join(std::exchange(blocks_[index].incoming, {}));
  if (block.is_loop_header()) open_loop(index);

  before_ = nullptr;
  for (int i = block.first; i < block.end && build_.block != nullptr; i++) {
    bytecode_ = &shape_.bytecodes[i];
    const bool shares_state = i + 1 < block.end && !shape_.has_stop_point(i + 1) &&
                              feeds_next_branch(*bytecode_, shape_.bytecodes[i + 1]);
    if (shares_state) state_before();
    if (context_.compilation.request.print_assembly)
      build_.origin = graph_.arena.make<Origin>(Origin{&method_, bytecode_->bci});
    count_tick();
    if (shape_.has_stop_point(i)) add_stop_point({});
    parse_bytecode();
    if (!shares_state) before_ = nullptr;
  }
  go_to(bytecode_->next_bci);
}

void Parser::count_tick() {
  if (!costs_ticks(method_)) return;
  if (tick_ == nullptr || tick_->block != build_.block) tick_ = build_.add({Kind::Tick}, {});
  tick_->value++;
}

void Parser::add_stop_point(std::initializer_list<Node*> exception) {
  if (vm().flags.CompiledStopPoints)
    build_.add({.kind = Kind::StopPoint, .state = state_before()}, exception);
}

void Parser::open_loop(int index) {
  const BytecodeBlock& block = shape_.blocks[index];
  BlockState& loop = blocks_[index];
  Block* header = loop.header = graph_.new_block();
  header->frequency = build_.block->frequency * assumed_trip_count;
  header->is_cold = build_.block->is_cold;
  header->loop_entry_state = state_at(shape_.bytecodes[block.first].bci, slots_.size());
  build_.jump_to(header);
  build_.block = header;

  loop.phis.assign(slots_.size(), nullptr);
  for (size_t slot = 0; slot < slots_.size(); slot++) {
    if (slots_[slot] == nullptr || (slot < method_.max_locals && !block.stored_locals[slot]))
      continue;
    Node* phi = graph_.new_node({.kind = Kind::Phi, .type = slots_[slot]->type}, {slots_[slot]});
    phi->block = header;
    header->phis.push_back(slots_[slot] = loop.phis[slot] = phi);
  }
}

void Parser::close_loop(int index) {
  const BlockState& loop = blocks_[index];
  State* state = state_at(shape_.bytecodes[shape_.blocks[index].first].bci, slots_.size());
  if (is_seeded_run()) build_.add({.kind = Kind::EndOfTurn, .state = state}, {});
  build_.add({.kind = Kind::Poll, .state = state}, {});
  for (size_t slot = 0; slot < loop.phis.size(); slot++) {
    Node* phi = loop.phis[slot];
    if (phi == nullptr) continue;
    if (slots_[slot] == nullptr || slots_[slot]->type != phi->type)
      throw BailOut{"a loop changes the type of a live local"};
    graph_.add_input(phi, slots_[slot]);
  }
  build_.jump_to(loop.header);
}

void Parser::go_to(int bci) {
  if (build_.block == nullptr) return;
  const int target = shape_.block_at(bci);
  if (blocks_[target].header != nullptr) return close_loop(target);
  build_.leave(blocks_[target].incoming, live_slots(bci));
}

void Parser::parse_branch() {
  using enum Opcode;
  const auto condition_from = [&](Opcode first) {
    return Condition(static_cast<int>(bytecode_->opcode) - static_cast<int>(first));
  };
  if (bytecode_->is_between(ifeq, ifle))
    return branch({condition_from(ifeq), peek(), graph_.int_constant(0)});
  if (bytecode_->is_between(ifnull, ifnonnull))
    return branch({condition_from(ifnull), peek(), graph_.null()});
  branch({condition_from(bytecode_->opcode <= if_icmple ? if_icmpeq : if_acmpeq), peek(1), peek()});
}

void Parser::branch(Test test) {
  const SiteProfile site = site_at(bytecode_->bci);
  const int popped = static_cast<int>(info(bytecode_->opcode).pops.size());
  const int loop = shape_.blocks[block_index_].loop;
  const auto leaves_loop = [&](int bci) {
    return loop != BytecodeBlock::no_loop && !shape_.blocks[loop].body[shape_.block_at(bci)];
  };
  const bool target_leaves = leaves_loop(bytecode_->target);
  const bool next_leaves = leaves_loop(bytecode_->next_bci);

  // Every loop ends some day, whatever the profile says.
  const bool always = site.taken >= site.count && !next_leaves;
  const bool never = site.taken == 0 && !target_leaves;
  if (site.count >= enough_samples && (always || never) && !has_lost(Bet::BranchNotTaken) &&
      bets_on_branches(decoded_)) {
    if (never) test.condition = opposite(test.condition);
    guard(test, Bet::BranchNotTaken);
    drop(popped);
    if (always) go_to(bytecode_->target);
    return;
  }

  double probability =
      site.count < enough_samples ? 0.5 : std::clamp(1.0 * site.taken / site.count, 0.001, 0.999);
  if (target_leaves != next_leaves) {
    const double leaving =
        std::clamp(target_leaves ? probability : 1 - probability, 1 / assumed_trip_count, 0.4);
    probability = target_leaves ? leaving : 1 - leaving;
  }
  drop(popped);
  Block* taken = build_.branch(test, probability);
  Block* not_taken = std::exchange(build_.block, taken);
  go_to(bytecode_->target);
  build_.block = not_taken;
}

void Parser::parse_switch() {
  Node* key = peek();
  drop(1);
  Vector<int> targets{bytecode_->target};
  Vector<SwitchRow> rows;
  for (int i = 0; i < bytecode_->case_count; i++) {
    const SwitchCase row = bytecode_->switch_case(i);
    if (key->is_constant(row.key)) return go_to(row.target);
    if (row.target == bytecode_->target) continue;
    rows.push_back(
        {row.key, static_cast<int>(std::ranges::find(targets, row.target) - targets.begin())});
    if (rows.back().successor == std::ssize(targets)) targets.push_back(row.target);
  }
  if (key->is_constant() || rows.empty()) return go_to(bytecode_->target);

  const std::span<SwitchRow> cases = graph_.arena.make_array<SwitchRow>(rows.size());
  std::ranges::partial_sort_copy(rows, cases, {}, &SwitchRow::key, &SwitchRow::key);
  const double share = std::max(1.0 / static_cast<double>(targets.size()), 2 * Builder::rarely);
  for (size_t i = 0; i < targets.size(); i++) build_.new_successor(share);
  const Block* block = build_.finish({.kind = Kind::Switch, .cases = cases}, {key})->block;
  for (size_t i = 0; i < targets.size(); i++) {
    build_.block = block->successors[i];
    go_to(targets[i]);
  }
}

void Parser::parse_return() {
  const BasicType type = method_.result_type;
  Node* result = type == BasicType::Void ? nullptr : peek();
  if (type == BasicType::Boolean) {
    result = build_.compute(Kind::And, result, 1);
  } else if (value_type(type) != type) {
    result = build_.convert(result, type);
  }
  if (caller_ == nullptr) build_.add({.kind = Kind::Poll, .state = state_before()}, {});
  if (shape_.has_monitors) guard(build_.is_zero(holds_extra_lock()), Bet::Intrinsic);
  if (method_.access.is_synchronized())
    build_.add({.kind = Kind::MonitorExit, .state = state_before()}, {});

  if (caller_ != nullptr) return build_.leave(returns_, {result});
  if (result == nullptr) {
    build_.finish({Kind::Return}, {});
  } else {
    build_.finish({Kind::Return}, {result});
  }
}

}  // namespace cortado::ir
