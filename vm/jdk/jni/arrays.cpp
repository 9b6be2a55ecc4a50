// JNI: arrays. Objects move, so native code gets a copy of the elements, unless it asks for a
// critical section, which holds off the collector.
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/jni/function_table.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::jni {
namespace {

jsize array_length(jarray array) { return resolve_array(array)->length(); }

void check_index(jarray array, jsize index) {
  const jsize length = array_length(array);
  if (index < 0 || index >= length) {
    throw_new(errors::array_index, "Index {} out of bounds for length {}", index, length);
  }
}

Object* new_object_array(jsize length, Klass* element, jobject initial) {
  initialize_class(element);
  Array* array = new_array_of(element, length);
  if (Object* value = resolve(initial)) {
    for (jsize index = 0; index < length; index++) array->put(index, value);
  }
  return array;
}

Object* get_element(jobjectArray array, jsize index) {
  check_index(array, index);
  return resolve_array(array)->at(index);
}

[[noreturn]] void throw_mismatch(const Klass* value, const Klass* array, jsize index) {
  std::string place = source_type(array->descriptor());
  place.insert(place.find('[') + 1, std::to_string(index));
  throw_new(errors::array_store, "type mismatch: can not store {} to {}", value->external_name(),
            place);
}

void set_element(jobjectArray array, jsize index, jobject element) {
  check_index(array, index);
  Object* value = resolve(element);
  const Klass* array_klass = resolve(array)->klass();
  if (value != nullptr && !value->is_instance_of(array_klass->element)) {
    throw_mismatch(value->klass(), array_klass, index);
  }
  resolve_array(array)->put(index, value);
}

template <BasicType Type>
Object* new_primitive_array(jsize length) {
  return new_array_of(Type, length);
}

std::span<std::byte> region_of(jarray reference, jsize start, jsize length) {
  const Array* array = resolve_array(reference);
  if (length < 0) throw_new(errors::array_index, "Length {} is negative", length);
  if (start < 0 || start > array->length() - length) {
    throw_new(errors::array_index, "Array region {}..{} out of bounds for length {}", start,
              int64_t{start} + length, array->length());
  }
  const size_t element_size = array->klass()->element_size();
  return {array->data() + start * element_size, length * element_size};
}

void get_region(jarray array, jsize start, jsize length, void* buffer) {
  const auto region = region_of(array, start, length);
  if (length > 0) std::memcpy(buffer, region.data(), region.size());
}

void set_region(jarray array, jsize start, jsize length, const void* buffer) {
  const auto region = region_of(array, start, length);
  if (length > 0) std::memcpy(region.data(), buffer, region.size());
}

template <typename T>
T* get_elements(jarray array, jboolean* is_copy) {
  const auto elements = resolve_array(array)->elements<T>();
  return lend_copy<T>(elements.data(), elements.size_bytes(), is_copy);
}

void release_elements(jarray array, void* copy, jint mode) {
  if (mode != JNI_ABORT) set_region(array, 0, array_length(array), copy);
  if (mode != JNI_COMMIT) free_native(copy);
}

void* enter_critical(jarray array, jboolean* is_copy) {
  vm().heap->enter_critical(JavaThread::current());
  if (is_copy != nullptr) *is_copy = JNI_FALSE;
  return resolve_array(array)->data();
}

void exit_critical(jarray /*array*/, void* /*elements*/, jint /*mode*/) {
  vm().heap->exit_critical(JavaThread::current());
}

}  // namespace

void install_array_functions(FunctionTable& table) {
  install<array_length>(table.GetArrayLength);
  install<new_object_array>(table.NewObjectArray);
  install<get_element>(table.GetObjectArrayElement);
  install<set_element>(table.SetObjectArrayElement);
  install<enter_critical>(table.GetPrimitiveArrayCritical);
  install<exit_critical>(table.ReleasePrimitiveArrayCritical);

#define INSTALL(Name, Type)                                              \
  install<new_primitive_array<BasicType::Name>>(table.New##Name##Array); \
  install<get_region>(table.Get##Name##ArrayRegion);                     \
  install<set_region>(table.Set##Name##ArrayRegion);                     \
  install<get_elements<Type>>(table.Get##Name##ArrayElements);           \
  install<release_elements>(table.Release##Name##ArrayElements);
  FOR_EACH_JNI_PRIMITIVE(INSTALL)
#undef INSTALL
}

}  // namespace cortado::jni
