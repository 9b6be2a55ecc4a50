// Parsing calls: finding out as much as possible about the method that each will reach.
#include <algorithm>
#include <utility>

#include "codecache/compiler/parser/parser.hpp"
#include "vm/base/flags.hpp"
#include "vm/classfile/linking/resolution.hpp"
#include "vm/jdk/accelerators/accelerators.hpp"
#include "vm/jdk/invoke/method_handles.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

Vector<Node*> without_gaps(Vector<Node*> slots) {
  std::erase(slots, nullptr);
  return slots;
}

}  // namespace

Method* target_in(const Klass* klass, Method* resolved) {
  if (klass->state == ClassState::Loaded || klass->is_interface() ||
      !klass->is_subtype_of(resolved->holder))
    return nullptr;
  if (resolved->holder->is_interface() && klass->access.is_abstract()) return nullptr;
  Method* target = select_method_quickly(klass, resolved);
  return target != nullptr && !target->access.is_abstract() ? target : nullptr;
}

CallSite Parser::call_site() const {
  const std::string_view descriptor =
      method_.holder->pool.name_and_type(bytecode_->index).descriptor->view();
  const int slots = parameter_slots(descriptor) + (bytecode_->has_receiver() ? 1 : 0);
  return {{slots_.end() - slots, slots_.end()}, slots, type_of(result_descriptor(descriptor))};
}

void Parser::parse_invoke() {
  CallSite site = call_site();
  if (bytecode_->has_receiver()) site.arguments[0] = non_zero(site.arguments[0]);
  auto* method = instruction_.pointer_a<Method>();
  Node* result = nullptr;
  switch (instruction_.op) {
    case Op::InvokeVirtual: {
      const Klass* named =
          resolved_class_at(method_.holder, method_.holder->pool.first_link(bytecode_->index));
      result = call_virtual(site, named->vtable[instruction_.a]);
      break;
    }
    case Op::InvokeSubinterface:
    case Op::InvokeInterface: result = call_virtual(site, method); break;
    case Op::InvokeFromInterface:
      require_interface(site.arguments[0]);
      result = call_direct(site, method);
      break;
    case Op::InvokeDynamic:
    case Op::InvokeHandle:
      site.arguments.push_back(
          graph_.constant(Type::Reference, to_slot(*instruction_.pointer_b<Object*>())));
      [[fallthrough]];
    default: result = call_direct(site, method);
  }
  drop(site.popped_slots);
  if (build_.block != nullptr && site.result_type != BasicType::Void) push(result);
}

Node* Parser::call_direct(CallSite& site, Method* target) {
  if (target->linker != Linker::None) return call_linker(site, target);
  if (const std::optional<Node*> result = try_intrinsic(*this, *target, site)) return *result;
  if (has_shortcut(*target)) return call_shortcut(site, target);
  if (!decide_to_inline(*target, site))
    return emit_call(site, {.kind = Kind::Call, .call = CallKind::Direct, .method = target});
  return Parser(context_, *target, this, state_after(site.popped_slots, site.result_type))
      .parse_call(site.arguments);
}

// The method itself is called only if its shortcut declines.
Node* Parser::call_shortcut(const CallSite& site, Method* target) {
  const Type type = value_type(site.result_type);
  Node* answer =
      call_leaf(target->shortcut, type == Type::Reference ? type : Type::Long, site.arguments);
  build_.add({Kind::Fence}, {});  // it may have written to memory
  Block* declined = build_.branch(build_.is_zero(answer), Builder::rarely / 2);
  Vector<OpenPath> results;
  if (type == Type::Reference) {
    Facts facts = declared_facts(target->holder, result_descriptor(target->descriptor->view()));
    facts.is_non_null = true;
    build_.leave(results, {build_.refine(answer, facts)});
  } else {
    build_.leave(results, {type == Type::Void ? nullptr : build_.convert(answer, Type::Int)});
  }
  build_.block = declined;
  Node* result = emit_call(site, {.kind = Kind::Call, .call = CallKind::Direct, .method = target});
  build_.leave(results, {result});
  return build_.join(std::move(results))[0];
}

// By the receiver's exact class, or because no loaded class overrides the method ("class hierarchy
// analysis"). The second can stop being true, so it becomes a dependency of the code.
Method* Parser::only_target(const Facts& receiver, Method* resolved) {
  if (resolved->vtable_index == Method::no_vtable_index) return resolved;
  Method* target = receiver.klass != nullptr ? target_in(receiver.klass, resolved) : nullptr;
  if (target != nullptr && receiver.is_exact) return target;
  if (target == nullptr) target = target_in(resolved->holder, resolved);
  if (target == nullptr || target->holder->is_interface() || target->is_overridden) return nullptr;
  std::vector<Method*>& dependencies = context_.compilation.dependencies;
  if (target->vtable_index != Method::no_vtable_index &&
      std::ranges::count(dependencies, target) == 0)
    dependencies.push_back(target);
  return target;
}

// The interpreter throws if the receiver does not implement the instruction's interface.
void Parser::require_interface(Node* receiver) {
  build_.add({.kind = Kind::Cast,
              .type = Type::Reference,
              .bet = Bet::CastHolds,
              .klass = instruction_.pointer_b<Klass>(),
              .state = state_before()},
             {receiver});
}

