// The table of about 230 functions through which native code calls the VM.
//
//   env->FindClass("Foo")      JNIEnv [ functions ] --> [ GetVersion | DefineClass | FindClass |
//   ...
//
// Each file in this folder fills in the entries for one job. It writes them as ordinary functions
// of the VM, which may collect and throw, and `install` wraps them in enter_jni:
//
//   Object* superclass(Klass* klass) { ... }
//   install<superclass>(table.GetSuperclass);     // jclass (*)(JNIEnv*, jclass)
//
// A jmethodID is a Method* and a jfieldID is a Field*. As on HotSpot without -Xcheck:jni, native
// code is trusted to pass valid references and IDs.
#pragma once

#include <cstring>

#include "vm/base/memory/native_memory.hpp"
#include "vm/jdk/entry.hpp"

// JNI spells the type in each function's name, so only a macro can list such a family.
#define FOR_EACH_JNI_PRIMITIVE(ACTION) \
  ACTION(Boolean, jboolean)            \
  ACTION(Byte, jbyte)                  \
  ACTION(Char, jchar)                  \
  ACTION(Short, jshort)                \
  ACTION(Int, jint)                    \
  ACTION(Long, jlong)                  \
  ACTION(Float, jfloat)                \
  ACTION(Double, jdouble)

namespace cortado::jni {

// The table only ever grows at its end, so the newest serves every release. The jni.h that cortado
// is built with may be older.
struct FunctionTable : JNINativeInterface_ {
  // NOLINTBEGIN(readability-identifier-naming): jni.h fixes these names
#ifndef JNI_VERSION_19
  jboolean (*IsVirtualThread)(JNIEnv*, jobject);
#endif
#ifndef JNI_VERSION_24
  jlong (*GetStringUTFLengthAsLong)(JNIEnv*, jstring);
#endif
  // NOLINTEND(readability-identifier-naming)
};

void install_array_functions(FunctionTable& table);
void install_call_functions(FunctionTable& table);
void install_class_functions(FunctionTable& table);
void install_exception_functions(FunctionTable& table);
void install_field_functions(FunctionTable& table);
void install_object_functions(FunctionTable& table);
void install_string_functions(FunctionTable& table);
void install_vm_functions(FunctionTable& table);

// Metadata never moves, so it is passed as a plain pointer. Other references stay jobjects, which
// serve as handles.
template <typename T>
T from_native(T value) {
  return value;
}
inline Klass* from_native(jclass type) { return type == nullptr ? nullptr : resolve_klass(type); }
inline Method* from_native(jmethodID id) { return reinterpret_cast<Method*>(id); }
inline Field* from_native(jfieldID id) { return reinterpret_cast<Field*>(id); }

inline jmethodID id_of(Method* method) { return reinterpret_cast<jmethodID>(method); }
inline jfieldID id_of(Field* field) { return reinterpret_cast<jfieldID>(field); }

// How the VM holds a value that native code knows as T.
template <typename T>
using VmType = std::conditional_t<std::is_same_v<T, jobject>, Object*, T>;

// As enter_vm, but a pending exception is set aside meanwhile, since no Java code can run under
// one. JNI allows only a few calls in that state. HotSpot allows them all, and libraries make them.
// A new exception replaces the old one.
template <typename Body>
auto enter_jni(Body&& body) noexcept {
  struct SetAside {
    JavaThread& thread = JavaThread::current();
    Handle exception = thread.take_exception();
    ~SetAside() {
      if (thread.pending_exception == nullptr) thread.pending_exception = exception.get();
    }
  };
  return enter_vm([&] {
    const SetAside set_aside;
    return body();
  });
}

template <auto Function, typename Result, typename... Parameters>
void install(Result (*&entry)(JNIEnv*, Parameters...)) {
  entry = [](JNIEnv*, Parameters... arguments) {
    return static_cast<Result>(enter_jni([&] { return Function(from_native(arguments)...); }));
  };
}

// For a function whose result only says whether it threw.
template <auto Function, typename... Parameters>
void install_with_status(jint (*&entry)(JNIEnv*, Parameters...)) {
  entry = [](JNIEnv*, Parameters... arguments) {
    const bool completed = enter_jni([&] {
      Function(from_native(arguments)...);
      return true;
    });
    return completed ? JNI_OK : JNI_ERR;
  };
}

// A copy of `size` bytes for native code to keep until it calls Release..., with a zero after them.
template <typename T>
T* lend_copy(const void* content, size_t size, jboolean* is_copy) {
  auto* copy = static_cast<T*>(allocate_native(size + sizeof(T), MemoryTag::Internal));
  if (copy == nullptr) throw std::bad_alloc();
  std::memcpy(copy, content, size);
  copy[size / sizeof(T)] = 0;
  if (is_copy != nullptr) *is_copy = JNI_TRUE;
  return copy;
}

// The functions below also serve builtins.

// An instance of an initialized class, on which no constructor has run.
Object* allocate_instance(Klass* klass);
// A java.nio.ByteBuffer over memory that the caller owns.
Object* new_direct_buffer(void* address, jlong capacity);

}  // namespace cortado::jni

namespace cortado {

// The table that every JNIEnv points to.
const JNINativeInterface_* jni_functions();

}  // namespace cortado
