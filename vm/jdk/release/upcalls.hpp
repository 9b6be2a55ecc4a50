// What the VM tells and asks the class library, where the way to do so depends on the release.
// The caller is in the VM. Unless it says otherwise, each runs Java code and may collect and throw.
#pragma once

#include <string_view>

#include "vm/runtime/roots/handles.hpp"

namespace cortado::release {

// Fills in the fields that only some releases give a Class. Never collects.
void describe_in_mirror(Object* mirror, const Klass* klass, Object* protection_domain);

Object* new_main_thread_group(const Handle& system_group, const Handle& name);
// For a thread that does not pass through Thread.start.
void add_to_thread_group(const Handle& group, const Handle& thread);
// Never collects.
bool is_virtual_thread(const Object* thread);

// The parts of a Dynamic or InvokeDynamic entry, resolved.
struct Bootstrap {
  const Handle& caller;
  int32_t pool_index;
  const Handle& method;
  const Handle& name;
  const Handle& type;
  const Handle& arguments;
};

Object* link_call_site(const Bootstrap& bootstrap, const Handle& appendix_box);
Object* link_dynamic_constant(const Bootstrap& bootstrap);

// Searches the libraries of the method's loader. Null if none has the symbol.
void* find_native_symbol(const Method* method, std::string_view symbol);

// The name in the manifest. The library exits if there is none.
Object* main_class_of_jar(const Handle& path);

struct MainForm {
  bool is_static = true;
  bool takes_arguments = true;
};

// Of the method that LauncherHelper.checkAndLoadMain has picked.
MainForm form_of_main();

}  // namespace cortado::release
