// Parsing blocks, loops, switches and returns.
#include <algorithm>
#include <utility>

#include "codecache/compiler/compilation_observer.hpp"
#include "codecache/compiler/parser/parser.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado::ir {
namespace {

// A test and the branch on its result share one state, so that the result need never exist.
bool feeds_next_branch(const Bytecode& bytecode, const Bytecode& next) {
  using enum Opcode;
  const bool is_test = bytecode.is_between(lcmp, dcmpg) || bytecode.opcode == instanceof_;
  return is_test && next.is_between(ifeq, ifle);
}

}  // namespace

// Parses the blocks at which some path is waiting. In this order, all the paths into a block have
// arrived before it is parsed, except the back edges of a loop.
void Parser::parse_blocks(FunctionRef<bool(int)> is_included) {
  for (BlockState& block : blocks_) block.header = nullptr;
  for (const int index : shape_.order) {
    if (!blocks_[index].incoming.empty() && is_included(index)) parse_block(index);
  }
}

// One sweep is enough, unless a path jumps into a loop whose header is never reached otherwise.
void Parser::parse_remaining_blocks() {
  constexpr int max_sweeps = 4;
  const auto is_waiting = [](const BlockState& block) { return !block.incoming.empty(); };
  for (int sweep = 0; std::ranges::any_of(blocks_, is_waiting); sweep++) {
    if (sweep == max_sweeps) throw BailOut{"tangled control flow"};
    parse_blocks([](int) { return true; });
  }
}

void Parser::parse_block(int index) {
  JavaThread::current().allow_safepoint();
  if (graph_.node_count() > max_nodes) throw BailOut{"too many nodes"};
  const BytecodeBlock& block = shape_.blocks[index];
  block_index_ = index;
  // Where the waiting paths disagree about a slot, it gets a Phi.
  slots_ = build_.join(std::exchange(blocks_[index].incoming, {}));
  if (block.is_loop_header()) open_loop(index);

  // The loop ends early if a bytecode ends the path, as a return or an uncommon trap does.
  before_ = nullptr;
  for (int i = block.first; i < block.end && build_.block != nullptr; i++) {
    bytecode_ = &shape_.bytecodes[i];
    const bool shares_state = i + 1 < block.end && !shape_.has_stop_point(i + 1) &&
                              feeds_next_branch(*bytecode_, shape_.bytecodes[i + 1]);
    if (shares_state) state_before();
    if (context_.compilation.wants_origins)
      build_.origin = graph_.arena.make<Origin>(Origin{&method_, bytecode_->bci});
    if (auto* observer = observer_of(context_.compilation))
      build_.origin = observer->origin_at(method_, bytecode_->bci);
    count_tick();
    if (shape_.has_stop_point(i)) add_stop_point({});
    parse_bytecode();
    if (!shares_state) before_ = nullptr;
  }
  // If the path is still open, it falls through into the next block.
  go_to(bytecode_->next_bci);
}

// In a seeded run, one Tick node counts all the bytecodes that this method has in a block.
void Parser::count_tick() {
  if (!costs_ticks(method_)) return;
  if (tick_ == nullptr || tick_->block != build_.block) tick_ = build_.add({Kind::Tick}, {});
  tick_->ticks++;
}

void Parser::add_stop_point(std::initializer_list<Node*> exception) {
  if (vm().flags.CompiledStopPoints)
    build_.add({.kind = Kind::StopPoint, .state = state_before()}, exception);
}

// The body is not parsed yet, so the values that its back edges bring are unknown. Each slot that
// the loop may change gets a Phi with one input for now; close_loop adds the others.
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

// Adds a back edge. Each has a Poll, or a long loop would keep every other thread waiting at a
// safepoint.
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

// Ends the current path at `bci`. Dead locals are dropped on the way, so that they get no Phi.
void Parser::go_to(int bci) {
  if (build_.block == nullptr) return;
  const int target = shape_.block_at(bci);
  if (blocks_[target].header != nullptr) return close_loop(target);
  if (shape_.blocks[target].predecessors.size() > 1) add_checkpoint(bci);
  build_.leave(blocks_[target].incoming, live_slots(bci));
}

// Cases with the same target share one successor. The rows are sorted by key, for a binary search
// or a jump table.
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
  // ireturn narrows its int to the method's result type (JVMS 6.5).
  if (type == BasicType::Boolean) {
    result = build_.compute(Kind::And, result, 1);
  } else if (value_type(type) != type) {
    result = build_.convert(result, type);
  }
  if (caller_ == nullptr) build_.add({.kind = Kind::Poll, .state = state_before()}, {});
  if (shape_.has_monitors) guard(build_.is_zero(holds_extra_lock()), Bet::BalancedLocks);
  if (method_.access.is_synchronized()) {
    add_locking(Kind::MonitorExit, state_before(), {});
  } else if (caller_ != nullptr && shape_.blocks.size() > 1) {
    add_checkpoint(bytecode_->bci);
  }

  // The return of an inlined method is only a jump: parse_call joins these paths.
  if (caller_ != nullptr) return build_.leave(returns_, {result});
  if (result == nullptr) {
    build_.finish({Kind::Return}, {});
  } else {
    build_.finish({Kind::Return}, {result});
  }
}

}  // namespace cortado::ir
