// A call from compiled code straight to a JNI function.
//
// The general way copies the arguments to the Java stack and asks the interpreter to run the
// method. For a small function, the layers on that way cost far more than the function. Most native
// methods are plain: they take no lock, and their arguments fit in registers. For those, one
// function does only what no call can go without:
//
//   1. push a frame, so that stack walks see the method and the collector sees its arguments
//   2. open a frame of local references
//   3. be InNative during the call
//   4. look for a pending exception
//
// HotSpot generates the same steps as machine code, once for each method.
#pragma once

#include "codecache/code/stubs.hpp"
#include "vm/jdk/jni/native_signature.hpp"

namespace cortado {

// False until the first call has gone the general way, and always in a seeded run.
inline bool is_plain_native(const Method& method) {
  const NativeCall* call = method.native_call;
  return call != nullptr && call->is_plain;
}

// As the stub c2i expects: leaves the result in `exit`, and returns whether an exception is
// pending.
bool call_plain_native(CompiledExit* exit, Method* method) noexcept;

}  // namespace cortado
