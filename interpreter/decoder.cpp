// From a method's bytecode to its Instructions. Nothing is resolved here.
#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "interpreter/compiled_tier.hpp"
#include "interpreter/dispatch.hpp"
#include "vm/base/check.hpp"
#include "vm/base/memory/scratch.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado {
namespace {

// The operation for each opcode that needs no more thought, from the column in operations.def.
// What is left over names something in the constant pool, and is linked when it first runs.
constexpr std::array<Op, 256> op_for_opcode = [] {
  std::array<Op, 256> ops{};
  ops.fill(Op::Resolve);
  const auto set = [&](std::optional<Opcode> opcode, Op op) {
    if (opcode) ops[static_cast<size_t>(*opcode)] = op;
  };
  using enum Opcode;
  constexpr std::optional<Opcode> none;
#define OPERATION(name, kind, opcode, ...) set(opcode, Op::name);
#include "interpreter/operations.def"
#undef OPERATION
  // References compare as ints do, and null is 0.
  set(if_acmpeq, Op::IfCmpEq);
  set(if_acmpne, Op::IfCmpNe);
  set(ifnull, Op::IfEq);
  set(ifnonnull, Op::IfNe);
  return ops;
}();

bool is_branch(Op op) { return kind_of(op) == OpKind::Conditional || kind_of(op) == OpKind::Jump; }

bool could_lock_or_jsr(uint8_t byte) {
  const auto opcode = static_cast<Opcode>(byte);
  return opcode == Opcode::monitorenter || opcode == Opcode::jsr || opcode == Opcode::jsr_w;
}

class Decoder {
 public:
  Decoder(const Method& method, bool is_observed)
      : method_(method),
        arena_(cohort_of(method.holder).arena),
        is_observed_(is_observed),
        index_at_(method.code.size(), &scratch_) {
    constexpr size_t longest_prologue = 2;
    code_.reserve(longest_prologue + method.code.size());
  }

  DecodedMethod* decode() {
    survey();
    // The prologue. No branch leads here, so it runs once for each call.
    if (tier_ != nullptr) emit(Op::CountCall, 0, tier_->calls_per_report);
    if (result_->has_subroutines) emit(Op::ClearLocals);
    if (method_.access.is_synchronized()) emit(Op::LockMethod);
    const size_t prologue_size = code_.size();
    for_each_bytecode(method_.code, [&](const Bytecode& bytecode) {
      bci_ = bytecode.bci;
      const size_t first = index_at_[bci_] = static_cast<int32_t>(code_.size());
      translate(bytecode);
      if (is_observed_) code_[first].watch = Watch::Observe;
      code_[first].costs_tick = costs_ticks_;
    });
    const size_t body_size = code_.size() - prologue_size;
    // Only now is it known where each bytecode starts, so branches can be given their targets.
    for_each_target(
        code_, [&](int32_t& target, const Instruction& from) { target = route(target, from); });
    code_.insert(code_.end(), back_edges_.begin(), back_edges_.end());

    // The instructions move to their lasting place, and an index can become an address.
    const std::span<Instruction> code = result_->instructions = arena_.copy(code_);
    result_->body = code.subspan(prologue_size, body_size);
    for_each_target(code,
                    [&](int32_t& target, const Instruction&) { target = operand(&code[target]); });
    for (size_t i = 0; i < code.size(); i++) select_handler(code.subspan(i));
    return result_;
  }

 private:
  // Finds what the prologue and the returns need to know about the whole method.
  void survey() {
    takes_locks_ = method_.access.is_synchronized();
    // Few methods have such a byte anywhere, and looking for one is quicker than reading the code.
    if (std::ranges::none_of(method_.code, could_lock_or_jsr)) return;
    for_each_bytecode(method_.code, [&](const Bytecode& bytecode) {
      takes_locks_ |= bytecode.opcode == Opcode::monitorenter;
      result_->has_subroutines |= bytecode.opcode == Opcode::jsr;
    });
  }

