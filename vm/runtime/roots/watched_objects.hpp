// Weak references for a tool that follows objects as they move.
//
// A collection treats these slots like the weak RootTable's. But the tool owns their memory, so
// using them takes no lock and leaves no trace in the VM. Only the stepper sets them.
#pragma once

#include <span>

#include "vm/runtime/roots/roots.hpp"

namespace cortado {

inline std::span<Object*> watched_objects;  // those that have been on show
inline std::span<Object*> watched_births;   // those that a watchpoint could be set on

inline void visit_watched_objects(RootVisitor visit) {
  for (const std::span<Object*> slots : {watched_objects, watched_births}) {
    for (Object*& slot : slots) {
      if (slot != nullptr) visit(&slot);
    }
  }
}

}  // namespace cortado
