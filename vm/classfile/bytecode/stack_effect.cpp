#include "vm/classfile/bytecode/stack_effect.hpp"

#include "vm/oops/descriptor.hpp"
#include "vm/oops/klass.hpp"

namespace cortado {
namespace {

Operand reference_to(std::string_view class_name) { return {SlotKind::Reference, class_name}; }

Operand of_letter(char letter) {
  return {letter == 'R' ? SlotKind::ReturnAddress : slot_kind(type_of_letter(letter))};
}

// The array loads and the array stores both come in this order.
std::string_view array_type(Opcode opcode, Opcode first) {
  constexpr std::string_view types[] = {"[I", "[J", "[F", "[D", "[Ljava/lang/Object;",
                                        "[B", "[C", "[S"};
  return types[static_cast<int>(opcode) - static_cast<int>(first)];
}

// The table says only "a reference".
void name_reference_operands(const Method& method, const Bytecode& bytecode,
                             std::vector<Operand>& operands) {
  using enum Opcode;
  const Opcode opcode = bytecode.opcode;
  if (bytecode.is_between(iaload, saload)) operands[0].class_name = array_type(opcode, iaload);
  if (bytecode.is_between(iastore, sastore)) operands[0].class_name = array_type(opcode, iastore);
  switch (opcode) {
    case aastore:
    case checkcast:
    case instanceof_: operands.back().class_name = object_class_name; break;
    case arraylength: operands[0].class_name = any_array_name; break;
    case athrow: operands[0].class_name = throwable_class_name; break;
    case areturn:
      operands[0].class_name = Operand::of(result_descriptor(method.descriptor->view())).class_name;
      break;
    default: break;
  }
}

void read_member_use(const Klass& klass, const Bytecode& bytecode, StackEffect& effect) {
  if (bytecode.has_receiver()) {
    const Symbol* holder = class_name_at(klass, klass.pool.first_link(bytecode.index));
    effect.operands.push_back(reference_to(holder->view()));
  }
  const std::string_view descriptor = member_descriptor(klass.pool, bytecode.index);
  const auto add = [&](std::string_view type) { effect.operands.push_back(Operand::of(type)); };
  if (bytecode.is_invoke()) {
    effect.result = Operand::of(for_each_parameter(descriptor, add));
  } else if (bytecode.opcode == Opcode::putfield || bytecode.opcode == Opcode::putstatic) {
    add(descriptor);
  } else {
    effect.result = Operand::of(descriptor);
  }
}

}  // namespace

Operand Operand::of(std::string_view descriptor) {
  if (descriptor[0] == 'L') return reference_to(descriptor.substr(1, descriptor.size() - 2));
  return descriptor[0] == '[' ? reference_to(descriptor) : of_letter(descriptor[0]);
}

void StackEffect::read(const Method& method, const Bytecode& bytecode) {
  operands.clear();
  result = {};
  if (bytecode.is_field_access() || bytecode.is_invoke()) {
    read_member_use(*method.holder, bytecode, *this);
  } else if (bytecode.opcode == Opcode::ldc) {
    result = constant_type(method.holder->pool, bytecode.index);
  } else if (bytecode.opcode == Opcode::multianewarray) {
    operands.assign(bytecode.value, {SlotKind::Int});
    result = {SlotKind::Reference};
  } else {
    const OpcodeInfo& row = info(bytecode.opcode);
    for (const char letter : row.pops) operands.push_back(of_letter(letter));
    if (!row.pushes.empty()) result = of_letter(row.pushes[0]);
    name_reference_operands(method, bytecode, operands);
  }
}

BasicType returned_type(const Bytecode& bytecode) {
  const std::string_view pops = info(bytecode.opcode).pops;
  return pops.empty() ? BasicType::Void : type_of_letter(pops[0]);
}

bool is_wrong_return(const Method& method, const Bytecode& bytecode) {
  return bytecode.is_return() &&
         slot_kind(returned_type(bytecode)) != slot_kind(method.result_type);
}

SlotKind local_kind(const Bytecode& bytecode) {
  if (bytecode.is_load()) return of_letter(info(bytecode.opcode).pushes[0]).kind;
  if (bytecode.is_store()) return of_letter(info(bytecode.opcode).pops[0]).kind;
  return bytecode.opcode == Opcode::ret ? SlotKind::ReturnAddress : SlotKind::Int;
}

bool is_loadable(ConstantTag tag) {
  return (tag >= ConstantTag::Integer && tag <= ConstantTag::String) ||
         (tag >= ConstantTag::MethodHandle && tag <= ConstantTag::Dynamic);
}

Operand constant_type(const ConstantPool& pool, int index) {
  switch (pool.tag(index)) {
    case ConstantTag::Integer: return {SlotKind::Int};
    case ConstantTag::Float: return {SlotKind::Float};
    case ConstantTag::Long: return {SlotKind::Long};
    case ConstantTag::Double: return {SlotKind::Double};
    case ConstantTag::Class: return reference_to("java/lang/Class");
    case ConstantTag::String: return reference_to("java/lang/String");
    case ConstantTag::MethodType: return reference_to("java/lang/invoke/MethodType");
    case ConstantTag::MethodHandle: return reference_to("java/lang/invoke/MethodHandle");
    default: return Operand::of(member_descriptor(pool, index));
  }
}

std::string_view member_name(const ConstantPool& pool, int index) {
  return pool.text(pool.first_link(pool.second_link(index)));
}

std::string_view member_descriptor(const ConstantPool& pool, int index) {
  return pool.text(pool.second_link(pool.second_link(index)));
}

const Symbol* class_name_at(const Klass& klass, int index) {
  return index == klass.this_class_index ? klass.name : klass.pool.class_name(index);
}

std::string describe(const Operand& operand) {
  const std::string_view name = operand.class_name;
  if (name == any_array_name) return "array";
  if (!name.empty()) return name.starts_with('[') ? source_type(name) : with_dots(name);
  switch (operand.kind) {
    case SlotKind::Unusable: break;
    case SlotKind::Int: return "int";
    case SlotKind::Float: return "float";
    case SlotKind::Long: return "long";
    case SlotKind::Double: return "double";
    case SlotKind::SecondHalf: return "second half";
    case SlotKind::Reference: return "reference";
    case SlotKind::ReturnAddress: return "return address";
  }
  return "unusable";
}

}  // namespace cortado
