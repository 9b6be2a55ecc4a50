// Parsing one bytecode, and those that only compute.
//
// The JVMS fixes the number of each opcode, and gives related ones consecutive numbers (its chapter
// 7 lists them). The ranges and the differences of opcodes in the parser rely on that.
#include "codecache/compiler/parser/parser.hpp"

namespace cortado::ir {

void Parser::parse_bytecode() {
  using enum Opcode;
  const Bytecode& bytecode = *bytecode_;
  if (const auto number = numeric_constant(bytecode, method_.holder->pool))
    return push(graph_.constant(number->type, number->value));
  if (bytecode.is_load()) return push(slots_[value_local(bytecode)]);
  if (bytecode.is_store()) {
    slots_[value_local(bytecode)] = peek();
    return drop(info(peek()->type).slots);
  }
  if (bytecode.is_between(iaload, saload) || bytecode.is_between(iastore, sastore))
    return parse_element_access();
  if (bytecode.is_between(pop, swap)) return parse_stack_shuffle();
  if (bytecode.is_between(iadd, lxor) || bytecode.is_between(i2l, dcmpg)) return parse_arithmetic();
  if (bytecode.is_between(ifeq, if_acmpne) || bytecode.is_between(ifnull, ifnonnull))
    return parse_branch();
  if (bytecode.is_return()) return parse_return();
  switch (bytecode.opcode) {
    case nop: return;
    case aconst_null: return push(graph_.null());
    case iinc:
      slots_[bytecode.index] = build_.compute(Kind::Add, slots_[bytecode.index], bytecode.value);
      return;
    case goto_: return go_to(bytecode.target);
    case tableswitch:
    case lookupswitch: return parse_switch();
    case arraylength: return replace_top(1, build_.length_of(non_zero(peek())));
    case athrow: return parse_throw();
    case monitorenter:
    case monitorexit: return parse_monitor();
    default: return parse_linked();
  }
}

void Parser::parse_stack_shuffle() {
  const OpcodeInfo& effect = info(bytecode_->opcode);
  const Vector<Node*> popped(slots_.end() - std::ssize(effect.pops), slots_.end());
  drop(static_cast<int>(popped.size()));
  for (const char digit : effect.pushes) slots_.push_back(popped[digit - '1']);
}

void Parser::parse_arithmetic() {
  using enum Opcode;
  const Opcode opcode = bytecode_->opcode;
  const auto after = [&](Opcode first) {
    return static_cast<int>(opcode) - static_cast<int>(first);
  };
  Node* right = peek();
  const int right_slots = info(right->type).slots;
  if (bytecode_->is_between(ineg, dneg))
    return replace_top(right_slots, build_.compute(Kind::Neg, right));
  if (bytecode_->is_between(i2l, i2s)) {
    constexpr BasicType narrow[] = {BasicType::Byte, BasicType::Char, BasicType::Short};
    const BasicType to =
        opcode >= i2b ? narrow[after(i2b)] : type_of_letter(info(opcode).pushes[0]);
    return replace_top(right_slots, build_.convert(right, to));
  }

  Node* left = peek(right_slots);
  const int popped = right_slots + info(left->type).slots;
  if (opcode >= lcmp) {
    const int8_t for_nan = opcode == fcmpg || opcode == dcmpg ? 1 : -1;
    return replace_top(
        popped, build_.add({.kind = Kind::Compare, .type = Type::Int, .result_for_nan = for_nan},
                           {left, right}));
  }
  // From iadd on, each operation has four opcodes (i, l, f, d); from ishl on, two (i, l).
  constexpr Kind for_all_types[] = {Kind::Add, Kind::Sub, Kind::Mul, Kind::Div, Kind::Rem};
  constexpr Kind for_integers[] = {Kind::Shl, Kind::Shr, Kind::Ushr,
                                   Kind::And, Kind::Or,  Kind::Xor};
  const Kind kind = opcode < ishl ? for_all_types[after(iadd) / 4] : for_integers[after(ishl) / 2];
  if (kind == Kind::Rem && is_floating(left->type)) {
    Node* operands[] = {left, right};
    const Builtin remainder = left->type == Type::Float ? leaf_functions::float_remainder
                                                        : leaf_functions::double_remainder;
    return replace_top(popped, call_leaf(remainder, left->type, operands));
  }
  if ((kind == Kind::Div || kind == Kind::Rem) && !is_floating(left->type)) right = non_zero(right);
  replace_top(popped, build_.compute(kind, left, right));
}

}  // namespace cortado::ir
