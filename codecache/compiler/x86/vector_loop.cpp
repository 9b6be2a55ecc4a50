// The instructions of a VectorLoop (vector_code.hpp).
//
// Its inputs are in the frame's outgoing slots, and every register is free. rax counts the rounds
// and r11 says where they end. Each stream has a register that points to its first element.
#include <bit>

#include "codecache/compiler/x86/code_generator.hpp"
#include "codecache/compiler/x86/vector_code.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado::ir {
namespace {

namespace inst = x86::Inst;

constexpr x86::Gpq stream_registers[VectorCode::max_streams] = {
    x86::rdi, x86::rsi, x86::rdx, x86::rcx, x86::rbx, x86::r8,
    x86::r9,  x86::r10, x86::r12, x86::r13, x86::r14};
constexpr int first_vector_register = VectorCode::registers;
constexpr int last_vector_register = VectorCode::registers + 1;

alignas(64) constexpr int32_t lane_numbers[] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                8, 9, 10, 11, 12, 13, 14, 15};

x86::Mem input_slot(int index, uint32_t size) {
  return x86::ptr(x86::rsp, index * frame_layout::stack_element_size, size);
}

int shift_for(BasicType type) { return std::countr_zero<unsigned>(info(type).size); }

class VectorEmitter {
 public:
  VectorEmitter(x86::Assembler& assembler, const VectorCode& code)
      : as_(assembler), code_(code), is_avx_(code.width > 16) {}

  void emit() {
    for (size_t i = 0; i < code_.streams.size(); i++) {
      const auto [array, index, type] = code_.streams[i];
      as_.mov(stream_registers[i], input_slot(array, 8));
      if (code_.inputs[index]->type == Type::Long) {
        as_.add(stream_registers[i], input_slot(index, 8));
        continue;
      }
      as_.mov(x86::eax, input_slot(index, 4));
      as_.lea(stream_registers[i], x86::ptr(stream_registers[i], x86::rax, shift_for(type),
                                            object_offsets::array_elements(info(type).size)));
    }
    emit(code_.before);
    as_.mov(x86::r11d, input_slot(0, 4));
    if (code_.may_overlap) {
      emit_with_overlapping_ends();
    } else {
      as_.xor_(x86::eax, x86::eax);
      emit_loop();
    }
    emit(code_.after);
    // Otherwise the SSE instructions of all other code would be slow.
    if (is_avx_) as_.vzeroupper();
  }

 private:
  void emit_loop() {
    const Label top = as_.newLabel();
    as_.align(asmjit::AlignMode::kCode, 16);
    as_.comment("    ; the vector loop");
    as_.bind(top);
    emit(code_.round);
    as_.add(x86::rax, code_.lanes);
    as_.cmp(x86::rax, x86::r11);
    as_.jb(top);
  }

  // A store is fastest at an address that its size divides, and an array starts anywhere:
  //
  //   the rounds   |.............................|
  //   the loop        [=======][=======][=======]
  //   the ends     [=======]             [=======]
  //
  // The ends are computed first and stored last, so that all loads see the elements as they were.
  void emit_with_overlapping_ends() {
    const Lanes& store = *code_.round.back();
    const std::span<Lanes* const> computation =
        std::span(code_.round).first(code_.round.size() - 1);
    const x86::Vec first = vector(first_vector_register, store.type);
    const x86::Vec last = vector(last_vector_register, store.type);
    const Label done = as_.newLabel();
    as_.comment("    ; the last vector, and the first");
    as_.sub(x86::r11, code_.lanes);
    as_.mov(x86::rax, x86::r11);
    emit(computation);
    copy(last, operand(store.a));
    as_.xor_(x86::eax, x86::eax);
    emit(computation);
    copy(first, operand(store.a));

    as_.comment("    ; on to the next aligned element");
    x86::Mem address = element(store);
    address.setSize(0);
    as_.lea(x86::rax, address);
    as_.not_(x86::eax);
    as_.and_(x86::eax, bytes_of(store.type) - 1);
    as_.shr(x86::eax, shift_for(store.type));
    as_.inc(x86::eax);
    as_.cmp(x86::rax, x86::r11);
    as_.jae(done);
    emit_loop();
    as_.bind(done);
    as_.mov(x86::rax, x86::r11);
    as_.emit(move_for(store.type), element(store), last);
    as_.xor_(x86::eax, x86::eax);
    as_.emit(move_for(store.type), element(store), first);
  }

