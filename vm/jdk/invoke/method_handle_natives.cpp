// What java.lang.invoke asks of the VM. The other direction is in vm/jdk/invoke/method_handles.cpp.
//
// Two natives stay unbound, because nothing calls them: getMembers, and copyOutBootstrapArguments,
// which serves a VM that passes a bootstrap method's arguments unresolved.
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/boxing.hpp"
#include "vm/jdk/invoke/member_names.hpp"
#include "vm/jdk/invoke/method_handles.hpp"
#include "vm/jdk/reflection/reflection.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {
namespace {

const JdkClass reflected_field{"java/lang/reflect/Field"};
const JdkField<Object*> call_site_target{"java/lang/invoke/CallSite", "target"};

// From a java.lang.reflect.Field, Method or Constructor.
void init(const Handle& member_name, Object* reflected) {
  if (reflected_field.is_exactly(require_non_null(reflected)->klass())) {
    init_member_name(member_name, field_of_reflected(reflected));
    return;
  }
  Method* method = method_of_reflected(reflected);
  if (is_signature_polymorphic(method)) return;  // the library sees that, and makes a stand-in
  link_class(method->holder);
  init_member_name(member_name, method);
}

Object* resolve(const Handle& member_name, Object* caller, int32_t /*lookup_mode*/,
                bool is_speculative) {
  try {
    resolve_member_name(member_name, caller == nullptr ? nullptr : klass_of_mirror(caller));
    return member_name.get();
  } catch (const JavaException&) {
    if (!is_speculative || !pending_exception_is(errors::linkage)) throw;
    JavaThread::current().take_exception();
    return nullptr;
  }
}

int64_t field_offset(Object* member_name) { return field_of_member_name(member_name)->offset; }

Object* static_field_base(Object* member_name) {
  return field_of_member_name(member_name)->holder->mirror();
}

// The fence makes it serve for the volatile kind too.
void set_target(Object* call_site, Object* target) {
  call_site_target.set(call_site, target);
  std::atomic_thread_fence(std::memory_order_seq_cst);
  if (after_new_call_site_target != nullptr) after_new_call_site_target();
}

// For the library's assertions: a field's offset and class, or a method's table index and itself.
Object* member_vm_info(const Handle& member_name) {
  const HandleKind kind = kind_of_member_name(member_name.get());
  const ArrayHandle pair = new_array_of(jdk::object.get(), 2);
  int64_t index = Method::no_vtable_index;
  if (is_field_kind(kind)) {
    index = field_offset(member_name.get());
    pair.put(1, static_field_base(member_name.get()));
  } else {
    if (kind == HandleKind::InvokeVirtual || kind == HandleKind::InvokeInterface) {
      index = target_of_member_name(member_name.get())->vtable_index;
    }
    pair.put(1, member_name.get());
  }
  pair.put(0, box(BasicType::Long, to_slot(index)));
  return pair.get();
}

// With assertions on, the library compares its constants with the VM's until it gets no name.
int32_t named_constant(int32_t index, const ArrayHandle& name_box) {
  static constexpr std::pair<std::string_view, int32_t> constants[] = {
      {"MN_IS_METHOD", member_flags::is_method},
      {"MN_IS_CONSTRUCTOR", member_flags::is_constructor},
      {"MN_IS_FIELD", member_flags::is_field},
      {"MN_CALLER_SENSITIVE", member_flags::caller_sensitive},
      {"MN_TRUSTED_FINAL", member_flags::trusted_final},
      {"MN_REFERENCE_KIND_SHIFT", member_flags::kind_shift},
      {"MN_REFERENCE_KIND_MASK", member_flags::kind_mask},
  };
  if (index < 0 || index >= std::ssize(constants)) return 0;
  name_box.put(0, new_string(constants[index].first));
  return constants[index].second;
}

const BuiltinTable natives{
    "java/lang/invoke/MethodHandleNatives",
    {
        builtin<do_nothing>("registerNatives", "()V"),
        builtin<init>("init", "(Ljava/lang/invoke/MemberName;Ljava/lang/Object;)V"),
        builtin<expand_member_name>("expand", "(Ljava/lang/invoke/MemberName;)V"),
        builtin<resolve>(
            "resolve",
            "(Ljava/lang/invoke/MemberName;Ljava/lang/Class;IZ)Ljava/lang/invoke/MemberName;"),
        builtin<field_offset>("objectFieldOffset", "(Ljava/lang/invoke/MemberName;)J"),
        builtin<field_offset>("staticFieldOffset", "(Ljava/lang/invoke/MemberName;)J"),
        builtin<static_field_base>("staticFieldBase",
                                   "(Ljava/lang/invoke/MemberName;)Ljava/lang/Object;"),
        builtin<member_vm_info>("getMemberVMInfo",
                                "(Ljava/lang/invoke/MemberName;)Ljava/lang/Object;"),
        builtin<named_constant>("getNamedCon", "(I[Ljava/lang/Object;)I"),
        builtin<set_target>("setCallSiteTargetNormal",
                            "(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V"),
        builtin<set_target>("setCallSiteTargetVolatile",
                            "(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V"),
        // In HotSpot a context lists the code that assumes a site's target. Here the code cache
        // does.
        builtin<do_nothing>("clearCallSiteContext",
                            "(Ljava/lang/invoke/MethodHandleNatives$CallSiteContext;)V"),
    }};

// A call from bytecode is linked to an adapter. Only reflection and JNI get to the declaration.
void refuse_invoke() {
  throw_new(errors::unsupported, "MethodHandle.invoke cannot be invoked reflectively");
}

void refuse_invoke_exact() {
  throw_new(errors::unsupported, "MethodHandle.invokeExact cannot be invoked reflectively");
}

const BuiltinTable polymorphic_declarations{
    "java/lang/invoke/MethodHandle",
    {
        builtin<refuse_invoke>("invoke", "([Ljava/lang/Object;)Ljava/lang/Object;"),
        builtin<refuse_invoke_exact>("invokeExact", "([Ljava/lang/Object;)Ljava/lang/Object;"),
    }};

}  // namespace
}  // namespace cortado
