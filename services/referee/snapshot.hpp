// The graph of objects as it was before a collection: what the collector has to preserve.
//
// It is found by a breadth-first search of the referee's own, which shares no marks with the
// collector. Each object becomes a *node*, with a copy of its bytes and the edge that it was first
// reached by. So the shortest path to any object can be told even after the heap is ruined.
//
// Nodes are numbered from 1 in the order of the search, and a report shows that number: Node #7.
// A concurrent cycle has two snapshots, and the second takes its numbers from the first.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "gc/collector.hpp"
#include "services/leakprofiler/named_roots.hpp"
#include "services/referee/heap_view.hpp"
#include "services/referee/word_table.hpp"

namespace cortado::referee {

using NodeId = uint32_t;
inline constexpr NodeId no_node = 0;

// What a full collection owes an object.
enum class Strength : uint8_t {
  Strong,       // it must survive
  Finalizable,  // it must survive too, but weak references to it are cleared
  Weak,         // only weak references and dead classes lead to it, so it must be freed
};

// A place that holds a reference.
struct Edge {
  NodeId holder = no_node;  // none for a root
  uint32_t place = 0;       // an offset in the holder, or an index in Snapshot::named_roots
};

struct Node {
  Object* before = nullptr;
  Object* told = nullptr;   // the address that Tracer::visit gave for it
  Object* after = nullptr;  // where the roots lead after the collection
  size_t image = 0;         // where the copy of its bytes starts
  Edge edge;
  uint32_t number = 0;  // in a report
  Strength strength = Strength::Strong;
  bool was_scanned = false;
};

struct RootSlot {
  enum class Owner : uint8_t { Thread, Vm, Conditional, WeakTable };

  Object** slot;
  NodeId target;
  Owner owner;
};

class Snapshot {
 public:
  // At a safepoint. It ends the run if the heap is broken already.
  explicit Snapshot(const Collection& collection);

  // For when no object has moved or been freed since `earlier`.
  void take_numbers_from(const Snapshot& earlier);

  NodeId end() const { return nodes_.size(); }
  Node& operator[](NodeId id) { return nodes_[id]; }
  const Node& operator[](NodeId id) const { return nodes_[id]; }
  NodeId find(const Object* address_before) const { return index_.get(address_before); }
  // The object as it was. Its references are the old addresses.
  const Object* image(NodeId id) const {
    return reinterpret_cast<const Object*>(&images_[nodes_[id].image]);
  }
  size_t bytes() const { return images_.size() * sizeof(uint64_t); }

  const HeapView heap_before;
  std::vector<RootSlot> roots;  // the threads' come first, in the order of visit_roots
  NodeId first_pending = no_node;
  static constexpr Edge unnamed_root{no_node, 0};
  std::vector<leaks::Root> named_roots{{nullptr, leaks::RootKind::VmGlobal}};
  std::unordered_map<const JavaThread*, std::string> thread_names;

 private:
  void add_strong_roots();
  void add_named(const leaks::Root& root);
  void add_slot(Object** slot, RootSlot::Owner owner);
  NodeId add_root(Object* object);
  void add_cohort(Cohort& cohort, NodeId holder);
  void add(Object* object, Edge edge);
  void scan_new_nodes();
  void scan_referent(NodeId reference);
  void follow_referents(const std::vector<NodeId>& references);

  std::vector<Node> nodes_{1};
  std::vector<uint64_t> images_;
  WordTable index_;

  // For the search.
  const Collection& collection_;
  Strength strength_ = Strength::Strong;
  NodeId unscanned_ = 1;
  std::unordered_set<const Cohort*> cohorts_;
  std::vector<NodeId> final_references_;
  std::vector<NodeId> weak_references_;
};

inline uint32_t offset_in(const Object* object, const void* field) {
  return static_cast<const std::byte*>(field) - address_of(object);
}

}  // namespace cortado::referee
