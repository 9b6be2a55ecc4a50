// The natives of java.lang.ref.Reference. See vm/runtime/roots/pending_references.hpp.
#include "vm/jdk/entry.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/roots/pending_references.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

PendingReferences& pending() { return *vm().pending_references; }

// The library's Reference.get is a plain getfield, which has no barrier.
Object* get(Object* reference) {
  return barriers::after_weak_read(reference->get<Object*>(pending().layout.referent));
}

// The program does not get the referent, so this must not keep it alive.
bool refers_to(Object* reference, Object* object) {
  return reference->get<Object*>(pending().layout.referent) == object;
}

void clear(Object* reference) { reference->set<Object*>(pending().layout.referent, nullptr); }

constexpr BuiltinMethod refers_to_method = builtin<refers_to>("refersTo0", "(Ljava/lang/Object;)Z");

const BuiltinTable reference_builtins{"java/lang/ref/Reference",
                                      {refers_to_method, builtin<clear>("clear0", "()V")}};
const BuiltinTable barrier_builtins{"java/lang/ref/Reference",
                                    {builtin<get>("get", "()Ljava/lang/Object;")},
                                    [] { return barriers::kind == Barrier::Snapshot; }};
const BuiltinTable phantom_builtins{"java/lang/ref/PhantomReference", {refers_to_method}};

}  // namespace

CORTADO_ENTRY jboolean JVM_HasReferencePendingList() {
  return enter_vm([] { return !pending().is_empty(); });
}

CORTADO_ENTRY jobject JVM_GetAndClearReferencePendingList() {
  return enter_vm([] { return pending().take_all(); });
}

CORTADO_ENTRY void JVM_WaitForReferencePendingList() {
  enter_vm([] { pending().wait_until_not_empty(); });
}

// libjava links against these three, although calls go to the builtins above.
CORTADO_ENTRY jboolean JVM_ReferenceRefersTo(JNIEnv* /*env*/, jobject reference, jobject object) {
  return enter_vm([&] { return refers_to(resolve(reference), resolve(object)); });
}

CORTADO_ENTRY jboolean JVM_PhantomReferenceRefersTo(JNIEnv* env, jobject reference,
                                                    jobject object) {
  return JVM_ReferenceRefersTo(env, reference, object);
}

CORTADO_ENTRY void JVM_ReferenceClear(JNIEnv* /*env*/, jobject reference) {
  enter_vm([&] { clear(resolve(reference)); });
}

}  // namespace cortado
