// The driver that runs a method on types instead of values, along every path at once.
//
// It cuts the code into blocks at the places where paths meet, and keeps a frame for each block's
// start. Those frames come about in one of two ways:
//
//   infer   Each path that arrives is merged in, and the block runs again if that changed anything.
//   check   The class file declares them. Each path must fit, and each block runs exactly once.
//
// Two Domains use it: slot kinds (type_flow.cpp) and verification types
// (verifier/typing_rules.hpp). A Domain has these members:
//
//   Value, Frame        a slot, with `kind` and `origin`; and vectors of them, `locals` and `stack`
//   loaded, stored      a Value on its way out of, and into, a local
//   execute             checks an instruction's operands further, and gives its result
//   caught              the Value on the stack at an exception handler
//   merge, check_fit    for infer, and for check
//   describe            a Value in words
//
// HotSpot has four such drivers: two verifiers, one for reference maps and one for its compilers.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "vm/classfile/bytecode/frame_step.hpp"

namespace cortado {

template <typename Frame>
struct FlowFailure : InvalidBytecode {
  Frame found;
  // If a path does not fit the block that it reaches: that block's start and its frame.
  int target = -1;
  std::optional<Frame> expected;
};

// Frames are as wide as the method says, so odd code could take any amount of memory and time.
struct FlowLimits {
  size_t stored_slots = SIZE_MAX;
  size_t visited_slots = SIZE_MAX;
};

// The code must have passed check_code_structure. Both ways throw FlowFailure or InvalidBytecode.
template <typename Domain>
class DataFlow {
 public:
  using Frame = typename Domain::Frame;
  using Value = typename Domain::Value;
  // By the block's first bci. A subroutine's blocks have a frame for each way of calling it.
  using Blocks = std::map<int, std::vector<Frame>>;

  DataFlow(const Method& method, Domain& domain, FlowLimits limits = {})
      : method_(method), domain_(domain), step_(method, domain), left_(limits) {
    for (int i = 0; i < method.handler_count(); i++) {
      handlers_.push_back(method.handler(i));
      range_starts_.push_back(handlers_.back().start_bci);
    }
    std::ranges::sort(range_starts_);
  }

  Blocks infer(const Frame& initial) {
    find_blocks();
    merge_into(0, 0, initial);
    while (!queue_.empty()) {
      // Lowest bci first, so that a block usually has heard from all its predecessors.
      const auto [start, context] = queue_.extract(queue_.begin()).value();
      run_block(start, blocks_[start][context], &DataFlow::merge_into);
    }
    return std::move(blocks_);
  }

  void check(const Frame& initial, Blocks declared) {
    blocks_ = std::move(declared);
    if (blocks_.contains(0)) {
      go_on(0, 0, initial, &DataFlow::fit_into);
    } else {
      check_block(0, initial);
    }
    for (const auto& [start, frames] : blocks_) check_block(start, frames[0]);
  }

 private:
  // Far more than nested `finally` blocks ever need.
  static constexpr size_t max_subroutine_contexts = 1000;

  using Edge = void (DataFlow::*)(int from, int target, const Frame& frame);

  void find_blocks() {
    blocks_[0];
    for_each_bytecode(method_.code, [&](const Bytecode& bytecode) {
      bytecode.for_each_target([&](int target) { blocks_[target]; });
      if (bytecode.opcode == Opcode::jsr) blocks_[bytecode.next_bci];
    });
    for (const ExceptionHandler& handler : handlers_) blocks_[handler.handler_bci];
  }

  void check_block(int start, const Frame& frame) {
    const int end = run_block(start, frame, &DataFlow::fit_into);
    if (end < std::ssize(method_.code) && !blocks_.contains(end)) {
      reject(end, "the StackMapTable needs a frame here, as control cannot come from above");
    }
  }

  // Returns the bci after the block's last instruction.
  int run_block(int start, Frame frame, Edge edge) {
    const auto next_block = blocks_.upper_bound(start);
    const int end = next_block == blocks_.end() ? -1 : next_block->first;
    bool has_new_locals = true;
    for (int bci = start;;) {
      const Bytecode bytecode(method_.code, bci);
      if (has_new_locals || std::ranges::binary_search(range_starts_, bci)) {
        flow_to_handlers(bci, frame, edge);
      }
      run_instruction(bytecode, frame);
      has_new_locals = bytecode.is_store();
      // A constructor changes its object's type wherever it is, and may fail before or after that.
      if (bytecode.opcode == Opcode::invokespecial) flow_to_handlers(bci, frame, edge);

      if (bytecode.opcode == Opcode::ret) {
        // A return address is good for one use; the interpreter clears it too.
        go_on(bci, std::exchange(frame.locals[bytecode.index], {}).origin, frame, edge);
      }
      bytecode.for_each_target([&](int target) { go_on(bci, target, frame, edge); });
      if (!bytecode.falls_through()) return bytecode.next_bci;
      if (bytecode.next_bci == end || bytecode.next_bci == std::ssize(method_.code)) {
        go_on(bci, bytecode.next_bci, frame, edge);
        return end;
      }
      bci = bytecode.next_bci;
    }
  }

