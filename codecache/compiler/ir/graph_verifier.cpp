#include "codecache/compiler/ir/graph_verifier.hpp"

#include <algorithm>

#include "vm/base/format.hpp"

namespace cortado::ir {
namespace {

struct Fault {
  std::string text;
};

[[noreturn]] void fail(std::string_view problem, std::string_view advice) {
  throw Fault{format("{}\n{}", problem, advice)};
}

std::string quoted(const Node& node) {
  std::string text = describe(node);
  text.erase(text.find_last_not_of(' ') + 1);
  return format("`{}`", text);
}

// Nothing for a node that does not end a block.
std::optional<size_t> successors_after(const Node& node) {
  switch (node.kind) {
    case Kind::Goto: return 1;
    case Kind::If:
    case Kind::MayThrow: return 2;
    case Kind::Switch: return std::ranges::max(node.cases, {}, &SwitchRow::successor).successor + 1;
    case Kind::Return:
    case Kind::Throw:
    case Kind::Trap: return 0;
    default: return std::nullopt;
  }
}

class GraphVerifier {
 public:
  explicit GraphVerifier(const Graph& graph)
      : graph_(graph), is_listed_(graph.block_count()), places_(graph.node_count()) {}

  // Each step relies on what the steps before it have checked.
  void verify() {
    for (const Block* block : graph_.blocks) is_listed_[block->id] = true;
    for (const Block* block : graph_.blocks) verify_shape(*block);
    for (const Block* block : graph_.blocks) verify_edges(*block);
    for (const Block* block : std::span(graph_.blocks).subspan(1)) verify_dominator(*block);
    for (const Block* block : graph_.blocks) {
      for (const Node* phi : block->phis) verify_phi(*phi);
      // A state's values were computed before the first node that has it, and so before the rest.
      const int visit = graph_.new_visit();
      for (const Node* node : block->nodes) verify_node(*node, visit);
    }
  }

 private:
  struct Place {
    const Block* block = nullptr;
    size_t index = 0;  // 0 for a Phi, and from 1 for the other nodes
  };

  void verify_shape(const Block& block) {
    for (const Node* phi : block.phis) note_place(*phi, {&block, 0});
    for (size_t i = 0; i < block.nodes.size(); i++) {
      const Node& node = *block.nodes[i];
      note_place(node, {&block, i + 1});
      if (successors_after(node) && &node != block.last()) {
        fail(format("{} ends B{}, but more nodes follow it.", quoted(node), block.id),
             "Add a node to a finished block with Block::insert_before_last.");
      }
    }
    if (block.nodes.empty() || !successors_after(*block.last())) {
      fail(format("B{} does not end in a jump, a return or a throw.", block.id),
           "Was its last node removed or replaced? Such a node has an effect, and must stay.");
    }
    if (*successors_after(*block.last()) != block.successors.size()) {
      fail(format("B{} has {} successors, but {} needs {}.", block.id, block.successors.size(),
                  quoted(*block.last()), *successors_after(*block.last())),
           "Change a block's last node and its edges together.");
    }
  }

  void note_place(const Node& node, Place place) {
    if (const Block* other = places_[node.id].block) {
      fail(format("{} is in B{} and again in B{}.", quoted(node), other->id, place.block->id),
           "To move a node, also take it out of its old block.");
    }
    if (node.block != place.block) {
      fail(format("{} is in B{}, but its field `block` says otherwise.", quoted(node),
                  place.block->id),
           "Set `block` whenever you add or move a node.");
    }
    if (node.replacement != nullptr) {
      fail(format("{} has a replacement, but is still in B{}.", quoted(node), place.block->id),
           "Call Graph::apply_replacements at the end of the pass.");
    }
    if (std::ranges::count(node.inputs, nullptr) != 0) {
      fail(format("{} lacks an input.", quoted(node)), "Only a slot of a state may be null.");
    }
    places_[node.id] = place;
  }

  void verify_edges(const Block& block) const {
    const auto verify_edge = [&](const Block& from, const Block& to) {
      if (!is_listed_[from.id] || !is_listed_[to.id]) {
        fail(format("The edge from B{} to B{} has an end outside the graph.", from.id, to.id),
             "Call Graph::analyze_control_flow after changing an edge.");
      }
      if (std::ranges::count(from.successors, &to) != std::ranges::count(to.predecessors, &from)) {
        fail(format("B{} and B{} disagree about the edge between them.", from.id, to.id),
             "Graph::add_edge and Graph::remove_edge change both ends.");
      }
      if (from.successors.size() > 1 && to.predecessors.size() > 1) {
        fail(format("The edge from B{} to B{} goes from a branch straight to a merge.", from.id,
                    to.id),
             "Put an empty block on it: the register allocator needs a place for its moves.");
      }
    };
    for (const Block* successor : block.successors) verify_edge(block, *successor);
    for (const Block* predecessor : block.predecessors) verify_edge(*predecessor, block);
    if (&block != graph_.blocks[0] && (block.predecessors.empty() || block.dominator == nullptr ||
                                       block.dominator->order >= block.order)) {
      fail(format("B{} cannot be reached, or has no dominator.", block.id),
           "Call Graph::analyze_control_flow after adding a block or removing an edge.");
    }
  }

