// Calls: of Java methods, of the runtime, and of leaf functions.
#include <algorithm>

#include "codecache/compiler/x86/code_generator.hpp"

namespace cortado::ir {
namespace {

// Not an argument register, nor one that moving the arguments needs.
constexpr Location callee_location{Location::Register, 12};

constexpr x86::Mem receivers_klass =
    x86::dword_ptr(x86::gpq(argument_registers[0]), object_offsets::klass);

int argument_slots(const Node& call) {
  int slots = 0;
  for (const Node* input : call.inputs) slots += info(input->type).slots;
  return slots;
}

}  // namespace

int outgoing_slots(const Graph& graph) {
  int most = 1;
  graph.for_each_node([&](const Node* node) {
    if (node->is_call())
      most = std::max(most,
                      argument_slots(*node) - (node->is(Kind::Call) ? register_argument_count : 0));
  });
  return most;
}

void CodeGenerator::emit_call(const Node& node) {
  Vector<Move> moves;
  int slot = -1;
  for (size_t i = 0; i < node.inputs.size(); i++) {
    const Type type = node.inputs[i]->type;
    slot += node.call == CallKind::Runtime ? 1 : info(type).slots;
    Location to{Location::Stack, slot - register_argument_count};
    if (slot < register_argument_count) to = {Location::Register, argument_registers[slot]};
    if (node.call == CallKind::Indirect && i + 1 == node.inputs.size()) to = callee_location;
    moves.push_back({to, input(node, i), type});
  }
  emit_moves(std::move(moves));

  if (node.call == CallKind::Runtime) {
    call_runtime(node, reinterpret_cast<RuntimeFunction>(node.function));
  } else {
    call_method(node);
    record(node);
  }
  take_result(node);
}

void CodeGenerator::call_method(const Node& node) {
  if (node.call == CallKind::InlineCache) return call_through_cache(node.method);
  if (node.call == CallKind::Itable) return call_through_itable(node.method);
  if (node.call == CallKind::Direct) {
    as_.mov(x86::eax, operand(node.method));
  } else {
    as_.mov(x86::eax, x86::gpd(callee_location.index));
  }
  as_.call(x86::qword_ptr(x86::rax, compiled_entry_offset));
}

x86::Mem CodeGenerator::new_inline_cache(const Method* resolved) {
  return x86::ptr(inline_caches_.emplace_back(as_.newLabel(), resolved).first);
}

void CodeGenerator::call_through_cache(const Method* resolved) {
  as_.lea(x86::r11, new_inline_cache(resolved));
  as_.mov(x86::eax, receivers_klass);
  as_.cmp(x86::eax, x86::dword_ptr(x86::r11, offsetof(InlineCache, klass)));
  as_.mov(x86::rax, x86::qword_ptr(x86::r11, offsetof(InlineCache, entry)));
  as_.cmovne(x86::rax, x86::qword_ptr(x86::r11, offsetof(InlineCache, miss)));
  as_.call(x86::rax);
}

// What the itable stub does, but here the processor can predict each site's branches separately.
void CodeGenerator::call_through_itable(const Method* resolved) {
  const x86::Gpq entry = x86::gpq(callee_location.index);
  const Label call = as_.newLabel();
  const Label not_selected = slow_path([=, this] {
    as_.lea(x86::r11, new_inline_cache(resolved));
    as_.mov(entry, absolute(&stubs.bind_inline_cache));
    as_.jmp(call);
  });
  as_.mov(x86::eax, receivers_klass);
  search_itable(resolved->holder, not_selected);
  as_.mov(x86::rax, x86::qword_ptr(x86::rax, -int{sizeof(ItableEntry::methods)}));
  as_.mov(x86::rax, x86::qword_ptr(x86::rax, resolved->vtable_index * int{sizeof(void*)}));
  as_.test(x86::rax, x86::rax);
  as_.jz(not_selected);
  as_.mov(entry, x86::qword_ptr(x86::rax, compiled_entry_offset));
  as_.bind(call);
  as_.call(entry);
}

// A Builtin reads its arguments as it would the interpreter's locals.
void CodeGenerator::emit_leaf_call(const Node& node) {
  const int slots = argument_slots(node);
  int next = slots;
  for (size_t i = 0; i < node.inputs.size(); i++) {
    next -= info(node.inputs[i]->type).slots;
    emit_move({{Location::Stack, next}, input(node, i), node.inputs[i]->type});
  }
  as_.lea(x86::rdi, x86::ptr(x86::rsp, frame_layout::expr_offset_in_bytes(slots - 1)));
  as_.mov(x86::eax, node.function);
  as_.call(x86::rax);
  take_result(node);
}

// The stub keeps every register but rax, so the slow paths need to save none.
void CodeGenerator::call_runtime(const Node& node, RuntimeFunction function) {
  as_.mov(x86::qword_ptr(x86::rsp), reinterpret_cast<intptr_t>(function));
  as_.call(absolute(&stubs.call_runtime));
  record(node);
}

void CodeGenerator::take_result(const Node& node) {
  if (node.type != Type::Void)
    emit_move({result(node), {Location::Register, result_register}, node.type});
}

}  // namespace cortado::ir
