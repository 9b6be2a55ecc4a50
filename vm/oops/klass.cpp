#include "vm/oops/klass.hpp"

#include "vm/oops/descriptor.hpp"

namespace cortado {
namespace {

template <typename T>
T* find_member(std::span<T> members, const Symbol* name, const Symbol* descriptor) {
  for (T& member : members) {
    if (member.name == name && member.descriptor == descriptor) return &member;
  }
  return nullptr;
}

}  // namespace

bool Klass::is_subtype_by_search(const Klass* other) const {
  if (other->is_interface()) return itable_entry(other) != nullptr;
  if (other->is_array()) {
    return kind == KlassKind::ReferenceArray && element->is_subtype_of(other->element);
  }
  for (const Klass* ancestor = super; ancestor != nullptr; ancestor = ancestor->super) {
    if (ancestor == other) return true;
  }
  return false;
}

Method* Klass::declared_method(const Symbol* method_name, const Symbol* descriptor) const {
  return find_member(methods, method_name, descriptor);
}

Field* Klass::declared_field(const Symbol* field_name, const Symbol* descriptor) const {
  Field* field = find_member(fields, field_name, descriptor);
  return field != nullptr && !field->is_injected ? field : nullptr;
}

const Symbol* Klass::source_file() const {
  const auto content = attribute("SourceFile");
  return content ? pool.symbol(read_u2(content->data())) : nullptr;
}

std::string Klass::external_name() const {
  std::string text = with_dots(name->view());
  const Klass* innermost = this;
  while (innermost->is_array()) innermost = innermost->element;
  if (innermost->is_hidden) text[text.rfind('+')] = '/';
  return text;
}

std::string Klass::descriptor() const {
  if (is_primitive()) return {info(type).letter};
  const std::string text(name->view());
  return is_array() ? text : 'L' + text + ';';
}

}  // namespace cortado
