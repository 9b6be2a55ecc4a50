// What the stages of one compilation share.
#pragma once

#include <string>
#include <vector>

#include "codecache/compiler/compiler.hpp"
#include "codecache/compiler/ir/ir.hpp"

namespace cortado::ir {

// Thrown to give up. The method goes on in the interpreter.
struct BailOut {
  std::string_view reason;
};

// Methods past these limits stay in the interpreter.
inline constexpr size_t max_bytecode_size = 8000;
inline constexpr int max_frame_slots = 1000;  // locals and operand stack
inline constexpr int max_nodes = 40'000;
// A scope's JavaFrame::id is sp plus its depth, which has to stay inside the smallest frame.
inline constexpr int max_inline_depth = 23;

struct Compilation {
  const CompileRequest& request;
  Graph graph;
  std::vector<Method*> dependencies;
  std::vector<CallSiteTarget> call_sites;
  PinnedClasses profiled;  // the receivers that the parser has read, and may yet use
  uint32_t inlined_bytes = 0;
  bool has_removed_objects = false;
  bool wants_origins = false;  // somebody will ask which bytecode a node is for
  std::string listing;
};

// The stages, in order. compiler.cpp runs them, and pass_table.cpp has the order of the passes.

// parser/: from bytecode to the graph, with inlining.
void parse(Compilation& compilation);

// passes/: each file says what its pass does.
void simplify(Graph& graph);
void number_values(Graph& graph);
void eliminate_loads(Graph& graph);
void analyze_escapes(Compilation& compilation);
void merge_blocks(Graph& graph);
void use_value_ranges(Graph& graph);
void hoist_loop_invariants(Graph& graph);
void optimize_counted_loops(Graph& graph);
void simplify_type_tests(Graph& graph);
void convert_branches(Graph& graph);
void reduce_strength(Graph& graph);
void eliminate_dead_code(Graph& graph);
void skip_empty_loops(Graph& graph);
void vectorize_loops(Compilation& compilation);
void unroll_loops(Graph& graph);
void omit_card_marks(Graph& graph);
void lay_out_blocks(Graph& graph);

// x86/
void lower(Graph& graph);
CompiledCode generate_code(Compilation& compilation);
// Whether the processor has an instruction for this kind of node.
bool is_supported(Kind kind);

}  // namespace cortado::ir
