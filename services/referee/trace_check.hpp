// Watches a collector trace while the world is stopped.
//
// A mistake in tracing often ends in a crash, long before the collection does. So the referee
// checks each answer of Tracer::visit and each object that is scanned, while it still knows which
// step went wrong.
#pragma once

#include <vector>

#include "services/referee/snapshot.hpp"
#include "services/referee/verdict.hpp"

namespace cortado::referee {

class TraceCheck {
 public:
  explicit TraceCheck(Snapshot& snapshot) : snapshot_(snapshot), first_slots_(snapshot.end()) {}

  void visited(const void* slot, Object* object, Object* result);
  void scanning(const Object* object);
  // After a crash. A collector reads a copy before it has it scanned, so a bad one may be the
  // cause.
  void check_grey_copies() const;
  // No grey object is left: exactly the strong nodes must have survivors.
  void check_colours(Tracer& tracer);

  // The node that has this address, old or new.
  NodeId find(const Object* address) const {
    const NodeId id = snapshot_.find(address);
    return id != no_node ? id : copies_.get(address);
  }

 private:
  void first_visit(NodeId id, const void* slot, Object* result);
  Fault second_answer(NodeId id, const void* slot, const Object* result) const;
  Fault damaged_copy(NodeId id, const Object* copy) const;
  Fault white_but_alive(NodeId id) const;

  Snapshot& snapshot_;
  WordTable copies_;                      // the node that moved to each address
  std::vector<const void*> first_slots_;  // through which each node was first visited
};

// Whether the tracer takes the object to be alive. The boot space has marks of its own.
bool is_reached(Tracer& tracer, Object* object);

inline Kind stale_kind(Edge edge) {
  return edge.holder == no_node ? Kind::StaleRoot : Kind::StaleReference;
}

// For an object whose header is whole, and whose data differs from its image at this offset.
Fault damaged_data(const Snapshot& snapshot, NodeId id, const Object* object, size_t offset);

}  // namespace cortado::referee
