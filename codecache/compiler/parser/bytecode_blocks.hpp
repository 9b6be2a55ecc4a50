// The shape of a method's bytecode: its basic blocks, its loops, and which locals are live where.
#pragma once

#include "codecache/compiler/ir/containers.hpp"
#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/oops/members.hpp"

namespace cortado::ir {

struct BytecodeBlock {
  static constexpr int no_loop = -1;

  int first;  // in BytecodeBlocks::bytecodes
  int end;
  Vector<int> successors;  // handlers included
  Vector<int> predecessors;
  int loop = no_loop;  // the header of the innermost loop around it, which may be itself

  // For a loop's header; otherwise empty.
  Vector<bool> body;           // by block
  Vector<bool> stored_locals;  // only these need a Phi
  int outer_loop = no_loop;

  bool is_loop_header() const { return !body.empty(); }
};

class BytecodeBlocks {
 public:
  // The method has no subroutines.
  explicit BytecodeBlocks(const Method& method);

  int block_at(int bci) const { return block_of_[index_at_[bci]]; }
  // Whether some path from this instruction reads the local before it stores to it. With
  // -XX:+KeepNamedLocals, being in scope counts as being read.
  bool is_live(int bci, int local) const {
    return (live_[index_at_[bci] * words_ + local / 64] >> local % 64 & 1) != 0;
  }
  // Whether a line begins with bytecodes[index], under -XX:+CompiledStopPoints.
  bool has_stop_point(int index) const { return has_stop_point_[index]; }

  Vector<Bytecode> bytecodes;
  Vector<BytecodeBlock> blocks;
  Vector<int> order;  // the reachable blocks, in reverse postorder
  bool has_monitors = false;

 private:
  template <typename Action>
  void for_each_handler(int bci, Action action) const;
  void split_into_blocks();
  void connect(int block);
  void find_order();
  void find_loop(int header, const Vector<int>& position);
  void find_stop_points();
  void make_named_locals_live();
  bool update_liveness(size_t index);

  const Method& method_;
  Vector<int> index_at_;  // by bci
  Vector<int> block_of_;  // by index
  size_t words_;
  Vector<uint64_t> live_;  // a set of locals for each instruction
  Vector<bool> has_stop_point_;
};

// The local that holds the value which a load or a store moves: of a long's two, the second.
int value_local(const Bytecode& bytecode);

}  // namespace cortado::ir
