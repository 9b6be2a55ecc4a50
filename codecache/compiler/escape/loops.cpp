// At a loop's header the walk does not know yet what the back edges will bring. So it hopes:
//
//   that an object which is virtual before the loop stays so in every round
//   that a Phi which gets a virtual object on one edge gets one of that shape on each (a LoopPlan)
//
// Each back edge checks both. The first is the iterator of a for-each loop, and the second
// `sum = sum.plus(x)`, which then allocates nothing until the loop is over.
#include <algorithm>

#include "codecache/compiler/escape/walk.hpp"
#include "codecache/compiler/passes/memory_effects.hpp"

namespace cortado::ir {

// Until close_loop sets them, the back edges seem to bring the first value too.
Node* Walk::new_loop_phi(Block* header, Node* first) {
  return graph_.new_node({.kind = Kind::Phi, .type = first->type, .block = header},
                         Vector<Node*>(header->predecessors.size(), first));
}

// Each field that the loop may change gets a Phi, unless it holds a virtual object.
void Walk::open_loop(Path& path, const Loop& loop) {
  Block* header = loop.header;
  new_states_.emplace_back(&header->loop_entry_state,
                           describe(at_end_[loop.preheader()->id], header->loop_entry_state));
  const MemoryEffects effects(loop);
  for (Tracked& object : path.objects) {
    if (object.real != nullptr || is_loop_phi(object, *header)) continue;
    for (size_t i = 0; i < object.fields.size(); i++) {
      const Shape::Field& field = object.shape->fields[i];
      Node*& value = object.fields[i];
      if (account_of(object.name).alternatives.may_be_real) {
        if (effects.may_change({.memory = field.memory, .location = field.location}))
          object.stale_fields |= 1U << i;
      } else if (effects.may_store_to(field.location) && path.find_virtual(value) == nullptr) {
        value = new_phis_[header->id].emplace_back(new_loop_phi(header, path.resolve(value)));
      }
    }
  }
  at_start_[header->id] = path;
}

bool Walk::is_loop_phi(const Tracked& object, const Block& header) {
  return std::ranges::find(header.phis, object.name, &Node::replacement) != header.phis.end();
}

void Walk::close_loop(Path& path, Block* header) {
  Path& start = at_start_[header->id];
  if (!std::ranges::equal(path.locks, start.locks, {}, &PathLock::depth, &PathLock::depth)) {
    outcome_ = Outcome::UnbalancedLocks;
    return;
  }
  // Each virtual object of the header, and the value that this edge brings for it.
  Vector<std::pair<const Tracked*, Node*>> carried;
  for (const Tracked& object : start.objects) {
    if (object.real == nullptr && !is_loop_phi(object, *header))
      carried.emplace_back(&object, object.name);
  }
  for (Node* phi : header->phis) {
    Node*& input = phi->inputs[header->index_of_predecessor(path.block)];
    const Tracked* brought = path.find_virtual(input);
    if (phi->replacement != nullptr) {
      carried.emplace_back(start.find(phi->replacement), path.resolve(input));
    } else if (brought != nullptr && hopes_.reason_against({phi}) == nullptr) {
      hopes_.loop_plans.try_emplace(phi, LoopPlan{brought->shape});
      walk_again();
    } else if (current(input)->is(Kind::Virtual)) {
      set_input(input, make_real(path, input, path.block->last()));
    }
  }
  for (const auto& [object, value] : carried) {
    if (!carry(path, header, *object, value)) give_up_in_loop(path, object->name);
  }
  // Only now, because carrying one object may have made another. No two may have become one.
  Vector<Node*> seen;
  for (const auto& [object, value] : carried) {
    if (!value->is(Kind::Virtual)) continue;
    if (path.find_virtual(value) == nullptr || std::ranges::count(seen, value) != 0)
      give_up_in_loop(path, object->name);
    seen.push_back(value);
  }
}

// Gives the Phis of `at_start` their inputs from this back edge. False if the value does not fit.
bool Walk::carry(Path& path, Block* header, const Tracked& at_start, Node* value) {
  const size_t edge = header->index_of_predecessor(path.block);
  std::optional<Tracked> brought;
  if (is_loop_phi(at_start, *header)) {
    LoopPlan& plan =
        hopes_.loop_plans.at(static_cast<const Node*>(account_of(at_start.name).source.place));
    const LoopPlan earlier = plan;
    if (value->is(Kind::Virtual) && path.find_virtual(value) == nullptr) return false;
    brought = as_virtual(path, value, *plan.shape, plan.alternatives);
    if (!brought) return false;
    plan.stale_fields |= brought->stale_fields;
    if (plan != earlier) walk_again();
    if (at_start.existing != nullptr) at_start.existing->inputs[edge] = brought->existing;
    note_merged(path, *brought, at_start);
  } else if (const Tracked* same = path.find_virtual(value)) {
    brought = *same;
  } else {
    return false;
  }
  for (size_t i = 0; i < at_start.fields.size(); i++) {
    Node* first = current(at_start.fields[i]);
    if (first->block == header) {
      first->inputs[edge] = make_real(path, brought->fields[i], path.block->last());
    } else if (path.resolve(first) != path.resolve(brought->fields[i])) {
      // Once the first value is real, the field gets a Phi.
      if (at_start_[header->id].find_virtual(first) == nullptr) return false;
      give_up_in_loop(path, first);
    }
  }
  return true;
}

void Walk::give_up_in_loop(const Path& path, const Node* name) {
  const Account& account = account_of(name);
  give_up(account.source, account.times_made > 0
                              ? account.escape
                              : Escape{"the next round of a loop has a different object",
                                       path.block->last(), path.checkpoint});
}

}  // namespace cortado::ir
