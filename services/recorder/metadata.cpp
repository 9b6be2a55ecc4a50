#include "services/recorder/metadata.hpp"

#include <algorithm>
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

Element field_element(const FieldType& field) {
  const ValueType& type = field.type;
  Element element{"field", {{"name", std::string(field.name)}, {"class", id_text(type.id)}}};
  if (type.storage == ValueType::Storage::Constant) element.set("constantPool", "true");
  if (type.storage == ValueType::Storage::Array) element.set("dimension", "1");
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
  const std::string_view tags = event_descriptions()[static_cast<size_t>(type.source)].tags;
  for (const auto& [tag, category] : categories) {
    if (tags.starts_with(tag)) return category;
  }
  return "Runtime";
}

Element declare(const EventType& type) {
  Element element =
      class_element(format("jdk.{}", type.name), std::to_string(id_of(type)), type.fields);
  element.set("superType", "jdk.jfr.Event");
  element.children.push_back(annotation(TypeId::Description, type.help));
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
