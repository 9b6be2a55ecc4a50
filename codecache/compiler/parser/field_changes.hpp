// When a field can change, which decides how long compiled code may keep its value.
//
// Mostly the declaration says so. A volatile field is loaded each time. A plain one is loaded again
// after a call, a lock or a store. A static final one is a constant. But the VM and the class
// library change a few fields behind compiled code's back, and field_changes.cpp lists them.
#pragma once

#include "codecache/compiler/ir/ir.hpp"

namespace cortado::ir {

Memory memory_of(const Field& field);

// The JDK's @Stable: once such a field is set, it and the arrays that it leads to stay as they are.
bool is_stable(const Field& field);

}  // namespace cortado::ir
