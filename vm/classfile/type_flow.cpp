#include "vm/classfile/type_flow.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "vm/base/format.hpp"
#include "vm/base/native_memory.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/oops/klass.hpp"

namespace cortado {
namespace {

// Far more than nested `finally` blocks ever need; it keeps odd code from taking forever.
constexpr size_t max_subroutine_contexts = 1000;

bool is_wide(SlotKind kind) { return kind == SlotKind::Long || kind == SlotKind::Double; }

std::string_view name_of(SlotKind kind) {
  constexpr std::string_view names[] = {
      "no usable value",         "an int",      "a float",         "a long", "a double",
      "half a long or a double", "a reference", "a return address"};
  return names[static_cast<size_t>(kind)];
}

// Applies one instruction to a FrameState.
class Step {
 public:
  Step(const Method& method, const Bytecode& bytecode, FrameState& state)
      : method_(method), pool_(method.holder->pool), bytecode_(bytecode), state_(state) {}

  void apply() {
    const OpcodeInfo& effect = info(bytecode_.opcode);
    if (bytecode_.is_load()) return load(kind_of(effect.pushes[0]));
    if (bytecode_.is_store()) return store(kind_of(effect.pops[0]));
    if (bytecode_.is_between(Opcode::pop, Opcode::swap)) return rearrange(effect);
    if (bytecode_.is_field_access()) return access_field();
    if (bytecode_.is_invoke()) return invoke();
    if (bytecode_.is_return()) check_result(effect.pops);
    if (effect.format == OperandFormat::Pool) require_constant({ConstantTag::Class});
    switch (bytecode_.opcode) {
      case Opcode::ldc: return push(constant_kind());
      case Opcode::iinc: return expect(local(0), SlotKind::Int);
      case Opcode::jsr: return push_slot({SlotKind::ReturnAddress, bytecode_.next_bci});
      case Opcode::ret: return expect(local(0), SlotKind::ReturnAddress);
      case Opcode::checkcast: return push_slot(pop(SlotKind::Reference));
      case Opcode::multianewarray: return new_multi_array();
      case Opcode::newarray:
        if (BasicType(bytecode_.value) < BasicType::Boolean ||
            BasicType(bytecode_.value) > BasicType::Long) {
          fail("its operand is no primitive type");
        }
        [[fallthrough]];
      default:
        std::for_each(effect.pops.rbegin(), effect.pops.rend(), [&](char c) { pop(kind_of(c)); });
        for (const char letter : effect.pushes) push(kind_of(letter));
    }
  }

 private:
  static SlotKind kind_of(char letter) { return slot_kind(type_of_letter(letter)); }

  [[noreturn]] void fail(std::string_view problem) const {
    throw InvalidBytecode{bytecode_.bci, format("{}: {}", info(bytecode_.spelling).name, problem)};
  }

  void expect(SlotState found, SlotKind kind) const {
    if (found.kind != kind)
      fail(format("needs {} but finds {}", name_of(kind), name_of(found.kind)));
  }

  void require_constant(std::initializer_list<ConstantTag> tags) const {
    if (std::ranges::find(tags, pool_.tag(bytecode_.index)) == tags.end()) {
      fail(format("constant #{} is of the wrong kind", bytecode_.index));
    }
  }

  SlotState& local(size_t offset) const {
    const size_t index = bytecode_.index + offset;
    if (index >= state_.locals.size()) {
      fail(format("local {} is beyond max_locals, {}", index, method_.max_locals));
    }
    return state_.locals[index];
  }

  void push_slot(SlotState slot) {
    if (state_.stack.size() == method_.max_stack) {
      fail(format("the operand stack grows beyond max_stack, {}", method_.max_stack));
    }
    state_.stack.push_back(slot);
  }

  SlotState pop_slot() {
    if (state_.stack.empty()) fail("the operand stack is empty");
    const SlotState slot = state_.stack.back();
    state_.stack.pop_back();
    return slot;
  }

  void push(SlotKind kind) {
    push_slot({kind, bytecode_.bci});
    if (is_wide(kind)) push_slot({SlotKind::SecondHalf});
  }

  SlotState pop(SlotKind kind) {
    SlotState slot = pop_slot();
    if (slot.kind == SlotKind::SecondHalf) slot = pop_slot();
    expect(slot, kind);
    return slot;
  }

  void load(SlotKind kind) {
    expect(local(0), kind);
    if (is_wide(kind)) expect(local(1), SlotKind::SecondHalf);
    push(kind);
  }

