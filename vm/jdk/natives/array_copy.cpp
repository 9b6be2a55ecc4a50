#include "vm/jdk/natives/array_copy.hpp"

#include <cstring>

#include "vm/base/memory/whole_elements.hpp"
#include "vm/base/seeded.hpp"
#include "vm/runtime/exceptions.hpp"

namespace cortado {
namespace {

std::string element_name(const Klass* array) {
  const bool is_primitive = array->kind == KlassKind::PrimitiveArray;
  return std::string(is_primitive ? info(array->element->type).keyword : "object array");
}

[[noreturn]] void throw_incompatible(const Klass* source, const Klass* target) {
  if (!source->is_array() || !target->is_array()) {
    throw_new(errors::array_store, "arraycopy: {} type {} is not an array",
              source->is_array() ? "destination" : "source",
              (source->is_array() ? target : source)->external_name());
  }
  throw_new(errors::array_store, "arraycopy: type mismatch: can not copy {}[] into {}[]",
            element_name(source), element_name(target));
}

[[noreturn]] void throw_bad_index(std::string_view role, int64_t index, const Array* array) {
  throw_new(errors::array_index, "arraycopy: {} index {} out of bounds for {}[{}]", role, index,
            element_name(array->klass()), array->length());
}

void check_bounds(const Array* source, int64_t source_index, const Array* target,
                  int64_t target_index, int32_t length) {
  if (source_index < 0) throw_bad_index("source", source_index, source);
  if (target_index < 0) throw_bad_index("destination", target_index, target);
  if (length < 0) throw_new(errors::array_index, "arraycopy: length {} is negative", length);
  const int64_t source_end = source_index + length;
  const int64_t target_end = target_index + length;
  if (source_end > source->length()) throw_bad_index("last source", source_end, source);
  if (target_end > target->length()) throw_bad_index("last destination", target_end, target);
}

[[noreturn]] void throw_bad_element(const Klass* from, const Klass* to) {
  if (!to->is_subtype_of(from)) {
    throw_new(errors::array_store, "arraycopy: type mismatch: can not copy {}[] into {}[]",
              from->external_name(), to->external_name());
  }
  throw_new(errors::array_store,
            "arraycopy: element type mismatch: can not cast one of the elements of {}[] to the "
            "type of the destination array, {}",
            from->external_name(), to->external_name());
}

bool are_compatible(const Klass* from, const Klass* to) {
  return from == to
             ? from->is_array()
             : from->kind == KlassKind::ReferenceArray && to->kind == KlassKind::ReferenceArray;
}

bool fits(const Object* element, const Array* target) {
  return element == nullptr || element->is_instance_of(target->klass()->element);
}

bool copy_while_they_fit(const Array* source, size_t source_index, Array* target,
                         size_t target_index, size_t length) {
  for (size_t i = 0; i < length; i++) {
    Object* element = source->at(source_index + i);
    if (!fits(element, target)) return false;
    target->put(target_index + i, element);
  }
  return true;
}

}  // namespace

bool try_copy_array(Object* source, int32_t source_index, Object* target, int32_t target_index,
                    int32_t length) {
  if (source == nullptr || target == nullptr || !are_compatible(source->klass(), target->klass()))
    return false;
  if ((source_index | target_index | length) < 0 ||
      length > source->as_array()->length() - source_index ||
      length > target->as_array()->length() - target_index) {
    return false;
  }
  const Klass* from = source->klass();
  const Klass* wanted = target->klass()->element;
  take_time_for_bytes(length * from->element_size());
  if (from->element != wanted && !from->element->is_subtype_of(wanted)) {
    return copy_while_they_fit(source->as_array(), source_index, target->as_array(), target_index,
                               length);
  }
  const size_t element_size = from->element_size();
  const std::byte* first = source->as_array()->data() + source_index * element_size;
  std::byte* destination = target->as_array()->data() + target_index * element_size;
  if (from->kind == KlassKind::ReferenceArray) {
    auto* fields = reinterpret_cast<NarrowRef*>(destination);
    barriers::before_copy(fields, reinterpret_cast<const NarrowRef*>(first), length);
    move_whole_elements(destination, first, length * sizeof(NarrowRef));
    barriers::after_copy(fields, length);
  } else if (element_size == 1) {
    std::memmove(destination, first, length);
  } else {
    move_whole_elements(destination, first, length * element_size);
  }
  return true;
}

void copy_array(Object* source, int32_t source_index, Object* target, int32_t target_index,
                int32_t length) {
  if (try_copy_array(source, source_index, target, target_index, length)) return;
  const Klass* from = require_non_null(source)->klass();
  const Klass* to = require_non_null(target)->klass();
  if (!are_compatible(from, to)) throw_incompatible(from, to);
  check_bounds(source->as_array(), source_index, target->as_array(), target_index, length);
  throw_bad_element(from->element, to->element);
}

}  // namespace cortado
