// The compiler's picture of a method: blocks of nodes in static single assignment (SSA) form.
//
// Bytecode says where values are kept: in local 1, on top of the stack. A node says only how one
// value is computed from others, and never changes, so a pass can reason about it wherever it is
// used. Where paths meet, a Phi picks the value of the path that was taken:
//
//   int sum = 0;                      B0:  goto B1
//   for (int i = 0; i < n; i++)       B1:  sum = Phi 0, v2
//     sum += i;                            i = Phi 0, v3
//   return sum;                            If i < n: B2, B3
//                                     B2:  v2 = Add sum, i
//                                          v3 = Add i, 1
//                                          Poll; goto B1
//                                     B3:  Return sum
//
// A node at which compiled code can stop has a State: the values that the interpreter's frames
// would hold there. That is what lets the compiler leave out all that is unlikely. If it happens
// after all, the code gives up and the interpreter carries on
// (codecache/tier/deoptimization.hpp).
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "codecache/code/debug_info.hpp"
#include "codecache/compiler/ir/containers.hpp"
#include "vm/base/function_ref.hpp"
#include "vm/oops/object.hpp"
#include "vm/runtime/roots/cohort.hpp"

namespace cortado::ir {

enum class Kind : uint8_t {
#define NODE(name, traits) name,
#include "codecache/compiler/ir/nodes.def"
#undef NODE
};

// The second column of nodes.def: what the passes may do with a kind of node.
enum Trait : uint8_t {
  Pinned = 0,       // stays where it is, but goes if nothing uses it
  Pure = 1,         // depends on its inputs alone, so it may be moved, shared or removed
  Commutative = 2,  // its two inputs may be exchanged
  Check = 4,        // tests a bet, and is an uncommon trap if the test fails
  Effect = 8,       // must run, even if nothing uses its result
  Stops = 16,       // a safepoint can find the frame here
  Barrier = 32,     // any memory may have changed afterwards (this is not a collector's barrier)
  Folds = 64,       // arithmetic that folding.cpp tries to simplify
  Access = 128,     // reads or writes the address base + (index << scale) + offset
};

inline constexpr uint8_t kind_traits[] = {
#define NODE(name, traits) traits,
#include "codecache/compiler/ir/nodes.def"
#undef NODE
};

// Of a value: Int, Long, Float, Double, Reference or Void. An Int's upper 32 bits are always zero.
using Type = BasicType;

inline Type value_type(BasicType type) {
  return info(type).size < 4 && type != Type::Void ? Type::Int : type;
}
inline bool is_floating(Type type) { return type == Type::Float || type == Type::Double; }

// How a test compares its two inputs. Below and AboveOrEqual compare them as unsigned numbers.
enum class Condition : uint8_t {
  Equal,
  NotEqual,
  Less,
  GreaterOrEqual,
  Greater,
  LessOrEqual,
  Below,
  AboveOrEqual
};

// The condition that holds exactly when this one does not: a < b becomes a >= b.
Condition opposite(Condition condition);
// The condition that says the same with the inputs exchanged: a < b becomes b > a. Not for the
// unsigned two.
Condition mirrored(Condition condition);

enum class CallKind : uint8_t {
  Direct,       // to `method`
  Indirect,     // the last input is the Method
  InlineCache,  // to what the receiver's class has for `method`
  Itable,       // the same, at a site that sees many classes
  Runtime,      // to `function`, in the VM
};

enum class RoundingMode : uint8_t { Nearest, Down, Up };

// What a Load may assume.
enum class Memory : uint8_t {
  Plain,      // changed by stores with the same Node::location, and by any Barrier
  Stable,     // the same, but once it is not zero it stays
  Final,      // changed only by a constructor's stores
  Immutable,  // an array's length, an object's Klass
  Unknown,    // volatile or reached through Unsafe: never moved or shared
};

// What is known about a reference.
struct Facts {
  Klass* klass = nullptr;  // it is null or an instance of this
  bool is_exact = false;
  bool is_non_null = false;
  uint8_t stable_rank = 0;  // how many dimensions of this array are Memory::Stable
};

struct Block;
struct Node;
struct VectorCode;

// The fields of an instance, or the elements of a short array.
struct Shape {
  struct Field {
    uint32_t offset;
    BasicType storage;
    Memory memory;
    const void* location;
  };

  Klass* klass;
  int32_t length;
  std::span<const Field> fields;
};

// An object that passes/escape_analysis.cpp has removed, and that deoptimization must make.
struct VirtualObject {
  Node* name;  // a Virtual node, which stands for it in slots and in fields
  const Shape* shape = nullptr;
  std::span<Node*> fields;
  // Set if some paths bring null or a real object instead: it is then that value. On the other
  // paths it is the mirror of the object's class.
  Node* existing = nullptr;
};

struct ElidedLock {
  Node* object;
  uint8_t depth;  // of the scope that would hold it
};

// One interpreter frame, as it would be at some bytecode. The frame of an inlined method points to
// that of its caller; each of them is called a scope.
struct State {
  Method* method;
  State* caller;
  // The locals, and then the operand stack. Null where dead, and in the first slot of a long.
  std::span<Node*> slots;
  uint16_t bci;
  uint8_t depth;  // of inlining: 0 for the outermost
  Resume resume = Resume::Before;
  uint8_t result_slots = 0;
  int last_visit = 0;  // see Node::for_each_state_value
  // Only in the newest scope, but for all of them.
  std::span<VirtualObject> objects;
  std::span<ElidedLock> locks;

