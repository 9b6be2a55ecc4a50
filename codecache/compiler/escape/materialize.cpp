// The two ways in which a virtual object becomes real, or is "materialized": by code, where it
// escapes, and by deoptimization, from its description in a state.
#include <algorithm>
#include <bit>
#include <utility>

#include "codecache/compiler/escape/walk.hpp"

namespace cortado::ir {
namespace {

std::string_view how_it_escapes(const Node& user, const Node* object) {
  const bool is_accessed = user.is_memory_access() && current(user.inputs[0]) == object;
  const bool has_unknown_index = is_accessed && !original(user.inputs[1])->is_constant();
  switch (user.kind) {
    case Kind::Call: return user.method != nullptr ? "passed to" : "passed to the VM";
    case Kind::LeafCall: return "passed to the VM";
    case Kind::Return: return "returned";
    case Kind::StopPoint:
    case Kind::Throw: return "thrown";
    case Kind::Goto: return "another path brings a different object";
    case Kind::Load:
      if (user.memory == Memory::Unknown)
        return "its identity hash is needed, or it is read through Unsafe";
      return has_unknown_index ? "read at an index that is not a constant"
                               : "read after it may have been changed";
    case Kind::Store:
      return has_unknown_index ? "written at an index that is not a constant"
                               : "stored in the heap";
    case Kind::StoreCheck: return "stored in an array whose class must be checked";
    default: return "its identity is needed";
  }
}

// Adds the value to `objects` if it is virtual, and so on for all that it refers to.
void collect(Path& path, Node* value, Vector<Tracked*>& objects) {
  Tracked* object = value == nullptr ? nullptr : path.find_virtual(value);
  if (object == nullptr || std::ranges::find(objects, object) != objects.end()) return;
  objects.push_back(object);
  for (Node* field : object->fields) collect(path, field, objects);
}

}  // namespace

// Gives the value as a real one. A real object cannot refer to a virtual one, so all that it leads
// to is made as well.
Node* Walk::make_real(Path& path, Node* value, const Node* user) {
  Vector<Tracked*> objects;
  collect(path, value, objects);
  if (objects.empty()) return path.resolve(value);
  const Escape escape{how_it_escapes(*user, current(value)), user, path.checkpoint};
  for (const Tracked* object : objects) {
    Account& account = account_of(object->name);
    // The report names the most frequent escape.
    if (account.times_made++ == 0 || path.block->frequency > account.spent) account.escape = escape;
    account.spent += path.block->frequency;
    if (path.checkpoint == nullptr) give_up(account.source, escape);
    objects_made_++;
  }
  allocate(path, objects);
  take_elided_locks(path, escape);
  return path.resolve(value);
}

// All the allocations come before any store, since the objects may form a cycle. If the frame is
// deoptimized in between, they are all still virtual, and those that were made are garbage.
void Walk::allocate(Path& path, std::span<Tracked* const> objects) {
  State* state = describe(path, path.checkpoint);
  Vector<Node*> made;
  for (Tracked* object : objects) {
    const Shape& shape = *object->shape;
    const Node prototype{.kind = shape.klass->is_array() ? Kind::NewArray : Kind::New,
                         .type = Type::Reference,
                         .klass = shape.klass,
                         .state = state,
                         .facts = {shape.klass, true, true}};
    object->real = made.emplace_back(shape.klass->is_array()
                                         ? add(path, prototype, {graph_.int_constant(shape.length)})
                                         : add(path, prototype, {}));
    if (object->existing == nullptr) continue;
    object->real =
        add(path, {.kind = Kind::Select, .type = Type::Reference, .facts = object->name->facts},
            {object->existing, stand_in_for(shape), object->real, object->existing});
  }
  if (purpose_ == Purpose::Try) return;
  for (size_t i = 0; i < objects.size(); i++) {
    for (size_t index = 0; index < objects[i]->fields.size(); index++) {
      Node* value = path.resolve(objects[i]->fields[index]);
      if (value->is_constant(0)) continue;
      add_access(path, Kind::Store, *objects[i]->shape, index, made[i], value);
    }
  }
}

// Load elimination compares indexes, so an element has to be addressed as the parser would do it.
Node* Walk::add_access(const Path& path, Kind kind, const Shape& shape, size_t index, Node* object,
                       Node* value) {
  const Shape::Field& field = shape.fields[index];
  Node access{.kind = kind,
              .storage = field.storage,
              .memory = field.memory,
              .offset = field.offset,
              .location = field.location};
  Node* element = graph_.int_constant(0);
  if (shape.klass->is_array()) {
    access.scale = std::countr_zero<size_t>(info(field.storage).size);
    access.offset = shape.fields[0].offset;
    element = graph_.int_constant(static_cast<int32_t>(index));
  }
  if (kind == Kind::Store) return add(path, access, {object, element, value});
  access.type = value_type(field.storage);
  return add(path, access, {object, element});
}

// The lock stack is in the order of locking, so a lock cannot be taken late if a real one has been
// taken since.
void Walk::take_elided_locks(Path& path, const Escape& escape) {
  for (PathLock& lock : path.locks) {
    if (lock.elided == nullptr || path.find_virtual(lock.elided) != nullptr) continue;
    const auto is_real_and_newer = [&](const PathLock& other) {
      return &other > &lock && other.elided == nullptr;
    };
    if (std::ranges::any_of(path.locks, is_real_and_newer))
      give_up(account_of(lock.elided).source, escape);
    Node* object = path.resolve(std::exchange(lock.elided, nullptr));
    add(path,
        {.kind = Kind::MonitorEnter,
         .inline_depth = lock.depth,
         .state = describe(path, path.checkpoint)},
        {object});
  }
}

// A copy of the state that also says what its virtual objects hold here, and which locks are
// elided.
State* Walk::describe(Path& path, State* state) {
  if (purpose_ == Purpose::Try || path.objects.empty()) return state;
  state = with_values_of(path, state);
  Vector<Tracked*> objects;
  for (const State* scope = state; scope != nullptr; scope = scope->caller) {
    for (Node* slot : scope->slots) collect(path, slot, objects);
  }
  Vector<ElidedLock> locks;
  for (const PathLock& lock : path.locks) {
    if (lock.elided == nullptr) continue;
    collect(path, lock.elided, objects);
    locks.push_back({path.resolve(lock.elided), lock.depth});
  }
  if (objects.empty() && locks.empty()) return state;

  state = graph_.copy_of(*state);
  state->locks = graph_.copy_of(std::span(locks));
  state->objects = graph_.arena.make_array<VirtualObject>(objects.size());
  for (size_t i = 0; i < objects.size(); i++) {
    VirtualObject& copy = state->objects[i] = *objects[i];
    copy.fields = graph_.copy_of(copy.fields);
    for (Node*& field : copy.fields) field = path.resolve(field);
  }
  return state;
}

// Many nodes share a scope, but an object in it may be virtual at one and real at the next.
State* Walk::with_values_of(Path& path, State* scope) {
  if (scope == nullptr) return nullptr;
  State* caller = with_values_of(path, scope->caller);
  const auto value_of = [&](Node* slot) {
    return slot != nullptr && current(slot)->is(Kind::Virtual) ? path.resolve(slot) : slot;
  };
  const auto serves = [&](const State* copy) {
    return copy != nullptr && copy->caller == caller &&
           std::ranges::equal(scope->slots, copy->slots, {}, value_of);
  };
  if (serves(scope)) return scope;
  State*& copy = latest_copies_[scope];
  if (serves(copy)) return copy;
  copy = graph_.copy_of(*scope);
  copy->caller = caller;
  for (Node*& slot : copy->slots) slot = value_of(slot);
  return copy;
}

}  // namespace cortado::ir
