// JNI: classes, the IDs of their members, and RegisterNatives.
#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/classfile/loading/sought_name.hpp"
#include "vm/jdk/jni/function_table.hpp"
#include "vm/jdk/reflection/reflection.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::jni {
namespace {

const JdkClass native_libraries{"jdk/internal/loader/NativeLibraries"};
const JdkMethod class_loading_library{"jdk/internal/loader/NativeLibraries", "getFromClass",
                                      "()Ljava/lang/Class;"};

// The loader of the native method that is running. During JNI_OnLoad that method is the JDK's own,
// so the class that asked for the library counts instead.
LoaderData* calling_loader() {
  const Klass* caller = nullptr;
  vm().engine->walk_stack(JavaThread::current(), [&](const JavaFrame& frame) {
    caller = frame.method->holder;
    return false;
  });
  if (caller == nullptr) return LoaderData::of(jdk::system_class_loader.call<Object*>());
  if (!native_libraries.is_exactly(caller)) return caller->loader;

  const Object* requester = class_loading_library.call<Object*>();
  return requester == nullptr ? LoaderData::boot() : klass_of_mirror(requester)->loader;
}

Object* find_class_by_name(const char* text) {
  if (text == nullptr) throw_new(errors::no_class_def, "No class name given");
  std::string_view name = text;
  // HotSpot also takes a descriptor, and libraries have come to rely on it.
  if (name.starts_with('L') && name.ends_with(';')) name = name.substr(1, name.size() - 2);
  if (!is_class_name(name) && !is_field_descriptor(name)) throw_new(errors::no_class_def, text);

  Klass* klass = load_class(calling_loader(), name);
  initialize_class(klass);
  return klass->mirror();
}

Object* define_from_bytes(const char* name, jobject loader, const jbyte* bytes, jsize length) {
  return define_class({.class_file = {reinterpret_cast<const uint8_t*>(bytes),
                                      static_cast<size_t>(std::max(length, 0))},
                       .loader = LoaderData::of(resolve(loader)),
                       .expected_name = name == nullptr ? std::nullopt : std::optional(name),
                       .source = "JNI DefineClass"})
      ->mirror();
}

Object* superclass(const Klass* klass) {
  return klass->is_interface() || klass->super == nullptr ? nullptr : klass->super->mirror();
}

bool is_assignable(const Klass* from, const Klass* to) {
  return from->is_primitive() || to->is_primitive() ? from == to : from->is_subtype_of(to);
}

Object* module_of(const Klass* klass) {
  return jdk::class_module.get(require_non_null(klass)->mirror());
}

template <bool IsStatic>
jmethodID find_method(Klass* klass, const char* name_text, const char* descriptor) {
  const SoughtName sought_name(cohort_of(klass), name_text == nullptr ? "<init>" : name_text);
  const Symbol* name = sought_name.get();
  if (klass->is_primitive()) throw_new(errors::no_such_method, name->view());
  initialize_class(klass);
  const Symbol* type = find_symbol(descriptor);
  // Constructors are not inherited.
  Method* method = name->view().starts_with('<') ? klass->declared_method(name, type)
                                                 : lookup_method(klass, name, type);
  if (method == nullptr || method->is_static() != IsStatic) {
    throw_new(errors::no_such_method, "{}{}.{}{}", IsStatic ? "static " : "", klass->descriptor(),
              name->view(), descriptor);
  }
  return id_of(method);
}

template <bool IsStatic>
jfieldID find_field(Klass* klass, const char* name, const char* descriptor) {
  if (klass->is_primitive()) throw_new(errors::no_such_field, name);
  initialize_class(klass);
  Field* field = lookup_field(klass, find_symbol(name), find_symbol(descriptor));
  if (field == nullptr || field->is_static() != IsStatic) {
    if (IsStatic) throw_new(errors::no_such_field, name);
    throw_new(errors::no_such_field, "{}.{} {}", klass->external_name(), name, descriptor);
  }
  return id_of(field);
}

// Whoever holds an ID may use the member at once, so its class must be ready.
template <auto MemberOf>
auto from_reflected(jobject reflected) {
  auto* member = MemberOf(resolve(reflected));
  initialize_class(member->holder);
  return id_of(member);
}

Object* to_reflected_method(Klass* /*klass*/, Method* method, jboolean /*is_static*/) {
  return new_reflected_method(method);
}

Object* to_reflected_field(Klass* /*klass*/, Field* field, jboolean /*is_static*/) {
  return new_reflected_field(field);
}

void register_native(Klass* klass, const JNINativeMethod& entry) {
  const SoughtName name(cohort_of(klass), entry.name);
  const SoughtName descriptor(cohort_of(klass), entry.signature);
  if (!is_method_descriptor(entry.signature)) {
    throw_new(errors::no_such_method, "Method {}.{}{} not found", klass->external_name(),
              entry.name, entry.signature);
  }
  Method* method = lookup_method(klass, name.get(), descriptor.get());
  if (method == nullptr || !method->access.is_native()) {
    throw_new(errors::no_such_method, "Method '{}' {}",
              method_declaration(klass, name.get(), descriptor.get()),
              method == nullptr ? "name or signature does not match" : "is not declared as native");
  }
  method->native_function = entry.fnPtr;
}

void register_natives(Klass* klass, const JNINativeMethod* entries, jint count) {
  for (jint index = 0; index < count; index++) register_native(klass, entries[index]);
}

void unregister_natives(Klass* klass) {
  for (Method& method : klass->methods) method.native_function = nullptr;
}

}  // namespace

void install_class_functions(FunctionTable& table) {
  install<find_class_by_name>(table.FindClass);
  install<define_from_bytes>(table.DefineClass);
  install<superclass>(table.GetSuperclass);
  install<is_assignable>(table.IsAssignableFrom);
  install<module_of>(table.GetModule);

  install<find_method<false>>(table.GetMethodID);
  install<find_method<true>>(table.GetStaticMethodID);
  install<find_field<false>>(table.GetFieldID);
  install<find_field<true>>(table.GetStaticFieldID);
  install<from_reflected<method_of_reflected>>(table.FromReflectedMethod);
  install<from_reflected<field_of_reflected>>(table.FromReflectedField);
  install<to_reflected_method>(table.ToReflectedMethod);
  install<to_reflected_field>(table.ToReflectedField);

  install_with_status<register_natives>(table.RegisterNatives);
  install_with_status<unregister_natives>(table.UnregisterNatives);
}

}  // namespace cortado::jni
