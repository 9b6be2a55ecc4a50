// From the graph to x86-64 instructions. codecache/code/stubs.hpp has the calling convention.
//
//   higher addresses   the caller's outgoing arguments
//                      return address
//                      spill slots
//            rsp ->    outgoing arguments (at least one slot)
//
// The allocator has put every input in a register, or left it a constant where lowering.cpp allows
// one. A result may share a register with an input. rax, r11 and xmm15 are never allocated, so each
// node may use them as it likes. What is rare goes into slow paths, after all the blocks.
#pragma once

#include <asmjit/x86.h>

#include <functional>
#include <unordered_set>

#include "codecache/code/runtime_functions.hpp"
#include "codecache/code/stubs.hpp"
#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/registers/debug_info_recorder.hpp"

namespace cortado::ir {

namespace x86 = asmjit::x86;
using asmjit::Label;

inline constexpr x86::Gpq thread_register = x86::r15;

class CodeGenerator {
 public:
  explicit CodeGenerator(Compilation& compilation);

  CompiledCode generate();

 private:
  struct BlockCode {
    Label label;
    Vector<Move> entry_moves;
    Vector<Move> exit_moves;
    const Block* same_as = nullptr;  // it is empty, and only goes on to that one
  };

  // code_generator.cpp
  void plan_blocks();
  void emit_prologue();
  void emit_block(const Block& block);
  void emit_nodes(const Block& block);
  void emit_goto(const Block& from);
  void emit_node(const Node& node);
  void emit_inline_caches(CompiledCode& code);
  void annotate(const Node& node);
  void annotate(const PcRecord& record);
  void record(const Node& node);
  Label slow_path(std::function<void()> body);
  Label trap_of(const Node& check);
  Label label_of(const Block* block) const;

  // moves.cpp
  void emit_moves(Vector<Move> moves);
  void emit_move(const Move& move);
  void load_constant(const x86::Gp& to, const Node& constant);
  void load_bits(const x86::Xmm& to, uint64_t bits);
  void store_to_slot(const Node& value, int position);

  // arithmetic.cpp
  void emit_arithmetic(const Node& node);
  void emit_binary(const Node& node, asmjit::InstId instruction);
  void emit_floating(const Node& node);
  void emit_floating_extreme(const Node& node);
  void emit_shift(const Node& node);
  void emit_through_rdx(const Node& node);
  void emit_conversion(const Node& node);
  void emit_truncation(const Node& node);
  void emit_comparison(const Node& node);
  void emit_select(const Node& node);

  // memory.cpp
  x86::Mem address_of(const Node& access) const;
  void emit_load(const Node& node);
  void emit_store(const Node& node);
  void emit_copy(const Node& node);
  void emit_short_copy(const x86::Mem& to, const x86::Mem& from, int bytes);
  void emit_bytes_equal(const Node& node);
  void emit_atomic(const Node& node);
  void emit_barrier_before(const Node& store, size_t value_index);
  void emit_barrier_after(const x86::Mem& field);

  // objects.cpp
  void emit_allocation(const Node& node);
  void emit_type_test(const Node& node);
  void test_class(const x86::Gp& object, const Klass* klass, bool is_exact);
  void search_itable(const Klass* interface, const Label& missing);
  void emit_store_check(const Node& node);
  void emit_monitor_enter(const Node& node);
  void emit_monitor_exit(const Node& node);
  void emit_holds_lock(const Node& node);

  // control.cpp
  x86::CondCode compare_integers(const Node& test);
  void jump_if(const Node& test, bool holds, const Label& target);
  bool comes_next(const Block* block) const;
  void jump_to(const Block* block);
  void emit_branch(const Node& node);
  void emit_range_check(const Node& node);
  void emit_switch(const Node& node);
  void emit_search(const Node& node, std::span<const SwitchRow> rows, const x86::Gp& key);
  void emit_poll(const Node& node);
  void emit_stop_point(const Node& node);
  void emit_exit(const Node& node);

  // vector_loop.cpp
  void emit_vector_loop(const Node& node);

  // calls.cpp
  void emit_call(const Node& node);
  void emit_leaf_call(const Node& node);
  void call_method(const Node& node);
  void call_through_cache(const Method* resolved);
  void call_through_itable(const Method* resolved);
  x86::Mem new_inline_cache(const Method* resolved);
  void call_runtime(const Node& node, RuntimeFunction function);
  void take_result(const Node& node);

  // Operands.
  int position_of(const Node& node) const { return allocation_.lifetimes.position_of(&node); }
  Location input(const Node& node, size_t index) const {
    return allocation_.location(node.inputs[index], position_of(node));
  }
  Location result(const Node& node) const {
    return allocation_.location(&node, position_of(node) + 1);
  }
  static x86::Gp sized(const x86::Gp& reg, Type type) {
    return info(type).size == 4 && type != Type::Reference ? x86::Gp(reg.r32())
                                                           : x86::Gp(reg.r64());
  }
  static x86::Gp gp(Location location, Type type) { return sized(x86::gpq(location.index), type); }
  static x86::Xmm xmm(Location location) { return x86::xmm(location.index - first_xmm); }
  x86::Gp gp_input(const Node& node, size_t index) const {
    return gp(input(node, index), node.inputs[index]->type);
  }
  x86::Gp gp_result(const Node& node) const { return gp(result(node), node.type); }
  asmjit::Operand gp_or_immediate(const Node& node, size_t index) const;
  void copy(const x86::Gp& to, const x86::Gp& from);

  static x86::Mem thread_field(int offset, uint32_t size = 8) {
    return x86::ptr(thread_register, offset, size);
  }
  static x86::Mem absolute(const void* address) {
    return x86::qword_ptr_abs(reinterpret_cast<uintptr_t>(address));
  }

  Compilation& compilation_;
  Graph& graph_;
  Allocation allocation_;
  DebugInfoRecorder recorder_;
  int32_t frame_size_;

  asmjit::StringLogger logger_;
  asmjit::CodeHolder holder_;
  x86::Assembler as_;

  Vector<BlockCode> blocks_;  // by id
  const Block* next_block_ = nullptr;
  const Origin* annotated_origin_ = nullptr;
  Vector<std::pair<Label, std::function<void()>>> slow_paths_;
  Vector<std::pair<size_t, const Block*>> landing_pads_;  // by index of the PcRecord
  Vector<std::pair<Label, const Method*>> inline_caches_;
  std::unordered_set<int64_t> used_roots_;
};

// The slots at the bottom of the frame that the graph's calls need for their arguments.
int outgoing_slots(const Graph& graph);

}  // namespace cortado::ir
