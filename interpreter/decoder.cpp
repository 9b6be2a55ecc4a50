// From a method's bytecode to its Instructions. Nothing is resolved here.
#include <algorithm>
#include <vector>

#include "interpreter/compiled_tier.hpp"
#include "interpreter/dispatch.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado {
namespace {

int distance(Opcode from, Opcode to) { return static_cast<int>(to) - static_cast<int>(from); }
Op advanced(Op op, int steps) { return static_cast<Op>(static_cast<int>(op) + steps); }

bool is_branch(Op op) { return (op >= Op::IfEq && op <= Op::CountedGotoBack) || op == Op::Jsr; }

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
        index_at_(method.code.size()) {
    constexpr size_t longest_prologue = 2;
    code_.reserve(longest_prologue + method.code.size());
  }

  DecodedMethod* decode() {
    survey();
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
    for_each_target(
        code_, [&](int32_t& target, const Instruction& from) { target = route(target, from); });
    code_.insert(code_.end(), back_edges_.begin(), back_edges_.end());

    const std::span<Instruction> code = result_->instructions = arena_.copy(code_);
    result_->body = code.subspan(prologue_size, body_size);
    for_each_target(code,
                    [&](int32_t& target, const Instruction&) { target = operand(&code[target]); });
    for (size_t i = 0; i < code.size(); i++) select_handler(code.subspan(i));
    return result_;
  }

 private:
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

  // Only GotoBack polls, so any other branch that goes backward is led through one.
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
    const auto in_order = [&](Opcode first, Op first_op) {
      return advanced(first_op, distance(first, opcode));
    };
    if (bytecode.is_between(aconst_null, ldc)) return translate_constant(bytecode);
    if (bytecode.is_load() || bytecode.is_store()) return translate_local(bytecode);
    if (bytecode.is_between(iaload, saload))
      return emit(for_type(Op::GetElementBoolean, bytecode.element_type()));
    if (bytecode.is_between(iastore, sastore))
      return emit(for_type(Op::PutElementBoolean, bytecode.element_type()));
    if (bytecode.is_between(pop, lxor)) return emit(in_order(pop, Op::Pop));
    if (bytecode.is_between(i2l, if_icmple))
      return emit(in_order(i2l, Op::IntToLong), bytecode.target);
    if (bytecode.is_between(if_acmpeq, if_acmpne))
      return emit(in_order(if_acmpeq, Op::IfCmpEq), bytecode.target);
    if (bytecode.is_between(ifnull, ifnonnull))
      return emit(in_order(ifnull, Op::IfEq), bytecode.target);
    if (bytecode.is_return()) return translate_return();
    switch (opcode) {
      case nop: return emit(Op::Nop);
      case iinc: return emit(Op::Increment, local_offset(bytecode.index), bytecode.value);
      case goto_:
        if (bytecode.target <= bci_) return code_.push_back(back_edge(bytecode.target));
        return emit(Op::Goto, bytecode.target);
      case jsr: return emit(Op::Jsr, bytecode.target);
      case ret: return emit(Op::Ret, local_offset(bytecode.index));
      case tableswitch:
      case lookupswitch: return translate_switch(bytecode);
      case arraylength: return emit(Op::ArrayLength);
      case athrow: return emit(Op::Throw);
      case monitorenter: return emit(Op::MonitorEnter);
      case monitorexit: return emit(Op::MonitorExit);
      default: return emit(Op::Resolve);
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
    emit(advanced(bytecode.is_load() ? Op::Load : Op::Store, slots - 1),
         local_offset(bytecode.index, slots));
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
    emit(advanced(Op::Return0, info(type).slots), local_offset(-1), mask);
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
  std::vector<int32_t> index_at_;  // by bci
  std::vector<Instruction> code_;
  std::vector<Instruction> back_edges_;
};

}  // namespace

Op for_type(Op first_of_group, BasicType type) {
  // In the order of BasicType.
  constexpr Storage storage[] = {Storage::Boolean, Storage::Char, Storage::Int,
                                 Storage::Long,    Storage::Byte, Storage::Short,
                                 Storage::Int,     Storage::Long, Storage::Ref};
  return advanced(first_of_group, static_cast<int>(storage[&info(type) - basic_type_table]));
}

Instruction* DecodedMethod::at(int bci) const {
  return &*std::ranges::lower_bound(body, bci, {}, &Instruction::bci);
}

DecodedMethod* decode(const Method& method, bool is_observed) {
  const MemoryTagScope tag(MemoryTag::Class);
  return Decoder(method, is_observed).decode();
}

}  // namespace cortado
