// The natives of java.lang.Class that describe a type. Its members are in class_members.cpp.

#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/parser/source_attributes.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/jdk/object_arrays.hpp"
#include "vm/jdk/reflection/class_queries.hpp"
#include "vm/jdk/reflection/reflected_attributes.hpp"
#include "vm/runtime/library/builtins.hpp"

namespace cortado {
namespace {

const JdkClass record_class{"java/lang/Record"};

Object* mirror_or_null(const Klass* klass) { return klass == nullptr ? nullptr : klass->mirror(); }

bool is_array(Object* self) { return klass_of_mirror(self)->is_array(); }
bool is_interface(Object* self) { return klass_of_mirror(self)->is_interface(); }
bool is_primitive(Object* self) { return klass_of_mirror(self)->is_primitive(); }
bool is_hidden(Object* self) { return klass_of_mirror(self)->is_hidden; }
int32_t get_modifiers(Object* self) { return source_modifiers(klass_of_mirror(self)); }

bool is_instance(Object* self, Object* object) {
  return object != nullptr && object->is_instance_of(klass_of_mirror(self));
}

bool is_assignable_from(Object* self, Object* other) {
  const Klass* to = klass_of_mirror(self);
  const Klass* from = klass_of_mirror(require_non_null(other));
  return from->is_primitive() || to->is_primitive() ? from == to : from->is_subtype_of(to);
}

Object* get_superclass(Object* self) {
  const Klass* klass = klass_of_mirror(self);
  return klass->is_interface() ? nullptr : mirror_or_null(klass->super);
}

// The flags that the JVM's own access checks use, as opposed to the source's modifiers.
int32_t get_access_flags(Object* mirror) {
  const Klass* klass = klass_of_mirror(require_non_null(mirror));
  return klass->is_primitive() ? source_modifiers(klass) : klass->access.bits;
}

const BuiltinTable class_builtins{
    "java/lang/Class",
    {
        builtin<is_array>("isArray", "()Z"),
        builtin<is_interface>("isInterface", "()Z"),
        builtin<is_primitive>("isPrimitive", "()Z"),
        builtin<is_hidden>("isHidden", "()Z"),
        builtin<get_modifiers>("getModifiers", "()I"),
        builtin<is_instance>("isInstance", "(Ljava/lang/Object;)Z"),
        builtin<is_assignable_from>("isAssignableFrom", "(Ljava/lang/Class;)Z"),
        builtin<get_superclass>("getSuperclass", "()Ljava/lang/Class;"),
    }};

const BuiltinTable reflection_builtins{
    "jdk/internal/reflect/Reflection",
    {builtin<get_access_flags>("getClassAccessFlags", "(Ljava/lang/Class;)I")}};

// {class, method name, descriptor}. The last two are null for a class in an initializer.
Array* new_enclosing_method_info(Klass* klass) {
  const auto enclosing = enclosing_method(*klass);
  if (!enclosing) return nullptr;
  const ConstantPool& pool = klass->pool;
  const ArrayHandle info = new_array_of(jdk::object.get(), 3);
  info.put(0, resolve_class_at(klass, enclosing->holder)->mirror());
  if (const int method = enclosing->method; method != 0) {
    info.put(1, new_string(pool.text(pool.first_link(method))));
    info.put(2, new_string(pool.text(pool.second_link(method))));
  }
  return info.get();
}

}  // namespace

CORTADO_ENTRY jboolean JVM_IsArrayClass(JNIEnv*, jclass self) {
  return enter_vm([&] { return is_array(resolve(self)); });
}

CORTADO_ENTRY jboolean JVM_IsInterface(JNIEnv*, jclass self) {
  return enter_vm([&] { return is_interface(resolve(self)); });
}

CORTADO_ENTRY jboolean JVM_IsPrimitiveClass(JNIEnv*, jclass self) {
  return enter_vm([&] { return is_primitive(resolve(self)); });
}

CORTADO_ENTRY jboolean JVM_IsHiddenClass(JNIEnv*, jclass self) {
  return enter_vm([&] { return is_hidden(resolve(self)); });
}

CORTADO_ENTRY jboolean JVM_IsRecord(JNIEnv*, jclass self) {
  return enter_vm([&] {
    const Klass* klass = resolve_klass(self);
    return klass->attribute("Record") && klass->access.is_final() &&
           record_class.is_exactly(klass->super);
  });
}

CORTADO_ENTRY jint JVM_GetClassModifiers(JNIEnv*, jclass self) {
  return enter_vm([&] { return get_modifiers(resolve(self)); });
}

CORTADO_ENTRY jint JVM_GetClassAccessFlags(JNIEnv*, jclass mirror) {
  return enter_vm([&] { return get_access_flags(resolve(mirror)); });
}

CORTADO_ENTRY jobject JVM_InitClassName(JNIEnv*, jclass self) {
  return enter_vm([&] { return class_name_string(resolve_klass(self)); });
}

CORTADO_ENTRY jobject JVM_GetSimpleBinaryName(JNIEnv*, jclass self) {
  return enter_vm([&] {
    const Symbol* name = source_name(resolve_klass(self));
    return name == nullptr ? nullptr : intern_string(name->view());
  });
}

CORTADO_ENTRY jobject JVM_GetClassInterfaces(JNIEnv*, jclass self) {
  return enter_vm([&] {
    const Klass* klass = resolve_klass(self);
    if (!klass->is_array()) return new_mirror_array(klass->interfaces);
    return new_mirror_array(std::array{jdk::cloneable.get(), jdk::serializable.get()});
  });
}

CORTADO_ENTRY jobject JVM_GetDeclaringClass(JNIEnv*, jclass self) {
  return enter_vm([&] { return mirror_or_null(declaring_class(resolve_klass(self))); });
}

CORTADO_ENTRY jobject JVM_GetDeclaredClasses(JNIEnv*, jclass self) {
  return enter_vm([&] { return new_mirror_array(member_classes(resolve_klass(self))); });
}

CORTADO_ENTRY jobject JVM_GetEnclosingMethodInfo(JNIEnv*, jclass self) {
  return enter_vm([&] { return new_enclosing_method_info(resolve_klass(self)); });
}

CORTADO_ENTRY jobject JVM_GetNestHost(JNIEnv*, jclass self) {
  return enter_vm([&] { return nest_host_of(resolve_klass(self))->mirror(); });
}

CORTADO_ENTRY jobject JVM_GetNestMembers(JNIEnv*, jclass self) {
  return enter_vm([&] { return new_mirror_array(nest_members(resolve_klass(self))); });
}

CORTADO_ENTRY jboolean JVM_AreNestMates(JNIEnv*, jclass first, jclass second) {
  return enter_vm([&] {
    const Klass* host = nest_host_of(resolve_klass(first));
    return host == nest_host_of(resolve_klass(second));
  });
}

CORTADO_ENTRY jobject JVM_GetPermittedSubclasses(JNIEnv*, jclass self) {
  return enter_vm([&] {
    const auto subclasses = permitted_subclasses(resolve_klass(self));
    return subclasses ? new_mirror_array(*subclasses) : nullptr;
  });
}

CORTADO_ENTRY jobject JVM_GetClassSignature(JNIEnv*, jclass self) {
  return enter_vm([&] {
    const Klass* klass = resolve_klass(self);
    return new_generic_signature(klass->pool, klass->attributes);
  });
}

CORTADO_ENTRY jobject JVM_GetClassAnnotations(JNIEnv*, jclass self) {
  return enter_vm(
      [&] { return new_attribute_bytes(resolve_klass(self)->attribute(annotations_attribute)); });
}

CORTADO_ENTRY jobject JVM_GetClassTypeAnnotations(JNIEnv*, jclass self) {
  return enter_vm([&] {
    return new_attribute_bytes(resolve_klass(self)->attribute(type_annotations_attribute));
  });
}

}  // namespace cortado
