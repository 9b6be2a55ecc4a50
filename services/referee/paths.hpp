// Objects and references in the program's words:
//
//   main: local pair of Shared.main -> Pair #4 .left -> Node #7 at 0x1040
//
// These read only the snapshot, never the heap.
#pragma once

#include <string>

#include "services/referee/snapshot.hpp"

namespace cortado::referee {

// "Node #7", "int[10] #8", "class Main"
std::string object_text(const Snapshot& snapshot, NodeId id);
// ".left", "[3]", or "local pair of Shared.main". An offset may also be that of a primitive.
std::string place_text(const Snapshot& snapshot, Edge edge);
// The path to the edge's holder, and then the edge.
std::string path_through(const Snapshot& snapshot, Edge edge);
// A path that ends with this edge, and with the object and its old address.
std::string path_to(const Snapshot& snapshot, NodeId id, Edge edge);
inline std::string path_to(const Snapshot& snapshot, NodeId id) {
  return path_to(snapshot, id, snapshot[id].edge);
}

// Which field or root a slot that refers to `target` is. It searches, so it is only for reports.
Edge edge_at(const Snapshot& snapshot, const void* slot, NodeId target);
// Whether the program's own code made the object or holds it, rather than the class library.
bool is_programs(const Snapshot& snapshot, NodeId id);

}  // namespace cortado::referee