  // Calls `action(Node*&)` for each value of this one scope. An object's name is no value.
  template <typename Action>
  void for_each_value(Action&& action) const;
};

// The bytecode that a node was made for.
struct Origin {
  const Method* method;
  int bci;
};

struct SwitchRow {
  int32_t key;
  int successor;
};

struct Node {
  Kind kind;
  Type type = Type::Void;

  // The operands: what is fixed at compile time, unlike the inputs. Each kind of node uses only the
  // few that nodes.def names for it. One that affects a result belongs in `compute_the_same` too
  // (passes/value_numbering.cpp).
  Condition condition = Condition::Equal;
  BasicType storage = BasicType::Void;  // the type in memory, which may be narrower than `type`
  uint8_t scale = 0;
  Memory memory = Memory::Plain;
  CallKind call = CallKind::Direct;
  Bet bet = Bet::Linked;  // what is lost if this check fails
  RoundingMode rounding = RoundingMode::Nearest;
  int8_t result_for_nan = 0;   // -1 or 1
  bool holds_for_nan = false;  // the outcome of a test if one of its inputs is NaN
  bool is_exact = false;       // only `klass` itself passes, not a subclass
  bool is_full_fence = false;  // the processor must keep the order too, not only the compiler
  bool is_box = false;         // a Refine, whose second input is the number that the object holds
  bool loop_has_no_poll = false;
  bool omits_card_mark = false;  // a Store to a new object, and that object's New
  uint8_t inline_depth = 0;
  uint8_t locks_to_skip = 0;
  int argument_slot = 0;
  int ticks = 0;
  int64_t value = 0;  // a Constant's bits; for an object, see root()
  int64_t offset = 0;
  intptr_t function = 0;           // the address of a RuntimeFunction or a Builtin
  const void* location = nullptr;  // a field, or a type of array. Different ones never overlap.
  Klass* klass = nullptr;
  Method* method = nullptr;
  std::span<SwitchRow> cases;
  const VectorCode* vector_code = nullptr;
  State* state = nullptr;
  Facts facts;

  std::span<Node*> inputs;
  int id = 0;
  Block* block = nullptr;
  const Origin* origin = nullptr;  // for a listing, and for the snapshot barrier
  Node* replacement = nullptr;     // set by a pass; see Graph::apply_replacements

  bool has(unsigned any_trait) const {
    return (kind_traits[static_cast<size_t>(kind)] & any_trait) != 0;
  }
  bool is(Kind other) const { return kind == other; }
  bool is_constant() const { return is(Kind::Constant); }
  // An Int's `value` is sign-extended.
  bool is_constant(int64_t bits) const { return is_constant() && value == bits; }
  bool is_memory_access() const { return has(Access); }
  bool is_call() const { return is(Kind::Call) || is(Kind::LeafCall) || is(Kind::VectorLoop); }
  // Of a constant reference. The collector may move the object during the compilation, so the node
  // holds the address of a root, which the collector updates. Null has no root.
  Object** root() const { return reinterpret_cast<Object**>(value); }
  // Valid until the next safepoint.
  Object* object() const { return root() == nullptr ? nullptr : *root(); }

  // Calls `action(Node*&)` for each value of the state, in all its scopes. Many nodes share their
  // callers' states, so those that this `visit` (from Graph::new_visit) has seen are left out.
  template <typename Action>
  void for_each_state_value(int visit, Action&& action) const {
    for (State* scope = state; scope != nullptr && scope->last_visit != visit;
         scope = scope->caller) {
      scope->last_visit = visit;
      scope->for_each_value(action);
    }
  }

  template <typename Action>
  void for_each_use(int visit, Action&& action) const {
    for (Node*& input : inputs) action(input);
    for_each_state_value(visit, action);
  }
};

template <typename Action>
void State::for_each_value(Action&& action) const {
  const auto use = [&](Node*& value) {
    if (value != nullptr && !value->is(Kind::Virtual)) action(value);
  };
  for (Node*& slot : slots) use(slot);
  for (VirtualObject& object : objects) {
    use(object.existing);
    for (Node*& field : object.fields) use(field);
  }
  for (ElidedLock& lock : locks) use(lock.object);
}

// What stands for the node now, if the running pass has replaced it.
inline Node* current(Node* node) {
  while (node->replacement != nullptr) node = node->replacement;
  return node;
}

// The value itself, without the checks and refinements that it has passed through.
inline Node* original(Node* node) {
  node = current(node);
  while (node->has(Check) || node->is(Kind::Refine)) node = current(node->inputs[0]);
  return node;
}

// A loop is entered only through its header. A "round" is one iteration; it ends in a latch, a
// block whose back edge goes to the header. The header's first predecessor is the preheader, and
// the others are the latches.
struct Loop {
  Block* header;
  Loop* parent = nullptr;
  int depth = 1;
  Vector<Block*> blocks;  // in reverse postorder, those of inner loops included