  // A target is first a bci, then an index into the instructions, and at last a narrow pointer.
  template <typename Action>
  static void for_each_target(std::span<Instruction> code, Action action) {
    for (Instruction& instruction : code) {
      if (is_branch(instruction.op)) action(instruction.a, instruction);
      if (instruction.op != Op::TableSwitch && instruction.op != Op::LookupSwitch) continue;
      SwitchTable& table = *instruction.pointer_a<SwitchTable>();
      for (SwitchTable::Row& row : table.rows) action(row.target, instruction);
      action(table.otherwise, instruction);
    }
  }

  // Every loop must poll for safepoints, and only GotoBack and CountedGotoBack do. So any other
  // branch that goes backward is led through one of them, added after the body.
  int32_t route(int32_t target_bci, const Instruction& from) {
    if (target_bci > from.bci || from.op == back_edge(0).op) return index_at_[target_bci];
    back_edges_.push_back(back_edge(index_at_[target_bci]));
    back_edges_.back().bci = from.bci;
    return static_cast<int32_t>(code_.size() + back_edges_.size() - 1);
  }

  Instruction back_edge(int32_t target) const {
    const auto bci = static_cast<uint16_t>(bci_);
    if (tier_ == nullptr) return {.op = Op::GotoBack, .bci = bci, .a = target};
    return {.op = Op::CountedGotoBack, .bci = bci, .a = target, .b = tier_->back_edges_per_report};
  }

  void emit(Op op, int32_t a = 0, int32_t b = 0) {
    code_.push_back({.op = op, .bci = static_cast<uint16_t>(bci_), .a = a, .b = b});
  }

  void emit_constant(Slot value, int slots) {
    emit(slots == 1 ? Op::Const : Op::Const2, static_cast<int32_t>(value),
         static_cast<int32_t>(value >> 32));
  }

  // Of the slot that holds the value.
  int32_t local_offset(int index, int slots = 1) const {
    return frame_layout::local_index_at(index + slots - 1, method_.max_locals);
  }

  void translate(const Bytecode& bytecode) {
    using enum Opcode;
    const Opcode opcode = bytecode.opcode;
    if (bytecode.is_between(aconst_null, ldc)) return translate_constant(bytecode);
    if (bytecode.is_load() || bytecode.is_store()) return translate_local(bytecode);
    if (bytecode.is_between(iaload, saload))
      return emit(memory_ops(bytecode.element_type()).get_element);
    if (bytecode.is_between(iastore, sastore))
      return emit(memory_ops(bytecode.element_type()).put_element);
    if (bytecode.is_return()) return translate_return();
    switch (opcode) {
      case iinc: return emit(Op::Increment, local_offset(bytecode.index), bytecode.value);
      case goto_:
        if (bytecode.target <= bci_) return code_.push_back(back_edge(bytecode.target));
        return emit(Op::Goto, bytecode.target);
      case ret: return emit(Op::Ret, local_offset(bytecode.index));
      case tableswitch:
      case lookupswitch: return translate_switch(bytecode);
      default: {
        const Op op = op_for_opcode[static_cast<size_t>(opcode)];
        return emit(op, is_branch(op) ? bytecode.target : 0);
      }
    }
  }

  void translate_constant(const Bytecode& bytecode) {
    const std::optional<NumericConstant> number = numeric_constant(bytecode, method_.holder->pool);
    if (number) return emit_constant(number->value, info(number->type).slots);
    emit(bytecode.opcode == Opcode::aconst_null ? Op::Const : Op::Resolve);
  }

  void translate_local(const Bytecode& bytecode) {
    const OpcodeInfo& effect = info(bytecode.opcode);
    const int slots =
        info(type_of_letter(bytecode.is_load() ? effect.pushes[0] : effect.pops[0])).slots;
    const int32_t offset = local_offset(bytecode.index, slots);
    if (bytecode.is_load()) return emit(slots == 1 ? Op::Load : Op::Load2, offset);
    emit(slots == 1 ? Op::Store : Op::Store2, offset);
  }

