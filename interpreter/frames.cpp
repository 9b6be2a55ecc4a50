// Finding the references in an interpreted frame. The interpreter keeps no record of them as it
// runs. The collector asks the type flow what the slots hold at the frame's instruction, and the
// answer is kept as a reference map.
#include "interpreter/frames.hpp"

#include <algorithm>
#include <vector>

#include "vm/base/check.hpp"
#include "vm/classfile/loading/loader_data.hpp"

namespace cortado {

// Which slots hold references at one instruction. Computed the first time a collection finds a
// frame there, which for most instructions is never.
struct ReferenceMap {
  ReferenceMap* next;
  int bci;
  std::span<int32_t> slots;  // as indexes from fp, from the highest address down
};

namespace {

// Calls `action(state, index from fp)` for each slot, from the highest address down.
template <typename Action>
void for_each_slot(const FrameState& state, Action action) {
  const int max_locals = static_cast<int>(state.locals.size());
  for (int i = 0; i < max_locals; i++)
    action(state.locals[i], frame_layout::local_index_at(i, max_locals));
  for (int i = 0; i < std::ssize(state.stack); i++)
    action(state.stack[i], frame_layout::expr_index_at(i));
}

// An Unusable slot is left out even if it holds an address: no instruction can read it any more, so
// it does not matter that the object may be freed or moved.
std::vector<int32_t> reference_slots(const FrameState& state) {
  std::vector<int32_t> slots;
  for_each_slot(state, [&](SlotState slot, int index) {
    if (slot.kind == SlotKind::Reference) slots.push_back(index);
  });
  return slots;
}

// Only for methods with subroutines (jsr), where an instruction can have several states. Says how
// many return addresses the state shares with the frame, or -1 if it has one that the frame lacks.
int agreement(const FrameState& state, const Registers& r) {
  const DecodedMethod& decoded = *r.frame().method()->decoded;
  int shared = 0;
  bool contradicts = false;
  for_each_slot(state, [&](SlotState slot, int index) {
    if (slot.kind != SlotKind::ReturnAddress || r.fp + index < r.sp) return;
    shared++;
    contradicts |= r.fp[index] != (return_address_tag | narrow_pointer(decoded.at(slot.origin)));
  });
  return contradicts ? -1 : shared;
}

// Without subroutines, the map depends only on the bci, so one serves every frame that stops there.
// The caller is at a safepoint, which is why the list needs no lock.
std::span<const int32_t> cached_reference_slots(const Registers& r) {
  const Method& method = *r.frame().method();
  ReferenceMap*& maps = method.decoded.load()->reference_maps;
  for (const ReferenceMap* map = maps; map != nullptr; map = map->next) {
    if (map->bci == r.ip->bci) return map->slots;
  }
  // The map is freed with the method, when its class is unloaded.
  MetadataArena& arena = cohort_of(method.holder).arena;
  auto* map = arena.make<ReferenceMap>();
  *map = {maps, r.ip->bci, arena.copy(reference_slots(slot_states(r, TypeFlow(method))))};
  maps = map;
  return map->slots;
}

// The visitor gets each slot's address, so that it can write there where the object has moved to.
void visit_slots(const Registers& r, std::span<const int32_t> slots, RootVisitor visit) {
  for (const int32_t index : slots) {
    Slot* slot = r.fp + index;
    // The map describes the frame before its instruction. If that is a call, the arguments are the
    // callee's locals by now. It may have stored anything in them, and its own map covers them.
    if (slot < r.sp) return;
    if (*slot != 0) visit(reinterpret_cast<Object**>(slot));
  }
}

}  // namespace

FrameState slot_states(const Registers& r, const TypeFlow& flow) {
  std::vector<FrameState> states = flow.states_at(r.ip->bci);
  check(!states.empty(), "a frame is at an unreachable instruction");
  // Nearly always there is one state. Of several, the frame's return addresses choose.
  return std::move(*std::ranges::max_element(
      states, {}, [&](const FrameState& state) { return agreement(state, r); }));
}

void visit_references(const Registers& r, RootVisitor visit) {
  const Method& method = *r.frame().method();
  if (is_at_stub(r)) {
    // No bytecode has run, and there may be none. The descriptor says what the arguments are.
    visit_slots(r, reference_slots(FrameState::initial(method)), visit);
  } else if (method.decoded.load()->has_subroutines || !keeps_reference_maps) {
    // Two frames at one bci may differ, so nothing is kept.
    visit_slots(r, reference_slots(slot_states(r, TypeFlow(method))), visit);
  } else {
    visit_slots(r, cached_reference_slots(r), visit);
  }
}

}  // namespace cortado
