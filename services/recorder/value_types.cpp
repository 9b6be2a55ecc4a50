#include "services/recorder/value_types.hpp"

namespace cortado::jfr {

std::span<const TypeDescription> type_descriptions() {
  using namespace value_types;
  // clang-format off
  static const auto& table = *new std::vector<TypeDescription>{
    {TypeId::Boolean, "boolean"},
    {TypeId::Short, "short"},
    {TypeId::Int, "int"},
    {TypeId::Long, "long"},
    {TypeId::String, "java.lang.String"},

    {TypeId::Thread, "java.lang.Thread",
     {{"osName", Text}, {"osThreadId", Long}, {"javaName", Text}, {"javaThreadId", Long}}},
    {TypeId::Class, "java.lang.Class",
     {{"classLoader", Loader}, {"name", Text}, {"modifiers", Int}, {"hidden", Bool}}},
    {TypeId::Loader, "jdk.types.ClassLoader", {{"type", Class}, {"name", Text}}},
    {TypeId::Method, "jdk.types.Method",
     {{"type", Class}, {"name", Text}, {"descriptor", Text}, {"modifiers", Int}, {"hidden", Bool}}},
    {TypeId::Frame, "jdk.types.StackFrame",
     {{"method", Method}, {"lineNumber", Int}, {"bytecodeIndex", Int}, {"type", Text}}},
    {TypeId::Stack, "jdk.types.StackTrace",
     {{"truncated", Bool}, {"frames", {TypeId::Frame, ValueType::Storage::Array}}}},
    {TypeId::Space, "jdk.types.VirtualSpace",
     {{"start", Address}, {"committedEnd", Address}, {"committedSize", Bytes},
      {"reservedEnd", Address}, {"reservedSize", Bytes}}},

    {TypeId::OldObject, "jdk.types.OldObject",
     {{"address", Address}, {"type", Class}, {"description", Text},
      {"referrer", {TypeId::Reference, constant}}}},
    {TypeId::Reference, "jdk.types.Reference",
     {{"array", {TypeId::OldObjectArray, constant}}, {"field", {TypeId::OldObjectField, constant}},
      {"object", OldObject}, {"skip", Int}}},
    {TypeId::OldObjectField, "jdk.types.OldObjectField",
     {{"name", Text}, {"modifiers", {TypeId::Short}}}},
    {TypeId::OldObjectArray, "jdk.types.OldObjectArray", {{"size", Int}, {"index", Int}}},
    {TypeId::Root, "jdk.types.OldObjectGcRoot",
     {{"description", Text}, {"system", Text}, {"type", Text}}},

    {TypeId::ContentType, "jdk.jfr.ContentType"},
    {TypeId::Timestamp, "jdk.jfr.Timestamp", {{"value", Text}}},
    {TypeId::Timespan, "jdk.jfr.Timespan", {{"value", Text}}},
    {TypeId::DataAmount, "jdk.jfr.DataAmount", {{"value", Text}}},
    {TypeId::MemoryAddress, "jdk.jfr.MemoryAddress"},
    {TypeId::Description, "jdk.jfr.Description", {{"value", Text}}},
    {TypeId::Category, "jdk.jfr.Category", {{"value", {TypeId::String, ValueType::Storage::Array}}}},
  };
  // clang-format on
  return table;
}

}  // namespace cortado::jfr
