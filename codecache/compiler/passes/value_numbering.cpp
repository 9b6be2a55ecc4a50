// Global value numbering: a node that computes what a dominating node has computed is replaced by
// that one. The same goes for checks, which is how most null checks disappear.
//
//   before                             after
//   v1 = Mul x, y                      v1 = Mul x, y
//   v2 = NonZero p                     v2 = NonZero p
//   v3 = Mul x, y
//   v4 = NonZero p
//   Store v4.f, v3                     Store v2.f, v1
//
// What a branch has proved counts too:
//
//   if (x instanceof Point)       in here, x is not null and is a Point,
//     return ((Point) x).y;       so neither the cast nor the field access needs a check
#include <algorithm>
#include <bit>

#include "codecache/compiler/compilation.hpp"

namespace cortado::ir {
namespace {

size_t hash_of(const Node& node) {
  // BEGIN PROJECT hash_of
  auto hash = static_cast<size_t>(node.kind) + static_cast<size_t>(node.offset) * 67;
  for (Node* input : node.inputs) hash = hash * 1021 + original(input)->id;
  return hash;
  // END PROJECT
}

// The inputs are compared without their checks: x is the same number before and after a NonZero.
bool compute_the_same(const Node& a, const Node& b) {
  // BEGIN PROJECT compute_the_same
  return a.kind == b.kind && a.type == b.type && a.condition == b.condition &&
         a.storage == b.storage && a.offset == b.offset && a.klass == b.klass &&
         a.is_exact == b.is_exact && a.rounding == b.rounding &&
         a.result_for_nan == b.result_for_nan && a.holds_for_nan == b.holds_for_nan &&
         std::ranges::equal(a.inputs, b.inputs, {}, original, original);
  // END PROJECT
}

class ValueNumbering {
 public:
  explicit ValueNumbering(Graph& graph)
      : graph_(graph),
        buckets_(graph.arena.make_array<Entry*>(std::bit_ceil<size_t>(graph.node_count()))) {}

  // The caller visits the blocks in reverse postorder, so every block that dominates this one is in
  // the table already.
  void visit(Block* block) {
    block_ = block;
    // If the only way here is one side of a branch, the outcome of its test is known from here on.
    if (block->predecessors.size() == 1 && block->predecessors[0]->last()->is(Kind::If)) {
      const Node* branch = block->predecessors[0]->last();
      const bool held = block->predecessors[0]->successors[0] == block;
      learn(held ? branch->condition : opposite(branch->condition), branch->inputs[0],
            branch->inputs[1]);
    }
    for (Node* node : block->nodes) {
      if (node->is(Kind::If)) {
        decide_branch(node);
      } else if (node->has(Check)) {
        visit_check(node);
      } else if (node->has(Pure) || (node->is(Kind::Load) && node->memory == Memory::Immutable)) {
        // Only what depends on its inputs alone. Between two loads of a field, a store may have
        // changed it; those are left to load_elimination.cpp.
        // BEGIN PROJECT visit_pure
        node->replacement = find(*node);
        if (node->replacement == nullptr) remember(node);
        // END PROJECT
      }
    }
  }

 private:
  // The table is a hash table with chains. Nothing is ever removed from it.
  struct Entry {
    Node* node;
    Entry* next;
  };

  Entry*& bucket_of(const Node& node) const {
    return buckets_[hash_of(node) & (buckets_.size() - 1)];
  }

  // An equal node is of use only if it dominates the current block. One on the other side of a
  // branch has not run when we get here, so its result does not exist.
  Node* find(const Node& wanted) const {
    // BEGIN PROJECT find
    for (const Entry* entry = bucket_of(wanted); entry != nullptr; entry = entry->next) {
      if (compute_the_same(*entry->node, wanted) && entry->node->block->dominates(block_))
        return entry->node;
    }
    return nullptr;
    // END PROJECT
  }

  void remember(Node* node) {
    bucket_of(*node) = graph_.arena.make<Entry>(Entry{node, bucket_of(*node)});
  }

  // Remembers a check that is not in the graph, but that would pass here. It has no state.
  void assume(const Node& check, std::initializer_list<Node*> inputs) {
    Node* node = graph_.new_node(check, inputs);
    node->block = block_;
    remember(node);
  }

  // Notes that `a condition b` holds in this block and in all that it dominates, and what follows
  // from that.
  void learn(Condition condition, Node* a, Node* b) {
    // BEGIN PROJECT learn
    // With NaN, `a < b` and `a >= b` are both false, so a failed test proves nothing.
    if (is_floating(a->type)) return;
    assume({.kind = Kind::Guard, .condition = condition}, {a, b});
    if (condition != Condition::NotEqual || !b->is_constant(0)) return;
    assume({.kind = Kind::NonZero, .type = a->type}, {a});
    // A true instanceof proves the cast, and that the object is not null.
    if (const Node* test = original(a); test->is(Kind::InstanceOf)) {
      assume({.kind = Kind::Cast, .type = Type::Reference, .klass = test->klass},
             {test->inputs[0]});
      learn(Condition::NotEqual, test->inputs[0], graph_.null());
    }
    // END PROJECT
  }

  void visit_check(Node* check) {
    Node* earlier = find(*check);
    if (earlier == nullptr) {
      // The check stays. Whatever runs after it may rely on it, since a failure leaves the code.
      remember(check);
      if (check->is(Kind::Guard)) learn(check->condition, check->inputs[0], check->inputs[1]);
      if (check->is(Kind::NonZero)) {
        assume({.kind = Kind::Guard, .condition = Condition::NotEqual},
               {check->inputs[0], graph_.constant(check->type, 0)});
      }
    } else if (check->type == Type::Void) {
      // It has no result and so no users: any replacement will do to remove it.
      check->replacement = check->inputs[0];
    } else if (earlier->state != nullptr &&
               current(earlier->inputs[0]) == current(check->inputs[0])) {
      // A real check, not an assumed one, of the very same node: its result serves as well.
      check->replacement = earlier;
    } else {
      // No test is needed, but its users must stay after the proof, and after the checks of its
      // input. Without a Refine to hold it, a load could be moved above the branch that guards it.
      check->kind = Kind::Refine;
      check->state = nullptr;
      check->inputs = check->inputs.first(1);
      if (earlier->state != nullptr) graph_.add_input(check, earlier);
    }
  }

  // A branch whose outcome is known becomes `0 == 0` or `0 != 0`, which `simplify` then removes.
  void decide_branch(Node* branch) {
    // BEGIN PROJECT decide_branch
    if (is_floating(branch->inputs[0]->type)) return;
    const auto is_known = [&](Condition condition) {
      return find({.kind = Kind::Guard, .condition = condition, .inputs = branch->inputs}) !=
             nullptr;
    };
    const bool holds = is_known(branch->condition);
    if (!holds && !is_known(opposite(branch->condition))) return;
    branch->condition = holds ? Condition::Equal : Condition::NotEqual;
    std::ranges::fill(branch->inputs, graph_.int_constant(0));
    // END PROJECT
  }

  Graph& graph_;
  Block* block_ = nullptr;
  std::span<Entry*> buckets_;
};

}  // namespace

void number_values(Graph& graph) {
  ValueNumbering numbering(graph);
  for (Block* block : graph.blocks) numbering.visit(block);
  graph.apply_replacements();
}

}  // namespace cortado::ir
