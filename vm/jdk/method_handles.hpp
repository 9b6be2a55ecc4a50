// Method handles and invokedynamic.
#pragma once

#include "vm/classfile/resolution.hpp"
#include "vm/jdk/known_members.hpp"
#include "vm/oops/metaspace.hpp"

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
