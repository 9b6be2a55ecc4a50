// From bytecode to the graph.
//
// The parser runs a method much as the interpreter does, but its slots hold nodes instead of
// values. A load or a dup only copies a pointer, and iadd makes an Add of the two nodes that it
// pops. Blocks are taken in an order in which all ways into one are known before it is parsed; a
// loop's header is the exception, so it gets a Phi for each local that the loop may change.
//
//   bytecode   locals    operand stack   new node
//   iload_0    [a, b]    [a]
//   iload_1    [a, b]    [a, b]
//   iadd       [a, b]    [v1]            v1 = Add a, b
//   istore_0   [v1, b]   []
//
// Inlining is a call of the parser: the callee gets a Parser of its own, which starts with the
// caller's nodes for its arguments and adds to the same graph.
//
// What an instruction refers to is read from its quickened form. One that is not quickened has
// never run, and becomes an uncommon trap: a jump out of the compiled code, to the interpreter.
#pragma once

#include <optional>

#include "codecache/code/runtime_functions.hpp"
#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/ir/builder.hpp"
#include "codecache/compiler/parser/bytecode_blocks.hpp"
#include "codecache/compiler/parser/fresh_objects.hpp"

namespace cortado::ir {

// Rounds of a loop, each time it is entered.
inline constexpr double assumed_trip_count = 8;

struct ClonedArray {
  const Node* clone = nullptr;
  Node* source = nullptr;
  const Node* last_store = nullptr;  // with which it was complete
};

// What the Parsers of one compilation share.
struct ParseContext {
  Compilation& compilation;
  Builder builder;
  HashMap<const Method*, BytecodeBlocks> shapes;
  FreshObjects fresh;
  ClonedArray latest_clone;
};

// A call that is being parsed. Its arguments stay on the operand stack, so that after a failed
// check the interpreter can make the call itself.
struct CallSite {
  Vector<Node*> arguments;  // by slot, as the callee's locals
  int popped_slots;
  BasicType result_type;
};

class Parser {
 public:
  Parser(ParseContext& context, Method& method, Parser* caller, State* caller_state);

  // Returns the result, which is null for a void method. If no path returns, there is no block.
  Node* parse_call(Vector<Node*> arguments);
  // For on-stack replacement. `fp` is the interpreter's frame.
  void parse_from_loop(int bci, Node* fp);

 private:
  friend class Intrinsics;

  // control.cpp
  void parse_blocks(FunctionRef<bool(int)> is_included);
  void parse_remaining_blocks();
  void parse_block(int index);
  void open_loop(int index);
  void close_loop(int index);
  void go_to(int bci);
  void parse_switch();
  void parse_return();
  void count_tick();
  void add_stop_point(std::initializer_list<Node*> exception);

  // branches.cpp
  void parse_branch();
  Test test_of_branch() const;
  void make_operands_fail(Condition test, int count);
  bool leaves_loop(int bci) const;
  std::optional<bool> only_outcome_so_far() const;
  double probability_of_branch() const;
  bool has_never_run(int bci) const;
  void thread_jumps(double probability, int popped);

  // values.cpp
  void parse_bytecode();
  void parse_stack_shuffle();
  void parse_arithmetic();

  // objects.cpp
  void parse_linked();
  void link_during_initialization();
  void parse_field_access();
  Node* load_field(Node* object, const Field& field, Node access);
  Node* assume_call_site_target(Node* site, const Field& field);
  void parse_element_access();
  Node* source_of_elements(Node* array) const;
  Node* load_cached_box(Node* cache, Node* index);
  Node* allocate_rows(Klass* klass, Node* count, Node* length);
  void parse_new_multi_array();
  void parse_type_test();
  void parse_monitor();
  void add_locking(Kind kind, State* state, std::initializer_list<Node*> object);
  void initialize_object();
  Node* allocate(Klass* klass, State* state, std::initializer_list<Node*> length);
  void add_checkpoint(int bci);
  Node* masked_for_byte_array(Node* array, Node* value);

