// Writes down, for each place at which the code can stop, where its values are (debug_info.hpp).
#pragma once

#include "codecache/compiler/registers/linear_scan.hpp"

namespace cortado::ir {

class DebugInfoRecorder {
 public:
  DebugInfoRecorder(const Graph& graph, const Allocation& allocation);

  // `offset` is that of the return address of a call that `node` makes. Returns the record's index.
  size_t record(const Node& node, uint32_t offset);

  DebugInfo info;

 private:
  void record_removed(const State& state, uint32_t offset, int position);
  int32_t scope_of(const State* state, int position);
  ValueLocation describe(const Node* value, int position);

  const Allocation& allocation_;
  std::span<const VirtualObject> objects_;  // of the place that is being recorded
  HashMap<const Node*, Vector<const Node*>> live_references_;
  HashMap<const State*, int32_t> latest_scopes_;
  HashMap<const Node*, uint16_t> constants_;
};

}  // namespace cortado::ir
