// Instructions for arithmetic, conversions and comparisons.
#include <algorithm>
#include <utility>

#include "codecache/compiler/x86/code_generator.hpp"
#include "codecache/compiler/x86/vector_code.hpp"

namespace cortado::ir {
namespace {

namespace inst = x86::Inst;

asmjit::InstId for_type(Type type, asmjit::InstId for_float, asmjit::InstId for_double) {
  return type == Type::Float ? for_float : for_double;
}

struct FloatingInstruction {
  Kind kind;
  asmjit::InstId sse_float, sse_double, avx_float, avx_double;
};

// Neg and Abs change only the sign bit, with a mask.
constexpr FloatingInstruction floating_instructions[] = {
    {Kind::Add, inst::kIdAddss, inst::kIdAddsd, inst::kIdVaddss, inst::kIdVaddsd},
    {Kind::Sub, inst::kIdSubss, inst::kIdSubsd, inst::kIdVsubss, inst::kIdVsubsd},
    {Kind::Mul, inst::kIdMulss, inst::kIdMulsd, inst::kIdVmulss, inst::kIdVmulsd},
    {Kind::Div, inst::kIdDivss, inst::kIdDivsd, inst::kIdVdivss, inst::kIdVdivsd},
    {Kind::Sqrt, inst::kIdSqrtss, inst::kIdSqrtsd, inst::kIdVsqrtss, inst::kIdVsqrtsd},
    {Kind::Neg, inst::kIdXorps, inst::kIdXorps, inst::kIdVxorps, inst::kIdVxorps},
    {Kind::Abs, inst::kIdAndps, inst::kIdAndps, inst::kIdVandps, inst::kIdVandps},
};

}  // namespace

int rounding_control(RoundingMode mode) {
  switch (mode) {
    case RoundingMode::Nearest: return 0;
    case RoundingMode::Down: return 1;
    case RoundingMode::Up: return 2;
  }
  __builtin_unreachable();
}

void CodeGenerator::emit_arithmetic(const Node& node) {
  if (node.is(Kind::Convert)) return emit_conversion(node);
  if (node.is(Kind::Bitcast)) {
    return emit_move(
        {result(node), input(node, 0), is_floating(node.type) ? node.type : node.inputs[0]->type});
  }
  if (node.is(Kind::Min) || node.is(Kind::Max)) return emit_floating_extreme(node);
  if (node.is(Kind::Fma)) {
    as_.movaps(x86::xmm15, xmm(input(node, 0)));
    as_.emit(for_type(node.type, inst::kIdVfmadd231ss, inst::kIdVfmadd231sd), x86::xmm15,
             xmm(input(node, 1)), xmm(input(node, 2)));
    as_.movaps(xmm(result(node)), x86::xmm15);
    return;
  }
  if (is_floating(node.type)) return emit_floating(node);
  const x86::Gp to = gp_result(node);
  const auto count_with = [&](asmjit::InstId instruction) {
    as_.emit(instruction, sized(to, node.inputs[0]->type), gp_input(node, 0));
  };
  switch (node.kind) {
    case Kind::Add: return emit_binary(node, inst::kIdAdd);
    case Kind::Sub: return emit_binary(node, inst::kIdSub);
    case Kind::Mul: return emit_binary(node, inst::kIdImul);
    case Kind::And: return emit_binary(node, inst::kIdAnd);
    case Kind::Or: return emit_binary(node, inst::kIdOr);
    case Kind::Xor: return emit_binary(node, inst::kIdXor);
    case Kind::MulHigh:
    case Kind::Div:
    case Kind::Rem: return emit_through_rdx(node);
    case Kind::Neg:
    case Kind::ReverseBytes:
      copy(to, gp_input(node, 0));
      as_.emit(node.is(Kind::Neg) ? inst::kIdNeg : inst::kIdBswap, to);
      return;
    case Kind::BitCount: return count_with(inst::kIdPopcnt);
    case Kind::LeadingZeros: return count_with(inst::kIdLzcnt);
    case Kind::TrailingZeros: return count_with(inst::kIdTzcnt);
    case Kind::Compare: return emit_comparison(node);
    case Kind::Select: return emit_select(node);
    default: return emit_shift(node);
  }
}

// Most x86 instructions overwrite their first operand.
void CodeGenerator::emit_binary(const Node& node, asmjit::InstId instruction) {
  const x86::Gp to = gp_result(node);
  x86::Gp left = gp_input(node, 0);
  asmjit::Operand right = gp_or_immediate(node, 1);
  if (right == to && node.has(Commutative)) right = std::exchange(left, to);
  if (node.is(Kind::Mul) && right.isImm()) {
    as_.emit(instruction, to, left, right);
  } else if (node.is(Kind::Add) && left != to) {
    as_.lea(to, right.isImm() ? x86::ptr(left.r64(), static_cast<int32_t>(node.inputs[1]->value))
                              : x86::ptr(left.r64(), right.as<x86::Gp>().r64()));
  } else {
    const x86::Gp work = right == to && left != to ? sized(x86::rax, node.type) : to;
    copy(work, left);
    as_.emit(instruction, work, right);
    copy(to, work);
  }
}

void CodeGenerator::emit_floating(const Node& node) {
  const Type type = node.type;
  const x86::Xmm to = xmm(result(node));
  x86::Xmm left = xmm(input(node, 0));
  if (node.is(Kind::Round)) {
    if (left != to) as_.movaps(to, left);  // or it would wait for the register's old value
    as_.roundsd(to, to, rounding_control(node.rounding));
    return;
  }
  x86::Xmm right = left;
  if (node.inputs.size() == 2) {
    right = xmm(input(node, 1));
  } else if (node.is(Kind::Neg) || node.is(Kind::Abs)) {
    const uint64_t sign = uint64_t{1} << (info(type).size * 8 - 1);
    load_bits(right = x86::xmm15, node.is(Kind::Neg) ? sign : sign - 1);
  }
  const FloatingInstruction& row =
      *std::ranges::find(floating_instructions, node.kind, &FloatingInstruction::kind);
  // AVX names the result's register too, which saves a copy. It comes with the wider vectors.
  if (vector_width() > 16) {
    as_.emit(for_type(type, row.avx_float, row.avx_double), to, left, right);
    return;
  }
  if (right == to && node.has(Commutative)) std::swap(left, right);
  if (right == to && left != to) as_.movaps(right = x86::xmm15, to);
  if (left != to) as_.movaps(to, left);
  as_.emit(for_type(type, row.sse_float, row.sse_double), to, right);
}

// minsd knows neither that -0.0 is less than 0.0, nor that Java wants the first NaN.
void CodeGenerator::emit_floating_extreme(const Node& node) {
  const bool is_min = node.is(Kind::Min);
  const x86::Xmm a = xmm(input(node, 0));
  const x86::Xmm b = xmm(input(node, 1));
  const asmjit::InstId compare = for_type(node.type, inst::kIdUcomiss, inst::kIdUcomisd);
  const Label ordinary = as_.newLabel();
  const Label done = as_.newLabel();
  const Label has_nan = slow_path([=, this] {
    as_.emit(compare, a, a);
    as_.jp(done);
    as_.jmp(ordinary);
  });
  as_.movaps(x86::xmm15, a);
  as_.emit(compare, a, b);
  as_.je(slow_path([=, this] {
    as_.jp(has_nan);
    as_.emit(is_min ? inst::kIdOrps : inst::kIdAndps, x86::xmm15, b);
    as_.jmp(done);
  }));
  as_.bind(ordinary);
  as_.emit(is_min ? for_type(node.type, inst::kIdMinss, inst::kIdMinsd)
                  : for_type(node.type, inst::kIdMaxss, inst::kIdMaxsd),
           x86::xmm15, b);
  as_.bind(done);
  as_.movaps(xmm(result(node)), x86::xmm15);
}

// The processor masks the distance just as Java does.
void CodeGenerator::emit_shift(const Node& node) {
  asmjit::InstId instruction = node.is(Kind::Shl) ? inst::kIdShl : inst::kIdRol;
  asmjit::InstId with_any_register = inst::kIdShlx;
  if (node.is(Kind::Shr))
    std::tie(instruction, with_any_register) = std::pair(inst::kIdSar, inst::kIdSarx);
  if (node.is(Kind::Ushr))
    std::tie(instruction, with_any_register) = std::pair(inst::kIdShr, inst::kIdShrx);
  const x86::Gp to = gp_result(node);
  if (const Node* distance = node.inputs[1]; distance->is_constant()) {
    copy(to, gp_input(node, 0));
    as_.emit(instruction, to, distance->value & (to.size() * 8 - 1));
  } else if (!node.is(Kind::RotateLeft) && asmjit::CpuInfo::host().features().x86().hasBMI2()) {
    as_.emit(with_any_register, to, gp_input(node, 0), sized(gp_input(node, 1), node.type));
  } else {
    const x86::Gp work = sized(x86::rax, node.type);
    as_.mov(work, gp_input(node, 0));
    as_.mov(x86::r11, x86::rcx);
    as_.mov(x86::ecx, gp_input(node, 1));
    as_.emit(instruction, work, x86::cl);
    as_.mov(x86::rcx, x86::r11);
    as_.mov(to, work);
  }
}

// These instructions work in rax and rdx, and rdx may hold some other value.
void CodeGenerator::emit_through_rdx(const Node& node) {
  const x86::Gp low = sized(x86::rax, node.type);
  const x86::Gp high = sized(x86::rdx, node.type);
  const x86::Gp right = sized(x86::r11, node.type);
  as_.mov(low, gp_input(node, 0));
  as_.mov(right, gp_input(node, 1));
  as_.movq(x86::xmm15, x86::rdx);
  if (node.is(Kind::MulHigh)) {
    as_.imul(right);
  } else {
    // idiv would fault on MIN_VALUE / -1.
    const Label done = as_.newLabel();
    as_.cmp(right, -1);
    as_.je(slow_path([=, this] {
      as_.neg(low);
      as_.xor_(x86::edx, x86::edx);
      as_.jmp(done);
    }));
    if (node.type == Type::Int) {
      as_.cdq();
    } else {
      as_.cqo();
    }
    as_.idiv(right);
    as_.bind(done);
  }
  if (!node.is(Kind::Div)) as_.mov(low, high);
  as_.movq(x86::rdx, x86::xmm15);
  as_.mov(gp_result(node), low);
}

void CodeGenerator::emit_conversion(const Node& node) {
  const Type from = node.inputs[0]->type;
  if (is_floating(node.type)) {
    const x86::Xmm to = xmm(result(node));
    if (is_floating(from)) {
      as_.emit(for_type(from, inst::kIdCvtss2sd, inst::kIdCvtsd2ss), to, xmm(input(node, 0)));
    } else {
      as_.xorps(to, to);  // or the conversion would wait for the register's old value
      as_.emit(for_type(node.type, inst::kIdCvtsi2ss, inst::kIdCvtsi2sd), to, gp_input(node, 0));
    }
    return;
  }
  if (is_floating(from)) return emit_truncation(node);
  const x86::Gp to = gp_result(node);
  const x86::Gp x = gp_input(node, 0);
  switch (node.storage) {
    case BasicType::Byte: as_.movsx(to, x.r8()); return;
    case BasicType::Short: as_.movsx(to, x.r16()); return;
    case BasicType::Char: as_.movzx(to, x.r16()); return;
    case BasicType::Long: as_.movsxd(to, x); return;
    default: as_.mov(to, x.r32());
  }
}

// The processor answers MIN_VALUE for NaN and for whatever does not fit; Java wants 0 or the limit.
void CodeGenerator::emit_truncation(const Node& node) {
  const Type from = node.inputs[0]->type;
  const x86::Gp to = gp_result(node);
  const x86::Xmm x = xmm(input(node, 0));
  const Label done = as_.newLabel();
  as_.emit(for_type(from, inst::kIdCvttss2si, inst::kIdCvttsd2si), to, x);
  as_.cmp(to, 1);  // overflows only for MIN_VALUE
  as_.jo(slow_path([=, this] {
    as_.xor_(x86::eax, x86::eax);
    as_.xorps(x86::xmm15, x86::xmm15);
    as_.emit(for_type(from, inst::kIdUcomiss, inst::kIdUcomisd), x, x86::xmm15);
    as_.cmovp(to, sized(x86::rax, node.type));
    as_.jbe(done);
    as_.not_(to);
    as_.jmp(done);
  }));
  as_.bind(done);
}

void CodeGenerator::emit_comparison(const Node& node) {
  const Type type = node.inputs[0]->type;
  if (!is_floating(type)) {
    as_.cmp(gp_input(node, 0), gp_input(node, 1));
    as_.setg(x86::al);
    as_.setl(x86::r11b);
  } else {
    // NaN compares as "below", so the order of the operands decides which result it gets.
    const bool is_swapped = node.result_for_nan > 0;
    as_.emit(for_type(type, inst::kIdUcomiss, inst::kIdUcomisd),
             xmm(input(node, is_swapped ? 1 : 0)), xmm(input(node, is_swapped ? 0 : 1)));
    as_.seta(is_swapped ? x86::r11b : x86::al);
    as_.setb(is_swapped ? x86::al : x86::r11b);
  }
  as_.sub(x86::al, x86::r11b);
  as_.movsx(gp_result(node), x86::al);
}

void CodeGenerator::emit_select(const Node& node) {
  const x86::CondCode holds = compare_integers(node);
  const x86::Gp to = gp_result(node);
  if (to == gp_input(node, 2)) {
    as_.cmov(x86::negateCond(holds), to, gp_input(node, 3));
  } else {
    copy(to, gp_input(node, 3));
    as_.cmov(holds, to, gp_input(node, 2));
  }
}

}  // namespace cortado::ir
