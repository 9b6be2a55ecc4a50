#include "services/recorder/metadata.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "services/recorder/encoder.hpp"
#include "services/recorder/event_types.hpp"
#include "vm/base/format.hpp"

namespace cortado::jfr {
namespace {

// As in XML.
struct Element {
  std::string_view name;
  std::vector<std::pair<std::string_view, std::string>> attributes;
  std::vector<Element> children;

  void set(std::string_view key, std::string_view value) { attributes.emplace_back(key, value); }
};

std::string id_text(TypeId id) { return std::to_string(static_cast<int>(id)); }

Element annotation(TypeId type, std::string_view value = "", std::string_view key = "value") {
  Element element{"annotation", {{"class", id_text(type)}}};
  if (!value.empty()) element.set(key, value);
  return element;
}

// What tools show for an event or a field. Most labels are the name, taken apart into words.
std::string label_of(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> irregular[] = {
      {"ActiveRecording", "Flight Recording"},
      {"ActiveSetting", "Recording Setting"},
      {"ExecuteVMOperation", "VM Operation"},
      {"ExecutionSample", "Method Profiling Sample"},
      {"GCCPUTime", "GC CPU Time"},
      {"GCHeapSummary", "Heap Summary"},
      {"JavaMonitorEnter", "Java Monitor Blocked"},
      {"NativeMemoryUsage", "Native Memory Usage Per Type"},
      {"ObjectAllocationInNewTLAB", "Allocation in new TLAB"},
      {"ObjectAllocationOutsideTLAB", "Allocation outside TLAB"},
      {"Shutdown", "JVM Shutdown"},
      {"ThreadEnd", "Java Thread End"},
      {"ThreadPark", "Java Thread Park"},
      {"ThreadSleep", "Java Thread Sleep"},
      {"ThreadStart", "Java Thread Start"},
      {"gcId", "GC Identifier"},
      {"gcTimeRatio", "GC Time Ratio"},
      {"javaArguments", "Java Application Arguments"},
      {"jvmArguments", "JVM Command Line Arguments"},
      {"jvmName", "JVM Name"},
      {"jvmStartTime", "JVM Start Time"},
      {"jvmVersion", "JVM Version"},
      {"osrBytesCompiled", "OSR Bytes Compiled"},
      {"osrCompileCount", "OSR Compilations"},
      {"pid", "Process Identifier"},
      {"succeded", "Succeeded"},
  };
  for (const auto& [known, label] : irregular) {
    if (name == known) return std::string(label);
  }
  const auto is_lower = [&](size_t i) { return i < name.size() && std::islower(name[i]) != 0; };
  std::string label(1, static_cast<char>(std::toupper(name.front())));
  for (size_t i = 1; i < name.size(); i++) {
    if (!is_lower(i) && (is_lower(i - 1) || is_lower(i + 1))) label += ' ';
    label += name[i];
  }
  return label;
}

Element field_element(const FieldType& field) {
  const ValueType& type = field.type;
  Element element{"field", {{"name", std::string(field.name)}, {"class", id_text(type.id)}}};
  if (type.storage == ValueType::Storage::Constant) element.set("constantPool", "true");
  if (type.storage == ValueType::Storage::Array) element.set("dimension", "1");
  element.children.push_back(annotation(TypeId::Label, label_of(field.name)));
  if (type.annotation != TypeId{})
    element.children.push_back(annotation(type.annotation, type.unit));
  return element;
}

Element class_element(std::string name, std::string id, std::span<const FieldType> fields) {
  Element element{"class", {{"name", std::move(name)}, {"id", std::move(id)}}};
  for (const FieldType& field : fields) element.children.push_back(field_element(field));
  return element;
}

Element declare(const TypeDescription& type) {
  Element element = class_element(std::string(type.name), id_text(type.id), type.fields);
  if (type.id >= TypeId::Symbol && type.id < TypeId::ContentType) element.set("simpleType", "true");
  if (type.id >= TypeId::ContentType) element.set("superType", "java.lang.annotation.Annotation");
  if (type.id >= TypeId::Timestamp && type.id <= TypeId::MemoryAddress) {
    element.children.push_back(annotation(TypeId::ContentType));
  }
  return element;
}

// The JDK's categories, by an event's first log tag.
std::string_view category_of(const EventType& type) {
  constexpr std::pair<std::string_view, std::string_view> categories[] = {
      {"gc", "GC"},          {"class", "Class Loading"},     {"codecache", "Code Cache"},
      {"jit", "Compiler"},   {"deoptimization", "Compiler"}, {"jfr", "Profiling"},
      {"leak", "Profiling"},
  };
  if (!type.source) return "Java Virtual Machine";
  const std::string_view tags = event_descriptions()[static_cast<size_t>(*type.source)].tags;
  for (const auto& [tag, category] : categories) {
    if (tags.starts_with(tag)) return category;
  }
  return "Runtime";
}

Element declare(const EventType& type) {
  Element element =
      class_element(format("jdk.{}", type.name), std::to_string(id_of(type)), type.fields);
  element.set("superType", "jdk.jfr.Event");
  element.children.push_back(annotation(TypeId::Label, label_of(type.name)));
  if (!type.help.empty()) element.children.push_back(annotation(TypeId::Description, type.help));
  element.children.push_back(annotation(TypeId::Category, category_of(type), "value-0"));
  return element;
}

Element make_tree() {
  Element classes{"metadata"};
  for (const TypeDescription& type : type_descriptions()) classes.children.push_back(declare(type));
  for (const EventType* type : distinct_event_types()) classes.children.push_back(declare(*type));
  Element root{"root"};
  root.children.push_back(std::move(classes));
  root.children.push_back({"region", {{"locale", "en"}, {"gmtOffset", "0"}}});
  return root;
}

// Every name and value is an index into one list of strings, which comes first.
class TreeEncoder {
 public:
  std::string encode(const Element& root) {
    write(root);
    Encoder out;
    out.number(indexes_.size());
    return out.bytes() + strings_.bytes() + tree_.bytes();
  }

 private:
  void write(std::string_view text) {
    const auto [entry, is_new] = indexes_.try_emplace(text, indexes_.size());
    if (is_new) strings_.text(text);
    tree_.number(entry->second);
  }

  void write(const Element& element) {
    write(element.name);
    tree_.number(element.attributes.size());
    for (const auto& [key, value] : element.attributes) {
      write(key);
      write(value);
    }
    tree_.number(element.children.size());
    for (const Element& child : element.children) write(child);
  }

  std::unordered_map<std::string_view, size_t> indexes_;
  Encoder strings_;
  Encoder tree_;
};

}  // namespace

std::string_view metadata() {
  static const auto& bytes = *new std::string(TreeEncoder().encode(make_tree()));
  return bytes;
}

}  // namespace cortado::jfr
