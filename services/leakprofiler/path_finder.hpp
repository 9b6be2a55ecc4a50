// Finds out why objects are alive: the shortest chain of references from a root to each.
//
// It is a breadth-first search whose queue is never emptied. Each entry says which earlier entry
// led to it, so the queue is also the tree of all shortest paths:
//
//   entry    0       1       2       3       4
//   object   Cache   map     table   node    node
//   parent   root    0       1       2       2
//
// Marks go in a table beside the heap, so the search writes to no object. It ends as soon as it has
// met every target. Roots are tried rank by rank (named_roots.hpp); last come soft references and
// objects that wait for their finalizer. Weak and phantom references hold nothing.
//
// A list of millions would fill the queue with entries that say nothing but "and the next". So deep
// in a chain one entry stands for a *run* of nodes, which can be found again by following the
// field.
//
// The time is linear in the live heap. Nothing recurses, and the middle of a long chain is walked
// once, however many targets hang from it. HotSpot's queue has a fixed size, and when that is full
// it goes on depth-first, to a limited depth, so it finds no root for the far end of a long list.
#pragma once

#include <span>
#include <vector>

#include "services/leakprofiler/path.hpp"

namespace cortado::leaks {

// One Path for each target, in order. No thread may be running. It borrows up to 13 bytes for each
// live object, and throws std::bad_alloc if it cannot.
std::vector<Path> find_paths(std::span<Object* const> targets);

}  // namespace cortado::leaks
