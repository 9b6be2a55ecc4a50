// What each node does to a virtual object.
#include "codecache/compiler/escape/walk.hpp"

#include <algorithm>

#include "codecache/compiler/ir/folding.hpp"

namespace cortado::ir {
namespace {

// Moving an allocation pays only if clearly fewer paths reach the new place. Otherwise it stays on
// its line, where profilers expect it.
constexpr double most_spent = 0.75;
constexpr int most_times_made = 4;

// The index of the field that a Load or a Store is certain to reach, if there is one.
std::optional<size_t> field_of(const Node& access, const Shape& shape) {
  const Node* index = original(access.inputs[1]);
  if (!index->is_constant() || index->value < 0 || index->value > INT32_MAX) return std::nullopt;
  const int64_t offset = access.offset + (index->value << access.scale);
  const auto field = std::ranges::find(shape.fields, offset, &Shape::Field::offset);
  // Unsafe can store any byte in a boolean.
  if (field == shape.fields.end() || field->storage != access.storage ||
      (access.storage == BasicType::Boolean && access.location == nullptr))
    return std::nullopt;
  return field - shape.fields.begin();
}

}  // namespace

Tracked* Path::find(const Node* name) {
  const auto found = std::ranges::find(objects, name, &Tracked::name);
  return found == objects.end() ? nullptr : &*found;
}

Tracked* Path::find_virtual(Node* value) {
  value = current(value);
  Tracked* object = value->is(Kind::Virtual) ? find(value) : nullptr;
  return object != nullptr && object->real == nullptr ? object : nullptr;
}

Node* Path::resolve(Node* value) {
  value = current(value);
  const Tracked* object = value->is(Kind::Virtual) ? find(value) : nullptr;
  return object != nullptr && object->real != nullptr ? object->real : value;
}

bool Path::has_locked(const Node* name) const {
  return std::ranges::find(locks, name, &PathLock::elided) != locks.end();
}

Walk::Walk(Graph& graph, Hopes& hopes, const LiveObjects& live, bool is_osr, Purpose purpose)
    : graph_(graph),
      hopes_(hopes),
      live_(live),
      is_osr_(is_osr),
      purpose_(purpose),
      at_start_(graph.block_count()),
      at_end_(graph.block_count()),
      new_phis_(graph.block_count()),
      new_nodes_(graph.block_count()) {}

Walk::~Walk() {
  for (Node* node : replaced_) node->replacement = nullptr;
}

// In reverse postorder every predecessor has been visited, except the latches of a loop.
Walk::Outcome Walk::run() {
  for (Block* block : graph_.blocks) {
    Path& path = at_end_[block->id] = enter(block);
    for (Node* node : block->nodes) visit(path, node);
    if (outcome_ == Outcome::UnbalancedLocks) return outcome_;
    for (Block* successor : block->successors) {
      if (successor->order <= block->order) close_loop(path, successor);
    }
  }
  if (outcome_ == Outcome::Done) weigh_escapes();
  return outcome_;
}

void Walk::visit(Path& path, Node* node) {
  if (!remove(path, node)) {
    // Whatever is not understood needs the object itself.
    const size_t first_new_input = new_inputs_.size();
    if (node->is(Kind::If) || node->is(Kind::Guard) || node->is(Kind::Select))
      simplify_comparison(path, node);
    for (Node*& input : node->inputs.subspan(new_inputs_.size() - first_new_input)) {
      if (current(input)->is(Kind::Virtual)) set_input(input, make_real(path, input, node));
    }
    note_effects(path, *node);
    if (node->state != nullptr && purpose_ == Purpose::Rewrite && !node->is(Kind::Checkpoint))
      new_states_.emplace_back(&node->state, describe(path, node->state));
  } else if (node->has(Effect) && !node->is(Kind::HoldsLock)) {
    path.checkpoint = nullptr;
  }
  if (purpose_ == Purpose::Rewrite && node != path.block->last())
    new_nodes_[path.block->id].push_back(node);
}

// Does the node's work at compile time, if it can.
bool Walk::remove(Path& path, Node* node) {
  if (const Shape* shape = hopes_.shape_of(*node)) {
    const Tracked& object = path.objects.emplace_back(new_object(*shape, {node}));
    account_of(object.name).saved = path.block->frequency;
    replace(node, object.name);
    return true;
  }
  if (node->is(Kind::MonitorEnter) || node->is(Kind::MonitorExit) || node->is(Kind::HoldsLock))
    return remove_lock(path, node);
  if (node->is(Kind::StoreCheck)) {
    const Tracked* array = path.find_virtual(node->inputs[1]);
    if (array == nullptr) return false;
    Node* inputs[] = {path.resolve(node->inputs[0]), array->name};
    Node check{.kind = Kind::StoreCheck, .inputs = inputs};
    if (fold(graph_, &check) == &check) return false;
    replace(node, graph_.null());
    return true;
  }
  Tracked* object = node->inputs.empty() ? nullptr : path.find_virtual(node->inputs[0]);
  if (object == nullptr) return false;
  return node->is(Kind::Load) || node->is(Kind::Store) ? remove_access(path, node, *object)
                                                       : remove_type_test(path, node, *object);
}

bool Walk::remove_access(Path& path, Node* node, Tracked& object) {
  const Shape& shape = *object.shape;
  if (node->memory == Memory::Immutable) {
    const bool is_klass = node->offset == object_offsets::klass;
    replace(node, graph_.int_constant(is_klass ? operand(shape.klass) : shape.length));
    return true;
  }
  const std::optional<size_t> field = field_of(*node, shape);
  if (!field) return false;
  if (node->is(Kind::Load)) {
    if ((object.stale_fields >> *field & 1) != 0) return false;
    replace(node, object.fields[*field]);
    return true;
  }
  if (account_of(object.name).alternatives.may_be_real) return false;
  Node* value = current(node->inputs[2]);
  if (value_type(node->storage) != node->storage && node->storage != BasicType::Boolean)
    value =
        add(path, {.kind = Kind::Convert, .type = Type::Int, .storage = node->storage}, {value});
  object.fields = graph_.copy_of(object.fields);  // other paths share the old ones
  object.fields[*field] = value;
  replace(node, graph_.null());
  return true;
}

// The class of a virtual object is known. Only whether it is null may have to wait until run time.
bool Walk::remove_type_test(Path& path, Node* node, const Tracked& object) {
  const Klass* klass = object.shape->klass;
  const bool may_be_null = account_of(object.name).alternatives.may_be_null;
  switch (node->kind) {
    case Kind::Refine: break;
    case Kind::Cast:
      if (node->is_exact ? klass != node->klass : !klass->is_subtype_of(node->klass)) return false;
      break;
    case Kind::NonZero:
      if (!may_be_null) break;
      add(path,
          {.kind = Kind::NonZero,
           .type = Type::Reference,
           .bet = node->bet,
           .state = describe(path, node->state)},
          {object.existing});
      break;
    case Kind::InstanceOf: {
      Node* outcome = graph_.int_constant(klass->is_subtype_of(node->klass) ? 1 : 0);
      if (may_be_null) {
        outcome =
            add(path, {.kind = Kind::Select, .type = Type::Int, .condition = Condition::NotEqual},
                {object.existing, graph_.null(), outcome, graph_.int_constant(0)});
      }
      replace(node, outcome);
      return true;
    }
    default: return false;
  }
  replace(node, object.name);
  return true;
}

// Real locks are followed too, to know which one a MonitorExit means.
bool Walk::remove_lock(Path& path, Node* node) {
  Vector<PathLock>& locks = path.locks;
  if (node->is(Kind::HoldsLock)) {
    // With on-stack replacement the interpreter may have taken more, the method's own among them.
    const bool knows_all = !is_osr_ || node->inline_depth > 0;
    const auto held = std::ranges::count(locks, node->inline_depth, &PathLock::depth);
    if (!knows_all && held == 0) return false;
    replace(node, graph_.int_constant(!knows_all || held > node->locks_to_skip ? 1 : 0));
    return true;
  }
  const Tracked* object = node->inputs.empty() ? nullptr : path.find_virtual(node->inputs[0]);
  if (object != nullptr && account_of(object->name).alternatives.any()) {
    make_real(path, object->name, node);
    object = nullptr;
  }
  Node* elided = object == nullptr ? nullptr : object->name;
  if (node->is(Kind::MonitorEnter)) {
    locks.push_back({elided, node->inline_depth, node->state->resume == Resume::Before});
  } else if (!locks.empty() && locks.back().depth == node->inline_depth &&
             (node->inputs.empty() ? locks.back().is_own : locks.back().elided == elided)) {
    elided = locks.back().elided;
    locks.pop_back();
  } else if (!locks.empty() || elided != nullptr || !is_osr_) {
    outcome_ = Outcome::UnbalancedLocks;
  }
  if (elided != nullptr) replace(node, graph_.null());
  return elided != nullptr;
}

// An object that does not exist is equal to no other. This sets both of the inputs, or neither.
void Walk::simplify_comparison(Path& path, const Node* test) {
  const auto compare = [&](Node* left, Node* right) {
    set_input(test->inputs[0], left);
    set_input(test->inputs[1], right);
  };
  for (const size_t side : {0, 1}) {
    const Tracked* object = path.find_virtual(test->inputs[side]);
    if (object == nullptr) continue;
    Node* other = path.resolve(test->inputs[1 - side]);
    if (object->existing == nullptr || other == object->name)
      return compare(graph_.int_constant(0), graph_.int_constant(other == object->name ? 0 : 1));
    if (other->is_constant() && other != stand_in_for(*object->shape))
      return compare(object->existing, other);
  }
}

// For a node that stays in the graph.
void Walk::note_effects(Path& path, const Node& node) {
  switch (node.kind) {
    case Kind::Checkpoint:
    case Kind::Poll: path.checkpoint = node.state; return;
    case Kind::Tick:
    case Kind::EndOfTurn:
    case Kind::StopPoint:
    case Kind::HoldsLock:
    case Kind::Goto:
    case Kind::If:
    case Kind::Switch: return;
    default:
      if (!node.has(Effect)) return;
  }
  path.checkpoint = nullptr;
  for (Tracked& object : path.objects) {
    if (object.real != nullptr || !account_of(object.name).alternatives.may_be_real) continue;
    for (size_t i = 0; i < object.fields.size(); i++) {
      const Shape::Field& field = object.shape->fields[i];
      if (node.has(Barrier) ? field.memory != Memory::Final : node.location == field.location)
        object.stale_fields |= 1U << i;
    }
  }
}

void Walk::weigh_escapes() {
  for (const Account& account : accounts_) {
    if (account.times_made > most_times_made ||
        (account.times_made > 0 && account.spent >= most_spent * account.saved))
      give_up(account.source, account.escape);
  }
}

const Escape* Walk::escape_of(const Node& allocation) const {
  const Account* account = &accounts_[allocation.replacement->value];
  // Round a loop, objects can be merged into each other in a circle.
  for (size_t steps = 0; account != nullptr && steps < accounts_.size(); steps++) {
    if (account->times_made > 0) return &account->escape;
    account = account->merged_into;
  }
  return nullptr;
}

void Walk::change_graph() {
  for (const auto& [input, value] : new_inputs_) *input = value;
  for (const auto& [state, value] : new_states_) *state = value;
  for (Block* block : graph_.blocks) {
    new_nodes_[block->id].push_back(block->last());
    block->nodes = std::move(new_nodes_[block->id]);
    std::ranges::copy(new_phis_[block->id], std::back_inserter(block->phis));
  }
  graph_.apply_replacements();
  replaced_.clear();
}

Tracked Walk::new_object(const Shape& shape, Source source, Alternatives alternatives) {
  Node* name = graph_.new_node({.kind = Kind::Virtual,
                                .type = Type::Reference,
                                .value = std::ssize(accounts_),
                                .klass = shape.klass,
                                .facts = {shape.klass, true, !alternatives.may_be_null}},
                               {});
  accounts_.push_back({source, alternatives});
  return {{name, &shape, zeros_for(shape)}};
}

std::span<Node*> Walk::zeros_for(const Shape& shape) {
  const std::span<Node*> fields = graph_.arena.make_array<Node*>(shape.fields.size());
  std::ranges::transform(shape.fields, fields.begin(), [&](const Shape::Field& field) {
    return graph_.constant(value_type(field.storage), 0);
  });
  return fields;
}

void Walk::give_up(Source source, const Escape& reason) {
  hopes_.give_up(source, reason);
  walk_again();
}

// The walk still goes on to its end, since it may find out more.
void Walk::walk_again() {
  if (outcome_ == Outcome::Done) outcome_ = Outcome::HopeFailed;
}

Node* Walk::add(const Path& path, const Node& prototype, std::initializer_list<Node*> inputs) {
  Node* node = graph_.new_node(prototype, inputs);
  if (Node* simpler = fold(graph_, node); simpler != node) return simpler;
  node->block = path.block;
  new_nodes_[path.block->id].push_back(node);
  return node;
}

void Walk::replace(Node* node, Node* replacement) {
  node->replacement = replacement;
  replaced_.push_back(node);
}

Node* Walk::stand_in_for(const Shape& shape) {
  return graph_.constant(Type::Reference, to_slot(shape.klass->mirror()));
}

}  // namespace cortado::ir
