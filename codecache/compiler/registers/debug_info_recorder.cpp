#include "codecache/compiler/registers/debug_info_recorder.hpp"

#include <algorithm>

namespace cortado::ir {

DebugInfoRecorder::DebugInfoRecorder(const Graph& graph, const Allocation& allocation)
    : allocation_(allocation) {
  const Lifetimes& lifetimes = allocation.lifetimes;
  Vector<const Node*> stops;
  graph.for_each_node([&](const Node* node) {
    // Making a removed object can collect, so then even an uncommon trap needs a reference map.
    if (node->has(Stops) || (node->state != nullptr && !node->state->objects.empty()))
      stops.push_back(node);
  });
  const auto halfway = [&](const Node* stop) { return lifetimes.position_of(stop) + 1; };
  for (const Lifetime& lifetime : lifetimes.values) {
    if (lifetime.node == nullptr || lifetime.node->type != Type::Reference) continue;
    for (const Range range : lifetime.ranges) {
      for (auto stop = std::ranges::lower_bound(stops, range.from, {}, halfway);
           stop != stops.end() && halfway(*stop) < range.to; ++stop) {
        if (*stop != lifetime.node) live_references_[*stop].push_back(lifetime.node);
      }
    }
  }
}

size_t DebugInfoRecorder::record(const Node& node, uint32_t offset) {
  const int position = allocation_.lifetimes.position_of(&node) + 1;
  objects_ = node.state->objects;
  record_removed(*node.state, offset, position);
  PcRecord record{.offset = offset,
                  .scope = scope_of(node.state, position),
                  .first_reference_slot = static_cast<uint32_t>(info.reference_slots.size()),
                  .resume = node.state->resume,
                  .result_slots = node.state->result_slots,
                  .bet = node.bet,
                  .result_is_reference = node.type == Type::Reference};
  // A value may be in a register and in its slot at once, and both copies have to be updated.
  if (const auto references = live_references_.find(&node); references != live_references_.end()) {
    for (const Node* reference : references->second) {
      const Location location = allocation_.location(reference, position);
      if (location.kind == Location::Register) record.reference_registers |= 1 << location.index;
      if (location.kind == Location::Stack || allocation_.is_stored_at_definition(reference))
        info.reference_slots.push_back(allocation_.slot_of(reference));
    }
  }
  record.reference_slot_count = info.reference_slots.size() - record.first_reference_slot;
  info.records.push_back(record);
  return info.records.size() - 1;
}

void DebugInfoRecorder::record_removed(const State& state, uint32_t offset, int position) {
  using enum RebuildStep::Kind;
  const auto add = [&](RebuildStep::Kind kind, int number, const Node* value) -> RebuildStep& {
    return info.rebuild_steps.emplace_back(RebuildStep{.offset = offset,
                                                       .kind = kind,
                                                       .number = static_cast<uint16_t>(number),
                                                       .value = describe(value, position)});
  };
  for (const VirtualObject& object : state.objects) {
    add(Allocate, object.shape->length, object.existing).klass =
        narrow_pointer(object.shape->klass);
    for (size_t i = 0; i < object.fields.size(); i++) {
      const Shape::Field& field = object.shape->fields[i];
      if (!object.fields[i]->is_constant(0))
        add(Set, static_cast<int>(field.offset), object.fields[i]).storage = field.storage;
    }
  }
  for (const ElidedLock& lock : state.locks) add(Lock, lock.depth, lock.object);
}

int32_t DebugInfoRecorder::scope_of(const State* state, int position) {
  if (state == nullptr) return ScopeRecord::no_caller;
  const int32_t caller = scope_of(state->caller, position);
  const size_t first = info.values.size();
  for (const Node* value : state->slots) info.values.push_back(describe(value, position));

  // The callers of an inlined method seldom change while it runs, so their records are shared.
  const auto [latest, is_new] = latest_scopes_.try_emplace(state);
  if (!is_new) {
    const ScopeRecord& earlier = info.scopes[latest->second];
    const std::span<const ValueLocation> values = info.values;
    if (earlier.caller == caller &&
        std::ranges::equal(values.subspan(first),
                           values.subspan(earlier.first_value, state->slots.size()))) {
      info.values.resize(first);
      return latest->second;
    }
  }
  info.scopes.push_back({state->method, caller, static_cast<uint32_t>(first), state->bci,
                         static_cast<uint16_t>(state->slots.size() - state->method->max_locals),
                         state->depth});
  return latest->second = static_cast<int32_t>(info.scopes.size()) - 1;
}

ValueLocation DebugInfoRecorder::describe(const Node* value, int position) {
  using Place = ValueLocation::Kind;
  if (value == nullptr) return {Place::Dead};
  if (value->is(Kind::Virtual)) {
    const auto index = std::ranges::find(objects_, value, &VirtualObject::name) - objects_.begin();
    return {Place::Virtual, Type::Reference, static_cast<uint16_t>(index)};
  }
  const Location location = allocation_.location(value, position);
  if (location.kind != Location::Constant) {
    return {location.kind == Location::Register ? Place::Register : Place::Stack, value->type,
            static_cast<uint16_t>(location.index)};
  }
  const auto [constant, is_new] = constants_.try_emplace(value, info.constants.size());
  if (is_new) info.constants.push_back(value->value);
  return {
      value->type == Type::Reference && value->root() != nullptr ? Place::Root : Place::Constant,
      value->type, constant->second};
}

}  // namespace cortado::ir
