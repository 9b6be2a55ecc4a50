// Everything that the runtime calls in the two folders above it.
//
// A JVM is circular at this one point. Loading a class allocates objects and throws exceptions, so
// vm/classfile/ stands on vm/runtime/. But an object needs its class, and throwing an exception may
// load one. The calls that go upward are therefore declared here, where they can be counted, and a
// lower folder includes this header instead of a higher folder's. Each function is explained in the
// header that is named above it.
#pragma once

#include <string>
#include <string_view>

#include "vm/runtime/roots/handles.hpp"

struct JNINativeInterface_;

namespace cortado {

// vm/classfile/loading/class_loading.hpp
Klass* boot_class(std::string_view name);
Klass* array_of(Klass* element);
Klass* primitive_klass(BasicType type);
void initialize_class(Klass* klass);

// vm/classfile/loading/loader_data.hpp
bool is_boot_class(const Klass* klass);

// vm/classfile/linking/resolution.hpp
Method* lookup_method(Klass* klass, const Symbol* name, const Symbol* descriptor);
Method* select_method(Klass* receiver, Method* resolved);

// vm/classfile/linking/access.hpp
std::string describe_locations(const Klass* first, const Klass* second);

// vm/jdk/stack_trace.hpp
void fill_in_stack_trace(const Handle& throwable);

// vm/jdk/jni/function_table.hpp
const JNINativeInterface_* jni_functions();

// The last two are for vm/classfile/, which needs no more than this from vm/jdk/.

// vm/jdk/invoke/method_handles.hpp
Object* link_constant(Klass* caller, int pool_index);

// vm/jdk/release/upcalls.hpp
namespace release {
void describe_in_mirror(Object* mirror, const Klass* klass, Object* protection_domain);
}  // namespace release

}  // namespace cortado
