// Calling a native method through JNI.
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

}  // namespace cortado
