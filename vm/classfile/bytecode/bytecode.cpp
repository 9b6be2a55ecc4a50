#include "vm/classfile/bytecode/bytecode.hpp"

#include <algorithm>
#include <bit>
#include <iterator>

#include "vm/base/format.hpp"
#include "vm/oops/descriptor.hpp"

namespace cortado {
namespace {

// A name ends in an underscore if C++ or, like instanceof, clang-format takes it for a keyword.
constexpr std::string_view mnemonic(std::string_view name) {
  return name.substr(0, name.find_last_not_of('_') + 1);
}

constexpr OpcodeInfo opcode_table[] = {
#define OPCODE(name, format, pops, pushes) {mnemonic(#name), OperandFormat::format, pops, pushes},
#include "vm/classfile/bytecode/opcodes.def"
#undef OPCODE
};

int32_t read_s4(const uint8_t* at) { return static_cast<int32_t>(read_u4(at)); }

// Takes the next `size` bytes of an instruction.
const uint8_t* take(Bytes code, Bytecode& bytecode, int64_t size) {
  if (size < 0 || size > std::ssize(code) - bytecode.next_bci) {
    throw InvalidBytecode{bytecode.bci, "the instruction runs past the end of the code"};
  }
  bytecode.next_bci += static_cast<int>(size);
  return code.data() + bytecode.next_bci - size;
}

Opcode take_opcode(Bytes code, Bytecode& bytecode) {
  const uint8_t number = *take(code, bytecode, 1);
  if (number >= std::size(opcode_table)) {
    throw InvalidBytecode{bytecode.bci, format("{} is not an opcode", number)};
  }
  return static_cast<Opcode>(number);
}

int branch_target(int bci, int64_t offset) {
  if (bci + offset < 0 || bci + offset > UINT16_MAX) {
    throw InvalidBytecode{bci, "the branch leaves the code"};
  }
  return static_cast<int>(bci + offset);
}

std::optional<BasicType> number_type(ConstantTag tag) {
  switch (tag) {
    case ConstantTag::Integer: return BasicType::Int;
    case ConstantTag::Float: return BasicType::Float;
    case ConstantTag::Long: return BasicType::Long;
    case ConstantTag::Double: return BasicType::Double;
    default: return std::nullopt;
  }
}

std::string describe_constant(const ConstantPool& pool, int index) {
  switch (pool.tag(index)) {
    case ConstantTag::Integer: return format("{}", from_slot<int32_t>(pool.number(index)));
    case ConstantTag::Long: return format("{}", from_slot<int64_t>(pool.number(index)));
    case ConstantTag::Float: return format("{}", from_slot<float>(pool.number(index)));
    case ConstantTag::Double: return format("{}", from_slot<double>(pool.number(index)));
    case ConstantTag::Class: return with_dots(pool.class_name(index)->view());
    case ConstantTag::String: return format("{:?}", pool.text(pool.first_link(index)));
    case ConstantTag::Fieldref:
      return format("{}.{}", describe_constant(pool, pool.first_link(index)),
                    pool.name_and_type(index).name->view());
    case ConstantTag::Methodref:
    case ConstantTag::InterfaceMethodref:
      return format("{}.{}", describe_constant(pool, pool.first_link(index)),
                    describe_constant(pool, pool.second_link(index)));
    case ConstantTag::InvokeDynamic: return describe_constant(pool, pool.second_link(index));
    case ConstantTag::NameAndType:
      return format("{}{}", pool.text(pool.first_link(index)), pool.text(pool.second_link(index)));
    default: return format("#{}", index);
  }
}

}  // namespace

const OpcodeInfo& info(Opcode opcode) { return opcode_table[static_cast<size_t>(opcode)]; }

Bytecode::Bytecode(Bytes code, int at) : bci(at), next_bci(at) {
  spelling = take_opcode(code, *this);
  const bool is_wide = spelling == Opcode::wide;
  if (is_wide) {
    spelling = take_opcode(code, *this);
    if (spelling != Opcode::iinc && info(spelling).format != OperandFormat::Local) {
      throw InvalidBytecode{bci, format("{} has no wide form", info(spelling).name)};
    }
  }
  opcode = spelling;
  read_operands(code, is_wide);
}

void Bytecode::read_operands(Bytes code, bool is_wide) {
  const auto u1 = [&] { return *take(code, *this, 1); };
  const auto u2 = [&] { return read_u2(take(code, *this, 2)); };
  switch (info(spelling).format) {
    case OperandFormat::None:
    case OperandFormat::Wide: break;
    case OperandFormat::Byte: value = static_cast<int8_t>(u1()); break;
    case OperandFormat::Short: value = static_cast<int16_t>(u2()); break;
    case OperandFormat::Local: index = is_wide ? u2() : u1(); break;
    case OperandFormat::ImpliedLocal: {
      // Four opcodes for each type, in the same order as the general forms.
      const bool loads = spelling < Opcode::istore;
      const int position =
          static_cast<int>(spelling) - static_cast<int>(loads ? Opcode::iload_0 : Opcode::istore_0);
      opcode = Opcode(static_cast<int>(loads ? Opcode::iload : Opcode::istore) + position / 4);
      index = position % 4;
      break;
    }
    case OperandFormat::Increment:
      index = is_wide ? u2() : u1();
      value = is_wide ? static_cast<int16_t>(u2()) : static_cast<int8_t>(u1());
      break;
    case OperandFormat::NarrowPool: index = u1(); break;
    case OperandFormat::Pool:
      index = u2();
      if (spelling == Opcode::ldc_w || spelling == Opcode::ldc2_w) opcode = Opcode::ldc;
      break;
    case OperandFormat::PaddedPool: index = read_u2(take(code, *this, 4)); break;
    case OperandFormat::PoolAndCount:
      index = u2();
      value = u1();
      break;
    case OperandFormat::Branch: target = branch_target(bci, static_cast<int16_t>(u2())); break;
    case OperandFormat::WideBranch:
      target = branch_target(bci, read_s4(take(code, *this, 4)));
      opcode = spelling == Opcode::goto_w ? Opcode::goto_ : Opcode::jsr;
      break;
    case OperandFormat::TableSwitch:
    case OperandFormat::LookupSwitch: read_switch(code); break;
  }
}

void Bytecode::read_switch(Bytes code) {
  const auto s4 = [&] { return read_s4(take(code, *this, 4)); };
  take(code, *this, -next_bci & 3);  // padding to a multiple of four
  target = branch_target(bci, s4());
  const bool is_table = opcode == Opcode::tableswitch;
  if (is_table) lowest_key_ = s4();
  const int64_t count = is_table ? int64_t{s4()} - lowest_key_ + 1 : s4();
  cases_ = take(code, *this, count * (is_table ? 4 : 8));
  case_count = static_cast<int>(count);
}

SwitchCase Bytecode::switch_case(int number) const {
  const size_t row = number;
  if (opcode == Opcode::tableswitch) {
    return {lowest_key_ + number, branch_target(bci, read_s4(cases_ + 4 * row))};
  }
  return {read_s4(cases_ + 8 * row), branch_target(bci, read_s4(cases_ + 8 * row + 4))};
}

bool Bytecode::has_receiver() const {
  return is_between(Opcode::getfield, Opcode::invokespecial) || opcode == Opcode::invokeinterface;
}

BasicType Bytecode::element_type() const {
  using enum BasicType;
  constexpr BasicType types[] = {Int, Long, Float, Double, Reference, Byte, Char, Short};
  return types[static_cast<int>(opcode) -
               static_cast<int>(opcode < Opcode::iastore ? Opcode::iaload : Opcode::iastore)];
}

bool Bytecode::falls_through() const {
  return !is_between(Opcode::goto_, Opcode::return_) && opcode != Opcode::athrow;
}

std::optional<NumericConstant> numeric_constant(const Bytecode& bytecode,
                                                const ConstantPool& pool) {
  using enum Opcode;
  const auto after = [&](Opcode zero) {
    return static_cast<int>(bytecode.opcode) - static_cast<int>(zero);
  };
  if (bytecode.is_between(iconst_m1, iconst_5)) return {{BasicType::Int, to_slot(after(iconst_0))}};
  if (bytecode.is_between(lconst_0, lconst_1))
    return {{BasicType::Long, to_slot<int64_t>(after(lconst_0))}};
  if (bytecode.is_between(fconst_0, fconst_2))
    return {{BasicType::Float, to_slot(static_cast<float>(after(fconst_0)))}};
  if (bytecode.is_between(dconst_0, dconst_1))
    return {{BasicType::Double, to_slot<double>(after(dconst_0))}};
  if (bytecode.is_between(bipush, sipush)) return {{BasicType::Int, to_slot(bytecode.value)}};
  if (bytecode.opcode != ldc) return std::nullopt;
  const std::optional<BasicType> type = number_type(pool.tag(bytecode.index));
  if (!type) return std::nullopt;
  return {{*type, pool.number(bytecode.index)}};
}

std::string Bytecode::to_string(const ConstantPool& pool) const {
  const std::string_view name = info(spelling).name;
  if (opcode == Opcode::newarray && std::ranges::count(primitive_types, BasicType(value)) > 0) {
    return format("{} {}", name, info(BasicType(value)).keyword);
  }
  switch (info(spelling).format) {
    case OperandFormat::Byte:
    case OperandFormat::Short: return format("{} {}", name, value);
    case OperandFormat::Local: return format("{} {}", name, index);
    case OperandFormat::Increment: return format("{} {} {}", name, index, value);
    case OperandFormat::NarrowPool:
    case OperandFormat::Pool:
    case OperandFormat::PaddedPool:
    case OperandFormat::PoolAndCount: return format("{} {}", name, describe_constant(pool, index));
    case OperandFormat::Branch:
    case OperandFormat::WideBranch: return format("{} {}", name, target);
    default: return std::string(name);
  }
}

}  // namespace cortado
