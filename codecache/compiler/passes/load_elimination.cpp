// Replaces a load by the value that an earlier load or store has shown to be there.
//
//   before                             after
//   Store p.x, a                       Store p.x, a
//   v1 = Load p.x                      (its users get a)
//   Call f                             Call f
//   v2 = Load p.x                      v2 = Load p.x           f may have changed it
//
// Java's memory model allows this even though other threads may write meanwhile: only a lock or a
// volatile access obliges a thread to look again, and those are Barriers.
#include <algorithm>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/passes/memory_effects.hpp"

namespace cortado::ir {
namespace {

// The accesses whose values still stand, oldest first.
using Known = Vector<Node*>;

// Keeps the pass linear in the size of the graph.
constexpr size_t max_known = 48;

Node* value_of(Node* access) {
  return current(access->is(Kind::Store) ? access->inputs[2] : access);
}

bool have_same_address(const Node* a, const Node* b) {
  return a->location == b->location && original(a->inputs[0]) == original(b->inputs[0]) &&
         original(a->inputs[1]) == original(b->inputs[1]);
}

// A new object is none of those that existed before it.
bool may_overlap(const Node* a, const Node* b) {
  if (a->location != b->location) return false;
  if (b->memory == Memory::Unknown) return true;  // its index counts bytes, and it may be wider
  const Node* first = original(a->inputs[0]);
  const Node* second = original(b->inputs[0]);
  const auto is_new = [](const Node* object) {
    return object->is(Kind::New) || object->is(Kind::NewArray);
  };
  const auto has_own_identity = [&](const Node* object) {
    return is_new(object) || object->is(Kind::Parameter) || object->is_constant();
  };
  if (first != second)
    return !((is_new(first) || is_new(second)) && has_own_identity(first) &&
             has_own_identity(second));
  const Node* index = original(a->inputs[1]);
  const Node* other_index = original(b->inputs[1]);
  return index == other_index || !index->is_constant() || !other_index->is_constant();
}

// What is known at the end of every predecessor. The latches of a loop have not been visited yet,
// so its header keeps only what nothing in the loop can change.
Known known_at_start(const Block& block, const Vector<Known>& known_at_end) {
  if (block.predecessors.empty()) return {};
  Known known = known_at_end[block.predecessors[0]->id];
  if (block.loop != nullptr && block.loop->header == &block) {
    const MemoryEffects effects(*block.loop);
    std::erase_if(known, [&](const Node* access) { return effects.may_change(*access); });
    return known;
  }
  for (const Block* predecessor : std::span(block.predecessors).subspan(1)) {
    const Known& other = known_at_end[predecessor->id];
    std::erase_if(
        known, [&](const Node* access) { return std::ranges::find(other, access) == other.end(); });
  }
  return known;
}

// Forgets what the node may change, and then either replaces it or learns from it.
void visit(Node* node, Known& known) {
  if (node->has(Barrier))
    std::erase_if(known, [](const Node* access) { return access->memory != Memory::Final; });
  if (node->is(Kind::CopyElements))
    std::erase_if(known, [&](const Node* access) { return access->location == node->location; });
  if (node->is(Kind::Store)) {
    std::erase_if(known, [&](const Node* access) { return may_overlap(access, node); });
    if (node->storage != node->inputs[2]->type) return;  // memory holds only a part of the value
  } else if (!node->is(Kind::Load)) {
    return;
  }
  if (node->memory == Memory::Immutable || node->memory == Memory::Unknown) return;
  const auto earlier = std::ranges::find_if(
      known, [&](const Node* access) { return have_same_address(access, node); });
  if (earlier != known.end()) {
    node->replacement = value_of(*earlier);
    return;
  }
  if (known.size() == max_known) known.erase(known.begin());
  known.push_back(node);
}

}  // namespace

void eliminate_loads(Graph& graph) {
  Vector<Known> known_at_end(graph.block_count());
  for (const Block* block : graph.blocks) {
    Known known = known_at_start(*block, known_at_end);
    for (Node* node : block->nodes) visit(node, known);
    known_at_end[block->id] = std::move(known);
  }
  graph.apply_replacements();
}

}  // namespace cortado::ir
