// What the walks of one escape analysis share: which objects may still become virtual.
#pragma once

#include <map>

#include "codecache/compiler/ir/ir.hpp"

namespace cortado::ir {

// Why an object has to exist.
struct Escape {
  std::string_view how;
  const Node* user = nullptr;
  const State* checkpoint = nullptr;
};

// Where a virtual object starts: at an allocation, at a Phi, or in one field where paths meet.
struct Source {
  const void* place;  // a Node or a Block
  const void* field = nullptr;

  auto operator<=>(const Source&) const = default;  // NOLINT(modernize-use-nullptr)
};

// What a virtual object may be, besides a new object that does not exist yet.
struct Alternatives {
  bool may_be_null = false;
  bool may_be_real = false;

  bool any() const { return may_be_null || may_be_real; }
  bool operator==(const Alternatives&) const = default;
};

// For a loop's Phi: what the back edges are expected to bring. It only ever grows.
struct LoopPlan {
  const Shape* shape;
  Alternatives alternatives;
  uint32_t stale_fields = 0;

  bool operator==(const LoopPlan&) const = default;
};

class Hopes {
 public:
  explicit Hopes(Graph& graph);

  // Null if this is no allocation, or one that has to stay.
  const Shape* shape_of(const Node& node) const;
  bool is_any_left() const;
  const Escape* reason_against(Source source) const;
  void give_up(Source source, const Escape& reason) { reasons_.emplace(source, reason); }

  Vector<const Node*> allocations;
  HashMap<const Node*, LoopPlan> loop_plans;

 private:
  const Shape* find_shape(Graph& graph, const Node& allocation);

  std::map<Source, Escape> reasons_;
  Vector<const Shape*> known_shapes_;
  HashMap<const Node*, const Shape*> shapes_;
};

// For each block, the values that may be virtual and that are used in it or later. An object that
// nobody will use again must be forgotten where paths meet, or one path's escape would force the
// others to make it too.
class LiveObjects {
 public:
  LiveObjects(const Graph& graph, const Hopes& hopes);

  // Without the block's own Phis.
  const Vector<Node*>& at_start_of(const Block& block) const { return live_[block.id]; }

 private:
  Vector<Vector<Node*>> live_;
};

inline bool heads_loop(const Block& block) {
  return block.loop != nullptr && block.loop->header == &block;
}

}  // namespace cortado::ir