  void translate_return() {
    if (takes_locks_) emit(Op::UnlockMethod, method_.access.is_synchronized() ? 1 : 0);
    // ireturn narrows its value to the declared type.
    const BasicType type = method_.result_type;
    if (type == BasicType::Byte) emit(Op::IntToByte);
    if (type == BasicType::Short) emit(Op::IntToShort);
    int32_t mask = -1;
    if (type == BasicType::Boolean) mask = 1;
    if (type == BasicType::Char) mask = UINT16_MAX;
    constexpr Op by_result_slots[] = {Op::Return0, Op::Return, Op::Return2};
    emit(by_result_slots[info(type).slots], local_offset(-1), mask);
  }

  void translate_switch(const Bytecode& bytecode) {
    auto* table = arena_.make<SwitchTable>();
    table->otherwise = bytecode.target;
    table->rows = arena_.make_array<SwitchTable::Row>(bytecode.case_count);
    for (int i = 0; i < bytecode.case_count; i++) {
      table->rows[i] = {bytecode.switch_case(i).key, bytecode.switch_case(i).target};
    }
    emit(bytecode.opcode == Opcode::tableswitch ? Op::TableSwitch : Op::LookupSwitch,
         operand(table), table->rows.empty() ? 0 : table->rows[0].key);
  }

  const Method& method_;
  MetadataArena& arena_;
  bool is_observed_;
  bool costs_ticks_ = costs_ticks(method_);
  // A method that is being watched stays in the interpreter.
  const CompiledTier* tier_ =
      is_observed_ || is_free_code(method_) ? nullptr : CompiledTier::current;
  DecodedMethod* result_ = arena_.make<DecodedMethod>();
  bool takes_locks_ = false;
  int bci_ = 0;
  Scratch scratch_;
  std::pmr::vector<int32_t> index_at_;  // by bci
  std::pmr::vector<Instruction> code_{&scratch_};
  std::pmr::vector<Instruction> back_edges_{&scratch_};
};

}  // namespace

MemoryOps memory_ops(BasicType type) {
  using enum Op;
  switch (type) {
    case BasicType::Boolean:
      return {GetFieldBoolean,  PutFieldBoolean,   GetStaticBoolean,
              PutStaticBoolean, GetElementBoolean, PutElementBoolean};
    case BasicType::Char:
      return {GetFieldChar,  PutFieldChar,   GetStaticChar,
              PutStaticChar, GetElementChar, PutElementChar};
    case BasicType::Byte:
      return {GetFieldByte,  PutFieldByte,   GetStaticByte,
              PutStaticByte, GetElementByte, PutElementByte};
    case BasicType::Short:
      return {GetFieldShort,  PutFieldShort,   GetStaticShort,
              PutStaticShort, GetElementShort, PutElementShort};
    case BasicType::Int:
    case BasicType::Float:
      return {GetFieldInt, PutFieldInt, GetStaticInt, PutStaticInt, GetElementInt, PutElementInt};
    case BasicType::Long:
    case BasicType::Double:
      return {GetFieldLong,  PutFieldLong,   GetStaticLong,
              PutStaticLong, GetElementLong, PutElementLong};
    case BasicType::Reference:
      return {GetFieldRef, PutFieldRef, GetStaticRef, PutStaticRef, GetElementRef, PutElementRef};
    default: fatal("no field or element has this type");
  }
}

Instruction* DecodedMethod::at(int bci) const {
  return &*std::ranges::lower_bound(body, bci, {}, &Instruction::bci);
}

DecodedMethod* decode(const Method& method, bool is_observed) {
  const MemoryTagScope tag(MemoryTag::Class);
  return Decoder(method, is_observed).decode();
}

}  // namespace cortado
