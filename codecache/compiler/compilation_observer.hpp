// How the stepper watches one compilation: each decision to inline, the graph after each pass, and
// the instructions that each node becomes.
//
// The -XX:+Print flags show the same, but their text takes memory that NMT counts, and looking must
// not change a run. So the compiler only points at what it has, and the observer keeps what it
// needs. It must not change the graph.
#pragma once

#include <cstddef>
#include <string_view>

#include "codecache/compiler/compilation.hpp"

namespace cortado::ir {

struct Pass;

class CompilationObserver {
 public:
  // For the nodes of the bytecode that is about to be parsed.
  virtual const Origin* origin_at(const Method& method, int bci) = 0;
  // `refusal` is empty if the callee is inlined.
  virtual void decided_on(const Method& caller, int bci, const Method& callee, int depth,
                          std::string_view refusal) = 0;
  // `pass` is null after parsing.
  virtual void after_stage(const Compilation& compilation, const Pass* pass) = 0;

  // The lines that follow belong to this node, if to any.
  virtual void emitting(const Node* node) = 0;
  // Its lines so far only moved values into place.
  virtual void end_of_moves() = 0;
  // That node has a slow path, which comes later. They are numbered in this order.
  virtual void deferring() = 0;
  virtual void emitting_deferred(size_t number) = 0;
  // An instruction, a label or a comment.
  virtual void emitted(size_t offset, std::string_view line) = 0;

 protected:
  ~CompilationObserver() = default;
};

// The stepper sets it. It gives null for a compilation that is of no interest.
inline CompilationObserver* (*find_observer)(const CompileRequest& request) = nullptr;

inline CompilationObserver* observer_of(const Compilation& compilation) {
  return find_observer != nullptr ? find_observer(compilation.request) : nullptr;
}

}  // namespace cortado::ir
