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
    {TypeId::Float, "float"},
    {TypeId::String, "java.lang.String"},

    {TypeId::Thread, "java.lang.Thread",
     {{"osName", Text}, {"osThreadId", Long}, {"javaName", Text}, {"javaThreadId", Long},
      {"group", {TypeId::ThreadGroup, constant}}}},
    {TypeId::ThreadGroup, "jdk.types.ThreadGroup",
     {{"parent", {TypeId::ThreadGroup, constant}}, {"name", Text}}},
    {TypeId::Class, "java.lang.Class",
     {{"classLoader", Loader}, {"name", Symbol}, {"package", {TypeId::Package, constant}},
      {"modifiers", Int}, {"hidden", Bool}}},
    {TypeId::Loader, "jdk.types.ClassLoader", {{"type", Class}, {"name", Symbol}}},
    {TypeId::Package, "jdk.types.Package", {{"name", Symbol}, {"module", Module}, {"exported", Bool}}},
    {TypeId::Module, "jdk.types.Module",
     {{"name", Symbol}, {"version", Symbol}, {"location", Symbol}, {"classLoader", Loader}}},
    {TypeId::Method, "jdk.types.Method",
     {{"type", Class}, {"name", Symbol}, {"descriptor", Symbol}, {"modifiers", Int}, {"hidden", Bool}}},
    {TypeId::Frame, "jdk.types.StackFrame",
     {{"method", Method}, {"lineNumber", Int}, {"bytecodeIndex", Int},
      {"type", {TypeId::FrameType, constant}}}},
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
     {{"description", Text}, {"system", {TypeId::RootSystem, constant}},
      {"type", {TypeId::RootType, constant}}}},

    {TypeId::Symbol, "jdk.types.Symbol", {{"string", Text}}},
    {TypeId::FrameType, "jdk.types.FrameType", {{"description", Text}}},
    {TypeId::ThreadState, "jdk.types.ThreadState", {{"name", Text}}},
    {TypeId::GcName, "jdk.types.GCName", {{"name", Text}}},
    {TypeId::GcCause, "jdk.types.GCCause", {{"cause", Text}}},
    {TypeId::GcWhen, "jdk.types.GCWhen", {{"when", Text}}},
    {TypeId::ReferenceType, "jdk.types.ReferenceType", {{"type", Text}}},
    {TypeId::OopMode, "jdk.types.NarrowOopMode", {{"mode", Text}}},
    {TypeId::Operation, "jdk.types.VMOperationType", {{"type", Text}}},
    {TypeId::CodeBlobType, "jdk.types.CodeBlobType", {{"type", Text}}},
    {TypeId::CompilerType, "jdk.types.CompilerType", {{"compiler", Text}}},
    {TypeId::Bytecode, "jdk.types.Bytecode", {{"bytecode", Text}}},
    {TypeId::DeoptimizationReason, "jdk.types.DeoptimizationReason", {{"reason", Text}}},
    {TypeId::DeoptimizationAction, "jdk.types.DeoptimizationAction", {{"action", Text}}},
    {TypeId::MemoryCategory, "jdk.types.NMTType", {{"type", Text}}},
    {TypeId::RootSystem, "jdk.types.OldObjectRootSystem", {{"system", Text}}},
    {TypeId::RootType, "jdk.types.OldObjectRootType", {{"type", Text}}},

    {TypeId::ContentType, "jdk.jfr.ContentType"},
    {TypeId::Timestamp, "jdk.jfr.Timestamp", {{"value", Text}}},
    {TypeId::Timespan, "jdk.jfr.Timespan", {{"value", Text}}},
    {TypeId::DataAmount, "jdk.jfr.DataAmount", {{"value", Text}}},
    {TypeId::Percentage, "jdk.jfr.Percentage"},
    {TypeId::MemoryAddress, "jdk.jfr.MemoryAddress"},
    {TypeId::Label, "jdk.jfr.Label", {{"value", Text}}},
    {TypeId::Description, "jdk.jfr.Description", {{"value", Text}}},
    {TypeId::Category, "jdk.jfr.Category", {{"value", {TypeId::String, ValueType::Storage::Array}}}},
  };
  // clang-format on
  return table;
}

}  // namespace cortado::jfr
