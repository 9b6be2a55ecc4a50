// Appending nodes to the graph, each folded as it is made.
#pragma once

#include "codecache/compiler/ir/ir.hpp"

namespace cortado::ir {

// A block that still needs its last node, with the values that flow out of it.
struct OpenPath {
  Block* block;
  Vector<Node*> values;
};

struct Test {
  Condition condition;
  Node* left;
  Node* right;
};

// What is known of a Phi of these values.
Facts common_facts(std::span<Node* const> values);

// Whether the value is a Phi of this block with a constant among its inputs, and nothing has
// happened in the block yet.
bool is_just_merged(const Node* value, const Block* block);

class Builder {
 public:
  // A branch taken less often than this leads to cold code.
  static constexpr double rarely = 0.005;

  Builder(Graph& target, Block* start) : graph(target), block(start) {}

  Node* add(const Node& prototype, std::span<Node* const> inputs);
  Node* add(const Node& prototype, std::initializer_list<Node*> inputs) {
    return add(prototype, std::span(inputs.begin(), inputs.size()));
  }
  // The result has the type of `a`.
  Node* compute(Kind kind, Node* a) { return add({.kind = kind, .type = a->type}, {a}); }
  Node* compute(Kind kind, Node* a, Node* b) {
    return add({.kind = kind, .type = a->type}, {a, b});
  }
  Node* compute(Kind kind, Node* a, int32_t b);
  Node* convert(Node* x, BasicType to) {
    return add({.kind = Kind::Convert, .type = value_type(to), .storage = to}, {x});
  }
  Node* select(Test test, Node* if_so, Node* if_not);
  // 1 or 0.
  Node* truth_of(Test test) { return select(test, graph.int_constant(1), graph.int_constant(0)); }
  Test is_zero(Node* x) { return {Condition::Equal, x, graph.constant(x->type, 0)}; }
  Test is_not_zero(Node* x) { return {Condition::NotEqual, x, graph.constant(x->type, 0)}; }
  Node* refine(Node* x, const Facts& facts) {
    return add({.kind = Kind::Refine, .type = x->type, .facts = facts}, {x});
  }

  // Of an object's header or of metadata. A narrow pointer is an Int.
  Node* load_immutable(Node* base, int64_t offset, BasicType storage);
  Node* klass_of(Node* object) { return load_immutable(object, object_offsets::klass, Type::Int); }
  Node* length_of(Node* array) {
    return load_immutable(array, object_offsets::array_length, Type::Int);
  }

  // Ends the block and goes on where the test fails. Returns the block in which it holds. Either is
  // null if it cannot be reached.
  Block* branch(Test test, double probability);
  // Adds a successor to the block that `finish` is about to end.
  Block* new_successor(double probability);
  // Ends the block; nothing is reachable until `block` is set again.
  Node* finish(const Node& last, std::initializer_list<Node*> inputs);
  void jump_to(Block* target);

  // Leaves the current block open, if there is one.
  void leave(Vector<OpenPath>& paths, Vector<Node*> values);
  // Goes on where the paths meet, and returns their values, with a Phi for those that differ.
  Vector<Node*> join(Vector<OpenPath> paths);
  // Undoes the `join` that made this path's block. Only `path.values` may refer to its Phis.
  static Vector<OpenPath> unjoin(const OpenPath& path);

  Graph& graph;
  Block* block;
  const Origin* origin = nullptr;
};

}  // namespace cortado::ir