Node* Parser::call_virtual(CallSite& site, Method* resolved) {
  if (instruction_.op == Op::InvokeSubinterface) {
    Node*& receiver = site.arguments[0];
    if (Klass* seen = only_class_seen()) receiver = cast_exactly(receiver, seen);
    require_interface(receiver);
  }
  if (Method* target = only_target(site.arguments[0]->facts, resolved))
    return call_direct(site, target);
  return call_profiled(site, resolved);
}

Node* Parser::call_dispatched(const CallSite& site, Method* resolved, bool is_megamorphic) {
  report_inlining(*resolved, "virtual call");
  if (!is_megamorphic)
    return emit_call(site, {.kind = Kind::Call, .call = CallKind::InlineCache, .method = resolved});
  if (resolved->holder->is_interface())
    return emit_call(site, {.kind = Kind::Call, .call = CallKind::Itable, .method = resolved});
  Node* vtable =
      build_.load_immutable(build_.klass_of(site.arguments[0]), klass_offsets::vtable, Type::Long);
  Node* callee =
      build_.load_immutable(vtable, resolved->vtable_index * int64_t{sizeof(void*)}, Type::Int);
  return emit_call(site, {.kind = Kind::Call, .call = CallKind::Indirect, .method = resolved},
                   callee);
}

// With a constant method handle, the chain of its LambdaForms folds away to the method at its end.
Node* Parser::call_linker(CallSite& site, Method* linker) {
  const bool is_basic = linker->linker == Linker::InvokeBasic;
  Node* source = is_basic ? site.arguments.front() : site.arguments.back();
  const bool selects = linker->linker == Linker::ToVirtual || linker->linker == Linker::ToInterface;
  const bool is_known = source->is_constant() && source->root() != nullptr;
  if (!is_known && selects)
    return emit_call(site, {.kind = Kind::Call, .call = CallKind::Direct, .method = linker});
  if (!is_basic) site.arguments.pop_back();
  if (linker->linker != Linker::ToStatic) site.arguments[0] = non_zero(site.arguments[0]);
  if (!is_known) {
    Node* callee =
        call_leaf(is_basic ? leaf_functions::handle_target : leaf_functions::member_target,
                  Type::Int, {&source, 1});
    return emit_call(site, {.kind = Kind::Call, .call = CallKind::Indirect, .method = linker},
                     callee);
  }
  Method* target = is_basic ? target_of_method_handle(source->object())
                            : target_of_member_name(source->object());
  if (!is_basic) pin_unproven_arguments(site, *target);
  if (!selects) return call_direct(site, target);
  Method* only = only_target(site.arguments[0]->facts, target);
  return only != nullptr ? call_direct(site, only) : call_dispatched(site, target, false);
}

// A LambdaForm has made sure of the arguments' types without a cast, so nothing may be read from
// them before this point. Where the type is known anyway, they stay free to move out of a loop.
void Parser::pin_unproven_arguments(CallSite& site, const Method& target) {
  auto next = site.arguments.begin();
  const auto pin_unless_it_is = [&](const Klass* declared) {
    Node*& argument = *next;
    const Klass* known = argument->facts.klass;
    const bool is_proven =
        vm().flags.AggressiveInlining && declared != nullptr &&
        (declared->super == nullptr || (known && known->is_subtype_of(declared)));
    if (!is_proven && !argument->is_constant()) argument = build_.refine(argument, argument->facts);
  };
  if (!target.is_static()) {
    pin_unless_it_is(target.holder);
    ++next;
  }
  for_each_parameter(target.descriptor->view(), [&](std::string_view parameter) {
    if (type_of(parameter) == BasicType::Reference)
      pin_unless_it_is(declared_facts(target.holder, parameter).klass);
    next += info(type_of(parameter)).slots;
  });
}

Node* Parser::emit_call(const CallSite& site, Node prototype, Node* callee) {
  prototype.type = value_type(site.result_type);
  prototype.storage = site.result_type;
  prototype.state = state_after(site.popped_slots, site.result_type);
  prototype.facts = declared_facts(prototype.method->holder,
                                   result_descriptor(prototype.method->descriptor->view()));
  Vector<Node*> inputs = without_gaps(site.arguments);
  if (callee != nullptr) inputs.push_back(callee);
  add_checkpoint(bytecode_->bci);
  Node* call = build_.add(prototype, inputs);
  for (Node* argument : inputs) context_.fresh.note_escape(argument);
  if (!expects_exception()) return call;

  Block* returned = build_.new_successor(0.9);
  Block* threw = build_.new_successor(0.1);
  build_.finish({Kind::MayThrow}, {});
  build_.block = threw;
  raise(build_.add(
      {.kind = Kind::CaughtException, .type = Type::Reference, .facts = {.is_non_null = true}},
      {}));
  build_.block = returned;
  return call;
}

Node* Parser::call_runtime(RuntimeFunction function, Type type, State* state,
                           std::span<Node* const> arguments) {
  return build_.add({.kind = Kind::Call,
                     .type = type,
                     .call = CallKind::Runtime,
                     .function = reinterpret_cast<intptr_t>(function),
                     .state = state},
                    arguments);
}

Node* Parser::call_leaf(Builtin function, BasicType result, std::span<Node* const> arguments) {
  const auto is_object = [](const Node* value) { return value && value->type == Type::Reference; };
  if (std::ranges::any_of(arguments, is_object)) add_checkpoint(bytecode_->bci);
  return build_.add({.kind = Kind::LeafCall,
                     .type = value_type(result),
                     .storage = result,
                     .function = reinterpret_cast<intptr_t>(function)},
                    without_gaps({arguments.begin(), arguments.end()}));
}

}  // namespace cortado::ir
