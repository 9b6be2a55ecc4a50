// Running one instruction on a frame of types instead of values.
//
// This much is the same for slot kinds and for verification types: the operands must be there and
// of the right kind, the result must fit, and a long or a double must stay in one piece. What more
// a slot says is up to the Domain (see data_flow.hpp).
//
// An instruction that is rejected leaves the frame as it was, so that the error can show it.
#pragma once

#include <algorithm>
#include <span>

#include "vm/classfile/bytecode/stack_effect.hpp"
#include "vm/classfile/parser/code_checks.hpp"

namespace cortado {

// Adds a value to a frame's locals or stack, in two slots if it needs them.
template <typename Value>
void append_value(std::vector<Value>& slots, Value value) {
  slots.push_back(value);
  if (is_wide(value.kind)) slots.push_back({SlotKind::SecondHalf});
}

template <typename Domain>
class FrameStep {
 public:
  using Frame = typename Domain::Frame;
  using Value = typename Domain::Value;

  FrameStep(const Method& method, Domain& domain) : method_(method), domain_(domain) {}

  // Throws InvalidBytecode.
  void apply(const Bytecode& bytecode, Frame& frame) {
    if (bytecode.is_between(Opcode::pop, Opcode::swap)) return rearrange(bytecode, frame.stack);
    if (bytecode.is_return()) check_result(bytecode);
    effect_.read(method_, bytecode);
    const size_t base = find_operands(bytecode, frame.stack);
    check_room(bytecode, base + effect_.result.slots());

    Value result;
    if (bytecode.is_load()) {
      result = domain_.loaded(checked_local(bytecode, frame), bytecode.bci);
    } else if (bytecode.is_store()) {
      store(frame.locals, bytecode.index, frame.stack[base]);
    } else {
      if (bytecode.opcode == Opcode::iinc || bytecode.opcode == Opcode::ret) {
        checked_local(bytecode, frame);
      }
      result = domain_.execute(bytecode, effect_, std::span(frame.stack).subspan(base), frame);
    }
    frame.stack.resize(base);
    if (bytecode.opcode == Opcode::jsr) result.origin = bytecode.next_bci;
    if (effect_.result.slots() > 0) append_value(frame.stack, result);
  }

 private:
  static std::string_view name(const Bytecode& bytecode) { return info(bytecode.spelling).name; }

  static void check_depth(const Bytecode& bytecode, size_t needed, size_t present) {
    if (needed <= present) return;
    reject(bytecode.bci, "{} takes {} slot{} from the operand stack, which holds {}",
           name(bytecode), needed, needed == 1 ? "" : "s", present);
  }

  void check_room(const Bytecode& bytecode, size_t height) const {
    if (height <= method_.max_stack) return;
    reject(bytecode.bci,
           "{} grows the operand stack to {} slots, but max_stack (.limit stack) is {}",
           name(bytecode), height, method_.max_stack);
  }

  // Returns the index of the lowest.
  size_t find_operands(const Bytecode& bytecode, const std::vector<Value>& stack) const {
    size_t slots = 0;
    for (const Operand& operand : effect_.operands) slots += operand.slots();
    size_t top = stack.size();
    for (size_t i = effect_.operands.size(); i-- > 0;) {
      if (top == 0) check_depth(bytecode, slots, stack.size());
      const Value& found = stack[--top].kind == SlotKind::SecondHalf ? stack[--top] : stack[top];
      const bool saves_return_address =
          bytecode.opcode == Opcode::astore && found.kind == SlotKind::ReturnAddress;
      if (found.kind != effect_.operands[i].kind && !saves_return_address) {
        reject(bytecode.bci, "{} needs {} on the stack, but finds {}", name(bytecode),
               describe(effect_.operands[i]), domain_.describe(found));
      }
    }
    return top;
  }

  Value checked_local(const Bytecode& bytecode, const Frame& frame) const {
    const Value found = frame.locals[bytecode.index];
    if (found.kind == local_kind(bytecode)) return found;
    if (found.kind == SlotKind::Unusable) {
      reject(bytecode.bci, "{} reads local {}, which is not set, or not to one type, on every path",
             name(bytecode), bytecode.index);
    }
    reject(bytecode.bci, "{} needs {} in local {}, but finds {}", name(bytecode),
           describe({local_kind(bytecode)}), bytecode.index, domain_.describe(found));
  }

  void store(std::vector<Value>& locals, int index, Value value) const {
    // Overwriting the second half of a long spoils the first.
    if (index > 0 && is_wide(locals[index - 1].kind)) locals[index - 1] = {};
    locals[index] = value.kind == SlotKind::ReturnAddress ? value : domain_.stored(value);
    if (is_wide(value.kind)) locals[index + 1] = {SlotKind::SecondHalf};
  }

  void rearrange(const Bytecode& bytecode, std::vector<Value>& stack) const {
    const OpcodeInfo& row = info(bytecode.opcode);
    check_depth(bytecode, row.pops.size(), stack.size());
    const size_t base = stack.size() - row.pops.size();
    Value taken[4];
    std::copy(stack.begin() + base, stack.end(), taken);
    const auto numbered = [&](char digit) { return taken[digit - '1']; };
    if (taken[0].kind == SlotKind::SecondHalf ||
        (!row.pushes.empty() && numbered(row.pushes[0]).kind == SlotKind::SecondHalf)) {
      reject(bytecode.bci, "{} would split a long or a double, which takes two slots", row.name);
    }
    for (const char digit : row.pops) {
      if (numbered(digit).kind != SlotKind::Unusable) continue;
      reject(bytecode.bci, "{} takes a slot that holds no usable value", row.name);
    }
    check_room(bytecode, base + row.pushes.size());
    stack.resize(base);
    for (const char digit : row.pushes) stack.push_back(numbered(digit));
  }

  void check_result(const Bytecode& bytecode) const {
    if (!is_wrong_return(method_, bytecode)) return;
    reject(bytecode.bci, "{} returns {}, but the method is declared to return {}", name(bytecode),
           info(returned_type(bytecode)).keyword, info(method_.result_type).keyword);
  }

  const Method& method_;
  Domain& domain_;
  StackEffect effect_;  // kept between instructions for its memory
};

}  // namespace cortado
