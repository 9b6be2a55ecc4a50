// Branches, switches, polls, and the ways out of a method.
#include <utility>

#include "codecache/code/stop_points.hpp"
#include "codecache/compiler/x86/code_generator.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado::ir {
namespace {

x86::CondCode code_of(Condition condition) {
  switch (condition) {
    case Condition::Equal: return x86::CondCode::kE;
    case Condition::NotEqual: return x86::CondCode::kNE;
    case Condition::Less: return x86::CondCode::kL;
    case Condition::GreaterOrEqual: return x86::CondCode::kGE;
    case Condition::Greater: return x86::CondCode::kG;
    case Condition::LessOrEqual: return x86::CondCode::kLE;
    case Condition::Below: return x86::CondCode::kB;
    case Condition::AboveOrEqual: return x86::CondCode::kAE;
  }
  __builtin_unreachable();
}

}  // namespace

x86::CondCode CodeGenerator::compare_integers(const Node& test) {
  const x86::Gp left = gp_input(test, 0);
  if (test.inputs[1]->is_constant(0)) {
    as_.test(left, left);
  } else {
    as_.emit(x86::Inst::kIdCmp, left, gp_or_immediate(test, 1));
  }
  return code_of(test.condition);
}

void CodeGenerator::jump_if(const Node& test, bool holds, const Label& target) {
  const Type type = test.inputs[0]->type;
  if (!is_floating(type)) {
    const x86::CondCode code = compare_integers(test);
    as_.j(holds ? code : x86::negateCond(code), target);
    return;
  }
  // With a NaN, the flags say "below", "equal" and "parity" all at once.
  const Condition condition = holds ? test.condition : opposite(test.condition);
  const bool jumps_for_nan = test.holds_for_nan == holds;
  const bool is_less = condition == Condition::Less || condition == Condition::LessOrEqual;
  const size_t first = is_less == jumps_for_nan ? 0 : 1;
  as_.emit(type == Type::Float ? x86::Inst::kIdUcomiss : x86::Inst::kIdUcomisd,
           xmm(input(test, first)), xmm(input(test, 1 - first)));
  if (condition == Condition::NotEqual) {
    as_.jp(target);
    as_.jne(target);
  } else if (condition == Condition::Equal) {
    const Label unordered = as_.newLabel();
    as_.short_().jp(unordered);
    as_.je(target);
    as_.bind(unordered);
  } else if (condition == Condition::Less || condition == Condition::Greater) {
    as_.j(jumps_for_nan ? x86::CondCode::kB : x86::CondCode::kA, target);
  } else {
    as_.j(jumps_for_nan ? x86::CondCode::kBE : x86::CondCode::kAE, target);
  }
}

bool CodeGenerator::comes_next(const Block* block) const {
  return next_block_ != nullptr && label_of(block) == label_of(next_block_);
}

void CodeGenerator::jump_to(const Block* block) {
  if (!comes_next(block)) as_.jmp(label_of(block));
}

// The conditional jump goes to the side that does not come next, or else to the likelier side.
void CodeGenerator::emit_branch(const Node& node) {
  const Block* if_so = node.block->successors[0];
  const Block* if_not = node.block->successors[1];
  const bool jumps_if_so =
      !comes_next(if_so) && (comes_next(if_not) || if_so->frequency >= if_not->frequency);
  jump_if(node, jumps_if_so, label_of(jumps_if_so ? if_so : if_not));
  jump_to(jumps_if_so ? if_not : if_so);
}

// As unsigned, a negative index is a huge one.
void CodeGenerator::emit_range_check(const Node& node) {
  const size_t first = node.inputs[0]->is_constant() ? 1 : 0;
  as_.emit(x86::Inst::kIdCmp, gp_input(node, first), gp_or_immediate(node, 1 - first));
  as_.j(first == 0 ? x86::CondCode::kAE : x86::CondCode::kBE, trap_of(node));
}

