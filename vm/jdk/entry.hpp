// The door from native code into the VM. Every JNI function and JVM_* entry point goes through it:
//
//   CORTADO_ENTRY jobject JVM_InternString(JNIEnv*, jstring string) {
//     return enter_vm([&] { return intern_string(resolve(string)); });
//   }
//
// It changes the thread's state, which stops it here during a safepoint, and it leaves a Java
// exception pending, so that no C++ exception unwinds through C frames. An object result becomes a
// local reference. After an exception the result is zero.
#pragma once

#include <type_traits>

#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/roots/jni_environment.hpp"
#include "vm/runtime/threads/java_thread.hpp"

#define CORTADO_ENTRY extern "C" __attribute__((visibility("default")))

namespace cortado {

template <typename Body>
auto enter_vm(Body&& body) noexcept {
  using Result = std::invoke_result_t<Body>;
  constexpr bool returns_object = std::is_convertible_v<Result, const Object*>;
  using NativeResult = std::conditional_t<returns_object, jobject, Result>;

  struct Transition {
    JavaThread& thread = JavaThread::current();
    bool was_outside = thread.enter_from_native();
    ~Transition() { thread.return_to_native(was_outside); }
  } const transition{};

  const auto run = [&]() -> NativeResult {
    if constexpr (returns_object) {
      return transition.thread.jni->make_local(body());
    } else {
      return body();
    }
  };
  return catch_as_pending(run, [] { return NativeResult(); });
}

// The body of an entry point that a library links against, but has no reason to call.
inline void refuse_entry(std::string_view reason, const char* entry_point = __builtin_FUNCTION()) {
  enter_vm([&] { throw_new(errors::unsupported, "{}: {}", entry_point, reason); });
}

}  // namespace cortado
