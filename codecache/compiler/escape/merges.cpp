// Where paths meet, their heaps become one. For each value that is still needed:
//
//   the paths bring                      the result
//   one virtual object                   that object, with a Phi for each field that differs
//   virtual objects of one class         a new virtual object, with such Phis
//   those, null, or real ones            the same, and one more Phi, VirtualObject::existing
//   anything else                        each path makes its object, and a Phi picks one
//
// The third row is for Optional.empty() and for the boxes that Integer.valueOf keeps in a cache. A
// real object's fields are loaded at the end of its path, and serve until they may have changed.
//
// An object has one identity, so it can become part of only one result. If two values need it, as
// in `b = c ? a : new Point()` while `a` is still used, it has to be real.
#include <algorithm>

#include "codecache/compiler/escape/walk.hpp"
#include "codecache/compiler/ir/builder.hpp"
#include "codecache/compiler/ir/folding.hpp"

namespace cortado::ir {
namespace {

// More loads than this would cost what the allocation did.
constexpr size_t most_fields_of_a_real_object = 6;

bool is_proved_non_null(Node* value, const Block* block) {
  if (value->facts.is_non_null) return true;
  for (; block->dominator != nullptr; block = block->dominator) {
    if (non_null_by_branch(*block) == original(value)) return true;
  }
  return false;
}

}  // namespace

// One attempt at a merge. If it has to make an object, what it has decided about that object so far
// is wrong, so another attempt follows. A loop's header is merged from its preheader alone.
class Merge {
 public:
  Merge(Walk& walk, Block* block) : walk_(walk), block_(block) {
    result.block = block;
    for (const Block* predecessor : block->predecessors) {
      if (predecessor->order < block->order) paths_.push_back(&walk.at_end_[predecessor->id]);
    }
  }

  void run() {
    merge_locks();
    for (Node* value : walk_.live_.at_start_of(*block_)) {
      if (current(value)->is(Kind::Virtual)) keep(current(value));
    }
    for (Node* phi : block_->phis) {
      if (phi->type != Type::Reference) continue;
      Values values(phi->inputs.begin(), phi->inputs.begin() + std::ssize(paths_));
      Node* object =
          heads_loop(*block_) ? start_round(phi, values[0]) : merge_objects(values, {phi});
      replacements.emplace_back(phi, object);
      for (size_t i = 0; object == nullptr && i < paths_.size(); i++)
        inputs.emplace_back(&phi->inputs[i], real_on(i, values[i]));
    }
  }

  Path result;
  Vector<Node*> phis;                            // new ones
  Vector<std::pair<Node*, Node*>> replacements;  // for the block's own Phis; null if it stays
  Vector<std::pair<Node**, Node*>> inputs;       // of those that stay

 private:
  using Values = Vector<Node*>;  // one for each path

  Node* real_on(size_t path, Node* value) {
    return walk_.make_real(*paths_[path], value, paths_[path]->block->last());
  }

  Node* phi_of(Values values) {
    for (size_t i = 0; i < values.size(); i++) values[i] = real_on(i, values[i]);
    if (std::ranges::count(values, values[0]) == std::ssize(values)) return values[0];
    return phis.emplace_back(walk_.graph_.new_node({.kind = Kind::Phi,
                                                    .type = values[0]->type,
                                                    .facts = common_facts(values),
                                                    .block = block_},
                                                   values));
  }

  void merge_locks() {
    result.locks = paths_[0]->locks;
    for (const Path* path : paths_) {
      if (!std::ranges::equal(path->locks, result.locks, {}, &PathLock::depth, &PathLock::depth)) {
        walk_.outcome_ = Walk::Outcome::UnbalancedLocks;
        return;
      }
    }
    for (size_t lock = 0; lock < result.locks.size(); lock++) {
      Node* first = result.locks[lock].elided;
      const bool agree = std::ranges::all_of(
          paths_, [&](const Path* path) { return path->locks[lock].elided == first; });
      if (agree && first != nullptr) keep(first);
      for (size_t i = 0; !agree && i < paths_.size(); i++) {
        if (Node* elided = paths_[i]->locks[lock].elided) real_on(i, elided);
      }
    }
  }

  // False if one of the virtual objects is part of another result already.
  bool is_unclaimed(const Values& values) const {
    for (const auto& [claimed, object] : merged_) {
      for (size_t i = 0; i < values.size(); i++) {
        if (claimed[i] == values[i] && paths_[i]->find_virtual(values[i]) != nullptr) return false;
      }
    }
    return true;
  }

  // For an object that every path knows by this name.
  void keep(Node* name) {
    if (result.find(name) != nullptr) return;
    const Values values(paths_.size(), name);
    Vector<Tracked> parts;
    for (Path* path : paths_) {
      if (const Tracked* part = path->find_virtual(name)) parts.push_back(*part);
    }
    if (parts.size() == paths_.size() && is_unclaimed(values))
      return add_object(parts[0], values, parts);
    result.objects.push_back({{name}, phi_of(values)});
  }

  // The name of the virtual object that stands for these values, or null if they have to be real.
  Node* merge_objects(Values values, Source source) {
    const Shape* shape = nullptr;
    for (size_t i = 0; i < values.size(); i++) {
      values[i] = paths_[i]->resolve(values[i]);
      if (const Tracked* part = paths_[i]->find_virtual(values[i])) shape = part->shape;
    }
    if (shape == nullptr) return nullptr;
    if (std::ranges::count(values, values[0]) == std::ssize(values)) {
      keep(values[0]);
      return values[0];
    }
    for (const auto& [earlier, name] : merged_) {
      if (earlier == values) return name;
    }
    if (walk_.hopes_.reason_against(source) != nullptr || !is_unclaimed(values)) return nullptr;
    Alternatives alternatives;
    Vector<Tracked> parts;
    for (size_t i = 0; i < values.size(); i++) {
      const std::optional<Tracked> part =
          walk_.as_virtual(*paths_[i], values[i], *shape, alternatives);
      if (!part) return nullptr;
      parts.push_back(*part);
    }
    Tracked object = walk_.new_object(*shape, source, alternatives);
    Values existing;
    for (size_t i = 0; i < parts.size(); i++) {
      existing.push_back(parts[i].existing);
      walk_.note_merged(*paths_[i], parts[i], object);
    }
    if (alternatives.any()) object.existing = phi_of(existing);
    add_object(object, values, parts);
    return object.name;
  }