  // The block before the header. It has no other successor.
  Block* preheader() const;
  bool contains(const Block* block) const;
  // Whether every round that goes on to another passes through the block.
  bool runs_every_round(const Block* block) const;
  // Whether earlier code made this bet before the loop, and lost it.
  bool has_lost(Bet bet) const;
  bool is_invariant(const Node* node) const {
    return node->block == nullptr || !contains(node->block);
  }
};

// No edge goes from a block with several successors to one with several predecessors, so there is
// always a place for the moves that an edge needs.
struct Block {
  int id = 0;
  Vector<Node*> phis;  // in the first block, the Parameters
  Vector<Node*> nodes;
  Vector<Block*> predecessors;
  Vector<Block*> successors;
  double frequency = 1;               // a guess, for each call of the method
  bool is_cold = false;               // it rarely runs
  State* loop_entry_state = nullptr;  // of a loop's header: the state in its preheader
  bool is_remainder = false;          // of a loop's header: code before it does most of its rounds

  // From analyze_control_flow.
  int order = 0;  // in reverse postorder: a block comes before its successors, back edges aside
  Block* dominator = nullptr;  // the nearest block that every path to this one goes through
  Loop* loop = nullptr;        // the innermost

  Node* last() const { return nodes.back(); }
  bool dominates(const Block* other) const;
  size_t index_of_predecessor(const Block* predecessor) const;
  void insert_before_last(Node* node);
};

class Graph {
 public:
  Graph();
  ~Graph();
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  Block* new_block();
  // Not yet in a block.
  Node* new_node(const Node& prototype, std::span<Node* const> inputs);
  Node* new_node(const Node& prototype, std::initializer_list<Node*> inputs) {
    return new_node(prototype, std::span(inputs.begin(), inputs.size()));
  }
  void add_input(Node* phi, Node* input);
  // Of one scope. It has the same caller.
  State* copy_of(const State& state);
  template <typename T>
  std::span<T> copy_of(std::span<T> elements) {
    const std::span<T> copy = arena.make_array<T>(elements.size());
    std::ranges::copy(elements, copy.begin());
    return copy;
  }

  // `bits` is as in a Slot. Equal constants are one node.
  Node* constant(Type type, Slot bits);
  Node* int_constant(int32_t value) { return constant(Type::Int, to_slot(value)); }
  Node* long_constant(int64_t value) { return constant(Type::Long, to_slot(value)); }
  Node* null() { return constant(Type::Reference, 0); }
  // Gives up the roots of the object constants that `is_used`; the graph removes the rest.
  std::vector<Object**> take_roots(FunctionRef<bool(Object**)> is_used);

  static void add_edge(Block* from, Block* to);
  static void remove_edge(Block* from, Block* to);

  // Nodes do not know their users. So a pass sets `replacement`, and this then updates every use
  // and drops the replaced nodes.
  void apply_replacements();

  // Drops unreachable blocks, sorts the rest in reverse postorder, and finds dominators and loops.
  void analyze_control_flow();

  template <typename Action>
  void for_each_node(Action&& action) const {
    for (const Block* block : blocks) {
      for (Node* phi : block->phis) action(phi);
      for (Node* node : block->nodes) action(node);
    }
  }

  // Calls `action(Node*&)` for each input, and for each value of each state.
  template <typename Action>
  void for_each_use(Action&& action) {
    const int visit = new_visit();
    for_each_node([&](const Node* node) { node->for_each_use(visit, action); });
  }

  // See Node::for_each_state_value.
  int new_visit() const { return ++visits_; }

  int node_count() const { return node_count_; }
  size_t block_count() const { return all_blocks_.size(); }

  CompilationArena arena;
  Vector<Block*> blocks;  // the entry first
  Deque<Loop> loops;      // inner ones first
  // The classes that the graph refers to. The code must go when one of them is unloaded.
  PinnedClasses mentioned;

 private:
  Node* object_constant(Object* object);

  Deque<Block> all_blocks_;
  HashMap<Type, HashMap<Slot, Node*>> numbers_;
  Vector<Node*> objects_;
  int node_count_ = 0;
  mutable int visits_ = 0;
};

// For -XX:+PrintIR and -XX:+PrintAssembly.
std::string_view name_of(Kind kind);
std::string describe(const Node& node);
std::string describe(const Graph& graph);

}  // namespace cortado::ir