  // checks.cpp. A check is a bet that it passes. Once that is lost, the code raises the exception.
  Node* non_zero(Node* x);
  Node* in_bounds(Node* index, Node* length);
  Node* cast(Node* object, Klass* klass);
  Node* cast_exactly(Node* object, Klass* klass, Bet bet = Bet::SameReceiver);
  void check_store(Node* object, Node* array);
  void guard(Test test, Bet bet);
  void trap(Bet bet);
  void raise_if(Test test, RuntimeFunction make_exception, std::initializer_list<Node*> arguments);
  void parse_throw();
  void raise(Node* exception);
  bool enter_handlers(Node* exception);
  Node* holds_extra_lock();
  bool expects_exception() const;

  // calls.cpp
  void parse_invoke();
  CallSite call_site() const;
  Node* call_direct(CallSite& site, Method* target);
  Node* call_shortcut(const CallSite& site, Method* target);
  void require_interface(Node* receiver);
  Node* call_virtual(CallSite& site, Method* resolved);
  Node* call_dispatched(const CallSite& site, Method* resolved, bool is_megamorphic);
  Node* call_linker(CallSite& site, Method* linker);
  void pin_unproven_arguments(CallSite& site, const Method& target);
  Node* emit_call(const CallSite& site, Node prototype, Node* callee = nullptr);
  Node* call_runtime(RuntimeFunction function, Type type, State* state,
                     std::span<Node* const> arguments);
  Node* call_leaf(Builtin function, BasicType result, std::span<Node* const> arguments);
  Method* only_target(const Facts& receiver, Method* resolved);

  // profiled_classes.cpp
  Klass* only_class_seen() const;
  Node* call_profiled(const CallSite& site, Method* resolved);
  Node* cast_to_profiled_class(Node* object);
  const Klass* assume_class_of_array(Node* array, Node* object);

  // inlining.cpp
  std::string_view reason_not_to_inline(const Method& target, const CallSite& site) const;
  std::string_view weigh_size(const Method& target, int activations) const;
  bool is_worth_more(const Method& target, const CallSite& site, int activations) const;
  void report_inlining(const Method& target, std::string_view reason) const;
  bool decide_to_inline(const Method& target, const CallSite& site);

  // The operand stack and the states. A long's node is in the second of its slots.
  Node* peek(int depth = 0) const { return slots_[slots_.size() - 1 - depth]; }
  void push(Node* value);
  void drop(int count) { slots_.resize(slots_.size() - count); }
  void replace_top(int count, Node* value) {
    drop(count);
    push(value);
  }
  Node* if_live(int bci, int slot) const;
  Vector<Node*> live_slots(int bci) const;
  State* state_at(int bci, size_t size);
  // Valid only until the instruction has changed the slots.
  State* state_before();
  State* state_after(int popped_slots, BasicType result);
  SiteProfile site_at(int bci) const;
  bool has_lost(Bet bet) const {
    return site_at(before_ != nullptr ? before_->bci : bytecode_->bci).has_lost(bet);
  }

  struct BlockState {
    Vector<OpenPath> incoming;  // the paths that wait for the block to be parsed
    Block* header = nullptr;    // of a loop that is being parsed
    Vector<Node*> phis;         // by slot
  };

  ParseContext& context_;
  Builder& build_;
  Graph& graph_;
  Method& method_;
  const DecodedMethod& decoded_;
  const BytecodeBlocks& shape_;
  Parser* caller_;
  State* caller_state_;
  int depth_;
  int first_block_id_;  // the blocks before it were made by the callers

  Vector<BlockState> blocks_;
  Vector<OpenPath> returns_;
  int block_index_ = 0;
  Vector<Node*> slots_;  // the locals, and then the operand stack
  const Bytecode* bytecode_ = nullptr;
  Instruction instruction_{};  // a snapshot, since the interpreter may be quickening it
  State* before_ = nullptr;    // made on demand, and shared by the checks of one bytecode
  Node* tick_ = nullptr;
};

// What a descriptor in this class says about a reference.
Facts declared_facts(const Klass* context, std::string_view descriptor);
Facts facts_of_instances(Klass* klass);

// The prototype of a Load or a Store in an array.
Node element_access(Kind kind, BasicType element);

// What a virtual call reaches in this class. Null if the tables cannot say without the runtime's
// help.
Method* target_in(const Klass* klass, Method* resolved);

// The result of a call that the compiler knows better than to make, or nothing if it is not one.
std::optional<Node*> try_intrinsic(Parser& parser, const Method& target, const CallSite& site);

}  // namespace cortado::ir