  // The object is in the result before its fields are merged, since they may lead back to it.
  void add_object(Tracked object, const Values& values, const Vector<Tracked>& parts) {
    merged_.emplace_back(values, object.name);
    object.fields = walk_.graph_.copy_of(object.fields);
    for (const Tracked& part : parts) object.stale_fields |= part.stale_fields;
    result.objects.push_back(object);
    for (size_t field = 0; field < object.fields.size(); field++) {
      Values held;
      for (const Tracked& part : parts) held.push_back(part.fields[field]);
      Node* name = merge_objects(held, {block_, object.shape->fields[field].location});
      object.fields[field] = name != nullptr ? name : phi_of(held);
    }
  }

  // A loop's Phi is virtual if there is a plan for it (loops.cpp) that the first value fits. Its
  // fields hold only real values, so that they are alike in every round.
  Node* start_round(Node* phi, Node* value) {
    Path& before = *paths_[0];
    Hopes& hopes = walk_.hopes_;
    if (hopes.reason_against({phi}) != nullptr) return nullptr;
    value = before.resolve(value);
    if (const Tracked* first = before.find_virtual(value))
      hopes.loop_plans.try_emplace(phi, LoopPlan{first->shape});
    if (!hopes.loop_plans.contains(phi)) return nullptr;
    LoopPlan& plan = hopes.loop_plans.at(phi);
    const std::optional<Tracked> first =
        walk_.as_virtual(before, value, *plan.shape, plan.alternatives);
    if (!first || !is_unclaimed({value})) {
      walk_.give_up({phi}, {});
      return nullptr;
    }
    Tracked object = walk_.new_object(*plan.shape, {phi}, plan.alternatives);
    walk_.note_merged(before, *first, object);
    merged_.emplace_back(Values{value}, object.name);
    object.stale_fields = plan.stale_fields |= first->stale_fields;
    if (plan.alternatives.any())
      object.existing = phis.emplace_back(walk_.new_loop_phi(block_, first->existing));
    for (size_t field = 0; field < object.fields.size(); field++) {
      object.fields[field] =
          phis.emplace_back(walk_.new_loop_phi(block_, real_on(0, first->fields[field])));
    }
    result.objects.push_back(object);
    return object.name;
  }

  Walk& walk_;
  Block* block_;
  Vector<Path*> paths_;
  Vector<std::pair<Values, Node*>> merged_;  // what each virtual object of the result was
};

Path Walk::enter(Block* block) {
  if (block->predecessors.empty()) return {block};
  Path& first = at_end_[block->predecessors[0]->id];
  if (block->predecessors.size() == 1 && block->phis.empty())
    return {block, first.objects, first.locks, first.checkpoint};
  if (heads_loop(*block)) first.checkpoint = block->loop_entry_state;
  while (true) {
    const int made_before = objects_made_;
    Merge merge(*this, block);
    merge.run();
    if (objects_made_ != made_before) continue;
    for (const auto& [phi, name] : merge.replacements) replace(phi, name);
    for (const auto& [input, value] : merge.inputs) set_input(*input, value);
    new_phis_[block->id] = merge.phis;
    if (heads_loop(*block)) open_loop(merge.result, *block->loop);
    return merge.result;
  }
}

// The value as a part of a merged object of this shape, if it can be one. Its `existing` is set.
std::optional<Tracked> Walk::as_virtual(Path& path, Node* value, const Shape& shape,
                                        Alternatives& alternatives) {
  if (const Tracked* object = path.find_virtual(value)) {
    if (object->shape != &shape || path.has_locked(object->name)) return std::nullopt;
    alternatives.may_be_null |= account_of(object->name).alternatives.may_be_null;
    alternatives.may_be_real |= account_of(object->name).alternatives.may_be_real;
    Tracked part = *object;
    if (part.existing == nullptr) part.existing = stand_in_for(shape);
    return part;
  }
  Tracked part{{nullptr, &shape, zeros_for(shape), value}};
  if (value->is_constant(0)) {
    alternatives.may_be_null = true;
    return part;
  }
  if (!value->facts.is_exact || value->facts.klass != shape.klass || shape.klass->is_array() ||
      shape.fields.size() > most_fields_of_a_real_object || !is_proved_non_null(value, path.block))
    return std::nullopt;
  alternatives.may_be_real = true;
  // The Refine keeps the loads below the test for null.
  if (!value->is_constant())
    value = add(path, {.kind = Kind::Refine, .type = value->type}, {value});
  for (size_t i = 0; i < shape.fields.size(); i++) {
    if (shape.fields[i].memory == Memory::Unknown) {
      part.stale_fields |= 1U << i;
    } else {
      part.fields[i] = add_access(path, Kind::Load, shape, i, value, nullptr);
    }
  }
  return part;
}

void Walk::note_merged(const Path& path, const Tracked& part, const Tracked& whole) {
  if (part.name == nullptr || part.name == whole.name) return;
  Account& account = account_of(part.name);
  account.merged_into = &account_of(whole.name);
  account_of(whole.name).saved += std::min(path.block->frequency, account.saved);
}

}  // namespace cortado::ir
