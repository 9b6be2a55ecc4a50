// Operations on the operand stack and the locals.
//
// An operation is a function of the Registers. It moves `ip` on and returns SlowPath::None, or it
// asks for a slow path (dispatch.hpp). All are inlined into the loop. A comment such as "a: a root"
// says what an operand of the instruction means (instruction.hpp).
//
// The stack grows downward: sp[0] is its top, a push is `--sp`, and a pop is `sp++`.
#pragma once

#include <algorithm>
#include <type_traits>

#include "interpreter/dispatch.hpp"
#include "vm/base/java_math.hpp"
#include "vm/oops/object.hpp"

#define CORTADO_OPERATION [[gnu::always_inline]] inline SlowPath

namespace cortado::operations {

template <typename T>
inline constexpr int slots_of = std::is_same_v<T, int64_t> || std::is_same_v<T, double> ? 2 : 1;

// The value after which `depth` more slots were pushed.
template <typename T>
[[gnu::always_inline]] inline T peek(const Registers& r, int depth = 0) {
  return from_slot<T>(r.sp[depth]);
}

// Ends an operation that replaces `popped` slots by a result.
template <typename T>
CORTADO_OPERATION produce(Registers& r, int popped, T result) {
  r.sp += popped - slots_of<T>;
  *r.sp = to_slot(result);
  r.ip++;
  return SlowPath::None;
}

// Ends an operation that has no result.
CORTADO_OPERATION consume(Registers& r, int popped) {
  r.sp += popped;
  r.ip++;
  return SlowPath::None;
}

// For an operation whose whole work is done outside the loop.
template <SlowPath Cause>
CORTADO_OPERATION always(Registers& /*r*/) {
  return Cause;
}

CORTADO_OPERATION nop(Registers& r) { return consume(r, 0); }

// a, or a and b together: the value
template <int Slots>
CORTADO_OPERATION constant(Registers& r) {
  if constexpr (Slots == 1) return produce(r, 0, r.ip->a);
  return produce(r, 0, static_cast<int64_t>(r.ip->wide_operand()));
}

// a: a root
CORTADO_OPERATION load_root(Registers& r) { return produce(r, 0, *r.ip->pointer_a<Object*>()); }

// a: the slot's index from fp. The value of a long or a double is all in one of its two slots, so
// only that one is copied. `produce` pushes one slot, and popping -1 makes room for the other.
template <int Slots>
CORTADO_OPERATION load(Registers& r) {
  return produce(r, 1 - Slots, r.fp[r.ip->a]);
}

template <int Slots>
CORTADO_OPERATION store(Registers& r) {
  r.fp[r.ip->a] = *r.sp;
  return consume(r, Slots);
}

// b: the amount
CORTADO_OPERATION increment(Registers& r) {
  Slot& local = r.fp[r.ip->a];
  local = to_slot(java::add(from_slot<int32_t>(local), r.ip->b));
  return consume(r, 0);
}

template <int Slots>
CORTADO_OPERATION pop(Registers& r) {
  return consume(r, Slots);
}

// Copies the top `Slots` slots to before the `Skipped` slots that were pushed earlier.
template <int Slots, int Skipped>
CORTADO_OPERATION duplicate(Registers& r) {
  Slot* top = r.sp - Slots;
  for (int i = 0; i < Slots + Skipped; i++) top[i] = r.sp[i];
  for (int i = 0; Skipped > 0 && i < Slots; i++) r.sp[Skipped + i] = top[i];
  return consume(r, -Slots);
}

CORTADO_OPERATION swap(Registers& r) {
  std::swap(r.sp[0], r.sp[1]);
  return consume(r, 0);
}

// The types of a function's parameters. With them, binary<java::add<int64_t>> knows that it takes
// two longs off the stack.
template <typename Function>
struct Operands;

template <typename Result, typename Only>
struct Operands<Result (*)(Only)> {
  using Right = Only;
};

template <typename Result, typename First, typename Second>
struct Operands<Result (*)(First, Second)> {
  using Left = First;
  using Right = Second;
};

template <auto Function>
CORTADO_OPERATION unary(Registers& r) {
  using Operand = typename Operands<decltype(Function)>::Right;
  return produce(r, slots_of<Operand>, Function(peek<Operand>(r)));
}

template <auto Function>
CORTADO_OPERATION binary(Registers& r) {
  using Left = typename Operands<decltype(Function)>::Left;
  using Right = typename Operands<decltype(Function)>::Right;
  return produce(r, slots_of<Left> + slots_of<Right>,
                 Function(peek<Left>(r, slots_of<Right>), peek<Right>(r)));
}

template <auto Function>
CORTADO_OPERATION division(Registers& r) {
  if (*r.sp == 0) [[unlikely]]
    return SlowPath::DivideByZero;
  return binary<Function>(r);
}

}  // namespace cortado::operations
