#include "vm/runtime/exceptions.hpp"

#include "vm/base/events.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/from_above.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/roots/roots.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

thread_local std::string_view reason_for_out_of_memory;

const JdkClass out_of_memory_error{errors::out_of_memory};
const JdkClass stack_overflow_error{errors::stack_overflow};

// Shared by all threads, so they have no stack trace.
Object** spare_heap_error;
Object** spare_native_memory_error;

// For when there may be no room to run a constructor.
Object* new_unconstructed(const JdkClass& type, std::string_view message) {
  const Handle error = new_instance(type.get());
  if (!message.empty()) jdk::throwable_message.set(error, new_string(message));
  return error.get();
}

void require_class_library(ThrowableName type, std::string_view message) {
  if (spare_heap_error != nullptr) return;
  throw StartupError{format("The class library failed to start: {} {}", type, message)};
}

}  // namespace

Object* new_throwable(ThrowableName type, std::string_view message, const Handle& cause) {
  CORTADO_POST(ExceptionRaised, .type = type, .message = message);
  require_class_library(type, message);
  Klass* klass = boot_class(type);
  initialize_class(klass);
  const Handle text = message.empty() ? nullptr : new_string(message);
  const Handle throwable = new_instance(klass);
  Method* constructor =
      klass->declared_method(intern("<init>"), intern(text ? "(Ljava/lang/String;)V" : "()V"));
  const Slot arguments[] = {to_slot(throwable.get()), to_slot(text.get())};
  vm().engine->call(constructor, std::span(arguments, constructor->argument_slots));
  if (cause) jdk::throwable_cause.set(throwable, cause.get());
  return throwable.get();
}

Object* new_stack_overflow_error() {
  require_class_library(errors::stack_overflow, "");
  const Handle error = new_unconstructed(stack_overflow_error, "");
  fill_in_stack_trace(error);
  return error.get();
}

Object* new_index_error(int32_t index, int32_t length) {
  return new_throwable(errors::array_index,
                       format("Index {} out of bounds for length {}", index, length));
}

Object* new_division_error() { return new_throwable(errors::arithmetic, "/ by zero"); }

Object* new_cast_error(const Klass* from, const Klass* to) {
  return new_throwable(errors::class_cast,
                       format("class {} cannot be cast to class {} ({})", from->external_name(),
                              to->external_name(), describe_locations(from, to)));
}

Object* new_store_error(const Klass* stored) {
  return new_throwable(errors::array_store, stored->external_name());
}

void throw_object(Object* throwable) {
  JavaThread::current().pending_exception = throwable;
  throw JavaException();
}

void throw_new(ThrowableName type, std::string_view message) {
  throw_object(new_throwable(type, message));
}

void throw_out_of_memory(std::string_view message) {
  require_class_library(errors::out_of_memory, message);
  JavaThread& thread = JavaThread::current();
  if (thread.is_raising_out_of_memory) throw_object(*spare_heap_error);
  CORTADO_POST(ExceptionRaised, .type = errors::out_of_memory, .message = message);
  reason_for_out_of_memory = message;
  if (before_out_of_memory != nullptr) before_out_of_memory();

  struct Raising {
    bool& flag;
    ~Raising() { flag = false; }
  } const raising{thread.is_raising_out_of_memory = true};
  const Handle error = new_unconstructed(out_of_memory_error, message);
  fill_in_stack_trace(error);
  throw_object(error.get());
}

std::string_view out_of_memory_reason() { return reason_for_out_of_memory; }

void preallocate_errors() {
  const auto spare = [](std::string_view message) {
    return vm().strong_roots->add(new_unconstructed(out_of_memory_error, message));
  };
  stack_overflow_error.get();
  spare_native_memory_error = spare("Out of native memory");
  spare_heap_error = spare("Java heap space");
}

void set_native_memory_error() {
  JavaThread::current().pending_exception = *spare_native_memory_error;
}

void check_os_stack() {
  if (__builtin_frame_address(0) < JavaThread::current().os_stack_limit)
    throw_object(new_stack_overflow_error());
}

bool pending_exception_is(ThrowableName type) {
  return JdkClass(type).is_superclass_of(JavaThread::current().pending_exception->klass());
}

std::string describe_throwable(const Object* throwable) {
  const std::string name = throwable->klass()->external_name();
  const Object* message = jdk::throwable_message.get(throwable);
  return message == nullptr ? name : name + ": " + string_text(message);
}

}  // namespace cortado
