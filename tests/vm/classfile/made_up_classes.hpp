// Parses and verifies class files with no JDK. Every class that they name is made up on the spot:
//
//   a name that ends in "able"      is an interface, except for Throwable
//   ... in "Exception" or "Error"   extends Throwable
//   "Base$Name"                     extends Base
//   any other                       extends Object
#pragma once

#include <map>

#include "vm/classfile/parser/class_parser.hpp"
#include "vm/classfile/verifier/verifier.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

class MadeUpClasses {
 public:
  // The bytes must outlive the class. Throws MalformedClass.
  Klass& parse(Bytes class_file) {
    const ParsedClass parsed = parse_class(class_file, arena_, {});
    if (parsed.super_name != nullptr) parsed.klass->super = named(parsed.super_name);
    return *parsed.klass;
  }

  std::optional<std::string> fault_of(const Method& method) {
    return find_fault(method, [&](const Symbol* name) { return named(name); });
  }

  bool was_loaded(std::string_view name) const { return classes_.contains(intern(name)); }

 private:
  static std::string_view super_name(std::string_view name) {
    if (name.ends_with("Exception") || name.ends_with("Error")) return throwable_class_name;
    const size_t dollar = name.find('$');
    return dollar != std::string_view::npos && dollar > 0 ? name.substr(0, dollar)
                                                          : object_class_name;
  }

  Klass* named(const Symbol* symbol) {
    Klass*& klass = classes_[symbol];
    if (klass != nullptr) return klass;
    klass = arena_.make<Klass>();
    klass->name = symbol;
    const std::string_view name = symbol->view();
    if (name.ends_with("able") && name != throwable_class_name)
      klass->access.bits = AccessFlags::Interface;
    if (name != object_class_name) klass->super = named(intern(super_name(name)));
    return klass;
  }

  Vm vm_;
  MetadataArena arena_{*vm_.metaspace};
  std::map<const Symbol*, Klass*> classes_;
};

}  // namespace cortado
