// JNI: reading and writing fields.
#include "vm/jdk/jni/function_table.hpp"

namespace cortado::jni {
namespace {

template <typename T>
void store(Object* base, const Field* field, T value) {
  if constexpr (std::is_same_v<T, jobject>) {
    base->set<Object*>(field->offset, resolve(value));
  } else if constexpr (std::is_same_v<T, jboolean>) {
    base->set<T>(field->offset, value & 1);  // as putfield does
  } else {
    base->set<T>(field->offset, value);
  }
}

template <typename T>
VmType<T> get_field(jobject object, const Field* field) {
  const Object* holder = resolve(object);
  const auto value = holder->get<VmType<T>>(field->offset);
  if constexpr (std::is_same_v<T, jobject>) after_read_from(holder, value);
  return value;
}

template <typename T>
void set_field(jobject object, const Field* field, T value) {
  store(resolve(object), field, value);
}

// The class that native code names may only have inherited the field.
template <typename T>
VmType<T> get_static(Klass* /*named*/, const Field* field) {
  return field->holder->mirror()->get<VmType<T>>(field->offset);
}

template <typename T>
void set_static(Klass* /*named*/, const Field* field, T value) {
  store(field->holder->mirror(), field, value);
}

}  // namespace

void install_field_functions(FunctionTable& table) {
#define INSTALL(Name, Type)                                \
  install<get_field<Type>>(table.Get##Name##Field);        \
  install<set_field<Type>>(table.Set##Name##Field);        \
  install<get_static<Type>>(table.GetStatic##Name##Field); \
  install<set_static<Type>>(table.SetStatic##Name##Field);
  FOR_EACH_JNI_PRIMITIVE(INSTALL)
  INSTALL(Object, jobject)
#undef INSTALL
}

}  // namespace cortado::jni
