#include "codecache/compiler/compiler.hpp"

#include <new>

#include "codecache/compiler/compilation.hpp"
#include "vm/base/format.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {
namespace {

struct Pass {
  std::string_view name;
  void (*run)(ir::Graph&);
};

// Some come twice, because others leave them more to do.
constexpr Pass passes[] = {
    {"simplifying", ir::simplify},
    {"value numbering", ir::number_values},
    {"load elimination", ir::eliminate_loads},
    {"simplifying", ir::simplify},
    {"hoisting loop invariants", ir::hoist_loop_invariants},
    {"counted loops", ir::optimize_counted_loops},
    {"strength reduction", ir::reduce_strength},
    {"value numbering", ir::number_values},
    {"dead code elimination", ir::eliminate_dead_code},
    {"jump threading", ir::thread_jumps},
    {"if-conversion", ir::convert_branches},
    {"simplifying", ir::simplify},
    {"lowering", ir::lower},
    {"block layout", ir::lay_out_blocks},
};

void end_stage(ir::Compilation& compilation, std::string_view name) {
  if (compilation.request.print_ir) {
    compilation.listing +=
        format("--- {} after {}\n{}", compilation.request.method->qualified_name(), name,
               describe(compilation.graph));
  }
  // A compilation takes long, and a collection must not wait for all of it. Between two stages no
  // raw pointer to an object is held.
  JavaThread::current().allow_safepoint();
}

// The whole compiler. Any stage may give up by throwing BailOut.
CompiledCode run_stages(ir::Compilation& compilation) {
  ir::parse(compilation);
  end_stage(compilation, "parsing");
  for (const Pass& pass : passes) {
    pass.run(compilation.graph);
    end_stage(compilation, pass.name);
  }
  CompiledCode code = ir::generate_code(compilation);
  // What the code takes for granted, so that it can be thrown away when that ends: methods that
  // nobody overrides, and classes that stay loaded.
  code.dependencies = std::move(compilation.dependencies);
  for (const Method* method : code.dependencies) compilation.graph.mentioned.add(method->holder);
  code.cohorts = compilation.graph.mentioned.cohorts();
  code.inlined_bytes = compilation.inlined_bytes;
  return code;
}

}  // namespace

CompileResult compile(const CompileRequest& request) {
  const MemoryTagScope tag(MemoryTag::Compiler);
  ir::Compilation compilation{request};
  CompileResult result;
  try {
    result.code = run_stages(compilation);
  } catch (const ir::BailOut& bail_out) {
    result.bail_out = bail_out.reason;
  } catch (const std::bad_alloc&) {
    result.bail_out = "out of memory";
  }
  result.listing = std::move(compilation.listing);
  return result;
}

}  // namespace cortado
