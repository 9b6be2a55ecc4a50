// Parsing the bytecodes for fields, arrays, allocation, types and monitors.
#include <algorithm>
#include <bit>

#include "codecache/compilation_policy.hpp"
#include "codecache/compiler/parser/field_changes.hpp"
#include "codecache/compiler/parser/parser.hpp"
#include "interpreter/quickening.hpp"
#include "vm/base/flags.hpp"
#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

// As Integer.valueOf does.
bool reads_cache_of_boxes(const Method& method) {
  const Klass& holder = *method.holder;
  return method.name->view() == "valueOf" && holder.name->view().starts_with("java/lang/") &&
         (holder.name->view() == "java/lang/Character" ||
          holder.super->name->view() == "java/lang/Number");
}

}  // namespace

void Parser::parse_linked() {
  instruction_ = snapshot_of(*decoded_.at(bytecode_->bci));
  auto* klass = instruction_.pointer_a<Klass>();
  if (bytecode_->is_between(Opcode::checkcast, Opcode::instanceof_)) return parse_type_test();
  if (instruction_.op == Op::Resolve && instruction_.a != 0) link_during_initialization();
  switch (instruction_.op) {
    case Op::Resolve:
    case Op::FailedLink: return trap(Bet::Linked);
    case Op::LoadRoot:
      return push(graph_.constant(Type::Reference, to_slot(*instruction_.pointer_a<Object*>())));
    case Op::Const:
    case Op::Const2: {
      const Type type = value_type(type_of_letter(
          method_.holder->pool.name_and_type(bytecode_->index).descriptor->c_str()[0]));
      return push(graph_.constant(type, instruction_.wide_operand()));
    }
    case Op::New: return push(allocate(klass, state_after(0, Type::Reference), {}));
    case Op::NewArray:
      return replace_top(1, allocate(klass, state_after(1, Type::Reference), {peek()}));
    case Op::NewMultiArray: return parse_new_multi_array();
    case Op::InitObject: return initialize_object();
    default: return bytecode_->is_invoke() ? parse_invoke() : parse_field_access();
  }
}

Node* Parser::allocate(Klass* klass, State* state, std::initializer_list<Node*> length) {
  Node* object = build_.add({.kind = klass->is_array() ? Kind::NewArray : Kind::New,
                             .type = Type::Reference,
                             .klass = klass,
                             .state = state,
                             .facts = {klass, true, true}},
                            length);
  context_.fresh.note_allocation(object);
  return object;
}

// Marks a place just before an object may escape: a call, a store, or the end of a path.
void Parser::add_checkpoint(int bci) {
  if (context_.fresh.is_empty() || !vm().flags.DoEscapeAnalysis) return;
  build_.add({.kind = Kind::Checkpoint, .state = state_at(bci, slots_.size())}, {});
}

// An instruction that has run and is still not quickened uses a class which is being initialized.
// Only the initializing thread may do that, and once it is done, the check fails for good.
void Parser::link_during_initialization() {
  const Klass* klass = instruction_.pointer_a<Klass>();
  instruction_.op = Op::New;
  if (bytecode_->is_invoke()) {
    klass = instruction_.pointer_a<Method>()->holder;
    instruction_.op = Op::InvokeStatic;
  } else if (bytecode_->is_field_access()) {
    klass = resolved_field_at(method_.holder, bytecode_->index)->holder;
    instruction_.op = Op::GetStaticInt;  // any access will do: the Field has the rest
  }
  if (klass->is_initialized()) return;
  Node* initializer = build_.add({.kind = Kind::Load,
                                  .type = Type::Long,
                                  .storage = Type::Long,
                                  .offset = offsetof(Klass, initializing_thread),
                                  .location = klass},
                                 {graph_.int_constant(operand(klass)), graph_.int_constant(0)});
  guard({Condition::Equal, initializer,
         build_.add({.kind = Kind::CurrentThread, .type = Type::Long}, {})},
        Bet::Linked);
}

void Parser::parse_field_access() {
  const Field& field = *resolved_field_at(method_.holder, bytecode_->index);
  const bool writes =
      bytecode_->opcode == Opcode::putfield || bytecode_->opcode == Opcode::putstatic;
  const int value_slots = writes ? info(field.type).slots : 0;
  Node* object = field.is_static()
                     ? graph_.constant(Type::Reference, to_slot(field.holder->mirror()))
                     : non_zero(peek(value_slots));
  const int popped = value_slots + (field.is_static() ? 0 : 1);
  Node access{.kind = Kind::Store,
              .storage = field.type,
              .memory = memory_of(field),
              .offset = field.offset,
              .location = &field};
  if (writes) {
    Node* value = field.type == BasicType::Boolean ? build_.compute(Kind::And, peek(), 1) : peek();
    if (field.type == BasicType::Reference) {
      add_checkpoint(bytecode_->bci);
      context_.fresh.note_store(object, field, value);
    }
    build_.add(access, {object, graph_.int_constant(0), value});
    drop(popped);
  } else {
    replace_top(popped, load_field(object, field, access));
  }
  if (field.access.is_volatile()) build_.add({.kind = Kind::Fence, .is_full_fence = writes}, {});
}

