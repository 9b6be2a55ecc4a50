#include "vm/jdk/accelerators/direct_links/conversions.hpp"

#include "vm/base/format.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/accelerators/direct_links/call_site.hpp"
#include "vm/jdk/reflection/widening.hpp"

namespace cortado::direct_links {
namespace {

Klass* wrapper_of(BasicType type) { return boot_class(info(type).box_class); }

// Reference, for a class that wraps no primitive.
BasicType wrapped_by(const Klass* klass) {
  for (const BasicType type : primitive_types) {
    if (klass->name->view() == info(type).box_class) return type;
  }
  return BasicType::Reference;
}

void emit_widening(MethodWriter& method, BasicType from, BasicType to) {
  using enum BasicType;
  if (from == to) return;
  if (to == Long) method.emit(Opcode::i2l);
  if (to == Float) method.emit(from == Long ? Opcode::l2f : Opcode::i2f);
  if (to == Double && from == Float) return method.emit(Opcode::f2d);
  if (to == Double) method.emit(from == Long ? Opcode::l2d : Opcode::i2d);
}

void emit_boxing(MethodWriter& method, BasicType type) {
  Klass* wrapper = wrapper_of(type);
  method.invoke(Opcode::invokestatic, wrapper, "valueOf",
                format("({}){}", info(type).letter, wrapper->descriptor()));
}

// Such as Integer.intValue, or Number's.
void emit_unboxing(MethodWriter& method, Klass* holder, BasicType type) {
  method.invoke(Opcode::invokevirtual, holder, format("{}Value", info(type).keyword),
                format("(){}", info(type).letter));
}

void convert_reference(MethodWriter& method, Klass* from, Klass* to) {
  const BasicType wrapped = wrapped_by(from);
  if (!to->is_primitive()) {
    if (!from->is_subtype_of(to)) method.emit(Opcode::checkcast, method.holder.klass(to));
  } else if (wrapped != BasicType::Reference) {
    expect(can_widen(wrapped, to->type));
    emit_unboxing(method, from, wrapped);
    emit_widening(method, wrapped, to->type);
  } else {
    const bool is_number = to->type != BasicType::Boolean && to->type != BasicType::Char;
    Klass* holder = is_number ? boot_class("java/lang/Number") : wrapper_of(to->type);
    convert_reference(method, from, holder);
    emit_unboxing(method, holder, to->type);
  }
}

}  // namespace

bool converts_safely(const Klass* from, const Klass* to) {
  if (from->type == BasicType::Void || to->type == BasicType::Void) return from == to;
  if (to->is_primitive()) {
    return can_widen(from->is_primitive() ? from->type : wrapped_by(from), to->type);
  }
  return (from->is_primitive() ? wrapper_of(from->type) : from)->is_subtype_of(to);
}

void convert(MethodWriter& method, Klass* from, Klass* to) {
  if (!from->is_primitive()) return convert_reference(method, from, to);
  expect(converts_safely(from, to));
  if (to->is_primitive()) return emit_widening(method, from->type, to->type);
  emit_boxing(method, from->type);
}

}  // namespace cortado::direct_links
