// The types of the values in events, with the JDK's names for them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace cortado::jfr {

// A type as a recording declares it. Its number is its id; 0 and 1 mark other records.
enum class TypeId : uint8_t {
  Boolean = 2,
  Short,
  Int,
  Long,
  String,
  Thread,
  Class,
  Loader,
  Method,
  Frame,
  Stack,
  Space,
  OldObject,
  Reference,
  OldObjectField,
  OldObjectArray,
  Root,
  // Annotations, which tell a reader what a number means.
  ContentType,
  Timestamp,
  Timespan,
  DataAmount,
  MemoryAddress,
  Description,
  Category,
  FirstEvent,
};

// How a field holds its type.
struct ValueType {
  enum class Storage : uint8_t { Inline, Constant, Array };

  TypeId id;
  Storage storage = Storage::Inline;
  TypeId annotation{};    // none by default
  std::string_view unit;  // the annotation's value
};

struct FieldType {
  std::string_view name;
  ValueType type;
};

struct TypeDescription {
  TypeId id;
  std::string_view name;
  std::vector<FieldType> fields;  // in the order in which batch.cpp writes them
};

std::span<const TypeDescription> type_descriptions();

// What the event table's VALUEs can be.
// NOLINTBEGIN(readability-identifier-naming)
namespace value_types {
inline constexpr auto constant = ValueType::Storage::Constant;
inline constexpr auto in_place = ValueType::Storage::Inline;

inline constexpr ValueType Bool{TypeId::Boolean};
inline constexpr ValueType Int{TypeId::Int};
inline constexpr ValueType Long{TypeId::Long};
inline constexpr ValueType Bytes{TypeId::Long, in_place, TypeId::DataAmount, "BYTES"};
inline constexpr ValueType Nanos{TypeId::Long, in_place, TypeId::Timespan, "NANOSECONDS"};
inline constexpr ValueType Duration{TypeId::Long, in_place, TypeId::Timespan, "TICKS"};
inline constexpr ValueType Time{TypeId::Long, in_place, TypeId::Timestamp, "TICKS"};
inline constexpr ValueType Address{TypeId::Long, in_place, TypeId::MemoryAddress};
inline constexpr ValueType Text{TypeId::String};
inline constexpr ValueType Space{TypeId::Space};
inline constexpr ValueType Thread{TypeId::Thread, constant};
inline constexpr ValueType Class{TypeId::Class, constant};
inline constexpr ValueType Loader{TypeId::Loader, constant};
inline constexpr ValueType Method{TypeId::Method, constant};
inline constexpr ValueType Stack{TypeId::Stack, constant};
inline constexpr ValueType OldObject{TypeId::OldObject, constant};
inline constexpr ValueType Root{TypeId::Root, constant};
}  // namespace value_types
// NOLINTEND(readability-identifier-naming)

}  // namespace cortado::jfr
