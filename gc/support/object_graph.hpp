// Where a trace of the object graph starts, and which fields it follows.
#pragma once

#include "vm/oops/object.hpp"
#include "vm/runtime/roots/pending_references.hpp"
#include "vm/runtime/roots/watched_objects.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

// The strong roots that are in no RootTable. They change all the time, so every collection reads
// them all.
inline void visit_changing_roots(RootVisitor visit) {
  vm().threads->for_each([&](JavaThread& thread) { thread.visit_roots(visit); });
  Object** pending = vm().pending_references->head();
  if (*pending != nullptr) visit(pending);
}

inline void visit_all_roots(RootVisitor visit) {
  visit_changing_roots(visit);
  vm().strong_roots->visit_all(visit);
  vm().weak_roots->visit_all(visit);
  visit_watched_objects(visit);
}

inline bool is_reference_object(const Object* object) {
  return object->klass()->reference_kind != ReferenceKind::None;
}

inline NarrowRef* referent_field(const Object* reference) {
  return reference->address_of<NarrowRef>(vm().pending_references->layout.referent);
}

// Every reference in the object, whatever its strength.
template <typename Action>
void for_each_field(const Object* object, Action&& action) {
  object->for_each_reference(action);
  if (is_reference_object(object)) [[unlikely]] {
    action(referent_field(object));
  }
}

}  // namespace cortado
