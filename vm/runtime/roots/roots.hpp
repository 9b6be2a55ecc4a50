// Roots: references to objects from outside the heap.
//
// A collector starts from the roots, and rewrites them when it moves objects, so it must know every
// one. There are two kinds. A thread's own (its frames, handles and locks) are found through
// JavaThread::visit_roots. All that outlive a call (mirrors, resolved constants, JNI global
// references, interned strings) are slots in a RootTable, and their users keep the slot's address.
#pragma once

#include <cstdint>
#include <vector>

#include "vm/base/function_ref.hpp"
#include "vm/base/memory/reservation.hpp"
#include "vm/base/sync/mutex.hpp"

namespace cortado {

struct Object;

// Gets the address of each root that is not null, once, and may rewrite it.
using RootVisitor = FunctionRef<void(Object**)>;

// Slots never move and lie below 2 GB. Only a collector changes a slot once it is added.
//
// A table grows with the number of classes, yet a young collection should not. So it keeps a list
// of the recent slots, the only ones that can still point to a young object.
class RootTable {
 public:
  RootTable();

  // The caller is in Java or in the VM. Throws std::bad_alloc when the table is full.
  Object** add(Object* object, bool is_for_jni = false);
  void remove(Object** slot);
  // From now on the slot belongs to a class or an nmethod that may itself be garbage. A full
  // collection follows it only if it finds the owner alive; if not, the owner removes it.
  void make_conditional(Object** slot);
  bool contains(const void* slot) const { return range_.contains(slot); }

  // These run at a safepoint.
  size_t index_of(Object** slot) const { return slot - slots(); }
  bool is_for_jni(Object** slot) const { return is_for_jni_[index_of(slot)]; }
  void visit_all(RootVisitor visit);
  void visit_unconditional(RootVisitor visit);
  void visit_conditional(RootVisitor visit);
  void visit_recent(RootVisitor visit);
  void forget_recent_unless(FunctionRef<bool(const Object*)> is_young);

 private:
  Object** slots() const { return reinterpret_cast<Object**>(range_.start()); }
  uint32_t take_free_index();

  Mutex mutex_;
  Reservation range_;
  std::vector<uint32_t> free_;
  std::vector<uint32_t> recent_;
  std::vector<bool> is_recent_;       // one for each slot that was ever used
  std::vector<bool> is_for_jni_;      // the same
  std::vector<bool> is_conditional_;  // the same
};

}  // namespace cortado
