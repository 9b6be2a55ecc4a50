// Operations that move within a method. In a branch, `a` is the target instruction.
#pragma once

#include <algorithm>
#include <functional>

#include "interpreter/operations/values.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado::operations {

CORTADO_OPERATION jump(Registers& r) {
  r.ip = r.ip->pointer_a<Instruction>();
  return SlowPath::None;
}

// Every loop passes through one of these, so no loop can hold off a safepoint. The thread stops
// after the jump, at the loop's first instruction.
CORTADO_OPERATION jump_back(Registers& r) {
  jump(r);
  if (r.thread->has_poll_request()) [[unlikely]]
    return SlowPath::Poll;
  return SlowPath::None;
}

// b: how many more times until the compiled tier is told
CORTADO_OPERATION count_and_jump_back(Registers& r) {
  if (--r.ip->b <= 0) [[unlikely]]
    return SlowPath::ReportBackEdges;
  return jump_back(r);
}

CORTADO_OPERATION branch_if(Registers& r, int popped, bool condition) {
  if (!condition) return consume(r, popped);
  // Keeps this a real branch: a conditional move would hide it from the processor's predictor.
  asm volatile("");
  r.sp += popped;
  return jump(r);
}

template <typename Comparison>
CORTADO_OPERATION branch_on_zero(Registers& r) {
  return branch_if(r, 1, Comparison()(r.sp[0], 0));
}

template <typename Comparison>
CORTADO_OPERATION branch_on_pair(Registers& r) {
  return branch_if(r, 2, Comparison()(r.sp[1], r.sp[0]));
}

// a: a SwitchTable. b: its lowest key.
CORTADO_OPERATION table_switch(Registers& r) {
  const SwitchTable& table = *r.ip->pointer_a<SwitchTable>();
  const uint32_t row = java::subtract(peek<int32_t>(r), r.ip->b);
  r.sp++;
  r.ip = widen_pointer<Instruction>(row < table.rows.size() ? table.rows[row].target
                                                            : table.otherwise);
  return SlowPath::None;
}

CORTADO_OPERATION lookup_switch(Registers& r) {
  const SwitchTable& table = *r.ip->pointer_a<SwitchTable>();
  const auto key = peek<int32_t>(r);
  const auto row = std::ranges::lower_bound(table.rows, key, {}, &SwitchTable::Row::key);
  r.sp++;
  r.ip = widen_pointer<Instruction>(row != table.rows.end() && row->key == key ? row->target
                                                                               : table.otherwise);
  return SlowPath::None;
}

// The collector tells which call of a subroutine a frame is in by the return addresses that it
// holds (vm/classfile/bytecode/type_flow.hpp). So none may linger: not after its use, and not from
// an earlier frame in the same place.
CORTADO_OPERATION call_subroutine(Registers& r) {
  *--r.sp = return_address_tag | narrow_pointer(r.ip + 1);
  return jump(r);
}

CORTADO_OPERATION leave_subroutine(Registers& r) {
  Slot& local = r.fp[r.ip->a];
  r.ip = widen_pointer<Instruction>(static_cast<uint32_t>(local));
  local = 0;
  return SlowPath::None;
}

CORTADO_OPERATION clear_locals(Registers& r) {
  const Method* method = r.frame().method();
  for (int i = method->argument_slots; i < method->max_locals; i++) *r.frame().local(i) = 0;
  return consume(r, 0);
}

}  // namespace cortado::operations