Node* Parser::load_field(Node* object, const Field& field, Node access) {
  access.kind = Kind::Load;
  access.type = value_type(field.type);
  access.facts = declared_facts(field.holder, field.descriptor->view());
  if (is_stable(field)) access.facts.stable_rank = field.descriptor->view().find_first_not_of('[');
  const bool may_guess = vm().flags.AggressiveInlining && field.type == BasicType::Reference;
  if (Node* target = may_guess ? assume_call_site_target(object, field) : nullptr) return target;
  Node* load = build_.add(access, {object, graph_.int_constant(0)});
  const Node* expected = may_guess ? context_.fresh.note_load(object, field, load) : nullptr;
  if (expected == nullptr || !expected->facts.is_exact || has_lost(Bet::SameReceiver)) return load;
  return cast_exactly(load, expected->facts.klass);
}

// A call site's target seldom changes, so it is a constant, and setTarget throws the code away. A
// method that has been thrown away several times stops counting on that.
Node* Parser::assume_call_site_target(Node* site, const Field& field) {
  constexpr int most_invalidations = 4;
  if (!site->is_constant() || field.name->view() != "target" ||
      field.holder->name->view() != "java/lang/invoke/CallSite")
    return nullptr;
  const CompileRequest& request = context_.compilation.request;
  const Slot bits = site->root() == nullptr ? 0 : site->object()->get(field.offset, field.type);
  if (bits == 0 || CompilationRecord::of(*request.method).target(request.osr_bci).invalidations >
                       most_invalidations)
    return nullptr;
  Node* target = graph_.constant(Type::Reference, bits);
  context_.compilation.call_sites.push_back({site->root(), target->root(), field.offset});
  return target;
}

Node element_access(Kind kind, BasicType element) {
  const size_t size = info(element).size;
  return {.kind = kind,
          .type = kind == Kind::Load ? value_type(element) : Type::Void,
          .storage = element,
          .scale = static_cast<uint8_t>(std::countr_zero(size)),
          .offset = object_offsets::array_elements(size),
          .location = &info(element)};
}

void Parser::parse_element_access() {
  const bool writes = bytecode_->is_between(Opcode::iastore, Opcode::sastore);
  const BasicType type = bytecode_->element_type();
  const int value_slots = writes ? info(type).slots : 0;
  Node* array = non_zero(peek(value_slots + 1));
  if (vm().flags.DoEscapeAnalysis && type == BasicType::Reference && reads_cache_of_boxes(method_))
    return replace_top(2, load_cached_box(array, peek()));
  Node* index = in_bounds(peek(value_slots), build_.length_of(array));
  Node access = element_access(writes ? Kind::Store : Kind::Load, type);
  if (writes) {
    if (type == BasicType::Reference) {
      add_checkpoint(bytecode_->bci);
      if (!context_.fresh.may_be_removable(array)) context_.fresh.note_escape(peek());
      check_store(peek(), array);
    }
    build_.add(access, {array, index,
                        type == BasicType::Byte ? masked_for_byte_array(array, peek()) : peek()});
    return drop(value_slots + 2);
  }
  const Klass* klass = array->facts.klass;
  if (type == BasicType::Reference && klass != nullptr && klass->is_array())
    access.facts = facts_of_instances(klass->element);
  replace_top(2, build_.add(access, {source_of_elements(array), index}));
}

// `values()[i]` clones an array only to read one element. If nothing has had an effect since, the
// original has the same one, and escape analysis can then remove the clone.
Node* Parser::source_of_elements(Node* array) const {
  const auto& [clone, source, last_store] = context_.latest_clone;
  if (original(array) != clone || !vm().flags.DoEscapeAnalysis) return array;
  const Vector<Node*>& nodes = build_.block->nodes;
  const auto latest_effect = std::find_if(nodes.rbegin(), nodes.rend(),
                                          [](const Node* node) { return node->has(Effect); });
  return latest_effect != nodes.rend() && *latest_effect == last_store ? source : array;
}

