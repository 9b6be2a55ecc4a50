// Weak references for a tool that follows objects as they move.
//
// A collection treats these slots like the weak RootTable's. But the tool owns their memory, so
// using them takes no lock and leaves no trace in the VM. Only the stepper sets them.
#pragma once

#include <span>

#include "vm/runtime/roots/roots.hpp"

namespace cortado {

inline std::span<Object*> watched_objects;

inline void visit_watched_objects(RootVisitor visit) {
  for (Object*& slot : watched_objects) {
    if (slot != nullptr) visit(&slot);
  }
}

}  // namespace cortado
