// Calling a native method through JNI.
//
// A Java method's arguments lie in slots on the Java stack. A C function expects its own in
// registers and on the OS stack, after two extra ones:
//
//   static native int f(long n, String s)      jint Java_Main_f(JNIEnv*, jclass, jlong n, jstring
//   s)
//
// HotSpot generates machine code to shuffle them. Here libffi does it, from a description that is
// made once for each method. The thread is InNative meanwhile, so collections go ahead without it;
// that is why a reference is passed as the address of its slot, which the collector updates.
#pragma once

#include "vm/oops/members.hpp"

namespace cortado {

// The caller is in the VM, has pushed the method's frame, and holds its lock if it is synchronized.
// `locals` is the address of local 0; later ones lie below it, a long or a double in the lower of
// its two slots. Finds the function on the first call, or throws UnsatisfiedLinkError. What the
// function itself throws is left as the thread's pending exception.
Slot call_native_method(Method* method, Slot* locals);

// Opens libjava. Boot calls it before any Java code runs. Throws StartupError.
void load_java_library();
// One of that library's own functions.
void* java_library_function(const char* name);

// C leaves junk above a small primitive, and takes any byte but 0 for true. Java allows neither.
inline Slot narrow_native_value(BasicType type, uint64_t bits) {
  if (type == BasicType::Boolean) return to_slot(static_cast<uint8_t>(bits) != 0);
  return with_primitive_type(type, [&]<typename T>(T) { return to_slot(from_slot<T>(bits)); });
}

}  // namespace cortado