  void run_instruction(const Bytecode& bytecode, Frame& frame) {
    const bool scans_frame =
        bytecode.opcode == Opcode::invokespecial || bytecode.opcode == Opcode::new_;
    spend(left_.visited_slots, bytecode.bci, scans_frame ? size_of(frame) : 1);
    try {
      step_.apply(bytecode, frame);
    } catch (const InvalidBytecode& invalid) {
      throw FlowFailure<Frame>{invalid, frame};
    }
  }

  void flow_to_handlers(int bci, const Frame& frame, Edge edge) {
    spend(left_.visited_slots, bci, handlers_.size());
    for (const ExceptionHandler& handler : handlers_) {
      if (!handler.covers(bci)) continue;
      if (method_.max_stack == 0) reject(bci, "a handler needs a max_stack (.limit stack) of 1");
      spend(left_.visited_slots, bci, size_of(frame));
      thrown_ = frame;
      thrown_.stack.assign(1, domain_.caught(handler));
      go_on(bci, handler.handler_bci, thrown_, edge);
    }
  }

  void go_on(int from, int target, const Frame& frame, Edge edge) {
    if (target == std::ssize(method_.code)) {
      throw FlowFailure<Frame>{
          {from, "control runs off the end of the code; a return is missing"}, frame, target};
    }
    spend(left_.visited_slots, from, size_of(frame));
    try {
      (this->*edge)(from, target, frame);
    } catch (const InvalidBytecode& invalid) {
      FlowFailure<Frame> failure{invalid, frame, target};
      if (!blocks_[target].empty()) failure.expected = blocks_[target][0];
      throw std::move(failure);
    }
  }

  void fit_into(int from, int target, const Frame& frame) {
    const auto block = blocks_.find(target);
    if (block == blocks_.end()) {
      reject(from, "control goes to {}, for which the StackMapTable has no frame", target);
    }
    check_height(from, target, frame, block->second[0]);
    domain_.check_fit(from, target, frame, block->second[0]);
  }

  void merge_into(int from, int target, const Frame& frame) {
    std::vector<Frame>& known = blocks_.at(target);
    if (!known.empty()) check_height(from, target, frame, known[0]);
    spend(left_.visited_slots, from, known.size() * size_of(frame));
    const auto twin = std::ranges::find_if(
        known, [&](const Frame& other) { return have_same_return_addresses(other, frame); });
    const size_t context = twin - known.begin();
    if (twin == known.end()) {
      if (context == max_subroutine_contexts) reject(from, "subroutines are nested too deeply");
      spend(left_.stored_slots, from, size_of(frame));
      known.push_back(frame);
    } else if (!domain_.merge(from, target, frame, *twin)) {
      return;
    }
    queue_.emplace(target, context);
  }

  static void check_height(int from, int target, const Frame& found, const Frame& expected) {
    if (found.stack.size() == expected.stack.size()) return;
    reject(from, "the stack's height at {} must be the same on every path, but is {} and {}",
           target, expected.stack.size(), found.stack.size());
  }

  static bool have_same_return_addresses(const Frame& a, const Frame& b) {
    const auto agree = [](Value x, Value y) {
      return (x.kind != SlotKind::ReturnAddress && y.kind != SlotKind::ReturnAddress) || x == y;
    };
    return std::ranges::equal(a.locals, b.locals, agree) &&
           std::ranges::equal(a.stack, b.stack, agree);
  }

  // A frame costs about as much as eight slots even when it is empty.
  static size_t size_of(const Frame& frame) { return 8 + frame.locals.size() + frame.stack.size(); }

  static void spend(size_t& budget, int bci, size_t amount) {
    if (amount > budget) reject(bci, "the method has too many paths and slots to verify; split it");
    budget -= amount;
  }

  const Method& method_;
  Domain& domain_;
  FrameStep<Domain> step_;
  FlowLimits left_;
  std::vector<ExceptionHandler> handlers_;
  std::vector<int> range_starts_;  // of the handlers, ascending
  Blocks blocks_;
  std::set<std::pair<int, size_t>> queue_;  // a block's start, and which of its frames
  Frame thrown_;                            // kept between handlers for its memory
};

}  // namespace cortado
