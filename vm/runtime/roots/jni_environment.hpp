// A thread's JNIEnv, and its local references.
//
// Native code cannot hold an Object*, since objects move while it runs. A jobject is the address of
// a root instead: a slot here, a slot in a RootTable, or an argument's slot on the Java stack.
//
// The functions that a JNIEnv points to are in vm/jdk/jni/.
#pragma once

#include <jni.h>

#include "vm/oops/object.hpp"
#include "vm/runtime/from_above.hpp"
#include "vm/runtime/roots/local_references.hpp"
#include "vm/runtime/roots/roots.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

class JniEnvironment : public JNIEnv {
 public:
  JniEnvironment() : JNIEnv{jni_functions()} {}

  // Null for null. It lasts until the current native method returns. Never collects.
  jobject make_local(Object* object) {
    return object == nullptr ? nullptr : reinterpret_cast<jobject>(locals.add(object));
  }
  void visit_roots(RootVisitor visit) { locals.visit_roots(visit); }

  LocalReferences locals;
};

// The caller is in the VM.
inline Object* resolve(jobject reference) {
  if (reference == nullptr) return nullptr;
  Object* object = *reinterpret_cast<Object**>(reference);
  const bool is_weak = barriers::is_marking && vm().weak_roots->contains(reference);
  return is_weak ? barriers::after_weak_read(object) : object;
}
inline Array* resolve_array(jobject reference) { return static_cast<Array*>(resolve(reference)); }
inline Klass* resolve_klass(jobject mirror) { return klass_of_mirror(resolve(mirror)); }

}  // namespace cortado