  void store(SlotKind kind) {
    const bool stores_return_address = kind == SlotKind::Reference && !state_.stack.empty() &&
                                       state_.stack.back().kind == SlotKind::ReturnAddress;
    const SlotState value = stores_return_address ? pop_slot() : SlotState{pop(kind).kind};
    // Overwriting half of a long spoils the other half, unless that was overwritten already.
    if (local(0).kind == SlotKind::SecondHalf && is_wide(state_.locals[bytecode_.index - 1].kind)) {
      state_.locals[bytecode_.index - 1] = {};
    }
    local(0) = value;
    if (is_wide(kind)) local(1) = {SlotKind::SecondHalf};
  }

  void rearrange(const OpcodeInfo& effect) {
    SlotState slots[4];
    for (size_t i = effect.pops.size(); i-- > 0;) slots[i] = pop_slot();
    const auto slot_named = [&](char digit) { return slots[digit - '1']; };
    if (slots[0].kind == SlotKind::SecondHalf ||
        (!effect.pushes.empty() && slot_named(effect.pushes[0]).kind == SlotKind::SecondHalf)) {
      fail("it would split a long or a double");
    }
    for (const char digit : effect.pushes) push_slot(slot_named(digit));
  }

  void check_result(std::string_view returned) const {
    const bool matches = returned.empty() ? method_.result_type == BasicType::Void
                                          : kind_of(returned[0]) == slot_kind(method_.result_type);
    if (!matches) fail("the method's descriptor declares another result");
  }

  SlotKind constant_kind() const {
    if (const auto number = numeric_constant(bytecode_, pool_)) return slot_kind(number->type);
    if (pool_.tag(bytecode_.index) == ConstantTag::Dynamic) return kind_of(descriptor()[0]);
    require_constant({ConstantTag::Class, ConstantTag::String, ConstantTag::MethodType,
                      ConstantTag::MethodHandle});
    return SlotKind::Reference;
  }

  std::string_view descriptor() const {
    return pool_.text(pool_.second_link(pool_.second_link(bytecode_.index)));
  }

  void access_field() {
    require_constant({ConstantTag::Fieldref});
    const SlotKind kind = kind_of(descriptor()[0]);
    const bool puts = bytecode_.opcode == Opcode::putfield || bytecode_.opcode == Opcode::putstatic;
    if (puts) pop(kind);
    if (bytecode_.has_receiver()) pop(SlotKind::Reference);
    if (!puts) push(kind);
  }

  void invoke() {
    if (bytecode_.opcode == Opcode::invokedynamic) {
      require_constant({ConstantTag::InvokeDynamic});
    } else {
      require_constant({ConstantTag::Methodref, ConstantTag::InterfaceMethodref});
    }
    SlotKind parameters[UINT8_MAX];
    size_t count = 0;
    const std::string_view result = for_each_parameter(descriptor(), [&](std::string_view type) {
      if (count == std::size(parameters)) fail("it passes more than 255 arguments");
      parameters[count++] = kind_of(type[0]);
    });
    while (count > 0) pop(parameters[--count]);
    if (bytecode_.has_receiver()) pop(SlotKind::Reference);
    if (result != "V") push(kind_of(result[0]));
  }

  void new_multi_array() {
    require_constant({ConstantTag::Class});
    const size_t rank = pool_.class_name(bytecode_.index)->view().find_first_not_of('[');
    if (bytecode_.value == 0 || static_cast<size_t>(bytecode_.value) > rank) {
      fail("the array type does not have that many dimensions");
    }
    for (int i = 0; i < bytecode_.value; i++) pop(SlotKind::Int);
    push(SlotKind::Reference);
  }

