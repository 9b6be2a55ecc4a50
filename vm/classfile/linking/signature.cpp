#include "vm/classfile/linking/signature.hpp"

#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/oops/descriptor.hpp"

namespace cortado {

std::string Signature::descriptor() const {
  std::string text = "(";
  for (const Klass* parameter : parameters) text += parameter->descriptor();
  return text + ')' + result->descriptor();
}

Klass* load_accessible_type(Klass* accessor, std::string_view field_descriptor) {
  Klass* type = load_type(accessor->loader, field_descriptor);
  if (!type->is_primitive()) check_class_access(accessor, type);
  return type;
}

Signature load_signature(Klass* accessor, std::string_view method_descriptor) {
  Signature signature;
  const std::string_view result = for_each_parameter(method_descriptor, [&](std::string_view type) {
    signature.parameters.push_back(load_accessible_type(accessor, type));
  });
  signature.result = load_accessible_type(accessor, result);
  return signature;
}

}  // namespace cortado
