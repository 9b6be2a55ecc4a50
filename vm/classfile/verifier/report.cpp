#include "vm/classfile/verifier/report.hpp"

#include "vm/oops/klass.hpp"

namespace cortado {
namespace {

constexpr ptrdiff_t instructions_before = 4;
constexpr ptrdiff_t instructions_after = 2;
constexpr size_t max_items = 32;

// As far as they can be read.
std::vector<Bytecode> readable_instructions(const Method& method) {
  std::vector<Bytecode> instructions;
  try {
    for_each_bytecode(method.code, [&](const Bytecode& next) { instructions.push_back(next); });
  } catch (const InvalidBytecode&) {
    // That is the fault being reported.
  }
  return instructions;
}

std::string listing_around(const Method& method, int bci) {
  const std::vector<Bytecode> all = readable_instructions(method);
  const ptrdiff_t culprit =
      std::ranges::upper_bound(all, bci, {}, &Bytecode::next_bci) - all.begin();
  const ptrdiff_t end = std::min(culprit + instructions_after + 1, std::ssize(all));
  std::string text;
  for (ptrdiff_t i = std::max<ptrdiff_t>(culprit - instructions_before, 0); i < end; i++) {
    text += format("\n  {:3} {:4}: {}", i == culprit ? "-->" : "", all[i].bci,
                   all[i].to_string(method.holder->pool));
  }
  if (culprit == std::ssize(all) && bci < std::ssize(method.code)) {
    text += format("\n  --> {:4}: byte 0x{:02x}", bci, method.code[bci]);
  }
  return text;
}

// A long list keeps its end, which for a stack is the top.
std::string bracketed(const std::vector<std::string>& items) {
  const size_t first = items.size() > max_items ? items.size() - max_items : 0;
  std::string text = first > 0 ? "[..." : "[";
  for (size_t i = first; i < items.size(); i++) text += (i > 0 ? ", " : "") + items[i];
  return text + "]";
}

std::string describe_frame(const TypedFrame& frame) {
  std::vector<std::string> stack;
  for (const VerificationType type : frame.stack) {
    if (type.kind != SlotKind::SecondHalf) stack.push_back(type.to_string());
  }
  std::vector<std::string> locals;
  for (size_t i = 0; i < frame.locals.size(); i++) {
    const VerificationType type = frame.locals[i];
    if (type.kind == SlotKind::Unusable || type.kind == SlotKind::SecondHalf) continue;
    locals.push_back(format("{}: {}", i, type.to_string()));
  }
  return format("stack {}  locals {}", bracketed(stack), bracketed(locals));
}

// The part of a frame that an instruction cares about.
std::string describe_needs(const Method& method, const Bytecode& bytecode) {
  if (bytecode.is_load() || bytecode.opcode == Opcode::iinc || bytecode.opcode == Opcode::ret) {
    return format("stack [...]  locals [{}: {}]", bytecode.index, describe({local_kind(bytecode)}));
  }
  if (bytecode.opcode == Opcode::return_ && method.is_constructor()) {
    return format("stack [...]  locals [0: {}]", method.holder->external_name());
  }
  std::vector<std::string> stack{"..."};
  if (bytecode.is_between(Opcode::pop, Opcode::swap)) {
    stack.resize(1 + info(bytecode.opcode).pops.size(), "one slot");
  } else {
    StackEffect effect;
    effect.read(method, bytecode);
    for (const Operand& operand : effect.operands) stack.push_back(describe(operand));
  }
  if (bytecode.is_invoke() && member_name(method.holder->pool, bytecode.index) == "<init>") {
    stack[1] = "uninitialized " + stack[1];
  }
  return "stack " + bracketed(stack);
}

}  // namespace

std::string explain(const Method& method, const InvalidBytecode& failure) {
  const int line = method.line_at(failure.bci);
  return format("In {}, at bytecode {}{}: {}.{}", method.declaration(), failure.bci,
                line >= 0 ? format(" (line {})", line) : "", failure.problem,
                listing_around(method, failure.bci));
}

std::string explain(const Method& method, const FlowFailure<TypedFrame>& failure) {
  std::string text = explain(method, static_cast<const InvalidBytecode&>(failure));
  // No frame would have been right.
  if (failure.target < 0 && is_wrong_return(method, Bytecode(method.code, failure.bci)))
    return text;
  if (failure.expected) {
    text += format("\n  expected  {}  at {}", describe_frame(*failure.expected), failure.target);
  } else if (failure.target < 0) {
    text += "\n  expected  " + describe_needs(method, Bytecode(method.code, failure.bci));
  }
  return text + "\n  found     " + describe_frame(failure.found);
}

}  // namespace cortado
