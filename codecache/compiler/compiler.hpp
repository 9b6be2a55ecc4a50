// The compiler: from one method's bytecode and profile to x86-64 code.
//
//   bytecode --parser/--> graph (ir/) --passes/--> graph --registers/--> --x86/--> code
//
// It compiles the program that it has seen rather than the one that could be. A call that has
// always reached one method is replaced by that method's body; a branch never taken, an instruction
// never run and an exception never thrown are left out. Each such bet is guarded by a cheap check,
// and losing it is an "uncommon trap": the frame goes on in the interpreter.
#pragma once

#include <optional>
#include <string>

#include "codecache/code/compiled_code.hpp"

namespace cortado {

struct CompileRequest {
  static constexpr int no_osr = -1;

  Method* method;  // decoded
  int compile_id;
  int osr_bci = no_osr;  // the loop at which the code takes over an interpreter's frame
  FunctionRef<bool(const Method&)> may_inline;
  FunctionRef<uint32_t(const Method&)> code_size_of;  // its newest code; 0 if it never had any
  bool print_inlining = false;
  bool print_ir = false;
  bool print_assembly = false;
};

struct CompileResult {
  std::optional<CompiledCode> code;
  // Without code: why the compiler gave up, as one of a few fixed phrases.
  std::string_view bail_out;
  int64_t nodes = 0;    // in the graph, after all passes
  std::string listing;  // what the print_ options asked for
};

// The caller is a JavaThread in the VM, with or without a java.lang.Thread. It stops for safepoints
// meanwhile, but runs no Java code, loads no class and allocates no object.
CompileResult compile(const CompileRequest& request);

}  // namespace cortado
