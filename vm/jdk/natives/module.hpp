#pragma once

#include "vm/classfile/loading/modules.hpp"

namespace cortado {

// Of a java.lang.Module. Never collects.
LoaderData* loader_of_module(const Object* module);

// Ties a java.lang.Module to a new Module of the VM's. The caller is in the VM. Throws if the name
// or a package is taken.
void define_module(const Handle& object, ModuleDefinition definition);

}  // namespace cortado
