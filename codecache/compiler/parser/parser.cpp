// Entering a method, and keeping track of its slots.
#include "codecache/compiler/parser/parser.hpp"

#include <algorithm>

#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/classfile/bytecode/type_flow.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado::ir {
namespace {

std::optional<Type> type_in_slot(std::span<const SlotState> slots, int index) {
  switch (slots[index].kind) {
    case SlotKind::Int: return Type::Int;
    case SlotKind::Float: return Type::Float;
    case SlotKind::Reference: return Type::Reference;
    case SlotKind::SecondHalf:
      return slots[index - 1].kind == SlotKind::Long ? Type::Long : Type::Double;
    default: return std::nullopt;
  }
}

// Null if the slot of the interpreter's frame holds no value.
Node* load_slot(Builder& build, Node* fp, int index, std::optional<Type> type) {
  if (!type) return nullptr;
  const BasicType storage = *type == Type::Reference ? Type::Long : *type;  // a full pointer
  return build.add({.kind = Kind::Load,
                    .type = *type,
                    .storage = storage,
                    .memory = Memory::Unknown,
                    .offset = int64_t{index} * frame_layout::stack_element_size},
                   {fp, build.graph.int_constant(0)});
}

Node* add_parameter(Graph& graph, Type type, size_t slot, const Facts& facts) {
  Node* parameter = graph.new_node({.kind = Kind::Parameter,
                                    .type = type,
                                    .argument_slot = static_cast<int>(slot),
                                    .facts = facts},
                                   {});
  parameter->block = graph.blocks[0];
  return graph.blocks[0]->phis.emplace_back(parameter);
}

Vector<Node*> make_parameters(Graph& graph, const Method& method) {
  Vector<Node*> slots;
  if (!method.is_static()) {
    Facts receiver = facts_of_instances(method.holder);
    receiver.is_non_null = true;
    slots.push_back(add_parameter(graph, Type::Reference, 0, receiver));
  }
  for_each_parameter(method.descriptor->view(), [&](std::string_view descriptor) {
    const Type type = value_type(type_of(descriptor));
    if (info(type).slots == 2) slots.push_back(nullptr);
    slots.push_back(
        add_parameter(graph, type, slots.size(), declared_facts(method.holder, descriptor)));
  });
  return slots;
}

bool is_call(const Bytecode& bytecode) {
  return bytecode.is_between(Opcode::invokevirtual, Opcode::invokedynamic);
}

}  // namespace

Facts facts_of_instances(Klass* klass) {
  const Klass* innermost = klass;
  while (innermost->is_array()) innermost = innermost->element;
  return {klass, innermost->access.is_final()};
}

Facts declared_facts(const Klass* context, std::string_view descriptor) {
  if (type_of(descriptor) != BasicType::Reference) return {};
  const size_t rank = descriptor.find_first_not_of('[');
  const std::string_view element = descriptor.substr(rank);
  Klass* klass = element[0] == 'L'
                     ? find_loaded_class(context->loader, element.substr(1, element.size() - 2))
                     : primitive_klass(type_of(element));
  // Bytecode may pass any object for an interface; only a call checks it.
  if (klass == nullptr || klass->is_interface()) return {};
  for (size_t i = 0; i < rank && klass != nullptr; i++) klass = klass->array_klass;
  return klass != nullptr ? facts_of_instances(klass) : Facts();
}

void parse(Compilation& compilation) {
  Method& method = *compilation.request.method;
  if (method.decoded.load()->has_subroutines) throw BailOut{"uses jsr"};
  if (method.code.size() > max_bytecode_size) throw BailOut{"too much bytecode"};
  if (method.max_locals + method.max_stack > max_frame_slots) throw BailOut{"too many locals"};

  // -XX:+PrintCompilation gives the same heading, and more.
  if (compilation.request.print_inlining && !vm().flags.PrintCompilation)
    compilation.listing += format("Calls in {}, compilation {}:\n", method.qualified_name(),
                                  compilation.request.compile_id);

  Graph& graph = compilation.graph;
  ParseContext context{compilation, Builder(graph, graph.new_block())};
  Parser parser(context, method, nullptr, nullptr);
  if (compilation.request.osr_bci == CompileRequest::no_osr) {
    parser.parse_call(make_parameters(graph, method));
  } else {
    parser.parse_from_loop(compilation.request.osr_bci, add_parameter(graph, Type::Long, 0, {}));
  }
  graph.analyze_control_flow();
}

