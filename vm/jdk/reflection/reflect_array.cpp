// The natives of java.lang.reflect.Array. Its type codes are the numbers of BasicType.

#include <cstring>
#include <vector>

#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/jdk/reflection/widening.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/library/builtins.hpp"

namespace cortado {
namespace {

Array* require_array(Object* object) {
  if (!require_non_null(object)->klass()->is_array()) {
    throw_new(errors::illegal_argument, "Argument is not an array");
  }
  return object->as_array();
}

Array* require_primitive_array(Object* object) {
  if (require_array(object)->klass()->kind != KlassKind::PrimitiveArray) {
    throw_new(errors::illegal_argument, "Argument is not an array of primitive type");
  }
  return object->as_array();
}

BasicType element_type(const Array* array) { return array->klass()->element->type; }

size_t checked_offset(const Array* array, int32_t index) {
  if (index < 0 || index >= array->length()) throw_new(errors::array_index);
  const size_t size = array->klass()->element_size();
  return object_offsets::array_elements(size) + index * size;
}

Unboxed element_at(const Array* array, int32_t index) {
  return {element_type(array), array->get(checked_offset(array, index), element_type(array))};
}

Slot storable_value(const Array* array, Object* value) {
  const Klass* element = array->klass()->element;
  if (element->is_primitive()) return unbox_and_widen(value, element->type);
  if (value != nullptr && !value->is_instance_of(element)) {
    throw_new(errors::illegal_argument, "array element type mismatch");
  }
  return to_slot(value);
}

// Only the member of the union that `type` names is defined.
Unboxed from_jvalue(jvalue value, BasicType type) {
  return {type, with_primitive_type(type, [&](auto member) {
            std::memcpy(&member, &value, sizeof member);
            return to_slot(member);
          })};
}

void check_length(int32_t length) {
  if (length < 0) throw_new(errors::negative_array_size, "{}", length);
}

Klass* array_class(Klass* element, size_t added_dimensions) {
  const size_t dimensions = element->name->view().find_first_not_of('[') + added_dimensions;
  if (element->type == BasicType::Void || dimensions > max_array_dimensions) {
    throw_new(errors::illegal_argument);
  }
  for (size_t i = 0; i < added_dimensions; i++) element = array_of(element);
  return element;
}

int32_t get_length(Object* array) { return require_array(array)->length(); }

Object* new_array_instance(Object* element_mirror, int32_t length) {
  Klass* element = klass_of_mirror(require_non_null(element_mirror));
  check_length(length);
  return new_array(array_class(element, 1), length);
}

const BuiltinTable array_builtins{
    "java/lang/reflect/Array",
    {
        builtin<get_length>("getLength", "(Ljava/lang/Object;)I"),
        builtin<new_array_instance>("newArray", "(Ljava/lang/Class;I)Ljava/lang/Object;"),
    }};

}  // namespace

CORTADO_ENTRY jint JVM_GetArrayLength(JNIEnv*, jobject array) {
  return enter_vm([&] { return get_length(resolve(array)); });
}

CORTADO_ENTRY jobject JVM_GetArrayElement(JNIEnv*, jobject array, jint index) {
  return enter_vm([&] {
    const Unboxed element = element_at(require_array(resolve(array)), index);
    return box(element.type, element.value);
  });
}

CORTADO_ENTRY jvalue JVM_GetPrimitiveArrayElement(JNIEnv*, jobject array, jint index, jint type) {
  return enter_vm([&] {
    const Unboxed element = element_at(require_primitive_array(resolve(array)), index);
    return std::bit_cast<jvalue>(widen(element, static_cast<BasicType>(type)));
  });
}

CORTADO_ENTRY void JVM_SetArrayElement(JNIEnv*, jobject target, jint index, jobject value) {
  enter_vm([&] {
    Array* array = require_array(resolve(target));
    const size_t offset = checked_offset(array, index);
    array->set(offset, element_type(array), storable_value(array, resolve(value)));
  });
}

CORTADO_ENTRY void JVM_SetPrimitiveArrayElement(JNIEnv*, jobject target, jint index, jvalue value,
                                                unsigned char type) {
  enter_vm([&] {
    Array* array = require_primitive_array(resolve(target));
    const size_t offset = checked_offset(array, index);
    const Unboxed primitive = from_jvalue(value, static_cast<BasicType>(type));
    array->set(offset, element_type(array), widen(primitive, element_type(array)));
  });
}

CORTADO_ENTRY jobject JVM_NewArray(JNIEnv*, jclass element, jint length) {
  return enter_vm([&] { return new_array_instance(resolve(element), length); });
}

CORTADO_ENTRY jobject JVM_NewMultiArray(JNIEnv*, jclass element_mirror, jintArray dimensions) {
  return enter_vm([&] {
    const auto in_heap = require_non_null(resolve_array(dimensions))->elements<int32_t>();
    Klass* element = klass_of_mirror(require_non_null(resolve(element_mirror)));
    if (in_heap.empty()) throw_new(errors::illegal_argument);
    const std::vector<int32_t> lengths(in_heap.begin(), in_heap.end());
    for (const int32_t length : lengths) check_length(length);
    return new_multi_array(array_class(element, lengths.size()), lengths);
  });
}

}  // namespace cortado