  void emit(std::span<Lanes* const> steps) {
    for (const Lanes* step : steps) emit(*step);
  }

  void emit(const Lanes& step) {
    const x86::Vec to = vector(step.reg, step.type);
    switch (step.form) {
      case Lanes::Broadcast: return broadcast(step);
      case Lanes::Numbers: return number_lanes(to);
      case Lanes::Load: as_.emit(move_for(step.type), to, element(step)); return;
      case Lanes::Store: as_.emit(move_for(step.type), element(step), operand(step.a)); return;
      case Lanes::Unary: return instruction(step.opcode, {to, operand(step.a)}, step.immediate);
      case Lanes::Compare:
        if (to.isZmm()) return compare_through_mask(step);
        [[fallthrough]];
      case Lanes::Binary:
      case Lanes::Shift: return combine(step);
      case Lanes::Fused:
        copy(to, operand(step.a));
        return instruction(step.opcode, {to, operand(step.b), operand(step.c)}, step.immediate);
      case Lanes::Narrow: return narrow(step);
      case Lanes::UpperHalf: return take_upper_half(step);
      case Lanes::Assign: return copy(operand(step.b), operand(step.a));
      case Lanes::Result:
        as_.emit(is_avx_ ? inst::kIdVmovq : inst::kIdMovq, input_slot(step.input, 8),
                 x86::xmm(step.a->reg));
    }
  }

  void combine(const Lanes& step) {
    const x86::Vec to = vector(step.reg, step.a->type);
    if (step.b == nullptr && is_avx_)
      return instruction(step.opcode, {to, operand(step.a)}, step.immediate);
    if (is_avx_) {
      const x86::Vec b = step.form == Lanes::Shift ? x86::Vec(x86::xmm(step.b->reg))
                                                   : vector(step.b->reg, step.a->type);
      return instruction(step.opcode, {to, operand(step.a), b}, step.immediate);
    }
    copy(to, operand(step.a));
    if (step.b == nullptr) return instruction(step.opcode, {to}, step.immediate);
    instruction(step.opcode, {to, x86::xmm(step.b->reg)}, step.immediate);
  }

  // AVX-512 compares into a register with one bit for each lane.
  void compare_through_mask(const Lanes& step) {
    constexpr asmjit::InstId spread[] = {inst::kIdVpmovm2b, inst::kIdVpmovm2w, inst::kIdVpmovm2d,
                                         inst::kIdVpmovm2q};
    instruction(step.opcode, {x86::k1, operand(step.a), operand(step.b)}, step.immediate);
    as_.emit(spread[shift_for(step.type)], x86::zmm(step.reg), x86::k1);
  }

  void broadcast(const Lanes& step) {
    constexpr asmjit::InstId by_size[] = {inst::kIdVpbroadcastb, inst::kIdVpbroadcastw,
                                          inst::kIdVpbroadcastd, inst::kIdVpbroadcastq};
    const uint32_t size = info(step.type).size;
    if (is_avx_) {
      as_.emit(by_size[shift_for(step.type)], of_size(step.reg, code_.width),
               input_slot(step.input, size));
      return;
    }
    // Each of these doubles the value.
    const x86::Xmm to = x86::xmm(step.reg);
    as_.movq(to, input_slot(step.input, 8));
    if (size <= 1) as_.punpcklbw(to, to);
    if (size <= 2) as_.punpcklwd(to, to);
    if (size <= 4) as_.punpckldq(to, to);
    as_.punpcklqdq(to, to);
  }