  const Method& method_;
  const ConstantPool& pool_;
  const Bytecode& bytecode_;
  FrameState& state_;
};

bool have_same_return_addresses(const FrameState& a, const FrameState& b) {
  const auto agree = [](SlotState x, SlotState y) {
    return x == y || (x.kind != SlotKind::ReturnAddress && y.kind != SlotKind::ReturnAddress);
  };
  return std::ranges::equal(a.locals, b.locals, agree) &&
         std::ranges::equal(a.stack, b.stack, agree);
}

// Keeps only what both paths agree on. Returns whether `into` changed.
bool merge(std::vector<SlotState>& into, const std::vector<SlotState>& from) {
  bool changed = false;
  for (size_t i = 0; i < into.size(); i++) {
    if (into[i] == from[i]) continue;
    const SlotState merged{into[i].kind == from[i].kind ? into[i].kind : SlotKind::Unusable};
    changed |= into[i] != merged;
    into[i] = merged;
  }
  return changed;
}

}  // namespace

SlotKind slot_kind(BasicType type) {
  switch (type) {
    case BasicType::Float: return SlotKind::Float;
    case BasicType::Long: return SlotKind::Long;
    case BasicType::Double: return SlotKind::Double;
    case BasicType::Reference: return SlotKind::Reference;
    case BasicType::Void: return SlotKind::Unusable;
    default: return SlotKind::Int;
  }
}

FrameState FrameState::initial(const Method& method) {
  FrameState state;
  const auto add = [&](SlotKind kind) {
    state.locals.push_back({kind, SlotState::parameter});
    if (is_wide(kind)) state.locals.push_back({SlotKind::SecondHalf});
  };
  if (!method.is_static()) add(SlotKind::Reference);
  for_each_parameter(method.descriptor->view(),
                     [&](std::string_view type) { add(slot_kind(type_of(type))); });
  state.locals.resize(method.max_locals);
  return state;
}

TypeFlow::TypeFlow(const Method& method) : method_(method) {
  const MemoryTagScope tag(MemoryTag::Class);
  find_blocks();
  flow_to(0, 0, FrameState::initial(method));
  while (!queue_.empty()) {
    // Lowest bci first, so that a block usually has heard from all its predecessors.
    std::ranges::pop_heap(queue_, std::greater{});
    const int start = queue_.back();
    queue_.pop_back();
    Block& block = blocks_.at(start);
    block.is_queued = false;
    for (FrameState& state : std::vector(block.entry_states)) {
      flow_through_block(start, std::move(state));
    }
  }
}

void TypeFlow::find_blocks() {
  std::vector<bool> starts_instruction(UINT16_MAX + 1);
  blocks_[0];
  for_each_bytecode(method_.code, [&](const Bytecode& bytecode) {
    starts_instruction[bytecode.bci] = true;
    bytecode.for_each_target([&](int target) { blocks_[target]; });
    if (bytecode.opcode == Opcode::jsr) blocks_[bytecode.next_bci];
  });
  for (int i = 0; i < method_.handler_count(); i++) blocks_[method_.handler(i).handler_bci];
  for (const auto& [start, block] : blocks_) {
    if (!starts_instruction[start]) {
      throw InvalidBytecode{start, "control comes here, but no instruction starts here"};
    }
  }
}

void TypeFlow::flow_through_block(int start, FrameState state) {
  const auto next_block = blocks_.upper_bound(start);
  const int end = next_block == blocks_.end() ? -1 : next_block->first;
  for (int bci = start;;) {
    const Bytecode bytecode(method_.code, bci);
    flow_to_handlers(bci, state);
    Step(method_, bytecode, state).apply();
    if (bytecode.opcode == Opcode::ret) {
      // A return address is good for one use; the interpreter clears it too.
      const int target = std::exchange(state.locals[bytecode.index], {}).origin;
      flow_to(bci, target, state);
    }
    bytecode.for_each_target([&](int target) { flow_to(bci, target, state); });
    if (!bytecode.falls_through()) return;
    if (bytecode.next_bci == end) return flow_to(bci, end, state);
    if (bytecode.next_bci == std::ssize(method_.code)) {
      throw InvalidBytecode{bci, "control runs off the end of the code; a return is missing"};
    }
    bci = bytecode.next_bci;
  }
}

void TypeFlow::flow_to_handlers(int bci, const FrameState& state) {
  for (int i = 0; i < method_.handler_count(); i++) {
    const ExceptionHandler handler = method_.handler(i);
    if (!handler.covers(bci)) continue;
    if (method_.max_stack == 0) throw InvalidBytecode{bci, "a handler needs a max_stack of 1"};
    flow_to(bci, handler.handler_bci, {state.locals, {{SlotKind::Reference}}});
  }
}

void TypeFlow::flow_to(int from, int target, const FrameState& state) {
  Block& block = blocks_.at(target);
  std::vector<FrameState>& known = block.entry_states;
  if (!known.empty() && known[0].stack.size() != state.stack.size()) {
    throw InvalidBytecode{from, format("paths reach {} with {} and with {} slots on the stack",
                                       target, known[0].stack.size(), state.stack.size())};
  }
  const auto twin = std::ranges::find_if(
      known, [&](const FrameState& other) { return have_same_return_addresses(other, state); });
  if (twin == known.end()) {
    if (known.size() == max_subroutine_contexts) {
      throw InvalidBytecode{from, "subroutines are nested too deeply"};
    }
    known.push_back(state);
  } else {
    const bool locals_changed = merge(twin->locals, state.locals);
    if (!merge(twin->stack, state.stack) && !locals_changed) return;
  }
  if (!std::exchange(block.is_queued, true)) {
    queue_.push_back(target);
    std::ranges::push_heap(queue_, std::greater{});
  }
}

std::vector<FrameState> TypeFlow::states_at(int bci) const {
  const auto block = std::prev(blocks_.upper_bound(bci));
  std::vector<FrameState> states = block->second.entry_states;
  for (int at = block->first; at < bci;) {
    const Bytecode bytecode(method_.code, at);
    if (!bytecode.falls_through()) return {};
    for (FrameState& state : states) Step(method_, bytecode, state).apply();
    at = bytecode.next_bci;
  }
  return states;
}

}  // namespace cortado
