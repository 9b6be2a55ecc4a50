#include "codecache/compiler/parser/bytecode_blocks.hpp"

#include <algorithm>
#include <utility>

#include "vm/base/flags.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

// Whether compiled code can get from this instruction to a handler without deoptimizing.
bool may_raise(const Bytecode& bytecode) {
  using enum Opcode;
  return bytecode.is_between(iaload, saload) || bytecode.is_between(iastore, sastore) ||
         bytecode.is_between(idiv, lrem) || bytecode.is_between(getstatic, monitorenter) ||
         bytecode.opcode == multianewarray;
}

}  // namespace

int value_local(const Bytecode& bytecode) {
  if (bytecode.opcode == Opcode::iinc) return bytecode.index;
  const OpcodeInfo& effect = info(bytecode.opcode);
  return bytecode.index +
         info(type_of_letter((bytecode.is_load() ? effect.pushes : effect.pops)[0])).slots - 1;
}

BytecodeBlocks::BytecodeBlocks(const Method& method)
    : method_(method), index_at_(method.code.size()), words_(method.max_locals / 64 + 1) {
  bytecodes.reserve(method.code.size());
  for_each_bytecode(method.code, [&](const Bytecode& bytecode) {
    index_at_[bytecode.bci] = static_cast<int>(bytecodes.size());
    bytecodes.push_back(bytecode);
    has_monitors |= bytecode.opcode == Opcode::monitorenter;
  });
  split_into_blocks();
  for (size_t block = 0; block < blocks.size(); block++) connect(static_cast<int>(block));
  find_order();

  Vector<int> position(blocks.size(), -1);
  for (size_t i = 0; i < order.size(); i++) position[order[i]] = static_cast<int>(i);
  std::for_each(order.rbegin(), order.rend(), [&](int block) { find_loop(block, position); });

  has_stop_point_.resize(bytecodes.size());
  if (vm().flags.CompiledStopPoints) find_stop_points();

  live_.resize(bytecodes.size() * words_);
  if (vm().flags.KeepNamedLocals) make_named_locals_live();
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t index = bytecodes.size(); index-- > 0;) changed |= update_liveness(index);
  }
}

template <typename Action>
void BytecodeBlocks::for_each_handler(int bci, Action action) const {
  for (int i = 0; i < method_.handler_count(); i++) {
    const ExceptionHandler handler = method_.handler(i);
    if (handler.covers(bci)) action(handler.handler_bci);
  }
}

void BytecodeBlocks::split_into_blocks() {
  Vector<bool> starts(bytecodes.size() + 1);
  starts[0] = true;
  for (const Bytecode& bytecode : bytecodes) {
    bytecode.for_each_target([&](int target) { starts[index_at_[target]] = true; });
    if (bytecode.target >= 0 || !bytecode.falls_through())
      starts[index_at_[bytecode.bci] + 1] = true;
  }
  for (int i = 0; i < method_.handler_count(); i++)
    starts[index_at_[method_.handler(i).handler_bci]] = true;
  for (int index = 0; index < std::ssize(bytecodes); index++) {
    if (starts[index]) blocks.push_back({index});
    blocks.back().end = index + 1;
    block_of_.push_back(static_cast<int>(blocks.size()) - 1);
  }
}

void BytecodeBlocks::connect(int block) {
  const auto add_edge = [&](int bci) {
    Vector<int>& predecessors = blocks[block_at(bci)].predecessors;
    if (!predecessors.empty() && predecessors.back() == block) return;
    predecessors.push_back(block);
    blocks[block].successors.push_back(block_at(bci));
  };
  for (int index = blocks[block].first; index < blocks[block].end; index++) {
    if (may_raise(bytecodes[index])) for_each_handler(bytecodes[index].bci, add_edge);
  }
  const Bytecode& last = bytecodes[blocks[block].end - 1];
  last.for_each_target(add_edge);
  if (last.falls_through() && blocks[block].end < std::ssize(bytecodes)) add_edge(last.next_bci);
}

