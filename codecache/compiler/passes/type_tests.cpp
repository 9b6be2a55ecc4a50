// Turns questions about an object's class into comparisons of Klass pointers. A branch can make
// such a comparison itself, and several tests of one object share the load.
//
//   before                             after (and after `simplify`)
//   v1 = NonZero p                     v1 = NonZero p
//   v2 = InstanceOf p, String          v2 = Load v1.klass
//   If v2 != 0: B1, B2                 If v2 == String: B1, B2
//
// The same goes for `a.getClass() == b.getClass()`, which then needs neither Class object. It comes
// late, because the earlier passes learn more from an InstanceOf than from a comparison.
#include <algorithm>
#include <utility>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/ir/builder.hpp"
#include "codecache/compiler/ir/folding.hpp"

namespace cortado::ir {
namespace {

// The Klass from which `getClass` has loaded this value, or null.
Node* klass_behind(Node* mirror) {
  const auto is_immutable = [](const Node* node) {
    return node->is(Kind::Load) && node->memory == Memory::Immutable;
  };
  mirror = original(mirror);
  if (!is_immutable(mirror)) return nullptr;
  const Node* root = original(mirror->inputs[0]);
  return is_immutable(root) && root->offset == klass_offsets::mirror_root ? root->inputs[0]
                                                                          : nullptr;
}

class TypeTests {
 public:
  explicit TypeTests(Graph& graph) : graph_(graph), build_(graph, nullptr) {}

  // In reverse postorder, so that every block that dominates this one has been seen.
  void visit(Block* block) {
    build_.block = block;
    if (const Node* tested = non_null_by_branch(*block)) non_null_in_[tested].push_back(block);
    for (Node* node : std::exchange(block->nodes, {})) {
      build_.origin = node->origin;
      if (node->is(Kind::InstanceOf) || node->is(Kind::Cast) || node->is(Kind::StoreCheck))
        drop_null_test(node);
      if (node->is(Kind::InstanceOf)) node->replacement = as_comparison(*node);
      if (node->is(Kind::If) || node->is(Kind::Guard) || node->is(Kind::Select))
        compare_klasses(node);
      if (node->is(Kind::NonZero)) non_null_in_[original(node)].push_back(block);
      block->nodes.push_back(node);
    }
  }

 private:
  void drop_null_test(Node* test) {
    Node*& object = test->inputs[0];
    const auto dominates = [&](const Block* block) { return block->dominates(build_.block); };
    if (!object->facts.is_non_null &&
        std::ranges::any_of(non_null_in_[original(object)], dominates))
      object = build_.refine(object, {object->facts.klass, object->facts.is_exact, true});
  }

  // Null if one comparison cannot tell. x86/objects.cpp explains the display.
  Node* as_comparison(const Node& test) {
    Node* object = test.inputs[0];
    const Klass* wanted = test.klass;
    const bool is_exact = has_no_subtypes(*wanted);
    if (!object->facts.is_non_null || (!is_exact && wanted->depth >= Klass::display_size))
      return nullptr;
    Node* klass = build_.klass_of(object);
    if (!is_exact) {
      klass = build_.load_immutable(
          klass, klass_offsets::display + wanted->depth * int64_t{sizeof(void*)}, Type::Int);
    }
    return build_.truth_of({Condition::Equal, klass, graph_.int_constant(operand(wanted))});
  }

  // A class has one mirror, so two mirrors are the same exactly if their Klasses are.
  void compare_klasses(Node* test) {
    if (test->inputs[0]->type != Type::Reference) return;
    Node* left = klass_behind(test->inputs[0]);
    Node* right = klass_behind(test->inputs[1]);
    const Node* other = test->inputs[1];
    if (other->is_constant() && other->root() != nullptr && other->facts.klass->layout.is_mirror())
      right = graph_.int_constant(operand(klass_of_mirror(other->object())));
    if (left == nullptr || right == nullptr) return;
    test->inputs[0] = left;
    test->inputs[1] = right;
  }

  Graph& graph_;
  Builder build_;
  // For a value, the blocks from which on a check or a branch has shown that it is not null.
  HashMap<const Node*, Vector<const Block*>> non_null_in_;
};

}  // namespace

void simplify_type_tests(Graph& graph) {
  TypeTests tests(graph);
  for (Block* block : graph.blocks) tests.visit(block);
  graph.apply_replacements();
}

}  // namespace cortado::ir
