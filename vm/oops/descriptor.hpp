// Descriptors: how a class file spells types. "[Ljava/lang/String;" is String[], and "(IJ)V" is a
// method from an int and a long to nothing.
#pragma once

#include <string>
#include <string_view>

#include "vm/oops/basic_type.hpp"

namespace cortado {

inline constexpr size_t max_array_dimensions = 255;

// The length of the field descriptor at the start of `text`, or 0 if none is there.
size_t field_descriptor_length(std::string_view text);
bool is_field_descriptor(std::string_view text);
bool is_method_descriptor(std::string_view text);
// A name with slashes, such as "java/lang/String". Not an array's.
bool is_class_name(std::string_view text);

// The functions below take valid descriptors.

inline BasicType type_of(std::string_view descriptor) { return type_of_letter(descriptor[0]); }

// Calls `action` with each parameter's descriptor, and returns the result's.
template <typename Action>
std::string_view for_each_parameter(std::string_view method_descriptor, Action&& action) {
  std::string_view rest = method_descriptor.substr(1);
  while (rest[0] != ')') {
    size_t last = rest.find_first_not_of('[');
    if (rest[last] == 'L') last = rest.find(';');
    action(rest.substr(0, last + 1));
    rest.remove_prefix(last + 1);
  }
  return rest.substr(1);
}

std::string_view result_descriptor(std::string_view method_descriptor);
// Without a receiver. A long or a double counts two.
int parameter_slots(std::string_view method_descriptor);

// "java/util/Map$Entry" gives "java.util.Map$Entry", and the other way round.
std::string with_dots(std::string_view class_name);
std::string with_slashes(std::string_view class_name);
// "java/util/List" gives "java/util".
std::string_view package_of(std::string_view class_name);
// "[[I" gives "int[][]".
std::string source_type(std::string_view descriptor);
// "(I[J)V" gives "int, long[]".
std::string source_parameters(std::string_view method_descriptor);

}  // namespace cortado
