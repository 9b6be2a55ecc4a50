// When each value is needed, as ranges of positions along the code.
//
// The blocks are in their final order, and each node has two positions: at the even one it reads
// its inputs, and at the odd one it writes its result. So a result can take an input's register.
// A state's values last through the odd position, since the node may stop halfway.
//
//   position         2 3 4 5 6 7
//   a = Load           a=====            used at 4 and 6
//   b = Add a, 1           b=            used at 6
//   Store a, b
//
// Each block starts with one more pair, at which its Phis begin. A lifetime has holes where the
// blocks in between do not lead to a use.
#pragma once

#include <climits>

#include "codecache/compiler/ir/ir.hpp"

namespace cortado::ir {

inline constexpr int never = INT_MAX;

struct Range {
  int from;
  int to;  // exclusive
};

struct Lifetime {
  Node* node = nullptr;  // null for an id that is no value
  Vector<Range> ranges;  // ascending
  Vector<int> uses;      // ascending: where it has to be in a register

  // The first range that ends after `position`.
  Vector<Range>::const_iterator range_from(int position) const;
  // These give the first such position that is not before `position`, or `never`.
  int next_covered(int position) const;
  int next_use(int position) const;
};

class Lifetimes {
 public:
  explicit Lifetimes(const Graph& graph);

  int position_of(const Node* node) const { return positions_[node->id]; }
  Range extent_of(const Block* block) const { return extents_[block->id]; }
  const Block* block_at(int position) const;
  // Without the block's own Phis.
  void for_each_live_in(const Block* block, FunctionRef<void(Node*)> action) const;

  Vector<Lifetime> values;  // by node id
  Vector<int> calls;        // their positions, ascending

 private:
  using Set = Vector<uint64_t>;

  void number_nodes();
  void find_live_values();
  void make_live_in(const Block* user, const Node* value);
  bool insert(Set& set, const Node* value) const;
  void add_ranges(const Block* block);
  void for_each_in(const Set& set, FunctionRef<void(Node*)> action) const;

  const Graph& graph_;
  Vector<int> positions_;
  Vector<Range> extents_;
  Vector<int> bit_of_;  // by node id
  Vector<Node*> node_of_bit_;
  Vector<Set> live_in_;  // by block id
  Vector<Set> live_out_;
  Vector<const Block*> pending_;  // for make_live_in
};

}  // namespace cortado::ir
