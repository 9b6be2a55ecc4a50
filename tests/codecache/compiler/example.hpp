// A graph that a test builds by hand, for a method that does not exist.
#pragma once

#include <utility>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/ir/builder.hpp"
#include "interpreter/profile.hpp"

namespace cortado::ir {

struct Example {
  // The method has one instruction, where all its loops start.
  Example() {
    decoded.instructions = decoded.body = {&instruction, 1};
    decoded.profile = &profile;
    method.decoded = &decoded;
  }

  // The next one. A long or a double takes two slots, and travels in the second.
  Node* parameter(Type type) {
    Block* entry = graph.blocks[0];
    method.argument_slots += info(type).slots;
    return entry->phis.emplace_back(graph.new_node({.kind = Kind::Parameter,
                                                    .type = type,
                                                    .argument_slot = method.argument_slots - 1,
                                                    .block = entry},
                                                   {}));
  }

  Node* load(Node* object, const void* field) {
    return build.add({.kind = Kind::Load,
                      .type = Type::Int,
                      .storage = Type::Int,
                      .offset = 8,
                      .location = field},
                     {object, graph.int_constant(0)});
  }

  // for (i = start; i < limit; i++) body(i). Returns the loop's header.
  Block* loop(Node* start, Node* limit, FunctionRef<void(Node*)> body) {
    Block* header = graph.new_block();
    header->loop_entry_state = graph.arena.make<State>(State{&method});
    build.jump_to(header);
    build.block = header;
    Node* i = phi(header, start);
    Block* exit = build.branch({Condition::GreaterOrEqual, i, limit}, 0.1);
    body(i);
    graph.add_input(i, build.compute(Kind::Add, i, 1));
    build.jump_to(header);
    build.block = exit;
    return header;
  }

  // Of a loop, still without the input from its back edge.
  Node* phi(Block* header, Node* first) {
    return header->phis.emplace_back(
        graph.new_node({.kind = Kind::Phi, .type = first->type, .block = header}, {first}));
  }

  Node* finish(Node* result) {
    Node* exit = build.finish({Kind::Return}, {result});
    graph.analyze_control_flow();
    return exit;
  }

  int count(Kind kind) const {
    int found = 0;
    graph.for_each_node([&](const Node* node) { found += node->is(kind) ? 1 : 0; });
    return found;
  }

  static constexpr auto never_inline = [](const Method& /*callee*/) { return false; };
  static constexpr auto never_compiled = [](const Method& /*callee*/) { return 0U; };

  Instruction instruction{};
  SiteProfile profile;
  DecodedMethod decoded;
  Method method;
  // The code for on-stack replacement does not test the stack's limit, and so needs no thread.
  CompileRequest request{&method, 1, 0, never_inline, never_compiled};
  Compilation compilation{request};
  Graph& graph = compilation.graph;
  Builder build{graph, graph.new_block()};
};

}  // namespace cortado::ir
