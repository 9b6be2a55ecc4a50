// Which instructions a vector loop consists of, and their registers.
#include <asmjit/x86.h>

#include <algorithm>
#include <bit>

#include "codecache/compiler/x86/vector_code.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

namespace inst = asmjit::x86::Inst;
using enum BasicType;

// Integer instructions begin with a p, for "packed".
#define P(name) \
  VectorOpcode { inst::kIdP##name, inst::kIdVp##name }
#define F(Name, name) \
  VectorOpcode { inst::kId##Name, inst::kIdV##name }

constexpr VectorOpcode lacking;
constexpr VectorOpcode bit_and = F(Andps, andps);

struct Row {
  Kind kind;
  VectorOpcode by_type[6];  // byte, short, int, long, float, double
};

constexpr Row instructions[] = {
    {Kind::Add, {P(addb), P(addw), P(addd), P(addq), F(Addps, addps), F(Addpd, addpd)}},
    {Kind::Sub, {P(subb), P(subw), P(subd), P(subq), F(Subps, subps), F(Subpd, subpd)}},
    {Kind::Mul, {lacking, P(mullw), P(mulld), lacking, F(Mulps, mulps), F(Mulpd, mulpd)}},
    {Kind::Div, {lacking, lacking, lacking, lacking, F(Divps, divps), F(Divpd, divpd)}},
    {Kind::Min, {P(minsb), P(minsw), P(minsd), lacking, F(Minps, minps), F(Minpd, minpd)}},
    {Kind::Max, {P(maxsb), P(maxsw), P(maxsd), lacking, F(Maxps, maxps), F(Maxpd, maxpd)}},
    {Kind::Abs, {P(absb), P(absw), P(absd)}},
    {Kind::Sqrt, {lacking, lacking, lacking, lacking, F(Sqrtps, sqrtps), F(Sqrtpd, sqrtpd)}},
    {Kind::Shl, {lacking, P(sllw), P(slld), P(sllq)}},
    {Kind::Shr, {lacking, P(sraw), P(srad)}},
    {Kind::Ushr, {lacking, P(srlw), P(srld), P(srlq)}},
    // For integers, If stands for == and Compare for >.
    {Kind::If, {P(cmpeqb), P(cmpeqw), P(cmpeqd), P(cmpeqq), F(Cmpps, cmpps), F(Cmppd, cmppd)}},
    {Kind::Compare, {P(cmpgtb), P(cmpgtw), P(cmpgtd), P(cmpgtq)}},
};

int size_of(BasicType type) { return info(type).size; }

BasicType integer_of_size(int size) {
  constexpr BasicType by_size[] = {Byte, Short, Int, Long};
  return by_size[std::countr_zero<unsigned>(size)];
}

VectorOpcode find_opcode(Kind kind, BasicType type) {
  if (kind == Kind::And) return bit_and;
  if (kind == Kind::Or) return F(Orps, orps);
  if (kind == Kind::Xor) return F(Xorps, xorps);
  const Row* row = std::ranges::find(instructions, kind, &Row::kind);
  const int column = std::countr_zero<unsigned>(size_of(type)) + (is_floating(type) ? 2 : 0);
  return row == std::end(instructions) ? lacking : row->by_type[column];
}

VectorOpcode opcode_for(Kind kind, BasicType type) {
  const VectorOpcode opcode = find_opcode(kind, type);
  if (opcode.sse != 0) return opcode;
  throw NotVectorized{
      format("there is no vector instruction for {} of {}s", name_of(kind), info(type).keyword)};
}

uint32_t power(uint32_t base, int exponent) {
  return exponent == 0 ? 1 : base * power(base, exponent - 1);
}

Slot sign_bit(BasicType type) { return Slot{1} << (8 * size_of(type) - 1); }

}  // namespace

VectorBuilder::VectorBuilder(Builder& scalars, int width)
    : scalars_(scalars),
      // Its lists are in the arena too, so it needs no destructor.
      code_(*new (ArenaAllocator<VectorCode>().allocate(1)) VectorCode{width}),
      steps_(&code_.round) {}

Lanes* VectorBuilder::add(const Lanes& step) {
  return steps_->emplace_back(scalars_.graph.arena.make<Lanes>(step));
}

int VectorBuilder::new_input(Node* value) {
  code_.inputs.push_back(value);
  return static_cast<int>(code_.inputs.size()) - 1;
}

// The first few keep a register throughout. The others are read again at each use.
Lanes* VectorBuilder::broadcast(Node* value, BasicType type) {
  constexpr size_t most_kept = 8;
  for (Lanes* kept : code_.before) {
    if (code_.inputs[kept->input] == value && kept->type == type) return kept;
  }
  const Lanes step{.form = Lanes::Broadcast, .type = type, .input = new_input(value)};
  if (code_.before.size() >= most_kept) return add(step);
  return code_.before.emplace_back(scalars_.graph.arena.make<Lanes>(step));
}

Lanes* VectorBuilder::constant(BasicType type, Slot bits) {
  return broadcast(scalars_.graph.constant(Long, bits), type);
}

int VectorBuilder::new_stream(Node* array, Node* index, BasicType type) {
  if (code_.streams.size() == VectorCode::max_streams)
    throw NotVectorized{"it has more arrays than there are registers"};
  code_.streams.push_back({new_input(array), new_input(index), type});
  return static_cast<int>(code_.streams.size()) - 1;
}

Lanes* VectorBuilder::load(int stream, int offset) {
  const BasicType type = code_.streams[stream].type;
  return add({Lanes::Load, type, {}, nullptr, nullptr, offset * size_of(type), stream});
}

// Each lane loads `stride` elements as one number, and keeps the highest. So nothing is read beyond
// the last element that the loop uses; before an array's first lies its header.
Lanes* VectorBuilder::load_spaced(int stream, int offset, int stride) {
  const BasicType type = code_.streams[stream].type;
  const int size = size_of(type);
  const int skipped = (stride - 1) * size;
  Lanes* groups = add({Lanes::Load,
                       integer_of_size(stride * size),
                       {},
                       nullptr,
                       nullptr,
                       offset * size - skipped,
                       stream});
  const bool keeps_sign = type == Byte || type == Short;
  Lanes* highest =
      shift(keeps_sign ? Kind::Shr : Kind::Ushr, groups, scalars_.graph.int_constant(8 * skipped));
  return size < 4 ? highest : reinterpret(resize(highest, Int), type);
}

// The elements of a round are put together in one wider lane.
void VectorBuilder::store(int stream, int offset, std::span<Lanes* const> values) {
  const BasicType element = code_.streams[stream].type;
  const int size = size_of(element);
  const BasicType type = values.size() == 1 ? element : integer_of_size(size * std::ssize(values));
  const auto part = [&](Lanes* value) {
    return convert(value->type == Float && type != Float ? reinterpret(value, Int) : value, type);
  };
  Lanes* whole = part(values.back());
  for (size_t i = values.size() - 1; i-- > 0;) {
    Lanes* lower = compute(Kind::And, part(values[i]), constant(type, (Slot{1} << 8 * size) - 1));
    whole =
        compute(Kind::Or, shift(Kind::Shl, whole, scalars_.graph.int_constant(8 * size)), lower);
  }
  add({Lanes::Store, type, {}, whole, nullptr, offset * size, stream});
}

Lanes* VectorBuilder::compute(Kind kind, Lanes* a) {
  const BasicType type = a->type;
  if (is_floating(type) && kind == Kind::Neg)
    return compute(Kind::Xor, a, constant(type, sign_bit(type)));
  if (is_floating(type) && kind == Kind::Abs)
    return compute(Kind::And, a, constant(type, sign_bit(type) - 1));
  if (kind == Kind::Neg) return compute(Kind::Sub, constant(type, 0), a);
  if (kind == Kind::Abs && type == Long) return compute(Kind::Max, a, compute(Kind::Neg, a));
  if (kind == Kind::BitCount || kind == Kind::LeadingZeros) return count_bits(kind, a);
  if (kind == Kind::TrailingZeros) {
    // x - 1 has ones where x ends in zeros.
    Lanes* ones = constant(type, ~Slot{0});
    Lanes* inverted = compute(Kind::Xor, a, ones);
    return count_bits(Kind::BitCount, compute(Kind::And, inverted, compute(Kind::Add, a, ones)));
  }
  if (kind == Kind::ReverseBytes) return reverse_bytes(a);
  return add({Lanes::Unary, type, opcode_for(kind, type), a});
}

Lanes* VectorBuilder::count_bits(Kind kind, Lanes* a) {
  const auto& cpu = asmjit::CpuInfo::host().features().x86();
  if (code_.width < 64 || !cpu.hasAVX512_VPOPCNTDQ() || !cpu.hasAVX512_CDI())
    throw NotVectorized{format("only AVX-512 has a vector instruction for {}", name_of(kind))};
  const uint32_t of_ints = kind == Kind::BitCount ? inst::kIdVpopcntd : inst::kIdVplzcntd;
  const uint32_t of_longs = kind == Kind::BitCount ? inst::kIdVpopcntq : inst::kIdVplzcntq;
  return add({Lanes::Unary, a->type, {0, a->type == Int ? of_ints : of_longs}, a});
}

// Exchanges the bytes of each pair, then the pairs, and in a long then the halves.
Lanes* VectorBuilder::reverse_bytes(Lanes* a) {
  constexpr Slot lower_parts[] = {0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
  for (int size = 1; size < size_of(a->type); size *= 2) {
    Lanes* mask = constant(a->type, lower_parts[std::countr_zero<unsigned>(size)]);
    Node* distance = scalars_.graph.int_constant(8 * size);
    Lanes* down = compute(Kind::And, shift(Kind::Ushr, a, distance), mask);
    a = compute(Kind::Or, down, shift(Kind::Shl, compute(Kind::And, a, mask), distance));
  }
  return a;
}

Lanes* VectorBuilder::compute(Kind kind, Lanes* a, Lanes* b) {
  if (kind == Kind::Min || kind == Kind::Max) return choose_extreme(kind, a, b);
  if (kind == Kind::Mul && a->type == Long) return multiply_longs(a, b);
  if (kind == Kind::Div && a->type == Int) {
    // A double has enough digits to get the whole part of the quotient right. For MIN_VALUE / -1
    // the conversion overflows, and gives MIN_VALUE as Java wants.
    Lanes* dividend = convert(a, Double);
    Lanes* quotient = compute(Kind::Div, dividend, convert(b, Double));
    return add({Lanes::Unary, Int, F(Cvttpd2dq, cvttpd2dq), quotient});
  }
  if (kind == Kind::Rem && a->type == Int)
    return compute(Kind::Sub, a, compute(Kind::Mul, compute(Kind::Div, a, b), b));
  return binary(opcode_for(kind, a->type), a, b);
}

Lanes* VectorBuilder::add_product(Lanes* a, Lanes* b, Lanes* c) {
  if (code_.width == 16) throw NotVectorized{"SSE has no instruction for Math.fma"};
  const VectorOpcode opcode{0, a->type == Float ? inst::kIdVfmadd231ps : inst::kIdVfmadd231pd};
  return add({.form = Lanes::Fused, .type = a->type, .opcode = opcode, .a = a, .b = b, .c = c});
}

Lanes* VectorBuilder::choose_extreme(Kind kind, Lanes* a, Lanes* b) {
  if (a->type == Long)
    return select(kind == Kind::Min ? Condition::Less : Condition::Greater, a, b, a, b);
  Lanes* extreme = binary(opcode_for(kind, a->type), a, b);
  if (!is_floating(a->type)) return extreme;
  // The instruction answers b if the two are equal or one is NaN. So taken both ways round, it
  // gives 0.0 and -0.0 once each, and the sign bits decide between them.
  Lanes* other = binary(opcode_for(kind, a->type), b, a);
  Lanes* ordered = compute(kind == Kind::Min ? Kind::Or : Kind::And, extreme, other);
  return select(Condition::NotEqual, a, a, a, select(Condition::NotEqual, b, b, b, ordered));
}

// Without AVX-512 it is done as on paper, with digits of 32 bits. The product of the two high
// digits overflows entirely.
Lanes* VectorBuilder::multiply_longs(Lanes* a, Lanes* b) {
  if (code_.width == 64) return binary({0, inst::kIdVpmullq}, a, b);
  Node* digit = scalars_.graph.int_constant(32);
  Lanes* first = binary(P(muludq), shift(Kind::Ushr, a, digit), b);
  Lanes* second = binary(P(muludq), shift(Kind::Ushr, b, digit), a);
  Lanes* high = shift(Kind::Shl, compute(Kind::Add, first, second), digit);
  return compute(Kind::Add, high, binary(P(muludq), a, b));
}

Lanes* VectorBuilder::multiply_to_long(Lanes* a, Lanes* b) {
  Lanes* wide = convert(a, Long);
  return binary(P(muldq), wide, convert(b, Long));
}

Lanes* VectorBuilder::shift(Kind kind, Lanes* a, Node* distance) {
  const BasicType type = a->type;
  const auto shifted = [&](Kind how, Slot bits) {
    return broadcast(scalars_.compute(how, scalars_.graph.constant(Long, bits), distance), type);
  };
  if (kind == Kind::Shr && (type == Byte || type == Long)) {
    // Shift in zeros, and then spread the sign from where it has moved to.
    Node* most = scalars_.graph.int_constant(8 * size_of(type) - 1);
    distance = scalars_.select({Condition::Less, distance, most}, distance, most);
    Lanes* sign = shifted(Kind::Ushr, sign_bit(type));
    return compute(Kind::Sub, compute(Kind::Xor, shift(Kind::Ushr, a, distance), sign), sign);
  }
  Lanes step{Lanes::Shift, type, opcode_for(kind, type == Byte ? Short : type), a};
  if (distance->is_constant()) {
    step.immediate = static_cast<int>(distance->value);
  } else {
    step.b = broadcast(distance, Long);
  }
  Lanes* result = add(step);
  // Bytes are shifted in pairs, so each must lose the bits that came from its neighbour.
  return type == Byte ? compute(Kind::And, result, shifted(kind, 0xff)) : result;
}

Lanes* VectorBuilder::shift_each(Kind kind, Lanes* a, Lanes* distances) {
  const bool is_long = a->type == Long;
  if (code_.width < (is_long && kind == Kind::Shr ? 64 : 32))
    throw NotVectorized{"a shift's distance varies, which needs wider vectors"};
  uint32_t opcode = is_long ? inst::kIdVpsllvq : inst::kIdVpsllvd;
  if (kind == Kind::Shr) opcode = is_long ? inst::kIdVpsravq : inst::kIdVpsravd;
  if (kind == Kind::Ushr) opcode = is_long ? inst::kIdVpsrlvq : inst::kIdVpsrlvd;
  return binary({0, opcode}, a, convert(distances, a->type));
}

Lanes* VectorBuilder::round(Lanes* a, RoundingMode mode) {
  const VectorOpcode opcode{inst::kIdRoundpd,
                            code_.width == 64 ? inst::kIdVrndscalepd : inst::kIdVroundpd};
  return add({Lanes::Unary, Double, opcode, a, nullptr, rounding_control(mode)});
}

Lanes* VectorBuilder::reinterpret(Lanes* a, BasicType as) {
  return a->type == as ? a : add({Lanes::Unary, as, F(Movaps, movaps), a});
}

// Between integer types.
Lanes* VectorBuilder::resize(Lanes* a, BasicType to) {
  const int size = size_of(a->type);
  if (size == size_of(to)) return a;
  if (size > size_of(to)) {
    constexpr Slot low_halves[] = {0x0e0c0a0806040200, 0x0d0c090805040100, 0x0b0a090803020100};
    constexpr uint32_t in_one_step[] = {inst::kIdVpmovwb, inst::kIdVpmovdw, inst::kIdVpmovqd};
    const int row = std::countr_zero<unsigned>(size / 2);
    Lanes* bytes = constant(Long, low_halves[row]);
    return resize(add({Lanes::Narrow, integer_of_size(size / 2), {0, in_one_step[row]}, a, bytes}),
                  to);
  }
  constexpr VectorOpcode from_byte[] = {P(movsxbw), P(movsxbd), P(movsxbq)};
  const int column = std::countr_zero<unsigned>(size_of(to)) - 1;
  VectorOpcode opcode = a->type == Byte ? from_byte[column] : P(movsxdq);
  if (a->type == Short) opcode = to == Int ? P(movsxwd) : P(movsxwq);
  if (a->type == Char) opcode = to == Int ? P(movzxwd) : P(movzxwq);
  return add({Lanes::Unary, to, opcode, a});
}

// The processor answers MIN_VALUE for NaN and for whatever does not fit; Java wants 0 or the limit.
Lanes* VectorBuilder::truncate_to_int(Lanes* a) {
  Lanes* number = compute(Kind::And, a, compare(Condition::Equal, a, a));
  if (a->type == Double) {
    Lanes* limited =
        binary(opcode_for(Kind::Min, Double), number, constant(Double, to_slot(1.0 * INT32_MAX)));
    return add({Lanes::Unary, Int, F(Cvttpd2dq, cvttpd2dq), limited});
  }
  Lanes* too_large = compare(Condition::LessOrEqual, constant(Float, to_slot(0x1p31F)), a);
  return compute(Kind::Xor, add({Lanes::Unary, Int, F(Cvttps2dq, cvttps2dq), number}), too_large);
}

Lanes* VectorBuilder::convert_with_long(Lanes* a, BasicType to) {
  if (code_.width < 64)
    throw NotVectorized{"only AVX-512 converts between long and floating point"};
  if (to != Long)
    return add({Lanes::Unary, to, {0, to == Float ? inst::kIdVcvtqq2ps : inst::kIdVcvtqq2pd}, a});
  a = convert(a, Double);
  Lanes* number = compute(Kind::And, a, compare(Condition::Equal, a, a));
  Lanes* too_large = compare(Condition::LessOrEqual, constant(Double, to_slot(0x1p63)), a);
  return compute(Kind::Xor, add({Lanes::Unary, Long, {0, inst::kIdVcvttpd2qq}, number}), too_large);
}

Lanes* VectorBuilder::convert(Lanes* a, BasicType to) {
  const BasicType from = a->type;
  if (from == to) return a;
  if (!is_floating(from) && !is_floating(to)) return resize(a, to);
  if (from == Long || to == Long) return convert_with_long(a, to);
  if (to == Int) return truncate_to_int(a);
  const VectorOpcode from_int = to == Float ? F(Cvtdq2ps, cvtdq2ps) : F(Cvtdq2pd, cvtdq2pd);
  const VectorOpcode from_other = to == Float ? F(Cvtpd2ps, cvtpd2ps) : F(Cvtps2pd, cvtps2pd);
  return add({Lanes::Unary, to, from == Int ? from_int : from_other, a});
}

// Integers have only Equal and Less.
Lanes* VectorBuilder::compare(Condition condition, Lanes* a, Lanes* b) {
  const BasicType mask = integer_of_size(size_of(a->type));
  if (!is_floating(a->type) && condition == Condition::Less)
    return add({Lanes::Compare, mask, opcode_for(Kind::Compare, mask), b, a});
  Lanes step{Lanes::Compare, mask, opcode_for(Kind::If, a->type), a, b};
  // The numbers by which cmpps knows the conditions.
  constexpr Condition predicates[] = {Condition::Equal, Condition::Less, Condition::LessOrEqual,
                                      Condition::Below, Condition::NotEqual};
  if (is_floating(a->type))
    step.immediate = static_cast<int>(std::ranges::find(predicates, condition) - predicates);
  return add(step);
}

// There is no branch: each lane takes its bits from one side or the other, as a mask says.
Lanes* VectorBuilder::select(Condition condition, Lanes* a, Lanes* b, Lanes* if_so, Lanes* if_not) {
  if (condition == Condition::Below || condition == Condition::AboveOrEqual)
    throw NotVectorized{"it compares unsigned numbers"};
  if (condition == Condition::Greater || condition == Condition::GreaterOrEqual)
    return select(mirrored(condition), b, a, if_so, if_not);
  if (!is_floating(a->type) && condition != Condition::Equal && condition != Condition::Less)
    return select(opposite(condition), a, b, if_not, if_so);
  Lanes* mask = convert(compare(condition, a, b), integer_of_size(size_of(if_so->type)));
  if (code_.width == 64) {
    constexpr int a_chooses_b_or_c = 0b11001010;  // a truth table
    return add({.form = Lanes::Fused,
                .type = if_so->type,
                .opcode = {0, inst::kIdVpternlogd},
                .a = mask,
                .b = if_so,
                .immediate = a_chooses_b_or_c,
                .c = if_not});
  }
  return compute(Kind::Xor, if_not, compute(Kind::And, compute(Kind::Xor, if_so, if_not), mask));
}

Lanes* VectorBuilder::new_accumulator(BasicType type) {
  return code_.before.emplace_back(scalars_.graph.arena.make<Lanes>(
      Lanes{.form = Lanes::Broadcast, .type = type, .input = new_input(nullptr)}));
}

int VectorBuilder::reduce(Lanes* accumulator, Kind kind, Node* start, Lanes* next) {
  // The input gets its value only in `finish`, so that `broadcast` cannot hand out the accumulator.
  accumulators_.push_back({accumulator, kind, start});
  add({Lanes::Assign, next->type, {}, next, accumulator});
  return accumulator->input;
}

// With four lanes, each takes every fourth term, and so multiplies by the factor to the fourth.
int VectorBuilder::reduce_hash(Node* start, uint32_t factor, Lanes* term) {
  const Accumulator hash{new_accumulator(Int), Kind::Add,           start, factor,
                         new_accumulator(Int), new_accumulator(Int)};
  Lanes* next = compute(Kind::Add, compute(Kind::Mul, hash.lanes, hash.factor_per_vector), term);
  add({Lanes::Assign, Int, {}, next, hash.lanes});
  add({Lanes::Assign,
       Int,
       {},
       compute(Kind::Mul, hash.scaled_start, hash.factor_per_vector),
       hash.scaled_start});
  accumulators_.push_back(hash);
  return hash.scaled_start->input;
}

// Combining the upper half of the lanes with the lower, again and again, leaves one.
void VectorBuilder::combine_lanes(const Accumulator& accumulator) {
  Lanes* all = accumulator.lanes;
  const BasicType type = all->type;
  for (int half = code_.lanes / 2; half > 0; half /= 2) {
    Lanes* upper = add({Lanes::UpperHalf, type, {}, all, nullptr, half * size_of(type)});
    // In a hash, the terms of the lower half came that many rounds earlier.
    if (accumulator.factor != 1)
      all = compute(Kind::Mul, all, constant(Int, power(accumulator.factor, half)));
    all = compute(accumulator.kind, all, upper);
  }
  Lanes* start = accumulator.scaled_start;
  if (start != nullptr) all = compute(Kind::Add, all, start);
  add({.form = Lanes::Result,
       .type = type,
       .a = all,
       .input = (start != nullptr ? start : accumulator.lanes)->input});
}

VectorCode* VectorBuilder::finish() {
  int widest = 1;
  int narrowest = 8;
  for (const Lanes* step : code_.round) {
    if (step->form == Lanes::Broadcast) continue;
    widest =
        std::max({widest, size_of(step->type), step->a != nullptr ? size_of(step->a->type) : 0});
    narrowest = std::min(narrowest, size_of(step->type));
  }
  code_.lanes = code_.width / widest;
  if (code_.lanes * narrowest < 4) throw NotVectorized{"its types differ too much in size"};
  code_.may_overlap = accumulators_.empty() &&
                      std::ranges::count(code_.round, Lanes::Store, &Lanes::form) == 1 &&
                      code_.round.back()->form == Lanes::Store;

  steps_ = &code_.after;
  for (const Accumulator& accumulator : accumulators_) combine_lanes(accumulator);
  for (const auto& [lanes, kind, start, factor, factor_per_vector, scaled_start] : accumulators_) {
    code_.inputs[lanes->input] = scaled_start == nullptr ? start : scalars_.graph.int_constant(0);
    if (scaled_start == nullptr) continue;
    code_.inputs[scaled_start->input] = start;
    code_.inputs[factor_per_vector->input] =
        scalars_.graph.long_constant(power(factor, code_.lanes));
  }
  assign_registers();
  return &code_;
}

// The steps run in a straight line, so a register is free again after its value's last user.
void VectorBuilder::assign_registers() const {
  Vector<Lanes*> steps = code_.round;
  steps.insert(steps.end(), code_.after.begin(), code_.after.end());
  for (Lanes* step : steps) {
    for (Lanes* operand : {step->a, step->b, step->c}) {
      if (operand != nullptr) operand->last_user = step;
    }
  }
  unsigned taken = 0;
  const auto take = [&](Lanes* step) {
    step->reg = std::countr_one(taken);
    if (step->reg >= VectorCode::registers)
      throw NotVectorized{"it has more values than there are registers"};
    taken |= 1U << step->reg;
  };
  for (Lanes* kept : code_.before) {
    take(kept);
    kept->last_user = nullptr;
  }
  for (Lanes* step : steps) {
    const auto release = [&](const Lanes* operand) {
      if (operand != nullptr && operand->last_user == step) taken &= ~(1U << operand->reg);
    };
    // SSE first copies a to the result's register, which therefore must not be another operand's.
    if (step->a != step->b && step->a != step->c) release(step->a);
    if (step->form != Lanes::Store && step->form != Lanes::Assign && step->form != Lanes::Result)
      take(step);
    release(step->b);
    release(step->c);
  }
}

int vector_width() {
  const auto& cpu = asmjit::CpuInfo::host().features().x86();
  const int64_t allowed = vm().flags.MaxVectorSize;
  if (allowed >= 64 && cpu.hasAVX512_F() && cpu.hasAVX512_BW() && cpu.hasAVX512_DQ() &&
      cpu.hasAVX512_VL())
    return 64;
  if (allowed >= 32 && cpu.hasAVX2()) return 32;
  return allowed >= 16 && cpu.hasSSE4_2() ? 16 : 0;
}

std::string_view name_of_vector_width(int width) {
  if (width == 64) return "AVX-512";
  return width == 32 ? "AVX2" : "SSE";
}

}  // namespace cortado::ir