Parser::Parser(ParseContext& context, Method& method, Parser* caller, State* caller_state)
    : context_(context),
      build_(context.builder),
      graph_(context.builder.graph),
      method_(method),
      decoded_(*method.decoded),
      shape_(context.shapes.try_emplace(&method, method).first->second),
      caller_(caller),
      caller_state_(caller_state),
      depth_(caller == nullptr ? 0 : caller->depth_ + 1),
      first_block_id_(static_cast<int>(graph_.block_count())),
      blocks_(shape_.blocks.size()) {
  graph_.mentioned.add(method.holder);
}

Node* Parser::parse_call(Vector<Node*> arguments) {
  slots_ = std::move(arguments);
  slots_.resize(method_.max_locals);
  if (method_.access.is_synchronized()) {
    Node* monitor = method_.is_static()
                        ? graph_.constant(Type::Reference, to_slot(method_.holder->mirror()))
                        : slots_[0];
    add_locking(Kind::MonitorEnter, state_at(0, slots_.size()), {monitor});
  }
  // A recursion can run for ever without a back edge, so a turn can end here too.
  if (caller_ == nullptr && costs_ticks(method_) && std::ranges::any_of(shape_.bytecodes, is_call))
    build_.add({.kind = Kind::EndOfTurn, .state = state_at(0, slots_.size())}, {});
  build_.leave(blocks_[0].incoming, live_slots(0));
  parse_remaining_blocks();
  const Vector<Node*> result = build_.join(std::move(returns_));
  return result.empty() ? nullptr : result[0];
}

void Parser::parse_from_loop(int bci, Node* fp) {
  const FrameState frame = TypeFlow(method_).states_at(bci).at(0);
  slots_.resize(method_.max_locals);
  for (int local = 0; local < method_.max_locals; local++) {
    if (!shape_.is_live(bci, local)) continue;
    slots_[local] = load_slot(build_, fp, frame_layout::local_index_at(local, method_.max_locals),
                              type_in_slot(frame.locals, local));
  }
  for (int i = 0; i < std::ssize(frame.stack); i++)
    slots_.push_back(
        load_slot(build_, fp, frame_layout::expr_index_at(i), type_in_slot(frame.stack, i)));
  if (shape_.has_monitors || method_.access.is_synchronized()) {
    Node* frames[] = {fp, build_.add({.kind = Kind::FrameId, .type = Type::Long}, {})};
    call_leaf(leaf_functions::move_locks, BasicType::Void, frames);
  }
  build_.leave(blocks_[shape_.block_at(bci)].incoming, slots_);

  // Entering in the middle of an outer loop would give it two ways in. So the rest of its current
  // round is parsed first, and then the whole loop once more, from its header.
  for (int loop = shape_.blocks[shape_.block_at(bci)].loop; loop != BytecodeBlock::no_loop;
       loop = shape_.blocks[loop].outer_loop) {
    const Vector<bool>& body = shape_.blocks[loop].body;
    parse_blocks([&](int block) { return body[block] && block != loop; });
    parse_blocks([&](int block) { return body[block]; });
  }
  parse_remaining_blocks();
}

void Parser::push(Node* value) {
  if (info(value->type).slots == 2) slots_.push_back(nullptr);
  slots_.push_back(value);
}

Node* Parser::if_live(int bci, int slot) const {
  return slot >= method_.max_locals || shape_.is_live(bci, slot) ? slots_[slot] : nullptr;
}

Vector<Node*> Parser::live_slots(int bci) const {
  Vector<Node*> live(slots_.size());
  for (int i = 0; i < std::ssize(live); i++) live[i] = if_live(bci, i);
  return live;
}

State* Parser::state_at(int bci, size_t size) {
  const std::span<Node*> slots = graph_.arena.make_array<Node*>(size);
  for (int i = 0; i < std::ssize(slots); i++) slots[i] = if_live(bci, i);
  return graph_.arena.make<State>(State{&method_, caller_state_, slots, static_cast<uint16_t>(bci),
                                        static_cast<uint8_t>(depth_)});
}

State* Parser::state_before() {
  if (before_ == nullptr) before_ = state_at(bytecode_->bci, slots_.size());
  return before_;
}

State* Parser::state_after(int popped_slots, BasicType result) {
  State* state = state_at(bytecode_->bci, slots_.size() - popped_slots);
  state->resume = Resume::After;
  state->result_slots = info(result).slots;
  return state;
}

SiteProfile Parser::site_at(int bci) const {
  if (decoded_.profile == nullptr) return {};
  const SiteProfile site = profile_of(method_, decoded_.at(bci));
  for (const SiteProfile::Receiver& row : site.receivers) {
    context_.compilation.profiled.add(widen_pointer<Klass>(row.klass));
  }
  return site;
}

}  // namespace cortado::ir
