// Moving values between registers, stack slots and constants.
#include <algorithm>

#include "codecache/compiler/x86/code_generator.hpp"

namespace cortado::ir {
namespace {

constexpr Location rax_location{Location::Register, 0};
constexpr Location r11_location{Location::Register, 11};

bool is_xmm(Location location) {
  return location.kind == Location::Register && location.index >= first_xmm;
}

x86::Mem slot_at(Location location, uint32_t size) {
  return x86::ptr(x86::rsp, location.index * frame_layout::stack_element_size, size);
}

}  // namespace

// The moves happen as if at once: each goes only when no other still needs to read its target.
void CodeGenerator::emit_moves(Vector<Move> moves) {
  std::erase_if(moves, [](const Move& move) { return move.to == move.from; });
  while (!moves.empty()) {
    const auto free = std::ranges::find_if(moves, [&](const Move& move) {
      return std::ranges::count(moves, move.to, &Move::from) == 0;
    });
    if (free != moves.end()) {
      emit_move(*free);
      moves.erase(free);
      continue;
    }
    // Only cycles are left. Setting one value aside opens one of them.
    const Move blocked = moves[0];
    emit_move({r11_location, blocked.from, blocked.type});
    for (Move& move : moves) {
      if (move.from == blocked.from) move.from = r11_location;
    }
  }
}

void CodeGenerator::emit_move(const Move& move) {
  const auto [to, from, type] = move;
  if (to == from) return;
  const bool is_float = type == Type::Float;
  const bool is_gp_target = to.kind == Location::Register && !is_xmm(to);
  if (from.kind == Location::Constant && is_gp_target) {
    load_constant(x86::gpq(to.index), *from.constant);
  } else if (from.kind == Location::Constant && is_xmm(to) && from.constant->value == 0) {
    as_.xorps(xmm(to), xmm(to));
  } else if (from.kind == Location::Constant && is_xmm(to)) {
    load_bits(xmm(to), from.constant->value);
  } else if (from.kind == Location::Constant ||
             (from.kind == Location::Stack && to.kind == Location::Stack)) {
    emit_move({rax_location, from, type});
    emit_move({to, rax_location, type});
  } else if (from.kind == Location::Stack) {
    // A float's slot may hold anything in its upper half, and a general register must not.
    if (is_gp_target) {
      as_.mov(gp(to, type), slot_at(from, gp(to, type).size()));
    } else {
      as_.movsd(xmm(to), slot_at(from, 8));
    }
  } else if (to.kind == Location::Stack) {
    if (is_xmm(from)) {
      as_.movsd(slot_at(to, 8), xmm(from));
    } else {
      as_.mov(slot_at(to, 8), x86::gpq(from.index));
    }
  } else if (is_xmm(to)) {
    if (is_xmm(from)) {
      as_.movaps(xmm(to), xmm(from));
    } else {
      as_.movq(xmm(to), x86::gpq(from.index));
    }
  } else if (is_xmm(from)) {
    if (is_float) {
      as_.movd(gp(to, type), xmm(from));
    } else {
      as_.movq(gp(to, type), xmm(from));
    }
  } else {
    as_.mov(gp(to, type), gp(from, type));
  }
}

void CodeGenerator::load_constant(const x86::Gp& to, const Node& constant) {
  if (constant.value == 0) {
    as_.xor_(to.r32(), to.r32());
  } else if (constant.type == Type::Reference) {
    // The object may move, so the code holds the address of its root.
    used_roots_.insert(constant.value);
    as_.mov(to, absolute(constant.root()));
  } else {
    as_.mov(sized(to, constant.type), constant.value);
  }
}

// No instruction puts a constant in an xmm register, so it lies after the blocks, as data.
void CodeGenerator::load_bits(const x86::Xmm& to, uint64_t bits) {
  as_.movsd(to, x86::qword_ptr(slow_path([this, bits] { as_.embedUInt64(bits); })));
}

void CodeGenerator::store_to_slot(const Node& value, int position) {
  if (!allocation_.is_stored_at_definition(&value)) return;
  emit_move({{Location::Stack, allocation_.slot_of(&value)},
             allocation_.location(&value, position),
             value.type});
}

void CodeGenerator::copy(const x86::Gp& to, const x86::Gp& from) {
  if (to != from) as_.mov(to, from);
}

asmjit::Operand CodeGenerator::gp_or_immediate(const Node& node, size_t index) const {
  if (node.inputs[index]->is_constant()) return asmjit::Imm(node.inputs[index]->value);
  return gp_input(node, index);
}

}  // namespace cortado::ir
