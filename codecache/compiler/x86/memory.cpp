// Instructions that read and write memory (vm/oops/reference.hpp).
#include <algorithm>
#include <bit>

#include "codecache/compiler/x86/code_generator.hpp"
#include "codecache/compiler/x86/vector_code.hpp"
#include "gc/support/store_site.hpp"

namespace cortado::ir {

x86::Mem CodeGenerator::address_of(const Node& access) const {
  const x86::Gpq base = gp_input(access, 0).r64();
  const auto offset = static_cast<int32_t>(access.offset);
  const uint32_t size = info(access.storage).size;
  if (access.inputs[1]->is_constant()) return x86::ptr(base, offset, size);
  return x86::ptr(base, gp_input(access, 1).r64(), access.scale, offset, size);
}

void CodeGenerator::emit_load(const Node& node) {
  const x86::Mem field = address_of(node);
  switch (node.storage) {
    case BasicType::Float: as_.movss(xmm(result(node)), field); return;
    case BasicType::Double: as_.movsd(xmm(result(node)), field); return;
    case BasicType::Boolean:
    case BasicType::Char: as_.movzx(gp_result(node), field); return;
    case BasicType::Byte:
    case BasicType::Short: as_.movsx(gp_result(node), field); return;
    case BasicType::Reference:
      as_.mov(gp_result(node).r32(), field);
      as_.shl(gp_result(node), object_alignment_shift);
      return;
    default: as_.mov(gp_result(node), field);
  }
}

void CodeGenerator::emit_store(const Node& node) {
  if (node.storage == BasicType::Reference) emit_barrier_before(node, 2);
  const x86::Mem field = address_of(node);
  if (const Node* value = node.inputs[2]; value->is_constant()) {
    const int unused_bits = 64 - 8 * static_cast<int>(field.size());
    as_.mov(field, static_cast<int64_t>(static_cast<uint64_t>(value->value) << unused_bits) >>
                       unused_bits);
    return;
  }
  switch (node.storage) {
    case BasicType::Float: as_.movss(field, xmm(input(node, 2))); return;
    case BasicType::Double: as_.movsd(field, xmm(input(node, 2))); return;
    case BasicType::Boolean:
    case BasicType::Byte: as_.mov(field, gp_input(node, 2).r8()); return;
    case BasicType::Char:
    case BasicType::Short: as_.mov(field, gp_input(node, 2).r16()); return;
    case BasicType::Reference:
      as_.mov(x86::rax, gp_input(node, 2));
      as_.shr(x86::rax, object_alignment_shift);
      as_.mov(field, x86::eax);
      if (!node.omits_card_mark) emit_barrier_after(field);
      return;
    default: as_.mov(field, gp_input(node, 2));
  }
}

// As barriers::before_store. Even a store of null needs it, since it overwrites something.
void CodeGenerator::emit_barrier_before(const Node& store, size_t value_index) {
  if (barriers::kind != Barrier::Snapshot) return;
  const Label done = as_.newLabel();
  as_.comment("    ; barrier: while the collector marks, tell it what the field held");
  as_.cmp(x86::byte_ptr_abs(reinterpret_cast<uintptr_t>(&barriers::is_marking)), 0);
  as_.jne(slow_path([this, &store, value_index, done] {
    const Origin* origin = store.origin;
    const StoreSite site =
        origin != nullptr ? StoreSite::of(origin->method, origin->bci) : StoreSite{};
    as_.mov(x86::rax, site.bits());
    as_.mov(x86::qword_ptr(x86::rsp), x86::rax);
    as_.lea(x86::r11, address_of(store));
    as_.emit(x86::Inst::kIdMov, x86::rax, gp_or_immediate(store, value_index));
    as_.call(absolute(&stubs.before_store));
    as_.jmp(done);
  }));
  as_.bind(done);
}

// As barriers::after_store. Leaves rax alone.
void CodeGenerator::emit_barrier_after(const x86::Mem& field) {
  if (barriers::kind != Barrier::CardMark) return;
  as_.comment("    ; card mark: cards[address of the field / 512] = dirty");
  as_.lea(x86::r11, field);
  as_.shr(x86::r11, cards::shift);
  as_.add(x86::r11, absolute(&cards::table_origin));
  as_.mov(x86::byte_ptr(x86::r11), static_cast<int>(cards::State::Dirty));
}

void CodeGenerator::emit_copy(const Node& node) {
  const auto element = [&](size_t array) {
    const x86::Gpq base = gp_input(node, array).r64();
    const auto offset = static_cast<int32_t>(node.offset);
    return node.inputs[array + 1]->is_constant()
               ? x86::ptr(base, offset)
               : x86::ptr(base, gp_input(node, array + 1).r64(), node.scale, offset);
  };
  const int64_t bytes = node.inputs[4]->is_constant() ? node.inputs[4]->value << node.scale : 0;
  if (bytes > 0 && bytes <= 16)
    return emit_short_copy(element(2), element(0), static_cast<int>(bytes));
  as_.emit(x86::Inst::kIdMov, x86::eax, gp_or_immediate(node, 4));
  if (node.scale != 0) as_.shl(x86::rax, node.scale);
  const auto call_stub = [this, to = element(2), from = element(0)] {
    as_.mov(x86::qword_ptr(x86::rsp), x86::rax);
    as_.lea(x86::rax, from);
    as_.lea(x86::r11, to);
    as_.call(absolute(&stubs.copy_elements));
  };
  if (vector_width() < 64) return call_stub();
  // AVX-512 copies a few bytes with no branch on how many: a mask has one bit for each. Its upper
  // 16 registers are not allocated, and do not slow down SSE code.
  const x86::Ymm bytes_in_transit = x86::ymm16;
  const Label done = as_.newLabel();
  as_.cmp(x86::rax, bytes_in_transit.size());
  as_.ja(slow_path([=, this] {
    call_stub();
    as_.jmp(done);
  }));
  as_.mov(x86::r11, -1);
  as_.bzhi(x86::r11, x86::r11, x86::rax);
  as_.kmovq(x86::k1, x86::r11);
  as_.k(x86::k1).z().vmovdqu8(bytes_in_transit, element(0));
  as_.k(x86::k1).vmovdqu8(element(2), bytes_in_transit);
  as_.bind(done);
}

// The first and the last piece, which may overlap. Both are loaded first, since so may the arrays.
void CodeGenerator::emit_short_copy(const x86::Mem& to, const x86::Mem& from, int bytes) {
  const uint32_t size = std::min(std::bit_floor<uint32_t>(bytes), 8U);
  const int last = bytes - static_cast<int>(size);
  const auto piece = [&](const x86::Gpq& reg) {
    const x86::Gp by_size[] = {reg.r8(), reg.r16(), reg.r32(), reg};
    return by_size[std::countr_zero(size)];
  };
  as_.mov(piece(x86::rax), from);
  if (last > 0) as_.mov(piece(x86::r11), from.cloneAdjusted(last));
  as_.mov(to, piece(x86::rax));
  if (last > 0) as_.mov(to.cloneAdjusted(last), piece(x86::r11));
}

// Compares eight bytes at a time, from the end. The last eight may reach back into the length and
// the Klass, which are the same in both arrays.
void CodeGenerator::emit_bytes_equal(const Node& node) {
  constexpr int step = 8;
  constexpr int last_step = object_offsets::array_elements(1) - step;
  static_assert(last_step >= object_offsets::klass);
  const x86::Gp a = gp_input(node, 0);
  const x86::Gp b = gp_input(node, 1);
  const Label next = as_.newLabel();
  const Label done = as_.newLabel();
  as_.mov(x86::r11d, x86::dword_ptr(a, object_offsets::array_length));
  as_.cmp(x86::r11d, x86::dword_ptr(b, object_offsets::array_length));
  as_.short_().jne(done);
  as_.bind(next);
  as_.mov(x86::rax, x86::qword_ptr(a, x86::r11, 0, last_step));
  as_.cmp(x86::rax, x86::qword_ptr(b, x86::r11, 0, last_step));
  as_.short_().jne(done);
  as_.sub(x86::r11, step);
  as_.jg(next);
  as_.cmp(x86::eax, x86::eax);
  as_.bind(done);
  as_.sete(x86::al);
  as_.movzx(gp_result(node), x86::al);
}

void CodeGenerator::emit_atomic(const Node& node) {
  const x86::Mem field = address_of(node);
  const bool is_reference = node.type == Type::Reference;
  const auto stored_form = [&](const x86::Gp& scratch, size_t index) {
    as_.mov(sized(scratch, node.type), gp_input(node, index));
    if (is_reference) as_.shr(scratch, object_alignment_shift);
    return sized(scratch, node.type == Type::Long ? Type::Long : Type::Int);
  };
  if (is_reference) emit_barrier_before(node, node.is(Kind::CompareAndSwap) ? 3 : 2);
  const x86::Gp first = stored_form(x86::rax, 2);
  if (node.is(Kind::CompareAndSwap)) {
    const x86::Gp replacement = stored_form(x86::r11, 3);
    as_.lock().cmpxchg(field, replacement);
  } else if (node.is(Kind::FetchAndAdd)) {
    as_.lock().xadd(field, first);
  } else {
    as_.xchg(field, first);
  }
  if (is_reference) {
    emit_barrier_after(field);
    as_.shl(x86::rax, object_alignment_shift);
  }
  as_.mov(gp_result(node), sized(x86::rax, node.type));
}

}  // namespace cortado::ir
