#include "vm/jdk/jni/native_call.hpp"

#include <alloca.h>
#include <ffi.h>

#include <algorithm>
#include <vector>

#include "vm/base/check.hpp"
#include "vm/base/host.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/jdk/jni/native_lookup.hpp"
#include "vm/jdk/jni/native_signature.hpp"
#include "vm/jdk/jni/register_call_x86.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/roots/jni_environment.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {

namespace {

// The JNIEnv, and the receiver or the class.
constexpr size_t hidden_parameters = 2;

ffi_type* ffi_type_of(BasicType type) {
  switch (type) {
    case BasicType::Boolean: return &ffi_type_uint8;
    case BasicType::Char: return &ffi_type_uint16;
    case BasicType::Float: return &ffi_type_float;
    case BasicType::Double: return &ffi_type_double;
    case BasicType::Byte: return &ffi_type_sint8;
    case BasicType::Short: return &ffi_type_sint16;
    case BasicType::Int: return &ffi_type_sint32;
    case BasicType::Long: return &ffi_type_sint64;
    case BasicType::Void: return &ffi_type_void;
    default: return &ffi_type_pointer;
  }
}

// Gives each parameter the word of its register. If there are too few, it changes nothing.
bool assign_registers(std::vector<NativeCall::Parameter>& parameters) {
  std::vector<NativeCall::Parameter> assigned = parameters;
  size_t next_integer = hidden_parameters;
  size_t next_floating = jni::integer_registers;
  for (NativeCall::Parameter& parameter : assigned)
    parameter.word = jni::uses_integer_register(parameter.type) ? next_integer++ : next_floating++;
  if (next_integer > jni::integer_registers || next_floating > jni::argument_registers)
    return false;
  parameters = assigned;
  return true;
}

NativeCall* describe_call(const Method* method) {
  std::vector<NativeCall::Parameter> parameters;
  std::vector<ffi_type*> c_types(hidden_parameters, &ffi_type_pointer);
  int locals_used = method->is_static() ? 0 : 1;
  for_each_parameter(method->descriptor->view(), [&](std::string_view descriptor) {
    const BasicType type = type_of(descriptor);
    locals_used += info(type).slots;
    parameters.push_back(
        {type, static_cast<uint8_t>(locals_used - 1), static_cast<uint16_t>(c_types.size())});
    c_types.push_back(ffi_type_of(type));
  });

  MetadataArena& arena = cohort_of(method->holder).arena;
  auto* call = arena.make<NativeCall>();
  call->fits_registers = assign_registers(parameters);
  call->parameters = arena.copy(parameters);
  call->result_type = method->result_type;
  call->wrapper = host().wrapper_for(*method);
  call->is_plain =
      call->fits_registers && call->wrapper == nullptr && !method->access.is_synchronized();
  const ffi_status status =
      ffi_prep_cif(&call->interface, FFI_DEFAULT_ABI, c_types.size(),
                   ffi_type_of(method->result_type), arena.copy(c_types).data());
  check(status == FFI_OK, "libffi refused a native method's signature");
  return call;
}

// Threads that race here find the same function, and make equal descriptions.
[[gnu::noinline]] void* link(Method* method) {
  if (method->native_call == nullptr) method->native_call = describe_call(method);
  void* function = method->native_function;
  if (function == nullptr) method->native_function = function = jni::find_native_function(method);
  return function;
}

[[gnu::noinline]] uint64_t call_through_libffi(NativeCall& call, void* function, Slot* words) {
  const size_t count = call.interface.nargs;
  auto** addresses = static_cast<void**>(alloca(count * sizeof(void*)));
  for (size_t index = 0; index < count; index++) addresses[index] = words + index;

  uint64_t result = 0;
  ffi_call(&call.interface, FFI_FN(function), &result, addresses);
  return result;
}

uint64_t call_function(NativeCall& call, void* function, Slot* words) {
  return call.fits_registers ? jni::call_in_registers(function, words, call.result_type)
                             : call_through_libffi(call, function, words);
}

uint64_t call_in_native(NativeCall& call, void* function, Slot* words) {
  const NativeScope native;
  return call_function(call, function, words);
}

[[gnu::noinline]] uint64_t call_wrapped(const Method& method, void* function, Slot* words,
                                        const Slot* locals) {
  NativeCall& call = *method.native_call;
  return call.wrapper->call(method, locals, [&] { return call_function(call, function, words); });
}

}  // namespace

Slot call_native_method(Method* method, Slot* locals) {
  void* function = method->native_function;
  if (function == nullptr || method->native_call == nullptr) function = link(method);
  NativeCall& call = *method->native_call;

  JavaThread& thread = JavaThread::current();
  const LocalReferences::CallScope scope(thread.jni->locals);
  const size_t word_count = std::max<size_t>(call.interface.nargs, jni::argument_registers);
  auto* words = static_cast<Slot*>(alloca(word_count * sizeof(Slot)));
  call.gather_arguments(words, *thread.jni, *method, locals,
                        [&](int local) { return locals[-local]; });
  const uint64_t result = call.wrapper == nullptr ? call_in_native(call, function, words)
                                                  : call_wrapped(*method, function, words, locals);
  return thread.pending_exception != nullptr ? 0 : call.java_result(result);
}

}  // namespace cortado
