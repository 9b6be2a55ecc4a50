#include "vm/oops/descriptor.hpp"

#include <algorithm>

namespace cortado {
namespace {

std::string replaced(std::string_view text, char from, char to) {
  std::string result(text);
  std::ranges::replace(result, from, to);
  return result;
}

}  // namespace

bool is_class_name(std::string_view text) {
  char previous = '/';
  for (const char c : text) {
    if (c == '.' || c == ';' || c == '[' || (c == '/' && previous == '/')) return false;
    previous = c;
  }
  return previous != '/';
}

size_t field_descriptor_length(std::string_view text) {
  const size_t dimensions = text.find_first_not_of('[');
  if (dimensions > max_array_dimensions) return 0;
  if (text[dimensions] != 'L') {
    return type_of_letter(text[dimensions]) < BasicType::Reference ? dimensions + 1 : 0;
  }
  const size_t end = text.find(';');
  if (end == std::string_view::npos) return 0;
  return is_class_name(text.substr(dimensions + 1, end - dimensions - 1)) ? end + 1 : 0;
}

bool is_field_descriptor(std::string_view text) {
  return !text.empty() && field_descriptor_length(text) == text.size();
}

bool is_method_descriptor(std::string_view text) {
  if (!text.starts_with('(')) return false;
  text.remove_prefix(1);
  while (const size_t length = field_descriptor_length(text)) text.remove_prefix(length);
  return text == ")V" || (text.starts_with(')') && is_field_descriptor(text.substr(1)));
}

std::string_view result_descriptor(std::string_view method_descriptor) {
  return for_each_parameter(method_descriptor, [](std::string_view) {});
}

int parameter_slots(std::string_view method_descriptor) {
  int slots = 0;
  for_each_parameter(method_descriptor,
                     [&](std::string_view parameter) { slots += info(type_of(parameter)).slots; });
  return slots;
}

std::string with_dots(std::string_view class_name) { return replaced(class_name, '/', '.'); }
std::string with_slashes(std::string_view class_name) { return replaced(class_name, '.', '/'); }

std::string_view package_of(std::string_view class_name) {
  const size_t slash = class_name.rfind('/');
  return class_name.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string source_type(std::string_view descriptor) {
  const size_t dimensions = descriptor.find_first_not_of('[');
  const std::string_view element = descriptor.substr(dimensions);
  std::string text = element[0] == 'L' ? with_dots(element.substr(1, element.size() - 2))
                                       : std::string(info(type_of(element)).keyword);
  for (size_t i = 0; i < dimensions; i++) text += "[]";
  return text;
}

std::string source_parameters(std::string_view method_descriptor) {
  std::string text;
  for_each_parameter(method_descriptor, [&](std::string_view parameter) {
    if (!text.empty()) text += ", ";
    text += source_type(parameter);
  });
  return text;
}

}  // namespace cortado