void BytecodeBlocks::find_order() {
  Vector<bool> seen(blocks.size());
  Vector<std::pair<int, size_t>> path{{0, 0}};
  seen[0] = true;
  while (!path.empty()) {
    auto& [block, next] = path.back();
    if (next == blocks[block].successors.size()) {
      order.push_back(block);
      path.pop_back();
    } else if (const int successor = blocks[block].successors[next++]; !seen[successor]) {
      seen[successor] = true;
      path.emplace_back(successor, 0);
    }
  }
  std::ranges::reverse(order);
}

void BytecodeBlocks::find_loop(int header, const Vector<int>& position) {
  BytecodeBlock& loop = blocks[header];
  Vector<int> pending = loop.predecessors;
  std::erase_if(pending, [&](int block) { return position[block] < position[header]; });
  if (pending.empty()) return;
  loop.body.resize(blocks.size());
  loop.stored_locals.resize(method_.max_locals);
  pending.push_back(header);
  while (!pending.empty()) {
    const int index = pending.back();
    pending.pop_back();
    if (position[index] < 0 || loop.body[index]) continue;
    if (position[index] < position[header]) {
      // A way in that avoids the header, which can bring any value in any local.
      loop.stored_locals.assign(method_.max_locals, true);
      continue;
    }
    loop.body[index] = true;
    BytecodeBlock& block = blocks[index];
    if (block.loop == BytecodeBlock::no_loop) block.loop = header;
    if (index == header) continue;
    if (block.is_loop_header() && block.outer_loop == BytecodeBlock::no_loop)
      block.outer_loop = header;
    pending.insert(pending.end(), block.predecessors.begin(), block.predecessors.end());
  }
  for (size_t index = 0; index < bytecodes.size(); index++) {
    const Bytecode& bytecode = bytecodes[index];
    if (loop.body[block_of_[index]] && (bytecode.is_store() || bytecode.opcode == Opcode::iinc)) {
      loop.stored_locals[value_local(bytecode)] = true;
    }
  }
}

// A method without line numbers counts as one line. Nobody sets a breakpoint in a hidden one.
void BytecodeBlocks::find_stop_points() {
  if (method_.is_hidden) return;
  int previous_line = 0;
  for (size_t index = 0; index < bytecodes.size(); index++) {
    const int line = method_.line_at(bytecodes[index].bci);
    has_stop_point_[index] = std::exchange(previous_line, line) != line || index == 0;
  }
  // A loop may begin in the middle of its line, and each round runs a part of that line again.
  for (const BytecodeBlock& block : blocks) {
    if (block.is_loop_header()) has_stop_point_[block.first] = true;
  }
}

void BytecodeBlocks::make_named_locals_live() {
  method_.for_each_named_local([&](const NamedLocal& named) {
    const int local = named.slot + info(type_of(named.descriptor->view())).slots - 1;
    if (local < 0 || local >= method_.max_locals) return;  // a trusted class's table is unchecked
    for (size_t index = 0; index < bytecodes.size(); index++) {
      if (named.covers(bytecodes[index].bci))
        live_[index * words_ + local / 64] |= uint64_t{1} << local % 64;
    }
  });
}

// Any instruction may go on in the interpreter and throw there, so handlers always count.
bool BytecodeBlocks::update_liveness(size_t index) {
  const Bytecode& bytecode = bytecodes[index];
  const bool reads = bytecode.is_load() || bytecode.opcode == Opcode::iinc;
  const int local = reads || bytecode.is_store() ? value_local(bytecode) : -1;
  bool changed = false;
  for (size_t word = 0; word < words_; word++) {
    uint64_t live = 0;
    const auto add_live_at = [&](int bci) { live |= live_[index_at_[bci] * words_ + word]; };
    if (bytecode.falls_through() && index + 1 < bytecodes.size()) add_live_at(bytecode.next_bci);
    bytecode.for_each_target(add_live_at);
    if (local >= 0 && static_cast<size_t>(local / 64) == word) {
      const uint64_t bit = uint64_t{1} << local % 64;
      live = reads ? live | bit : live & ~bit;
    }
    for_each_handler(bytecode.bci, add_live_at);
    uint64_t& known = live_[index * words_ + word];
    changed |= (live & ~known) != 0;
    known |= live;
  }
  return changed;
}

}  // namespace cortado::ir