  static void verify_dominator(const Block& block) {
    for (const Block* predecessor : block.predecessors) {
      if (block.dominator->dominates(predecessor)) continue;
      fail(format("B{} is noted as the dominator of B{}, but the path through B{} avoids it.",
                  block.dominator->id, block.id, predecessor->id),
           "Call Graph::analyze_control_flow after changing an edge.");
    }
  }

  // A Phi uses each input at the end of the predecessor that brings it.
  void verify_phi(const Node& phi) const {
    const Vector<Block*>& predecessors = phi.block->predecessors;
    if (phi.inputs.size() != predecessors.size()) {
      fail(format("{} has {} inputs, but B{} has {} predecessors.", quoted(phi), phi.inputs.size(),
                  phi.block->id, predecessors.size()),
           "For each edge that you add, give each Phi an input with Graph::add_input.");
    }
    for (size_t i = 0; i < predecessors.size(); i++) {
      verify_use(phi, "uses", *phi.inputs[i], {predecessors[i], SIZE_MAX});
      verify_type(phi, *phi.inputs[i], phi.type);
    }
  }

  void verify_node(const Node& node, int visit) const {
    const Place place = places_[node.id];
    for (const Node* input : node.inputs) verify_use(node, "uses", *input, place);
    node.for_each_state_value(
        visit, [&](const Node* value) { verify_use(node, "has in its state", *value, place); });
    if (node.state == nullptr && (node.has(Check | Stops) || node.is(Kind::Trap))) {
      fail(format("{} in B{} has no state.", quoted(node), place.block->id),
           "The interpreter may have to take over there. Was the node only assumed, not made?");
    }
    switch (node.kind) {
      case Kind::Add:
      case Kind::Sub:
      case Kind::Mul:
      case Kind::Div:
      case Kind::Rem:
      case Kind::And:
      case Kind::Or:
      case Kind::Xor: verify_type(node, *node.inputs[0], node.type); [[fallthrough]];
      case Kind::Compare:
      case Kind::Select:
      case Kind::Guard:
      case Kind::If: verify_type(node, *node.inputs[1], node.inputs[0]->type); break;
      default: break;
    }
  }

  void verify_use(const Node& user, std::string_view verb, const Node& value, Place use) const {
    if (value.is_constant()) return;
    const Place made = places_[value.id];
    const auto refuse = [&](std::string_view but, std::string_view advice) {
      fail(format("{} in B{} {} {}, {}.", quoted(user), user.block->id, verb, quoted(value), but),
           advice);
    };
    if (made.block == nullptr) {
      refuse("which is in no block",
             "Either it was removed while it had uses, or it was made and never added to a block.");
    } else if (value.type == Type::Void) {
      refuse("which has no result", "Replace a node only by one of the same type.");
    } else if (made.block == use.block && made.index >= use.index) {
      refuse("which comes later in that block", "A value must be computed before it is used.");
    } else if (!made.block->dominates(use.block)) {
      refuse(format("but that is in B{}, and a path reaches B{} without passing B{}",
                    made.block->id, use.block->id, made.block->id),
             "A value may be used only in the blocks that its own block dominates. Check "
             "Block::dominates before you reuse or move a node.");
    }
  }

  static void verify_type(const Node& user, const Node& input, Type wanted) {
    if (input.type == wanted) return;
    fail(format("{} in B{} needs the type {}, but gets {}.", quoted(user), user.block->id,
                info(wanted).keyword, quoted(input)),
         "Two nodes compute the same only if their types are the same too.");
  }

  const Graph& graph_;
  std::vector<bool> is_listed_;  // by the block's id
  std::vector<Place> places_;    // by the node's id
};

}  // namespace

std::optional<std::string> find_fault(const Graph& graph) {
  try {
    GraphVerifier(graph).verify();
  } catch (Fault& fault) {
    return std::move(fault.text);
  }
  return std::nullopt;
}

}  // namespace cortado::ir
