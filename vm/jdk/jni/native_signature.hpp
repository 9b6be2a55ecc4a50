// How to call one native method's C function: where each argument goes, and what the result means.
//
// The first call works this out from the descriptor. The interpreter and compiled code share it,
// though they keep a call's arguments in different places.
#pragma once

#include <ffi.h>

#include <span>

#include "vm/base/host.hpp"
#include "vm/jdk/jni/native_call.hpp"
#include "vm/runtime/roots/jni_environment.hpp"

namespace cortado {

struct NativeCall {
  struct Parameter {
    BasicType type;
    uint8_t local;  // the one that holds the value: of a long or a double, the second
    uint16_t word;  // its place among the C function's arguments, or among the registers
  };

  // Fills in one word for each of the C function's parameters. `read` gives a local's value, and
  // leaves it in its slot below `locals`, where the collector finds it.
  void gather_arguments(Slot* words, JniEnvironment& env, const Method& method, Slot* locals,
                        auto read) const {
    words[0] = to_slot(static_cast<JNIEnv*>(&env));
    if (method.is_static()) {
      words[1] = to_slot(env.make_local(method.holder->mirror()));
    } else {
      read(0);
      words[1] = to_slot(locals);
    }
    for (const Parameter parameter : parameters) {
      const Slot value = read(parameter.local);
      const bool is_object = parameter.type == BasicType::Reference && value != 0;
      words[parameter.word] = is_object ? to_slot(locals - parameter.local) : value;
    }
  }

  // The caller is in the VM, and the call's local references are still there.
  Slot java_result(uint64_t bits) const {
    if (result_type == BasicType::Void) return 0;
    if (result_type == BasicType::Reference) return to_slot(resolve(from_slot<jobject>(bits)));
    return narrow_native_value(result_type, bits);
  }

  std::span<Parameter> parameters;  // the declared ones
  BasicType result_type;
  bool fits_registers;
  bool is_plain;                               // it needs no libffi, no lock and no wrapper
  const NativeCallWrapper* wrapper = nullptr;  // the host's, if it has one
  ffi_cif interface;
};

}  // namespace cortado
