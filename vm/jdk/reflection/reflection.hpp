// The objects of java.lang.reflect, and the VM's members that they stand for.
//
// A reflected member holds no pointer into the VM. It names its class, and its position there:
//
//   reflect.Method { clazz, slot }  ->  klass_of_mirror(clazz)->methods[slot]
//
// So the class library can copy these objects freely, as it does on HotSpot. The caller is in the
// VM.
#pragma once

#include "vm/oops/object.hpp"

namespace cortado {

// These load the types that the member mentions, so they may collect and throw.
// A reflect.Method or, for <init>, a reflect.Constructor.
Object* new_reflected_method(Method* method);
Object* new_reflected_field(Field* field);
// A RecordComponent[], or null if the class has no Record attribute.
Array* new_record_components(Klass* klass);

// These never collect. The first takes a Method or a Constructor.
Method* method_of_reflected(const Object* executable);
Field* field_of_reflected(const Object* field);
Array* parameter_types_of_reflected(const Object* executable);

// Reflection and method handles call on somebody else's behalf, and must not lend their rights.
bool only_forwards_calls(const Method* method);

}  // namespace cortado
