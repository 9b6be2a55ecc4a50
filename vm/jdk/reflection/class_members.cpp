// The natives that list a class's members, and those of reflect.Executable and reflect.Field.
//
// Members come in the order of the class file, which for javac is that of the source. The
// specification promises no order; HotSpot's follows the addresses of the names in its memory.

#include <vector>

#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/parser/class_file_reader.hpp"
#include "vm/classfile/parser/source_attributes.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/jdk/object_arrays.hpp"
#include "vm/jdk/reflection/reflected_attributes.hpp"
#include "vm/jdk/reflection/reflection.hpp"

namespace cortado {
namespace {

const JdkClass field_class{"java/lang/reflect/Field"};
const JdkClass method_class{"java/lang/reflect/Method"};
const JdkClass constructor_class{"java/lang/reflect/Constructor"};
const JdkClass parameter_class{"java/lang/reflect/Parameter"};
const JdkMethod parameter_constructor{"java/lang/reflect/Parameter", "<init>",
                                      "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V"};

// Links the class first, so that a program gets no member of a class that cannot be linked.
template <typename T, typename Predicate>
std::vector<T*> select_members(Klass* klass, std::span<T> Klass::*members, bool public_only,
                               Predicate is_wanted) {
  if (klass->kind == KlassKind::Instance) link_class(klass);
  std::vector<T*> selected;
  for (T& member : klass->*members) {
    if (is_wanted(member) && (member.access.is_public() || !public_only)) {
      selected.push_back(&member);
    }
  }
  return selected;
}

bool is_declared(const Field& field) { return !field.is_injected; }
bool is_constructor(const Method& method) { return method.is_constructor(); }
bool is_plain(const Method& method) {
  // The class that the JDK would have written for a lambda has no static factory.
  if (method.holder->is_synthesized && method.is_static()) return false;
  return !method.is_constructor() && !method.is_class_initializer();
}

// The library turns this exception into a MalformedParametersException.
std::optional<std::vector<MethodParameter>> parameters_of(const Method& method) {
  try {
    return method_parameters(method);
  } catch (const MalformedClass& error) {
    throw_new(errors::illegal_argument, error.message);
  }
}

Array* new_parameters(const Handle& executable) {
  const Method* method = method_of_reflected(executable.get());
  const auto parameters = parameters_of(*method);
  if (!parameters) return nullptr;
  int32_t position = 0;
  return new_array_from(parameter_class, *parameters, [&](const MethodParameter& parameter) {
    const Handle name =
        parameter.name == 0 ? nullptr : new_string(method->holder->pool.text(parameter.name));
    return parameter_constructor.construct(name, int32_t{parameter.modifiers}, executable,
                                           position++);
  });
}

Array* new_type_annotations(const Member* member) {
  return new_attribute_bytes(member->attribute(type_annotations_attribute));
}

}  // namespace

CORTADO_ENTRY jobject JVM_GetClassDeclaredFields(JNIEnv*, jclass self, jboolean public_only) {
  return enter_vm([&] {
    const auto fields =
        select_members(resolve_klass(self), &Klass::fields, public_only, is_declared);
    return new_array_from(field_class, fields, new_reflected_field);
  });
}

CORTADO_ENTRY jobject JVM_GetClassDeclaredMethods(JNIEnv*, jclass self, jboolean public_only) {
  return enter_vm([&] {
    const auto methods =
        select_members(resolve_klass(self), &Klass::methods, public_only, is_plain);
    return new_array_from(method_class, methods, new_reflected_method);
  });
}

CORTADO_ENTRY jobject JVM_GetClassDeclaredConstructors(JNIEnv*, jclass self, jboolean public_only) {
  return enter_vm([&] {
    const auto constructors =
        select_members(resolve_klass(self), &Klass::methods, public_only, is_constructor);
    return new_array_from(constructor_class, constructors, new_reflected_method);
  });
}

CORTADO_ENTRY jobject JVM_GetRecordComponents(JNIEnv*, jclass self) {
  return enter_vm([&] { return new_record_components(resolve_klass(self)); });
}

CORTADO_ENTRY jobject JVM_GetMethodParameters(JNIEnv*, jobject executable) {
  return enter_vm([&] { return new_parameters(resolve(executable)); });
}

CORTADO_ENTRY jobject JVM_GetMethodTypeAnnotations(JNIEnv*, jobject executable) {
  return enter_vm([&] { return new_type_annotations(method_of_reflected(resolve(executable))); });
}

CORTADO_ENTRY jobject JVM_GetFieldTypeAnnotations(JNIEnv*, jobject field) {
  return enter_vm([&] { return new_type_annotations(field_of_reflected(resolve(field))); });
}

}  // namespace cortado
