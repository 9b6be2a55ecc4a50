#include "codecache/compiled_frames.hpp"

#include <algorithm>
#include <bit>

#include "codecache/code_cache.hpp"
#include "vm/base/check.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

const PcRecord& DebugInfo::record_at(uint32_t offset) const {
  const auto record = std::ranges::lower_bound(records, offset, {}, &PcRecord::offset);
  check(record != records.end() && record->offset == offset,
        "a compiled frame is where it cannot stop");
  return *record;
}

std::optional<CompiledFrame> CompiledFrame::of(CompiledExit* exit) {
  const std::byte* pc = exit->return_address;
  // A marked frame is still a frame of its nmethod, and the collector and the sweeper must see it.
  if (pc == stubs.deoptimize_on_return) pc = from_slot<const std::byte*>(*exit->caller_sp());
  Nmethod* code = CodeCache::current().find(pc);
  if (code == nullptr) return std::nullopt;
  return CompiledFrame(exit, code, &code->debug_info().record_at(pc - code->code_start()));
}

// Moves our view up by one frame and one return address, so that its field `return_address` lies
// over the caller's.
CompiledExit* CompiledFrame::exit_to_caller() const {
  auto* moved =
      reinterpret_cast<std::byte*>(exit_) + code_->debug_info().frame_size + sizeof(void*);
  return reinterpret_cast<CompiledExit*>(moved);
}

std::span<const RebuildStep> CompiledFrame::rebuild_steps() const {
  const std::vector<RebuildStep>& steps = code_->debug_info().rebuild_steps;
  return {std::ranges::lower_bound(steps, record_->offset, {}, &RebuildStep::offset),
          std::ranges::upper_bound(steps, record_->offset, {}, &RebuildStep::offset)};
}

const RebuildStep& CompiledFrame::allocation_of(ValueLocation virtual_object) const {
  int to_skip = virtual_object.index;
  return *std::ranges::find_if(rebuild_steps(), [&](const RebuildStep& step) {
    return step.kind == RebuildStep::Kind::Allocate && to_skip-- == 0;
  });
}

bool CompiledFrame::is_removed(const RebuildStep& allocation) const {
  return allocation.value.kind == ValueLocation::Kind::Dead ||
         read(allocation.value) == to_slot(widen_pointer<Klass>(allocation.klass)->mirror());
}

bool CompiledFrame::for_each_scope(FunctionRef<bool(const ScopeRecord&)> visit) const {
  const std::vector<ScopeRecord>& scopes = code_->debug_info().scopes;
  for (int32_t index = record_->scope; index != ScopeRecord::no_caller;
       index = scopes[index].caller) {
    if (!visit(scopes[index])) return false;
  }
  return true;
}

Slot CompiledFrame::read(ValueLocation location) const {
  const std::vector<Slot>& constants = code_->debug_info().constants;
  Slot bits = 0;
  switch (location.kind) {
    case ValueLocation::Kind::Dead:
    case ValueLocation::Kind::Virtual: break;
    case ValueLocation::Kind::Register: bits = exit_->registers[location.index]; break;
    case ValueLocation::Kind::Stack: bits = sp()[location.index]; break;
    case ValueLocation::Kind::Constant: bits = constants[location.index]; break;
    case ValueLocation::Kind::Root:
      bits = to_slot(*from_slot<Object**>(constants[location.index]));
      break;
  }
  // The upper half of a register or a slot that holds 32 bits may be anything.
  return location.type == BasicType::Int || location.type == BasicType::Float
             ? static_cast<uint32_t>(bits)
             : bits;
}

// A collector that moves an object writes the new address here. The stub loads the registers from
// the CompiledExit again, so the code goes on with the new one.
void CompiledFrame::visit_references(RootVisitor visit) const {
  const auto visit_word = [&](Slot& word) {
    if (word != 0) visit(reinterpret_cast<Object**>(&word));
  };
  // Once for each bit that is set: `rest &= rest - 1` clears the lowest.
  for (unsigned rest = record_->reference_registers; rest != 0; rest &= rest - 1)
    visit_word(exit_->registers[std::countr_zero(rest)]);
  for (const size_t slot : code_->debug_info().references_of(*record_)) visit_word(sp()[slot]);
}

// The callee will now return to a stub. The real return address is still needed, to find the
// PcRecord, so it is kept in the frame's bottom slot. That slot is free during a call, because a
// callee copies its arguments at once.
void CompiledFrame::mark_for_deoptimization() const {
  if (is_marked_for_deoptimization()) return;  // a second time would lose the real address
  *sp() = to_slot(exit_->return_address);
  exit_->return_address = static_cast<const std::byte*>(stubs.deoptimize_on_return);
}

void for_each_compiled_frame(const JavaThread& thread,
                             FunctionRef<void(const CompiledFrame&)> action) {
  for (const FrameAnchor* anchor = thread.anchor; anchor != nullptr; anchor = anchor->previous) {
    if (anchor->compiled == nullptr) continue;  // it leads to interpreted frames
    for (auto frame = CompiledFrame::of(anchor->compiled); frame; frame = frame->caller())
      action(*frame);
  }
}

void for_each_nmethod_on_stack(const JavaThread& thread, FunctionRef<void(Nmethod&)> action) {
  for_each_compiled_frame(thread, [&](const CompiledFrame& frame) { action(frame.code()); });
}

void deoptimize_frames(FunctionRef<bool(const Nmethod&)> is_chosen) {
  vm().threads->for_each([&](const JavaThread& thread) {
    for_each_compiled_frame(thread, [&](const CompiledFrame& frame) {
      if (is_chosen(frame.code())) frame.mark_for_deoptimization();
    });
  });
}

}  // namespace cortado
