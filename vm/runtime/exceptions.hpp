// Java exceptions inside the runtime.
//
// When C++ code raises a Java exception, it stores the throwable in the thread, where the collector
// can see it, and throws the empty C++ exception JavaException. Destructors release handles and
// locks on the way out, and no function needs to check for failure after each call.
//
// It is caught where C++ meets something else: the interpreter unwinds Java frames, and enter_vm
// (vm/jdk/entry.hpp) leaves it pending for native code. A C++ throw costs microseconds, so `athrow`
// and the exceptions of opcodes never use one.
#pragma once

#include <new>
#include <string_view>

#include "vm/base/format.hpp"
#include "vm/runtime/roots/handles.hpp"

namespace cortado {

// Catch it, then call JavaThread::take_exception to handle the throwable, or `throw;` to pass.
struct JavaException {};

// The name of a Throwable class in java.base. Common ones are in `errors`.
using ThrowableName = std::string_view;

namespace errors {
inline constexpr ThrowableName abstract_method = "java/lang/AbstractMethodError";
inline constexpr ThrowableName arithmetic = "java/lang/ArithmeticException";
inline constexpr ThrowableName array_index = "java/lang/ArrayIndexOutOfBoundsException";
inline constexpr ThrowableName array_store = "java/lang/ArrayStoreException";
inline constexpr ThrowableName class_cast = "java/lang/ClassCastException";
inline constexpr ThrowableName class_format = "java/lang/ClassFormatError";
inline constexpr ThrowableName class_not_found = "java/lang/ClassNotFoundException";
inline constexpr ThrowableName illegal_access = "java/lang/IllegalAccessError";
inline constexpr ThrowableName illegal_argument = "java/lang/IllegalArgumentException";
inline constexpr ThrowableName illegal_monitor_state = "java/lang/IllegalMonitorStateException";
inline constexpr ThrowableName illegal_state = "java/lang/IllegalStateException";
inline constexpr ThrowableName incompatible_change = "java/lang/IncompatibleClassChangeError";
inline constexpr ThrowableName internal = "java/lang/InternalError";
inline constexpr ThrowableName interrupted = "java/lang/InterruptedException";
inline constexpr ThrowableName linkage = "java/lang/LinkageError";
inline constexpr ThrowableName negative_array_size = "java/lang/NegativeArraySizeException";
inline constexpr ThrowableName no_class_def = "java/lang/NoClassDefFoundError";
inline constexpr ThrowableName no_such_field = "java/lang/NoSuchFieldError";
inline constexpr ThrowableName no_such_method = "java/lang/NoSuchMethodError";
inline constexpr ThrowableName null_pointer = "java/lang/NullPointerException";
inline constexpr ThrowableName out_of_memory = "java/lang/OutOfMemoryError";
inline constexpr ThrowableName stack_overflow = "java/lang/StackOverflowError";
inline constexpr ThrowableName unsatisfied_link = "java/lang/UnsatisfiedLinkError";
inline constexpr ThrowableName unsupported = "java/lang/UnsupportedOperationException";
inline constexpr ThrowableName verify = "java/lang/VerifyError";
}  // namespace errors

// Runs the constructor. An empty message becomes null.
Object* new_throwable(ThrowableName type, std::string_view message = {}, const Handle& cause = {});
Object* new_stack_overflow_error();
Object* new_index_error(int32_t index, int32_t length);
Object* new_division_error();
Object* new_cast_error(const Klass* from, const Klass* to);
Object* new_store_error(const Klass* stored);

[[noreturn]] void throw_object(Object* throwable);
[[noreturn]] void throw_new(ThrowableName type, std::string_view message = {});

template <typename First, typename... Rest>
[[noreturn]] void throw_new(ThrowableName type, fmt::format_string<First, Rest...> pattern,
                            First&& first, Rest&&... rest) {
  throw_new(type, fmt::vformat(pattern, fmt::make_format_args(first, rest...)));
}

// Works when the heap is full, too.
[[noreturn]] void throw_out_of_memory(std::string_view message);
// Runs first in there, on the thread that ran out, while its frames still hold what they held.
inline void (*before_out_of_memory)() = nullptr;
// For that function: the message of the error that is about to be thrown.
std::string_view out_of_memory_reason();
// Makes the errors that throw_out_of_memory falls back on. Called once, by boot.
void preallocate_errors();
// Makes OutOfMemoryError the pending exception, after a std::bad_alloc. Never throws.
void set_native_memory_error();

// For the places that a C++ exception must not pass, such as a frame of C or of compiled code.
// Returns what `body` does. If that throws, the throwable is left as the thread's pending
// exception, and the result is that of `on_exception`.
template <typename Body, typename OnException>
[[gnu::always_inline]] inline auto catch_as_pending(Body&& body, OnException&& on_exception) {
  try {
    return body();
  } catch (const JavaException&) {
    // throw_object has made it pending already.
  } catch (const std::bad_alloc&) {
    set_native_memory_error();
  }
  return on_exception();
}

// Throws StackOverflowError if the OS stack is nearly full. For recursion inside the VM.
void check_os_stack();

template <typename T>
T* require_non_null(T* object) {
  if (object == nullptr) throw_new(errors::null_pointer);
  return object;
}

// Whether the thread's pending exception is of this type, or of a subtype.
bool pending_exception_is(ThrowableName type);

// "java.lang.Error: message", without running Java code.
std::string describe_throwable(const Object* throwable);

}  // namespace cortado
