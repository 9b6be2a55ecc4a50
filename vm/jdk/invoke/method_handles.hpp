// Method handles and invokedynamic: calls whose target is chosen by Java code.
//
// A lambda, a string concatenation and a record's toString are each one `invokedynamic`. The first
// time it runs, the VM asks the class library what it means, by calling MethodHandleNatives. The
// library runs the site's bootstrap method and answers with a static method, the adapter, and one
// more argument for it, the appendix. From then on the site is an ordinary call:
//
//   invokedynamic (a, b)
//     adapter(a, b, appendix)               the appendix is the site's MethodHandle
//       handle.invokeBasic(a, b)            VM: go on in handle.form.vmentry
//         lambda form(handle, a, b)         bytecode that the library generated
//           linkToStatic(a, b, member)      VM: drop the MemberName, go on in its Method
//             target(a, b)
//
// MethodHandle.invoke, invokeExact and VarHandle's accessors are linked the same way. So all the
// combinators are Java, and the VM supplies only the five jumps that bytecode cannot express, the
// linkers: invokeBasic and linkTo{Static,Special,Virtual,Interface}. They check no types. The
// library has done that, and only its own package can call them.
//
// That costs milliseconds a site, so what javac writes most is linked by a shorter way
// (vm/jdk/accelerators/direct_links/direct_links.hpp).
//
// HotSpot divides the work in the same way; its linkers are a few instructions of machine code.
// The caller of everything here is in the VM.
#pragma once

#include "vm/classfile/linking/resolution.hpp"
#include "vm/oops/metaspace.hpp"
#include "vm/runtime/library/known_members.hpp"

namespace cortado {

// A call site becomes a static call of `adapter`, with the appendix, if any, as last argument.
struct LinkedCall {
  Method* adapter;
  Object** appendix;  // a root, or null for none
};

// These run Java code and may throw. They cache nothing for their caller.
LinkedCall link_call_site(Klass* caller, int pool_index);
// For a Methodref that resolved to the signature-polymorphic `declared`. For invokeBasic and
// linkTo*, the adapter is a Method made for this descriptor, with its `linker` set.
LinkedCall link_polymorphic_call(Klass* caller, int pool_index, Method* declared);
// A MethodType, MethodHandle or Dynamic entry; a primitive comes boxed.
Object* link_constant(Klass* caller, int pool_index);

// The linker that the signature-polymorphic `declared` stands for in a call with this descriptor,
// or null if it is not a linker. Calls that differ only in their reference types share one.
Method* linker_method(const Method* declared, const Symbol* descriptor);

// If it is set, setTarget calls it afterwards, for compiled code that has the old target built in.
inline void (*after_new_call_site_target)() = nullptr;

namespace jdk {
inline const JdkField<Object*> handle_form{"java/lang/invoke/MethodHandle", "form"};
inline const JdkField<Object*> form_entry{"java/lang/invoke/LambdaForm", "vmentry"};
}  // namespace jdk

// What the Linker methods run. linkToVirtual and linkToInterface then select by the receiver.
inline Method* target_of_member_name(const Object* member_name) {
  return widen_pointer<Method>(jdk::member_name_target.get(member_name));
}
inline Method* target_of_method_handle(const Object* handle) {
  return target_of_member_name(jdk::form_entry.get(jdk::handle_form.get(handle)));
}

}  // namespace cortado
