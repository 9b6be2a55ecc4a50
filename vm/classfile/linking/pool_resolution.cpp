// Resolving the entries of a constant pool, and remembering how each turned out.
//
// Threads may race to resolve an entry. All of them do the work, and the first to store its outcome
// decides for all, be it a result or an error.
#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/from_above.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/library/release.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {
namespace {

// Set in a resolved word that points to the root of an error.
constexpr uint32_t failed_bit = 1;

const JdkMethod check_package_access{"java/lang/ClassLoader", "checkPackageAccess",
                                     "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V"};

template <typename T, typename Resolver>
T* resolve_once(Klass* accessor, int index, Resolver resolver) {
  std::atomic<uint32_t>& word = accessor->pool.resolved[index];
  if (word == 0) {
    uint32_t outcome = 0;
    try {
      outcome = narrow_pointer(resolver());
    } catch (const JavaException&) {
      Object** error = keep_linkage_error(accessor);
      uint32_t unresolved = 0;
      if (word.compare_exchange_strong(unresolved, narrow_pointer(error) | failed_bit))
        throw_object(*error);
    }
    uint32_t unresolved = 0;
    word.compare_exchange_strong(unresolved, outcome);
  }
  if ((word & failed_bit) != 0) repeat_linkage_error(widen_pointer<Object*>(word & ~failed_bit));
  return widen_pointer<T>(word);
}

// A security manager may forbid a whole package to a protection domain, other than the package's
// own.
void ask_security_manager(const Klass* accessor, const Klass* target) {
  const Handle domain = jdk::class_protection_domain.get(accessor->mirror());
  if (!domain || accessor->loader->is_boot() || !release::has_security_manager()) return;
  if (domain.get() == jdk::class_protection_domain.get(target->mirror())) return;
  const Klass* system = jdk::system.get();
  if (system->mirror()->get<Object*>(jdk_field(system, "security").offset) == nullptr) return;
  check_package_access.call(Handle(accessor->loader->object()), Handle(target->mirror()), domain);
}

MemberReference member_reference_at(Klass* accessor, int index) {
  const NameAndType member = accessor->pool.name_and_type(index);
  return {accessor, resolve_class_at(accessor, accessor->pool.first_link(index)), member.name,
          member.descriptor};
}

}  // namespace

Object** keep_linkage_error(const Klass* accessor) {
  if (!pending_exception_is(errors::linkage)) throw JavaException();
  return cohort_of(accessor).keep(JavaThread::current().take_exception());
}

void repeat_linkage_error(Object** error) {
  const Handle first = *error;
  if (!first->klass()->loader->is_boot()) throw_object(first.get());
  // A new one, for the sake of its stack trace.
  const Object* message = jdk::throwable_message.get(first);
  Object* cause = jdk::throwable_cause.get(first);
  throw_object(new_throwable(first->klass()->name->view(),
                             message != nullptr ? string_text(message) : "",
                             cause != first.get() ? cause : nullptr));
}

Klass* resolve_class_at(Klass* accessor, int index) {
  // A hidden class cannot be found by its name, even by itself.
  if (index == accessor->this_class_index) return accessor;
  return resolve_once<Klass>(accessor, index, [&] {
    Klass* klass = load_class(accessor->loader, accessor->pool.class_name(index));
    ask_security_manager(accessor, klass);
    check_class_access(accessor, klass);
    return klass;
  });
}

Klass* resolved_class_at(const Klass* accessor, int index) {
  if (index == accessor->this_class_index) return const_cast<Klass*>(accessor);
  const uint32_t word = accessor->pool.resolved[index];
  return (word & failed_bit) != 0 ? nullptr : widen_pointer<Klass>(word);
}

Field* resolved_field_at(const Klass* accessor, int index) {
  return widen_pointer<Field>(accessor->pool.resolved[index]);
}

// Once its class is resolved, a member's failure repeats by itself, so only success is remembered.
Field* resolve_field_at(Klass* accessor, int index, bool is_static) {
  Field* field = resolved_field_at(accessor, index);
  if (field != nullptr && field->is_static() == is_static) return field;
  field = resolve_field(member_reference_at(accessor, index), is_static);
  accessor->pool.resolved[index] = narrow_pointer(field);
  return field;
}

Method* resolve_method_at(Klass* accessor, int index, InvokeKind kind) {
  // One entry may serve several kinds of call, so the word's spare bits say which it was for.
  constexpr uint32_t kind_mask = 0b11;
  const uint32_t word = accessor->pool.resolved[index];
  if (word != 0 && static_cast<InvokeKind>(word & kind_mask) == kind)
    return widen_pointer<Method>(word & ~kind_mask);

  const MemberReference reference = member_reference_at(accessor, index);
  const bool names_interface = accessor->pool.tag(index) == ConstantTag::InterfaceMethodref;
  const bool takes_either = kind == InvokeKind::Static || kind == InvokeKind::Special;
  if (takes_either && names_interface != reference.klass->is_interface()) {
    throw_new(errors::incompatible_change, "Method '{}' must be {}Methodref constant",
              method_declaration(reference.klass, reference.name, reference.descriptor),
              names_interface ? "" : "Interface");
  }
  Method* method = resolve_method(reference, kind);
  accessor->pool.resolved[index] = narrow_pointer(method) | static_cast<uint32_t>(kind);
  return method;
}

Object** resolve_constant_at(Klass* accessor, int index) {
  const ConstantPool& pool = accessor->pool;
  if (pool.tag(index) == ConstantTag::Class) return resolve_class_at(accessor, index)->mirror_root;
  return resolve_once<Object*>(accessor, index, [&] {
    const bool is_string = pool.tag(index) == ConstantTag::String;
    return cohort_of(accessor).keep(is_string ? intern_string(pool.text(pool.first_link(index)))
                                              : link_constant(accessor, index));
  });
}

}  // namespace cortado
