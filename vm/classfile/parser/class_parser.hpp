// From the bytes of a class file (JVMS chapter 4) to a Klass that has no supertypes yet.
//
//   magic, version | constant pool | flags, this, super, interfaces | fields | methods | attributes
//
// The parser makes one pass and copies little: the Klass points into the bytes, which must live in
// the loader's arena. It loads no other class and touches no Java object.
#pragma once

#include <string>
#include <vector>

#include "vm/classfile/parser/class_file_reader.hpp"
#include "vm/oops/klass.hpp"
#include "vm/oops/metaspace.hpp"

namespace cortado {

struct ClassVersion {
  uint16_t minor;
  uint16_t major;
};

struct ParseOptions {
  bool is_trusted = false;          // from the JDK's own image, so the format checks are skipped
  bool has_vm_annotations = false;  // honour @CallerSensitive, @Hidden and their kin
  bool is_boot_class = false;       // may get injected fields
  Cohort* mortal_cohort = nullptr;  // whose arena it is, if the class can be unloaded
};

// The same for every class of the JDK's image, whichever loader it belongs to.
inline constexpr ParseOptions image_class_options{
    .is_trusted = true, .has_vm_annotations = true, .is_boot_class = true};

struct ParsedClass {
  Klass* klass;
  const Symbol* super_name;  // null for java.lang.Object
  std::vector<const Symbol*> interface_names;
};

// These throw MalformedClass. Only the last needs a Vm.
ClassVersion class_version_in(Bytes class_file);
std::string class_name_in(Bytes class_file);
ParsedClass parse_class(Bytes class_file, MetadataArena& arena, const ParseOptions& options);

}  // namespace cortado
