// One walk of escape analysis (passes/escape_analysis.cpp).
//
// It runs the graph much as the parser ran the bytecode, and keeps a small heap of its own. A `New`
// adds an object to that heap, and is replaced by the object's name, a Virtual node. A Store
// changes the object, and a Load is replaced by what it finds there:
//
//   node                  the walk's heap     the node is replaced by
//   p = New Point         o1: {0, 0}          o1
//   Store p.x, a          o1: {a, 0}          nothing
//   v1 = Load p.x                             a
//   Call log(p)           o1: is v9           v9 = New Point; Store v9.x, a; Call log(v9)
//
// Each path has its own copy of the heap. merges.cpp says what happens where paths meet.
#pragma once

#include <optional>

#include "codecache/compiler/escape/hopes.hpp"

namespace cortado::ir {

// An object, as one path sees it.
struct Tracked : VirtualObject {
  Node* real = nullptr;  // once it has been made on this path; the rest then means nothing
  // If it may be a real object: a bit for each field that something else may have changed.
  uint32_t stale_fields = 0;
};

struct PathLock {
  Node* elided;  // the virtual object; null for a lock that is really taken
  uint8_t depth;
  bool is_own;  // taken by a synchronized method, not by monitorenter
};

struct Path {
  Block* block = nullptr;
  Vector<Tracked> objects;
  Vector<PathLock> locks;
  // An allocation can stop, and so needs a state. This is one from which the interpreter could go
  // on, because nothing has had an effect since. Null if there is none.
  State* checkpoint = nullptr;

  Tracked* find(const Node* name);
  // Null unless the value is an object that is still virtual here.
  Tracked* find_virtual(Node* value);
  // What the value is here: a real one, or the name of an object that is still virtual.
  Node* resolve(Node* value);
  bool has_locked(const Node* name) const;
};

class Walk {
 public:
  // The two decide alike, but only the second spends time on states.
  enum class Purpose : uint8_t { Try, Rewrite };
  enum class Outcome : uint8_t { Done, HopeFailed, UnbalancedLocks };

  Walk(Graph& graph, Hopes& hopes, const LiveObjects& live, bool is_osr, Purpose purpose);
  ~Walk();

  Outcome run();
  // After `run`. Null if the object is never made.
  const Escape* escape_of(const Node& allocation) const;
  void change_graph();

 private:
  friend class Merge;

  // What is known of a virtual object on all paths. Its name's `value` is its index among these.
  struct Account {
    Source source;
    Alternatives alternatives;
    double saved = 0;  // the frequency of the allocations that it stands for
    double spent = 0;  // and of those that have to be made after all
    int times_made = 0;
    Escape escape;
    const Account* merged_into = nullptr;
  };

  // walk.cpp
  void visit(Path& path, Node* node);
  bool remove(Path& path, Node* node);
  bool remove_access(Path& path, Node* node, Tracked& object);
  bool remove_type_test(Path& path, Node* node, const Tracked& object);
  bool remove_lock(Path& path, Node* node);
  void simplify_comparison(Path& path, const Node* test);
  void note_effects(Path& path, const Node& node);
  void weigh_escapes();

  // materialize.cpp
  Node* make_real(Path& path, Node* value, const Node* user);
  void allocate(Path& path, std::span<Tracked* const> objects);
  Node* add_access(const Path& path, Kind kind, const Shape& shape, size_t index, Node* object,
                   Node* value);
  void take_elided_locks(Path& path, const Escape& escape);
  State* describe(Path& path, State* state);
  State* with_values_of(Path& path, State* scope);

  // merges.cpp
  Path enter(Block* block);
  std::optional<Tracked> as_virtual(Path& path, Node* value, const Shape& shape,
                                    Alternatives& alternatives);
  void note_merged(const Path& path, const Tracked& part, const Tracked& whole);

  // loops.cpp
  Node* new_loop_phi(Block* header, Node* first);
  void open_loop(Path& path, const Loop& loop);
  void close_loop(Path& path, Block* header);
  bool carry(Path& path, Block* header, const Tracked& at_start, Node* value);
  void give_up_in_loop(const Path& path, const Node* name);
  static bool is_loop_phi(const Tracked& object, const Block& header);

  Tracked new_object(const Shape& shape, Source source, Alternatives alternatives = {});
  Account& account_of(const Node* name) { return accounts_[name->value]; }
  std::span<Node*> zeros_for(const Shape& shape);
  void walk_again();
  void give_up(Source source, const Escape& reason);
  // Appends a node to the path's block, before the last.
  Node* add(const Path& path, const Node& prototype, std::initializer_list<Node*> inputs);
  void replace(Node* node, Node* replacement);
  void set_input(Node*& input, Node* value) { new_inputs_.emplace_back(&input, value); }
  // What `existing` is when the object does not exist: anything that cannot be such an object.
  Node* stand_in_for(const Shape& shape);

  Graph& graph_;
  Hopes& hopes_;
  const LiveObjects& live_;
  const bool is_osr_;
  const Purpose purpose_;
  Outcome outcome_ = Outcome::Done;

  Deque<Account> accounts_;
  Vector<Path> at_start_;  // by block id; only of loops' headers
  Vector<Path> at_end_;
  int objects_made_ = 0;

  // The changes, which wait for change_graph.
  Vector<Vector<Node*>> new_phis_;  // by block id
  Vector<Vector<Node*>> new_nodes_;
  Vector<Node*> replaced_;
  Vector<std::pair<Node**, Node*>> new_inputs_;
  Vector<std::pair<State**, State*>> new_states_;
  HashMap<const State*, State*> latest_copies_;
};

}  // namespace cortado::ir
