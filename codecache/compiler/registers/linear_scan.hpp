// Register allocation by linear scan (Wimmer and Mössenböck, 2005).
//
// The graph has any number of values, and the processor a dozen registers. A value's lifetime is
// the positions in the code at which it will still be needed (lifetimes.hpp). Two values may share
// a register if their lifetimes do not overlap.
//
// One sweep over the positions hands out registers to lifetimes as they begin. When none is free,
// the value whose next use is furthest away gives up its register. So a lifetime falls into
// intervals, each in one register or on the stack:
//
//   v7   [ rbx ======== ][ stack ................ ][ rsi ==== ]
//        ^ defined       ^ a call                  ^ reloaded for its next use
//
// A value never changes, so it can be stored in its stack slot once, where it is defined. Giving
// up a register then costs nothing. But if it needs the slot only on rare paths, it is stored late:
// on those paths, each time that it leaves its register. No register survives a call, which keeps
// the frames below the top simple for the collector and for deoptimization.
#pragma once

#include <span>

#include "codecache/compiler/registers/lifetimes.hpp"

namespace cortado::ir {

// Where a value is, at one position.
struct Location {
  enum Kind : uint8_t { Register, Stack, Constant };

  Kind kind;
  int index = 0;  // a register's number, or a slot from sp
  const Node* constant = nullptr;

  bool operator==(const Location&) const = default;
};

struct Move {
  Location to;
  Location from;
  Type type;
};

// What the allocator needs to know of the processor. Register numbers are below 32.
struct RegisterFile {
  std::span<const int> general;
  std::span<const int> floating;
  std::span<const int> arguments;
};

// A piece of a lifetime, from `from` up to but not including `to`, that stays in one place.
struct Interval {
  static constexpr int on_stack = -1;

  const Lifetime* lifetime;
  int from;
  int to;
  int reg = on_stack;
  Interval* previous = nullptr;
  Interval* next = nullptr;

  bool covers(int position) const {
    return position >= from && position < to && lifetime->next_covered(position) == position;
  }
  int next_use(int position) const {
    const int use = lifetime->next_use(std::max(position, from));
    return use < to ? use : never;
  }
};

class Allocation {
 public:
  static constexpr int no_slot = -1;

  // Stack slots are handed out from `first_slot` up.
  Allocation(const Graph& graph, const RegisterFile& registers, int first_slot);

  Location location(const Node* value, int position) const;
  int slot_of(const Node* value) const { return slots_[value->id]; }
  // Then its slot holds it for all its lifetime, and not only where `location` says so.
  bool is_stored_at_definition(const Node* value) const {
    return slot_of(value) != no_slot && !is_stored_late_[value->id];
  }
  int slot_count() const { return slot_count_; }

  // The moves of each list happen as if at once: each reads what was there before any of them.
  Vector<Move> moves_before(const Node* node) const;
  Vector<Move> moves_on_edge(const Block* from, const Block* to) const;

  const Lifetimes lifetimes;

 private:
  void assign_slots();
  void choose_late_stores(const Graph& graph);
  void collect_moves();
  int end_of_edge(const Block* from, const Block* to) const;

  Deque<Interval> intervals_;
  // By node id: where the last look-up ended, which the next is likely to be near.
  mutable Vector<Interval*> recent_intervals_;
  Vector<int> slots_;
  Vector<bool> is_stored_late_;
  int slot_count_;
  Vector<std::pair<int, Move>> moves_;  // by position
};

// The sweep itself: splits the intervals, and sets their registers.
void scan(const Graph& graph, const Lifetimes& lifetimes, const RegisterFile& registers,
          Deque<Interval>& intervals, const Vector<Interval*>& first_intervals);

}  // namespace cortado::ir
