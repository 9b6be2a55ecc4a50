// The natives that ask who is calling: for access checks in the class library, and for a
// SecurityManager, which allows an action only if every class on the stack has the permission.

#include <vector>

#include "vm/classfile/loading/loader_data.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/jdk/object_arrays.hpp"
#include "vm/jdk/reflection/reflection.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

const JdkClass protection_domain{"java/security/ProtectionDomain"};
const JdkMethod run_action{"java/security/PrivilegedAction", "run", "()Ljava/lang/Object;"};
const JdkMethod run_throwing_action{"java/security/PrivilegedExceptionAction", "run",
                                    "()Ljava/lang/Object;"};

constexpr std::string_view context_name = "java/security/AccessControlContext";
const JdkClass context_class{context_name};
const JdkField<Array*> context_domains{context_name, "context"};
const JdkField<Object*> context_limit{context_name, "privilegedContext"};
const JdkField<bool> context_is_privileged{context_name, "isPrivileged"};
const JdkField<bool> context_is_authorized{context_name, "isAuthorized"};
const JdkField<Object*> inherited_context{"java/lang/Thread", "inheritedAccessControlContext"};

void walk_own_stack(FrameVisitor visit) { vm().engine->walk_stack(JavaThread::current(), visit); }

// Frame 0 is getCallerClass itself, and frame 1 the method that wants to know its caller.
Object* get_caller_class() {
  int depth = -1;
  bool may_ask = true;
  const Klass* caller = nullptr;
  walk_own_stack([&](const JavaFrame& frame) {
    depth++;
    if (depth == 1) may_ask = frame.method->is_caller_sensitive;
    if (depth > 1 && !only_forwards_calls(frame.method)) caller = frame.method->holder;
    return caller == nullptr;
  });
  if (!may_ask) throw_new(errors::internal, "CallerSensitive annotation expected at frame 1");
  return caller == nullptr ? nullptr : caller->mirror();
}

// A call of doPrivileged in progress. Permission checks stop at its frame, and then need its
// arguments. HotSpot reads them out of the frame; keeping them here works for any kind of frame.
struct PrivilegedCall {
  PrivilegedCall(const Handle& limiting_context, const Klass* calling_class)
      : context(limiting_context), caller(calling_class), outer(newest) {
    newest = this;
  }
  ~PrivilegedCall() { newest = outer; }
  PrivilegedCall(const PrivilegedCall&) = delete;
  PrivilegedCall& operator=(const PrivilegedCall&) = delete;

  Handle context;
  const Klass* caller;  // null if native code called, with no Java frame below
  const PrivilegedCall* outer;

  static inline thread_local const PrivilegedCall* newest = nullptr;
};

template <const JdkMethod& Run>
Object* execute_privileged(const Handle& action, const Handle& context, Object* caller) {
  const PrivilegedCall call(context, caller == nullptr ? nullptr : klass_of_mirror(caller));
  require_non_null(action.get());
  return Run.call<Object*>(action);
}

bool is_privileged_frame(const Method* method) {
  return method->builtin != nullptr && method->name->view() == "executePrivileged";
}

const BuiltinTable reflection_builtins{
    "jdk/internal/reflect/Reflection",
    {builtin<get_caller_class>("getCallerClass", "()Ljava/lang/Class;")}};

const BuiltinTable access_controller_builtins{
    "java/security/AccessController",
    {
        builtin<execute_privileged<run_action>>(
            "executePrivileged",
            "(Ljava/security/PrivilegedAction;Ljava/security/AccessControlContext;"
            "Ljava/lang/Class;)Ljava/lang/Object;"),
        builtin<execute_privileged<run_throwing_action>>(
            "executePrivileged",
            "(Ljava/security/PrivilegedExceptionAction;Ljava/security/AccessControlContext;"
            "Ljava/lang/Class;)Ljava/lang/Object;"),
    }};

// Null for the classes of the boot loader, which may do anything.
Object* domain_of(const Klass* klass) { return jdk::class_protection_domain.get(klass->mirror()); }

// One class for each run of frames in the same domain, down to the newest doPrivileged.
std::vector<const Klass*> classes_to_check() {
  std::vector<const Klass*> classes;
  walk_own_stack([&](const JavaFrame& frame) {
    const bool is_last = is_privileged_frame(frame.method);
    const Klass* klass = is_last ? PrivilegedCall::newest->caller : frame.method->holder;
    const Object* domain = klass == nullptr ? nullptr : domain_of(klass);
    if (domain != nullptr && (classes.empty() || domain != domain_of(classes.back()))) {
      classes.push_back(klass);
    }
    return !is_last;
  });
  return classes;
}

// Null stands for privileged code of the JDK itself, with nothing to check.
Object* new_stack_context() {
  const PrivilegedCall* privileged = PrivilegedCall::newest;
  const std::vector<const Klass*> classes = classes_to_check();
  if (classes.empty() && privileged != nullptr && !privileged->context) return nullptr;

  const Handle context = new_instance(context_class.initialized());
  if (!classes.empty()) {
    context_domains.set(context, new_array_from(protection_domain, classes, domain_of));
  }
  if (privileged != nullptr) context_limit.set(context, privileged->context.get());
  context_is_privileged.set(context, privileged != nullptr);
  context_is_authorized.set(context, true);
  return context.get();
}

}  // namespace

CORTADO_ENTRY jobject JVM_GetCallerClass(JNIEnv*) { return enter_vm(get_caller_class); }

CORTADO_ENTRY jobject JVM_GetClassContext(JNIEnv*) {
  return enter_vm([] {
    std::vector<Klass*> classes;
    walk_own_stack([&](const JavaFrame& frame) {
      const Method* method = frame.method;
      if (!only_forwards_calls(method) && !method->access.is_native()) {
        classes.push_back(method->holder);
      }
      return true;
    });
    return new_mirror_array(classes);
  });
}

// Deserialization loads classes through this loader.
CORTADO_ENTRY jobject JVM_LatestUserDefinedLoader(JNIEnv*) {
  return enter_vm([] {
    Object* found = nullptr;
    walk_own_stack([&](const JavaFrame& frame) {
      const LoaderData* loader = frame.method->holder->loader;
      if (!loader->is_privileged() && !loader->is_reflection_loader()) found = loader->object();
      return found == nullptr;
    });
    return found;
  });
}

CORTADO_ENTRY jobject JVM_GetStackAccessControlContext(JNIEnv*, jclass /*unused*/) {
  return enter_vm(new_stack_context);
}

CORTADO_ENTRY jobject JVM_GetInheritedAccessControlContext(JNIEnv*, jclass /*unused*/) {
  return enter_vm([] { return inherited_context.get(JavaThread::current().thread_object); });
}

CORTADO_ENTRY jobject JVM_GetProtectionDomain(JNIEnv*, jclass mirror) {
  return enter_vm([&] { return domain_of(klass_of_mirror(require_non_null(resolve(mirror)))); });
}

// A copy, so that the program cannot change who signed a class.
CORTADO_ENTRY jobject JVM_GetClassSigners(JNIEnv*, jclass mirror) {
  return enter_vm([&] {
    Object* signers = jdk::class_signers.get(resolve(mirror));
    return signers == nullptr ? nullptr : clone_object(signers);
  });
}

CORTADO_ENTRY void JVM_SetClassSigners(JNIEnv*, jclass mirror, jobjectArray signers) {
  enter_vm([&] {
    if (resolve_klass(mirror)->kind == KlassKind::Instance) {
      jdk::class_signers.set(resolve(mirror), resolve(signers));
    }
  });
}

}  // namespace cortado
