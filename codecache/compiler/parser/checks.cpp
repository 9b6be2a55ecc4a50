// Checks, and exceptions.
//
// A check starts as a bet: it has no path for failing, only an uncommon trap, and the interpreter
// throws. At a site where that has happened, the check is a branch, with code that makes the
// exception and goes to the handler.
#include <utility>

#include "codecache/compiler/parser/parser.hpp"
#include "vm/classfile/linking/resolution.hpp"

namespace cortado::ir {

void Parser::guard(Test test, Bet bet) {
  if (test.condition == Condition::NotEqual && test.left->type == Type::Reference &&
      test.right->is_constant(0)) {
    // In this form it also serves the null checks that follow.
    build_.add(
        {.kind = Kind::NonZero, .type = Type::Reference, .bet = bet, .state = state_before()},
        {test.left});
  } else {
    build_.add(
        {.kind = Kind::Guard, .condition = test.condition, .bet = bet, .state = state_before()},
        {test.left, test.right});
  }
}

void Parser::trap(Bet bet) {
  if (build_.block->predecessors.size() == 1) build_.block->is_cold = true;
  build_.finish({.kind = Kind::Trap, .bet = bet, .state = state_before()}, {});
}

Node* Parser::non_zero(Node* x) {
  if (x->facts.is_non_null) return x;
  const bool is_reference = x->type == Type::Reference;
  const Bet bet = is_reference ? Bet::NotNull : Bet::NotZero;
  if (!has_lost(bet))
    return build_.add({.kind = Kind::NonZero, .type = x->type, .bet = bet, .state = state_before()},
                      {x});
  raise_if(build_.is_zero(x),
           is_reference ? runtime_functions::null_pointer_error : runtime_functions::division_error,
           {});
  return build_.refine(x, {x->facts.klass, x->facts.is_exact, is_reference});
}

Node* Parser::in_bounds(Node* index, Node* length) {
  if (!has_lost(Bet::InBounds)) {
    return build_.add({.kind = Kind::RangeCheck,
                       .type = Type::Int,
                       .bet = Bet::InBounds,
                       .state = state_before()},
                      {index, length});
  }
  raise_if({Condition::AboveOrEqual, index, length}, runtime_functions::index_error,
           {index, length});
  return build_.refine(index, {});
}

Node* Parser::cast(Node* object, Klass* klass) {
  Facts facts = facts_of_instances(klass);
  if (!has_lost(Bet::CastHolds)) {
    return build_.add({.kind = Kind::Cast,
                       .type = Type::Reference,
                       .bet = Bet::CastHolds,
                       .klass = klass,
                       .state = state_before(),
                       .facts = facts},
                      {object});
  }
  Node* fits = build_.add({.kind = Kind::InstanceOf, .type = Type::Int, .klass = klass}, {object});
  fits = build_.select(build_.is_zero(object), graph_.int_constant(1), fits);
  raise_if(build_.is_zero(fits), runtime_functions::cast_error,
           {object, graph_.int_constant(operand(klass))});
  facts.is_non_null = object->facts.is_non_null;
  return build_.refine(object, facts);
}

Node* Parser::cast_exactly(Node* object, Klass* klass, Bet bet) {
  return build_.add({.kind = Kind::Cast,
                     .type = Type::Reference,
                     .bet = bet,
                     .is_exact = true,
                     .klass = klass,
                     .state = state_before(),
                     .facts = {klass, true}},
                    {object});
}

void Parser::check_store(Node* object, Node* array) {
  if (!has_lost(Bet::CastHolds)) {
    if (const Klass* klass = assume_class_of_array(array, object)) {
      cast(object, klass->element);
      return;
    }
    build_.add({.kind = Kind::StoreCheck, .bet = Bet::CastHolds, .state = state_before()},
               {object, array});
    return;
  }
  Node* operands[] = {object, array};
  raise_if(build_.is_zero(call_leaf(leaf_functions::can_store, BasicType::Boolean, operands)),
           runtime_functions::store_error, {object});
}

void Parser::raise_if(Test test, RuntimeFunction make_exception,
                      std::initializer_list<Node*> arguments) {
  Block* failed = build_.branch(test, Builder::rarely);
  if (failed == nullptr) return;
  Block* passed = std::exchange(build_.block, failed);
  Node* exception = call_runtime(make_exception, Type::Reference, state_before(),
                                 {arguments.begin(), arguments.size()});
  exception->facts.is_non_null = true;
  add_stop_point({exception});
  raise(exception);
  // If the check always fails, the caller goes on in a block that nothing leads to.
  build_.block = passed != nullptr ? passed : graph_.new_block();
}

// A recursion that leaves every frame by throwing comes to no return, so a throw polls too.
void Parser::parse_throw() {
  build_.add({.kind = Kind::Poll, .state = state_before()}, {});
  Node* exception = non_zero(peek());
  add_stop_point({exception});
  raise(exception);
}

// Looks for the handler as the interpreter's unwinding would, through all the inlined scopes.
void Parser::raise(Node* exception) {
  for (Parser* scope = this; scope != nullptr; scope = scope->caller_) {
    if (!scope->enter_handlers(exception)) return;
  }
  build_.finish({Kind::Throw}, {exception});
}

// Returns whether an exception can get past this scope, whose own lock is then released.
bool Parser::enter_handlers(Node* exception) {
  const int bci = bytecode_->bci;
  const auto leave_it_to_the_interpreter = [&] {
    build_.finish({.kind = Kind::Throw, .state = state_at(bci, method_.max_locals)}, {exception});
  };
  for (int i = 0; i < method_.handler_count() && build_.block != nullptr; i++) {
    const ExceptionHandler handler = method_.handler(i);
    if (!handler.covers(bci)) continue;
    Block* not_caught = nullptr;
    if (handler.catch_type != 0) {
      Klass* klass = resolved_class_at(method_.holder, handler.catch_type);
      if (klass == nullptr) {
        leave_it_to_the_interpreter();
        break;
      }
      not_caught = build_.branch(
          build_.is_zero(build_.add({.kind = Kind::InstanceOf, .type = Type::Int, .klass = klass},
                                    {exception})),
          0.3);
    }
    Vector<Node*> at_throw = slots_;
    slots_.resize(method_.max_locals);
    push(exception);
    go_to(handler.handler_bci);
    slots_ = std::move(at_throw);
    build_.block = not_caught;
  }
  if (build_.block == nullptr) return false;

  if (shape_.has_monitors) {
    Block* balanced = build_.branch(build_.is_zero(holds_extra_lock()), 1 - Builder::rarely);
    leave_it_to_the_interpreter();
    build_.block = balanced;
  }
  if (method_.access.is_synchronized())
    add_locking(Kind::MonitorExit, state_at(bci, method_.max_locals), {});
  return true;
}

// Leaving a method with a lock that it entered is an error, which the interpreter reports.
Node* Parser::holds_extra_lock() {
  const uint8_t own_locks = method_.access.is_synchronized() ? 1 : 0;
  return build_.add({.kind = Kind::HoldsLock,
                     .type = Type::Int,
                     .inline_depth = static_cast<uint8_t>(depth_),
                     .locks_to_skip = own_locks},
                    {});
}

bool Parser::expects_exception() const {
  return site_at(bytecode_->bci).has_lost(Bet::NoException) ||
         (caller_ != nullptr && caller_->expects_exception());
}

}  // namespace cortado::ir
