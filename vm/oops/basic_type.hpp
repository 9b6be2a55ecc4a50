// The types that the JVM itself tells apart, and the 8-byte slot that can hold any of them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace cortado {

// The primitives are numbered as in the `newarray` instruction.
enum class BasicType : uint8_t {
  Boolean = 4,
  Char,
  Float,
  Double,
  Byte,
  Short,
  Int,
  Long,
  Reference,
  Void,
};

inline constexpr BasicType primitive_types[] = {
    BasicType::Boolean, BasicType::Char,  BasicType::Float, BasicType::Double,
    BasicType::Byte,    BasicType::Short, BasicType::Int,   BasicType::Long};

struct BasicTypeInfo {
  char letter;    // in a descriptor
  uint8_t size;   // of a field or an array element
  uint8_t slots;  // on the operand stack
  std::string_view keyword;
  std::string_view box_class;
};

inline constexpr BasicTypeInfo basic_type_table[] = {
    {'Z', 1, 1, "boolean", "java/lang/Boolean"},
    {'C', 2, 1, "char", "java/lang/Character"},
    {'F', 4, 1, "float", "java/lang/Float"},
    {'D', 8, 2, "double", "java/lang/Double"},
    {'B', 1, 1, "byte", "java/lang/Byte"},
    {'S', 2, 1, "short", "java/lang/Short"},
    {'I', 4, 1, "int", "java/lang/Integer"},
    {'J', 8, 2, "long", "java/lang/Long"},
    {'L', 4, 1, "object", ""},
    {'V', 0, 0, "void", "java/lang/Void"},
};

constexpr const BasicTypeInfo& info(BasicType type) {
  return basic_type_table[static_cast<int>(type) - static_cast<int>(BasicType::Boolean)];
}

// The type that a descriptor with this first letter denotes.
constexpr BasicType type_of_letter(char letter) {
  switch (letter) {
    case 'Z': return BasicType::Boolean;
    case 'C': return BasicType::Char;
    case 'F': return BasicType::Float;
    case 'D': return BasicType::Double;
    case 'B': return BasicType::Byte;
    case 'S': return BasicType::Short;
    case 'I': return BasicType::Int;
    case 'J': return BasicType::Long;
    case 'V': return BasicType::Void;
    default: return BasicType::Reference;
  }
}

// One Java value. A reference is a full pointer. Anything of 32 bits or fewer is widened to an
// int and sits in the low half; the high half is zero.
using Slot = uint64_t;

template <typename T>
constexpr Slot to_slot(T value) {
  if constexpr (std::is_null_pointer_v<T>) {
    return 0;
  } else if constexpr (sizeof(T) == sizeof(Slot)) {
    return std::bit_cast<Slot>(value);
  } else if constexpr (std::is_same_v<T, float>) {
    return std::bit_cast<uint32_t>(value);
  } else {
    return static_cast<uint32_t>(static_cast<int32_t>(value));
  }
}

template <typename T>
constexpr T from_slot(Slot slot) {
  if constexpr (std::is_void_v<T>) {
    return;
  } else if constexpr (sizeof(T) == sizeof(Slot)) {
    return std::bit_cast<T>(slot);
  } else if constexpr (std::is_same_v<T, float>) {
    return std::bit_cast<float>(static_cast<uint32_t>(slot));
  } else {
    return static_cast<T>(static_cast<int32_t>(slot));
  }
}

// Calls `action` with a zero of the C++ type that stores the primitive `type`.
template <typename Action>
decltype(auto) with_primitive_type(BasicType type, Action&& action) {
  switch (type) {
    case BasicType::Boolean: return action(uint8_t{});
    case BasicType::Char: return action(uint16_t{});
    case BasicType::Float: return action(float{});
    case BasicType::Double: return action(double{});
    case BasicType::Byte: return action(int8_t{});
    case BasicType::Short: return action(int16_t{});
    case BasicType::Int: return action(int32_t{});
    default: return action(int64_t{});
  }
}

}  // namespace cortado
