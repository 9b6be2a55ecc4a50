#include "vm/classfile/bytecode/type_flow.hpp"

#include <iterator>

#include "vm/base/memory/native_memory.hpp"
#include "vm/classfile/bytecode/data_flow.hpp"
#include "vm/oops/descriptor.hpp"

namespace cortado {
namespace {

// Keeps only what both paths agree on. Returns whether `into` changed, for then its block must run
// again. A slot only ever loses: first its origin, then its kind. That is why the analysis ends.
bool merge_slots(const std::vector<SlotState>& from, std::vector<SlotState>& into) {
  bool changed = false;
  for (size_t i = 0; i < into.size(); i++) {
    if (into[i] == from[i]) continue;
    const SlotState merged{into[i].kind == from[i].kind ? into[i].kind : SlotKind::Unusable};
    changed |= into[i] != merged;
    into[i] = merged;
  }
  return changed;
}

// What DataFlow needs to be told (its "Domain"). This one knows of a slot only its kind and where
// it came from. The verifier's also knows classes, and may have to load them.
struct SlotKinds {
  using Value = SlotState;
  using Frame = FrameState;

  static Value loaded(Value local, int bci) { return {local.kind, bci}; }
  static Value stored(Value value) { return {value.kind}; }
  static Value caught(const ExceptionHandler& /*handler*/) { return {SlotKind::Reference}; }
  static std::string describe(Value value) { return cortado::describe({value.kind}); }

  static Value execute(const Bytecode& bytecode, const StackEffect& effect,
                       std::span<const Value> operands, Frame& /*frame*/) {
    // A cast leaves the same value, so it keeps its origin.
    if (bytecode.opcode == Opcode::checkcast) return operands[0];
    return {effect.result.kind, bytecode.bci};
  }

  static bool merge(int /*from*/, int /*target*/, const Frame& frame, Frame& known) {
    const bool locals_changed = merge_slots(frame.locals, known.locals);
    return merge_slots(frame.stack, known.stack) || locals_changed;
  }
};

}  // namespace

SlotKind slot_kind(BasicType type) {
  switch (type) {
    case BasicType::Float: return SlotKind::Float;
    case BasicType::Long: return SlotKind::Long;
    case BasicType::Double: return SlotKind::Double;
    case BasicType::Reference: return SlotKind::Reference;
    case BasicType::Void: return SlotKind::Unusable;
    default: return SlotKind::Int;  // also boolean, byte, char and short
  }
}

FrameState FrameState::initial(const Method& method) {
  FrameState state;
  const auto add = [&](SlotKind kind) { append_value(state.locals, {kind, SlotState::parameter}); };
  if (!method.is_static()) add(SlotKind::Reference);
  for_each_parameter(method.descriptor->view(),
                     [&](std::string_view type) { add(slot_kind(type_of(type))); });
  // The other locals are unusable. A call does not clear them, so they hold whatever an earlier
  // frame left there.
  state.locals.resize(method.max_locals);
  return state;
}

TypeFlow::TypeFlow(const Method& method) : method_(method) {
  const MemoryTagScope tag(MemoryTag::Class);
  // DataFlow trusts branch targets and the numbers of locals, so they are checked first.
  check_code_structure(method);
  SlotKinds domain;
  blocks_ = DataFlow(method, domain).infer(FrameState::initial(method));
}

// Only the states at the start of each block are stored. Any other is found by running from there.
std::vector<FrameState> TypeFlow::states_at(int bci) const {
  const auto block = std::prev(blocks_.upper_bound(bci));
  std::vector<FrameState> states = block->second;
  SlotKinds domain;
  FrameStep step(method_, domain);
  for (int at = block->first; at < bci;) {
    const Bytecode bytecode(method_.code, at);
    // No branch leads into the middle of a block, so what follows a goto or a return is dead code.
    if (!bytecode.falls_through()) return {};
    for (FrameState& state : states) step.apply(bytecode, state);
    at = bytecode.next_bci;
  }
  return states;
}

}  // namespace cortado
