// Resolution turns a symbolic reference into a Klass, a Field or a Method (JVMS 5.4.3), and
// selection picks the method that a call reaches for a given receiver (5.4.6).
//
// The caller is in the VM. Unless marked, each function may load classes, collect and throw the
// LinkageError that the specification asks for. None initializes a class.
#pragma once

#include "vm/oops/object.hpp"

namespace cortado {

enum class InvokeKind : uint8_t { Virtual, Special, Static, Interface };

// By name. These check no access and give null when there is no such member; they never collect.
Field* lookup_field(Klass* klass, const Symbol* name, const Symbol* descriptor);
// Searches as for a class's or an interface's method, whichever `klass` is.
Method* lookup_method(Klass* klass, const Symbol* name, const Symbol* descriptor);

struct MemberReference {
  Klass* accessor;  // null skips the access checks
  Klass* klass;     // the class that the reference names
  const Symbol* name;
  const Symbol* descriptor;
};

Field* resolve_field(const MemberReference& reference, bool is_static);
// Links `klass`. For Special the result is the method to run; for Virtual and Interface it goes to
// select_method. A signature-polymorphic method resolves to its Object... declaration.
Method* resolve_method(const MemberReference& reference, InvokeKind kind);

// Entries of `accessor`'s constant pool, each resolved once. A failure repeats.
Klass* resolve_class_at(Klass* accessor, int index);
Field* resolve_field_at(Klass* accessor, int index, bool is_static);
Method* resolve_method_at(Klass* accessor, int index, InvokeKind kind);
// A Class, String, MethodType, MethodHandle or Dynamic entry, the last one boxed if primitive.
// Returns the root that holds the object.
Object** resolve_constant_at(Klass* accessor, int index);
// For a failure that has to repeat: takes the pending exception and returns a root for it if it
// is a LinkageError, and rethrows any other. Call it in a catch block.
Object** keep_linkage_error(const Klass* accessor);
[[noreturn]] void repeat_linkage_error(Object** error);
// Null if the entry is not yet resolved. These never collect.
Klass* resolved_class_at(const Klass* accessor, int index);
Field* resolved_field_at(const Klass* accessor, int index);

// The method that a virtual or interface call runs. Throws AbstractMethodError,
// IncompatibleClassChangeError or IllegalAccessError, and collects only then.
Method* select_method(Klass* receiver, Method* resolved);
// The same for the call that this thread's newest frame is making. If that is an invokevirtual, it
// may reach a method that is not public even when `resolved` is an interface's.
Method* select_for_running_call(Klass* receiver, Method* resolved);

[[noreturn]] void throw_not_implemented_by(const Klass* receiver, const Klass* interface);

// select_method from the tables alone; null when select_method is needed. The result may be
// abstract.
inline Method* select_method_quickly(const Klass* receiver, Method* resolved) {
  if (resolved->vtable_index == Method::no_vtable_index) return resolved;
  if (!resolved->holder->is_interface()) return receiver->vtable[resolved->vtable_index];
  const ItableEntry* entry = receiver->itable_entry(resolved->holder);
  return entry == nullptr ? nullptr : entry->methods[resolved->vtable_index].load();
}

// One of MethodHandle's or VarHandle's native methods that accept any descriptor.
bool is_signature_polymorphic(const Method* method);

}  // namespace cortado