  void number_lanes(const x86::Vec& to) {
    const x86::Mem numbers = x86::ptr_abs(reinterpret_cast<uintptr_t>(lane_numbers));
    if (is_avx_) {
      as_.vmovd(to.xmm(), x86::eax);
      as_.vpbroadcastd(to, to.xmm());
      as_.vpaddd(to, to, numbers);
    } else {
      as_.movd(to.xmm(), x86::eax);
      as_.pshufd(to.xmm(), to.xmm(), 0);
      as_.paddd(to.xmm(), numbers);
    }
  }

  void narrow(const Lanes& step) {
    const x86::Vec from = operand(step.a);
    if (from.isZmm()) return instruction(step.opcode, {x86::ymm(step.reg), from});
    Lanes shuffle = step;
    shuffle.opcode = {inst::kIdPshufb, inst::kIdVpshufb};
    combine(shuffle);
    // Each half of the register was shuffled by itself, so the first and the third quarter count.
    if (from.isYmm()) as_.vpermq(x86::ymm(step.reg), x86::ymm(step.reg), 0b1000);
  }

  void take_upper_half(const Lanes& step) {
    if (step.immediate == 32) {
      as_.vextracti64x4(x86::ymm(step.reg), x86::zmm(step.a->reg), 1);
    } else if (step.immediate == 16) {
      as_.vextracti128(x86::xmm(step.reg), x86::ymm(step.a->reg), 1);
    } else {
      Lanes shift = step;
      shift.opcode = {inst::kIdPsrldq, inst::kIdVpsrldq};
      combine(shift);
    }
  }

  void instruction(VectorOpcode opcode, Vector<asmjit::Operand> operands,
                   int immediate = Lanes::none) {
    if (immediate != Lanes::none) operands.emplace_back(asmjit::Imm(immediate));
    as_.emitOpArray(is_avx_ ? opcode.avx : opcode.sse, operands.data(), operands.size());
  }

  void copy(const x86::Vec& to, const x86::Vec& from) {
    if (to.id() != from.id()) instruction({inst::kIdMovaps, inst::kIdVmovaps}, {to, from});
  }

  asmjit::InstId move_for(BasicType type) const {
    if (bytes_of(type) == 4) return is_avx_ ? inst::kIdVmovd : inst::kIdMovd;
    if (bytes_of(type) == 8) return is_avx_ ? inst::kIdVmovq : inst::kIdMovq;
    return is_avx_ ? inst::kIdVmovups : inst::kIdMovups;
  }

  x86::Mem element(const Lanes& access) const {
    return x86::ptr(stream_registers[access.input], x86::rax, shift_for(access.type),
                    access.immediate, bytes_of(access.type));
  }

  int bytes_of(BasicType type) const { return code_.lanes * info(type).size; }
  static x86::Vec of_size(int reg, int bytes) {
    if (bytes > 32) return x86::zmm(reg);
    return bytes > 16 ? x86::Vec(x86::ymm(reg)) : x86::Vec(x86::xmm(reg));
  }
  x86::Vec vector(int reg, BasicType type) const { return of_size(reg, bytes_of(type)); }
  x86::Vec operand(const Lanes* value) const { return vector(value->reg, value->type); }

  x86::Assembler& as_;
  const VectorCode& code_;
  bool is_avx_;
};

}  // namespace

void CodeGenerator::emit_vector_loop(const Node& node) {
  for (int i = 0; i < std::ssize(node.inputs); i++)
    emit_move({{Location::Stack, i}, input(node, i), node.inputs[i]->type});
  if (node.ticks != 0) {
    as_.imul(x86::eax, input_slot(0, 4), node.ticks);
    as_.sub(thread_field(thread_offsets::ticks_left), x86::rax);
  }
  VectorEmitter(as_, *node.vector_code).emit();
}

}  // namespace cortado::ir
