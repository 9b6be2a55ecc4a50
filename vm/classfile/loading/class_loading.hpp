// A class's way from a name to running code (JVMS chapter 5):
//
//   load         find the bytes, parse them, load the supertypes, lay out fields, make the mirror
//   link         verify the code, and build the method tables
//   initialize   run <clinit>, once, however many threads ask
//
// Each step happens on demand. A name alone does not say which class is meant: that is for the
// loader of the class that uses the name to decide. Only the boot loader is part of the VM. Any
// other is a Java object, which may pass the question on, or answer it with bytes of its own:
//
//   find_class(loader, name) --> in the loader's dictionary? --yes--> that Klass
//                                   | no
//                                loader.loadClass(name) --> its parent ... --> the boot loader
//                                   '--> define_class(bytes)
//
// The invariant: a loader's first answer for a name is its answer for good, because the VM enters
// it in the dictionary and does not ask again. HotSpot calls this part the SystemDictionary.
//
// The caller is in the VM; all of this may run Java code and throw.
#pragma once

#include <optional>
#include <string_view>

#include "vm/base/function_ref.hpp"
#include "vm/runtime/roots/handles.hpp"

namespace cortado {

struct ParsedClass;

// `name` has slashes, or is an array's descriptor. For a missing class:
// null from the boot loader, and whatever loadClass throws from any other.
// A program may ask for any number of names, so a search makes no Symbol.
Klass* find_class(LoaderData* loader, std::string_view name);
// NoClassDefFoundError.
Klass* load_class(LoaderData* loader, std::string_view name);
Klass* load_class(LoaderData* loader, const Symbol* name);
Klass* boot_class(std::string_view name);
// The type that a field descriptor, or "V", stands for.
Klass* load_type(LoaderData* loader, std::string_view descriptor);
// Only what the loader has in its dictionary, or an array of that. Runs no Java code.
Klass* find_loaded_class(LoaderData* loader, std::string_view name);

struct ClassDefinition {
  Bytes class_file;  // copied, and not in the Java heap
  LoaderData* loader = nullptr;
  std::optional<std::string_view> expected_name;  // without one, whatever name the file gives
  std::string_view source;                        // for the log
  Handle protection_domain;
  bool is_from_image = false;           // so it is trusted, and lies in the loader's arena already
  const ParsedClass* parsed = nullptr;  // if that has been done ahead of time

  // For Lookup.defineHiddenClass. A hidden class is named after `expected_name`, and unchecked.
  bool is_hidden = false;
  bool can_die_alone = false;
  bool has_vm_annotations = false;
  Klass* nest_host = nullptr;
  Handle class_data;
};

// Nothing keeps the new class alive but its loader, if that. May throw OutOfMemoryError.
Klass* define_class(const ClassDefinition& definition);

Klass* array_of(Klass* element);
// Also for BasicType::Void.
Klass* primitive_klass(BasicType type);

void link_class(Klass* klass);
// Links first. Returns at once if this thread is already initializing the class.
void initialize_class(Klass* klass);

// Every class that is loaded, arrays and hidden ones included. `action` must not load or collect.
void for_each_class(FunctionRef<void(Klass*)> action);
// Of those defined from a class file. The first leaves out the second.
size_t loaded_class_count();
size_t unloaded_class_count();
// The nanoseconds that defining them has taken.
int64_t class_definition_time();

}  // namespace cortado
