// MemberName: how java.lang.invoke points at a field or a method.
//
// The library fills in a symbolic reference, just as a constant pool would hold it, and the VM
// resolves it by the same rules as for bytecode:
//
//               asked for                     resolved
//   clazz       ArrayList                     Object          the class that declares it
//   name, type  getClass, ()Class             the same
//   flags       method, invokeVirtual         method, invokeSpecial, public final native
//   vm_member   0                             the Method      injected; Java cannot see it
//
// The kind in the flags decides which linker the library calls (method_handles.hpp). So resolution
// turns a call that has only one possible target into invokeSpecial, which skips the dispatch.
//
// HotSpot points at the Method through one more object, a ResolvedMethodName, so that a class can
// be redefined. The caller of everything here is in the VM.
#pragma once

#include "vm/runtime/library/jdk_members.hpp"

namespace cortado {

// The bits of MemberName.flags above the member's own modifiers.
namespace member_flags {
inline constexpr int32_t is_method = 0x10000;
inline constexpr int32_t is_constructor = 0x20000;
inline constexpr int32_t is_field = 0x40000;
inline constexpr int32_t caller_sensitive = 0x100000;
inline constexpr int32_t trusted_final = 0x200000;
inline constexpr int32_t hidden = 0x400000;  // only in the frames of a StackWalker
inline constexpr int32_t kind_shift = 24;
inline constexpr int32_t kind_mask = 0xF;
}  // namespace member_flags

// Makes a MemberName stand for this member. Its name and type are left for expand_member_name.
// A Method's class is linked already. These never collect.
void init_member_name(const Handle& member_name, Method* method);
void init_member_name(const Handle& member_name, Field* field);

// Fills in whichever of a resolved MemberName's class, name and type are missing.
void expand_member_name(const Handle& member_name);

// Finds the member that the class, name, type and kind describe, or throws a LinkageError.
// A null `accessor` skips the access checks.
void resolve_member_name(const Handle& member_name, Klass* accessor);

// The method that a handle of this kind would call, or a LinkageError.
Method* resolve_handle_method(HandleKind kind, Klass* accessor, Klass* klass, NameAndType member);

HandleKind kind_of_member_name(const Object* member_name);
// Throws InternalError unless it is a resolved field.
Field* field_of_member_name(const Object* member_name);

constexpr bool is_field_kind(HandleKind kind) { return kind <= HandleKind::PutStatic; }

}  // namespace cortado
