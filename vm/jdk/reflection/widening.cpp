#include "vm/jdk/reflection/widening.hpp"

#include "vm/runtime/exceptions.hpp"

namespace cortado {
namespace {

// The descriptor letters of the types that are wider than `type`.
std::string_view wider_types(BasicType type) {
  switch (type) {
    case BasicType::Byte: return "SIJFD";
    case BasicType::Short:
    case BasicType::Char: return "IJFD";
    case BasicType::Int: return "JFD";
    case BasicType::Long: return "FD";
    case BasicType::Float: return "D";
    default: return "";
  }
}

}  // namespace

bool can_widen(BasicType from, BasicType to) {
  return from == to || wider_types(from).find(info(to).letter) != std::string_view::npos;
}

Slot widen(Unboxed primitive, BasicType to) {
  if (!can_widen(primitive.type, to)) throw_argument_mismatch();
  return with_primitive_type(primitive.type, [&]<typename From>(From) {
    return with_primitive_type(to, [&]<typename To>(To) {
      return to_slot(static_cast<To>(from_slot<From>(primitive.value)));
    });
  });
}

Slot unbox_and_widen(const Object* wrapper, BasicType to) {
  if (wrapper == nullptr) throw_new(errors::illegal_argument);
  const std::optional<Unboxed> primitive = unbox(wrapper);
  if (!primitive) throw_argument_mismatch();
  return widen(*primitive, to);
}

void throw_argument_mismatch() { throw_new(errors::illegal_argument, "argument type mismatch"); }

}  // namespace cortado
