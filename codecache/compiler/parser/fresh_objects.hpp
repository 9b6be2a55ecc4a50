// What the parser notes about the objects that the code itself allocates, to guide inlining.
//
// Escape analysis comes too late for that, and can only remove an object if every method that gets
// it has been inlined. These notes are guesses, which ignore branches and loops. Nothing relies on
// one without a check.
#pragma once

#include <algorithm>

#include "codecache/compiler/ir/ir.hpp"

namespace cortado::ir {

class FreshObjects {
 public:
  void note_allocation(const Node* allocation) {
    objects_[allocation].has_escaped = allocation->block->is_cold;
  }

  void note_escape(Node* value) {
    if (Notes* object = find(value)) object->has_escaped = true;
  }

  void note_store(Node* holder, const Field& field, Node* value) {
    Notes* object = find(holder);
    if (object == nullptr || object->has_escaped) note_escape(value);
    if (object != nullptr && field.access.is_final()) object->finals.emplace_back(&field, value);
  }

  // What the load is expected to give, or null. Through this, a lambda that calls a captured lambda
  // is known to call just that one.
  Node* note_load(Node* holder, const Field& field, const Node* load) {
    const Notes* object = find(holder);
    if (object == nullptr) return nullptr;
    const auto stored = std::ranges::find(object->finals, &field, &Stored::first);
    return stored == object->finals.end() ? nullptr : expected_[load] = stored->second;
  }

  bool may_be_removable(Node* value) {
    const Notes* object = find(value);
    return object != nullptr && !object->has_escaped;
  }

  bool is_empty() const { return objects_.empty(); }

 private:
  using Stored = std::pair<const Field*, Node*>;

  struct Notes {
    bool has_escaped = false;
    Vector<Stored> finals;
  };

  Notes* find(Node* value) {
    if (value == nullptr || value->type != Type::Reference) return nullptr;
    value = original(value);
    if (expected_.contains(value)) return find(expected_[value]);
    const auto found = objects_.find(value);
    return found == objects_.end() ? nullptr : &found->second;
  }

  HashMap<const Node*, Notes> objects_;
  HashMap<const Node*, Node*> expected_;
};

}  // namespace cortado::ir
