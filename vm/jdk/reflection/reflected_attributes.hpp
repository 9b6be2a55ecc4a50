// Attributes of a class file, as the class library wants them. It parses generic signatures and
// annotations itself, so the VM only copies them. The caller is in the VM; these may collect.
#pragma once

#include "vm/classfile/parser/source_attributes.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/strings.hpp"

namespace cortado {

inline constexpr std::string_view annotations_attribute = "RuntimeVisibleAnnotations";
inline constexpr std::string_view type_annotations_attribute = "RuntimeVisibleTypeAnnotations";

// A byte[], or null for a missing attribute.
inline Array* new_attribute_bytes(std::optional<Bytes> attribute) {
  return attribute ? new_byte_array(*attribute) : nullptr;
}

// The text of the Signature attribute, or null.
inline Object* new_generic_signature(const ConstantPool& pool, const Attributes& attributes) {
  const auto signature = generic_signature(pool, attributes);
  return signature ? new_string(pool.text(*signature)) : nullptr;
}

}  // namespace cortado
