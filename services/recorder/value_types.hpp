// The types of the values in events, with the JDK's names for them.
//
// The JDK's own reader goes by what a recording declares. Others, such as async-profiler's, skip
// the declarations and count on HotSpot's fields, in its order. So a type here has them all.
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
  Float,
  String,
  Thread,
  ThreadGroup,
  Class,
  Loader,
  Package,
  Module,
  Method,
  Frame,
  Stack,
  Space,
  OldObject,
  Reference,
  OldObjectField,
  OldObjectArray,
  Root,
  // Words: each is a text, and is written once, in a pool.
  Symbol,
  FrameType,
  ThreadState,
  GcName,
  GcCause,
  GcWhen,
  ReferenceType,
  OopMode,
  Operation,
  CodeBlobType,
  CompilerType,
  Bytecode,
  DeoptimizationReason,
  DeoptimizationAction,
  MemoryCategory,
  RootSystem,
  RootType,
  // Annotations, which tell a reader what a number means.
  ContentType,
  Timestamp,
  Timespan,
  DataAmount,
  Percentage,
  MemoryAddress,
  Label,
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
inline constexpr ValueType Short{TypeId::Short};
inline constexpr ValueType Int{TypeId::Int};
inline constexpr ValueType Long{TypeId::Long};
inline constexpr ValueType Bytes{TypeId::Long, in_place, TypeId::DataAmount, "BYTES"};
inline constexpr ValueType Nanos{TypeId::Long, in_place, TypeId::Timespan, "NANOSECONDS"};
inline constexpr ValueType Millis{TypeId::Long, in_place, TypeId::Timespan, "MILLISECONDS"};
inline constexpr ValueType Date{TypeId::Long, in_place, TypeId::Timestamp,
                                "MILLISECONDS_SINCE_EPOCH"};
inline constexpr ValueType Share{TypeId::Float, in_place, TypeId::Percentage};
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
inline constexpr ValueType Module{TypeId::Module, constant};
inline constexpr ValueType Symbol{TypeId::Symbol, constant};
inline constexpr ValueType ThreadState{TypeId::ThreadState, constant};
inline constexpr ValueType GcName{TypeId::GcName, constant};
inline constexpr ValueType GcCause{TypeId::GcCause, constant};
inline constexpr ValueType GcWhen{TypeId::GcWhen, constant};
inline constexpr ValueType ReferenceType{TypeId::ReferenceType, constant};
inline constexpr ValueType OopMode{TypeId::OopMode, constant};
inline constexpr ValueType Operation{TypeId::Operation, constant};
inline constexpr ValueType CodeBlobType{TypeId::CodeBlobType, constant};
inline constexpr ValueType CompilerType{TypeId::CompilerType, constant};
inline constexpr ValueType Bytecode{TypeId::Bytecode, constant};
inline constexpr ValueType DeoptimizationReason{TypeId::DeoptimizationReason, constant};
inline constexpr ValueType DeoptimizationAction{TypeId::DeoptimizationAction, constant};
inline constexpr ValueType MemoryCategory{TypeId::MemoryCategory, constant};
}  // namespace value_types
// NOLINTEND(readability-identifier-naming)

}  // namespace cortado::jfr
