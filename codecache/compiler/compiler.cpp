#include "codecache/compiler/compiler.hpp"

#include <cstdlib>
#include <new>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/compilation_observer.hpp"
#include "codecache/compiler/ir/graph_verifier.hpp"
#include "codecache/compiler/pass_table.hpp"
#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// Code from a broken graph could do anything, so the VM ends here, with the evidence.
void verify(const ir::Compilation& compilation, std::string_view stage) {
  const std::optional<std::string> fault = find_fault(compilation.graph);
  if (!fault) return;
  print(stderr, "{}\nError: the graph of {}, shown above, is broken after {}.\n{}\n",
        describe(compilation.graph), compilation.request.method->qualified_name(), stage, *fault);
  std::_Exit(EXIT_FAILURE);
}

// `pass` is null after parsing.
void end_stage(ir::Compilation& compilation, const ir::Pass* pass) {
  const std::string_view stage = pass == nullptr ? "parsing" : pass->title;
  if (vm().flags.VerifyIR) verify(compilation, stage);
  if (auto* observer = observer_of(compilation)) observer->after_stage(compilation, pass);
  if (compilation.request.print_ir) {
    compilation.listing +=
        format("--- {} after {}\n{}", compilation.request.method->qualified_name(), stage,
               describe(compilation.graph));
  }
  // A compilation takes long, and a collection must not wait for all of it. Between two stages no
  // raw pointer to an object is held.
  JavaThread::current().allow_safepoint();
}

// In a seeded run a pass takes no time, and there is nothing to tell.
void run_pass(const ir::Pass& pass, ir::Compilation& compilation) {
  const int64_t start = clock::now();
  pass.run(compilation);
  if (const int64_t duration = clock::now() - start; duration > 0) {
    CORTADO_POST(CompilerPass, .compile_id = compilation.request.compile_id, .pass = pass.name,
                 .duration = duration);
  }
}

// The whole compiler. Any stage may give up by throwing BailOut.
CompiledCode run_stages(ir::Compilation& compilation) {
  ir::parse(compilation);
  end_stage(compilation, nullptr);
  for (const ir::Pass* pass : ir::passes_without(vm().flags.DisablePass)) {
    if (pass->is_wanted != nullptr && !pass->is_wanted(compilation)) continue;
    run_pass(*pass, compilation);
    end_stage(compilation, pass);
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
  compilation.wants_origins = request.print_assembly || vm().flags.PrintEscapeAnalysis ||
                              barriers::kind == Barrier::Snapshot;
  CompileResult result;
  try {
    result.code = run_stages(compilation);
    compilation.graph.for_each_node([&](const ir::Node* /*node*/) { result.nodes++; });
  } catch (const ir::BailOut& bail_out) {
    result.bail_out = bail_out.reason;
  } catch (const std::bad_alloc&) {
    result.bail_out = "out of memory";
  }
  result.listing = std::move(compilation.listing);
  return result;
}

}  // namespace cortado
