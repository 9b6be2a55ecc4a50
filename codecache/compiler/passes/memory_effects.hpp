// What a piece of the graph may change in memory.
#pragma once

#include <algorithm>

#include "codecache/compiler/ir/ir.hpp"

namespace cortado::ir {

class MemoryEffects {
 public:
  explicit MemoryEffects(const Loop& loop) {
    for (const Block* block : loop.blocks) {
      for (const Node* node : block->nodes) {
        has_barrier_ |= node->has(Barrier);
        if (node->is(Kind::Store) || node->is(Kind::CopyElements))
          stored_.push_back(node->location);
      }
    }
  }

  // `access` is a Load or a Store.
  bool may_change(const Node& access) const {
    if (access.memory == Memory::Immutable) return false;
    if (access.memory == Memory::Unknown || (has_barrier_ && access.memory != Memory::Final))
      return true;
    return std::ranges::find(stored_, access.location) != stored_.end();
  }

  // Unsafe's stores have no location, and may go anywhere.
  bool may_store_to(const void* location) const {
    return std::ranges::any_of(
        stored_, [&](const void* stored) { return stored == location || stored == nullptr; });
  }

 private:
  bool has_barrier_ = false;
  Vector<const void*> stored_;
};

}  // namespace cortado::ir
