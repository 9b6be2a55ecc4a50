// Leaves out the card mark of a store to an object that has just been allocated. Only references
// from old objects need a card, and a new object stays young until the code next stops.
//
//   before                             after
//   v1 = New Link                      v1 = New Link
//   Store v1.next, p   marks a card    Store v1.next, p
//   Call f                             Call f              a collection may make v1 old
//   Store v1.label, q  marks a card    Store v1.label, q   marks a card
//
// The slow path of the allocation may bring back an old object, so it marks the object's cards.
#include "codecache/compiler/compilation.hpp"

namespace cortado::ir {
namespace {

// Such an object lies in two cards at most.
bool is_small_allocation(const Node& node) {
  if (node.is(Kind::New)) return node.klass->layout.instance_size() <= cards::size;
  if (!node.is(Kind::NewArray) || node.klass->kind != KlassKind::ReferenceArray) return false;
  const Node* length = original(node.inputs[0]);
  return length->is_constant() && length->value >= 0 &&
         array_size(node.klass->element_size(), length->value) <= cards::size;
}

}  // namespace

void omit_card_marks(Graph& graph) {
  if (barriers::kind != cortado::Barrier::CardMark) return;
  Vector<Node*> newest_at_end(graph.block_count());
  for (const Block* block : graph.blocks) {
    // A latch has not been visited yet, so no object is new in a loop's header.
    Node* newest =
        block->predecessors.empty() ? nullptr : newest_at_end[block->predecessors[0]->id];
    for (const Block* predecessor : block->predecessors) {
      if (newest_at_end[predecessor->id] != newest) newest = nullptr;
    }
    for (Node* node : block->nodes) {
      if (node->has(Stops) || node->is_call()) {
        newest = is_small_allocation(*node) ? node : nullptr;
      } else if (node->is(Kind::Store) && node->storage == BasicType::Reference &&
                 original(node->inputs[0]) == newest) {
        node->omits_card_mark = newest->omits_card_mark = true;
      }
    }
    newest_at_end[block->id] = newest;
  }
}

}  // namespace cortado::ir