// The cache has no gaps. The box holds the method's argument, so code that only unboxes it again
// need not load it at all.
Node* Parser::load_cached_box(Node* cache, Node* index) {
  // `valueOf` tests the index, but trusts that a byte or a char is one, which no verifier ensures.
  const std::string_view descriptor = method_.descriptor->view();
  const bool is_tested = descriptor.starts_with("(I)") || descriptor.starts_with("(J)");
  // The Refine keeps the load below that test. A constant gets the check, which folds away if it
  // can.
  index = is_tested && !index->is_constant() ? build_.refine(index, {})
                                             : in_bounds(index, build_.length_of(cache));
  Node access = element_access(Kind::Load, BasicType::Reference);
  access.facts = {method_.holder, true, true};
  Node* box = build_.add(access, {cache, index});
  Node* content = slots_[method_.argument_slots - 1];
  if (content == nullptr || box->is_constant()) return box;
  return build_.add(
      {.kind = Kind::Refine, .type = Type::Reference, .is_box = true, .facts = access.facts},
      {box, content});
}

// bastore also serves boolean[], which keeps only the lowest bit.
Node* Parser::masked_for_byte_array(Node* array, Node* value) {
  Node* masked = build_.compute(Kind::And, value, 1);
  if (masked == value) return value;
  Node* element = build_.load_immutable(build_.klass_of(array), klass_offsets::element, Type::Int);
  if (array->facts.is_exact && array->facts.klass->is_array())
    element = graph_.int_constant(operand(array->facts.klass->element));
  return build_.select({Condition::Equal, element,
                        graph_.int_constant(operand(primitive_klass(BasicType::Boolean)))},
                       masked, value);
}

// As in `new double[3][3]`. Null unless the rows are few. If an allocation stops, the interpreter
// makes them all again.
Node* Parser::allocate_rows(Klass* klass, Node* count, Node* length) {
  constexpr int most_rows = 6;
  if (!vm().flags.DoEscapeAnalysis || !count->is_constant() || count->value < 1 ||
      count->value > most_rows)
    return nullptr;
  Node* rows = allocate(klass, state_before(), {count});
  for (int32_t i = 0; i < count->value; i++) {
    build_.add(element_access(Kind::Store, Type::Reference),
               {rows, graph_.int_constant(i), allocate(klass->element, state_before(), {length})});
  }
  return rows;
}

void Parser::parse_new_multi_array() {
  const int rank = instruction_.b;
  if (rank >= register_argument_count) throw BailOut{"an array of too many dimensions"};
  auto* klass = instruction_.pointer_a<Klass>();
  if (Node* rows = rank == 2 ? allocate_rows(klass, peek(1), peek()) : nullptr)
    return replace_top(rank, rows);
  Vector<Node*> arguments{graph_.long_constant(int64_t{rank} << 32 | narrow_pointer(klass))};
  arguments.insert(arguments.end(), slots_.end() - rank, slots_.end());
  Node* array = call_runtime(runtime_functions::new_multi_array, Type::Reference,
                             state_after(rank, Type::Reference), arguments);
  array->facts = {klass, true, true};
  replace_top(rank, array);
}

void Parser::parse_type_test() {
  const bool is_cast = bytecode_->opcode == Opcode::checkcast;
  if (instruction_.op == Op::Resolve) {
    // It may have run, but only on null.
    guard(build_.is_zero(peek()), Bet::Linked);
    return replace_top(1, is_cast ? graph_.null() : graph_.int_constant(0));
  }
  auto* klass = instruction_.pointer_a<Klass>();
  Node* object = cast_to_profiled_class(peek());
  if (is_cast) return replace_top(1, cast(object, klass));
  const bool fits = object->facts.klass != nullptr && object->facts.klass->is_subtype_of(klass);
  replace_top(1, fits ? build_.truth_of(build_.is_not_zero(object))
                      : build_.add({.kind = Kind::InstanceOf, .type = Type::Int, .klass = klass},
                                   {object}));
}

void Parser::parse_monitor() {
  Node* object = non_zero(peek());
  const Kind kind =
      bytecode_->opcode == Opcode::monitorenter ? Kind::MonitorEnter : Kind::MonitorExit;
  add_locking(kind, state_after(1, Type::Void), {object});
  drop(1);
}

void Parser::add_locking(Kind kind, State* state, std::initializer_list<Node*> object) {
  build_.add({.kind = kind, .inline_depth = state->depth, .state = state}, object);
}

void Parser::initialize_object() {
  Node* object = peek();
  if (!object->facts.is_exact || object->facts.klass->has_finalizer) {
    Node* has_finalizer = build_.load_immutable(build_.klass_of(object),
                                                offsetof(Klass, has_finalizer), BasicType::Boolean);
    if (!has_lost(Bet::Intrinsic)) {
      guard(build_.is_zero(has_finalizer), Bet::Intrinsic);
    } else {
      Vector<OpenPath> paths{{build_.branch(build_.is_zero(has_finalizer), 0.5)}};
      call_runtime(runtime_functions::register_finalizer, Type::Void, state_after(1, Type::Void),
                   {&object, 1});
      build_.leave(paths, {});
      build_.join(paths);
    }
  }
  drop(1);
}

}  // namespace cortado::ir