void CodeGenerator::emit_switch(const Node& node) {
  constexpr size_t smallest_table = 5;
  constexpr size_t most_keys_per_row = 4;
  const int32_t lowest = node.cases.front().key;
  const size_t keys = int64_t{node.cases.back().key} - lowest + 1;
  if (node.cases.size() < smallest_table || keys > most_keys_per_row * node.cases.size()) {
    return emit_search(node, node.cases, gp_input(node, 0));
  }
  // By the time of the slow paths every block has its place, so the table can hold distances.
  const Label table = slow_path([=, this, &node] {
    const auto start = static_cast<int64_t>(as_.offset());
    auto row = node.cases.begin();
    for (size_t i = 0; i < keys; i++) {
      const int successor = row->key == lowest + static_cast<int64_t>(i) ? (row++)->successor : 0;
      as_.embedInt32(static_cast<int32_t>(
          holder_.labelOffset(label_of(node.block->successors[successor])) - start));
    }
  });
  as_.mov(x86::eax, gp_input(node, 0));
  if (lowest != 0) as_.sub(x86::eax, lowest);
  as_.cmp(x86::eax, keys);
  as_.jae(label_of(node.block->successors[0]));
  as_.lea(x86::r11, x86::ptr(table));
  as_.movsxd(x86::rax, x86::dword_ptr(x86::r11, x86::rax, 2));
  as_.add(x86::rax, x86::r11);
  as_.jmp(x86::rax);
}

void CodeGenerator::emit_search(const Node& node, std::span<const SwitchRow> rows,
                                const x86::Gp& key) {
  constexpr size_t longest_chain = 4;
  if (rows.size() > longest_chain) {
    const Label upper_half = as_.newLabel();
    as_.cmp(key, rows[rows.size() / 2].key);
    as_.jge(upper_half);
    emit_search(node, rows.first(rows.size() / 2), key);
    as_.bind(upper_half);
    return emit_search(node, rows.subspan(rows.size() / 2), key);
  }
  for (const SwitchRow& row : rows) {
    as_.cmp(key, row.key);
    as_.je(label_of(node.block->successors[row.successor]));
  }
  as_.jmp(label_of(node.block->successors[0]));
}

void CodeGenerator::emit_poll(const Node& node) {
  RuntimeFunction function = runtime_functions::poll;
  if (node.is(Kind::EndOfTurn))
    function = node.loop_has_no_poll ? runtime_functions::end_turn_without_poll
                                     : runtime_functions::end_turn;
  const Label done = as_.newLabel();
  const Label slow = slow_path([=, this, &node] {
    call_runtime(node, function);
    as_.jmp(done);
  });
  if (node.is(Kind::EndOfTurn)) {
    as_.cmp(thread_field(thread_offsets::ticks_left), 0);
    as_.jle(slow);
  } else {
    if (costs_ticks(*node.state->method)) as_.sub(thread_field(thread_offsets::ticks_left), 1);
    as_.cmp(thread_field(thread_offsets::poll_word, 4), 0);
    as_.jne(slow);
  }
  as_.bind(done);
}

void CodeGenerator::emit_stop_point(const Node& node) {
  const bool is_throw = !node.inputs.empty();
  const Label done = as_.newLabel();
  const Label slow = slow_path([=, this, &node] {
    if (is_throw) as_.mov(x86::rax, gp_input(node, 0));
    call_runtime(node,
                 is_throw ? runtime_functions::stop_at_throw : runtime_functions::stop_at_line);
    as_.jmp(done);
  });
  const Method& method = *node.state->method;
  x86::Mem is_wanted =
      absolute(is_throw ? &wanted_stops.throws
                        : &wanted_stops.line(method, method.line_at(node.state->bci)));
  is_wanted.setSize(sizeof(bool));
  as_.cmp(is_wanted, 0);
  as_.jne(slow);
  as_.bind(done);
}

void CodeGenerator::emit_exit(const Node& node) {
  if (node.is(Kind::Throw))
    as_.mov(thread_field(thread_offsets::pending_exception), gp_input(node, 0));
  if (node.state != nullptr) {
    as_.call(absolute(node.is(Kind::Trap) ? &stubs.uncommon_trap : &stubs.forward_exception));
    return record(node);
  }
  if (node.is(Kind::Return) && !node.inputs.empty())
    emit_move({{Location::Register, result_register}, input(node, 0), node.inputs[0]->type});
  as_.add(x86::rsp, frame_size_);
  if (node.is(Kind::Return)) {
    as_.ret();
  } else {
    as_.jmp(absolute(&stubs.forward_exception));
  }
}

}  // namespace cortado::ir
