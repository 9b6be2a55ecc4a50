// The loop. Once its macros are expanded, it is a few hundred handlers like these two:
//
//   free_Load:                                  free_LoadReturn:
//     path = run<Free, Load>(r);                  path = run<Free, Load, Return>(r);
//     if (path != None) goto leave;               if (path != None) goto leave;
//     goto *r.ip->handler;                        goto *r.ip->handler;
//
// Each ends by jumping straight to the next instruction's handler ("threaded code"). With one such
// jump in each handler, rather than a shared one in a switch, the processor learns what tends to
// follow what. `run` is inlined, so nothing is left of the test where an operation cannot fail.
//
// Two extensions of GCC and Clang make this possible: `&&label` is the address of a label, and
// `goto *address` jumps to one.
#include "interpreter/dispatch.hpp"

#include <array>
#include <span>
#include <vector>

#include "interpreter/operations/branches.hpp"
#include "interpreter/operations/calls.hpp"
#include "interpreter/operations/objects.hpp"
#include "interpreter/operations/values.hpp"
#include "interpreter/profile.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

using enum Op;

// execute<Load> is operations::load<1>, and so on for each row of the table.
template <Op>
CORTADO_OPERATION execute(Registers& r);

#define OPERATION(name, kind, opcode, ...)         \
  template <>                                      \
  CORTADO_OPERATION execute<name>(Registers & r) { \
    return operations::__VA_ARGS__(r);             \
  }
#include "interpreter/operations.def"
#undef OPERATION

// A seeded run measures time in ticks, one for each bytecode (vm/seeded/ticks.hpp). So there are
// two copies of every handler: a paid one that counts, and a free one, with which other runs lose
// no time.
enum class Ticks : bool { Free, Paid };

[[gnu::always_inline]] inline bool take_tick(int64_t& ticks_left) {
  if (ticks_left <= 0) return false;
  ticks_left--;
  return true;
}

// Runs the operations one after another. Each moves `ip` on by itself, so when one of them needs a
// slow path, those before it are done and `ip` is at its instruction, as if they had run singly.
template <Ticks Cost, Op First, Op... Rest>
CORTADO_OPERATION run(Registers& r, int64_t& ticks_left) {
  if (Cost == Ticks::Paid && !take_tick(ticks_left)) [[unlikely]]
    return SlowPath::OutOfTicks;
  // A builtin may run Java code or end the thread's turn, and both use the thread's own count.
  if (First == CallBuiltin) r.thread->ticks_left = ticks_left;
  const SlowPath path = execute<First>(r);
  if (First == CallBuiltin) ticks_left = r.thread->ticks_left;
  if constexpr (sizeof...(Rest) > 0) {
    if (path == SlowPath::None) [[likely]]
      return run<Cost, Rest...>(r, ticks_left);
  }
  return path;
}

// Where a handler's two copies are, and what they run.
struct Handler {
  const void* free;
  const void* paid;
  uint8_t length;
  Op operations[longest_superinstruction];

  uint32_t address(bool costs_tick) const { return narrow_pointer(costs_tick ? paid : free); }
};

template <Op... Operations>
constexpr uint8_t length_of = sizeof...(Operations);

// The rows of handlers.def, and last the handler for profiling.
std::span<const Handler> handlers;
uint32_t breakpoint_handler;

// A label is named after its operations: LABEL(free_, Load, Return) is free_LoadReturn. The commas
// supply empty names where there are fewer than five.
#define LABEL(prefix, ...) JOIN(prefix, __VA_ARGS__, , , , , )
#define JOIN(prefix, a, b, c, d, e, ...) prefix##a##b##c##d##e

// clang-format off
#define HANDLER_CODE(prefix, cost, ...)             \
  LABEL(prefix, __VA_ARGS__):                       \
    path = run<cost, __VA_ARGS__>(r, ticks_left);   \
    if (path != SlowPath::None) [[unlikely]]        \
      goto leave;                                   \
    goto *widen_pointer<void>(r.ip->handler);
// clang-format on

// A label can be named only inside its function. So this one is called once without `saved`, just
// to set `handlers`. It must not be inlined: each copy would have its labels at other addresses.
[[gnu::noinline]] SlowPath loop(Registers* saved, uint32_t start) {  // NOLINT(*-function-size)
  static const Handler table[] = {
#define HANDLER(...) \
  {&&LABEL(free_, __VA_ARGS__), &&LABEL(paid_, __VA_ARGS__), length_of<__VA_ARGS__>, {__VA_ARGS__}},
#include "interpreter/loop/handlers.def"
#undef HANDLER
      {&&free_profile, &&paid_profile, 0, {}},
  };
  if (saved == nullptr) {
    handlers = table;
    breakpoint_handler = narrow_pointer(&&breakpoint);
    return SlowPath::None;
  }

  // Local copies can live in machine registers. Until they are written back, `saved` is out of
  // date, so no other thread may look at this one's frames while it is in the loop.
  Registers r = *saved;
  int64_t ticks_left = r.thread->ticks_left;
  SlowPath path = SlowPath::None;
  goto* widen_pointer<void>(start);

  // The free handlers stand together, so that those of an ordinary run share the processor's cache.
#define HANDLER(...) HANDLER_CODE(free_, Ticks::Free, __VA_ARGS__)
#include "interpreter/loop/handlers.def"
#undef HANDLER

#define HANDLER(...) HANDLER_CODE(paid_, Ticks::Paid, __VA_ARGS__)
#include "interpreter/loop/handlers.def"
#undef HANDLER

  // A profiled instruction goes on to its free handler, or it would pay twice.
paid_profile:
  path = SlowPath::OutOfTicks;
  if (!take_tick(ticks_left)) goto leave;
free_profile:
  record_profile(r.ip, r.sp, r.fp);
  goto* table[static_cast<size_t>(r.ip->op)].free;

breakpoint:
  path = SlowPath::OutOfTicks;
leave:
  r.thread->ticks_left = ticks_left;
  saved->ip = r.ip;
  saved->sp = r.sp;
  saved->fp = r.fp;
  return path;
}

// Finds the superinstruction for a run of instructions. It is a trie, with a node for each prefix
// of a superinstruction:
//
//   root --Load--> . --Load--> (Load, Load) --AddInt--> (Load, Load, AddInt)
class Superinstructions {
 public:
  Superinstructions() {
    loop(nullptr, 0);
    nodes_.reserve(UINT8_MAX);
    nodes_.emplace_back();
    for (const Handler& handler : handlers) {
      if (handler.length > 1) add(handler);
    }
  }

  // Null if none fits.
  const Handler* longest_match(std::span<Instruction> from) const {
    const bool pays = from.front().costs_tick;
    const Handler* longest = nullptr;
    size_t node = 0;
    for (Instruction& instruction : from) {
      node = nodes_[node].next[static_cast<size_t>(std::atomic_ref(instruction.op).load())];
      // A superinstruction skips the handlers of its parts, so none of them may be watched. And it
      // pays a tick for all of them or for none.
      if (node == 0 || instruction.watch != Watch::None || instruction.costs_tick != pays) break;
      if (has_breakpoint(instruction)) break;
      if (nodes_[node].handler != nullptr) longest = nodes_[node].handler;
    }
    return longest;
  }

 private:
  struct Node {
    const Handler* handler = nullptr;                             // null if this is only a prefix
    std::array<uint16_t, static_cast<size_t>(Op::Count)> next{};  // by Op; 0 for no edge
  };

  void add(const Handler& handler) {
    size_t node = 0;
    for (const Op op : std::span(handler.operations, handler.length)) {
      uint16_t& edge = nodes_[node].next[static_cast<size_t>(op)];
      if (edge == 0) edge = nodes_.size();
      node = edge;
      if (node == nodes_.size()) nodes_.emplace_back();
    }
    nodes_[node].handler = &handler;
  }

  std::vector<Node> nodes_;
};

// Made before main starts, which also fills `handlers`.
const Superinstructions superinstructions;

// The handler that runs this instruction and no other.
const Handler& single_handler(Instruction& instruction) {
  if (instruction.watch == Watch::Profile) return handlers.back();
  if (instruction.watch == Watch::Observe) return handlers[static_cast<size_t>(Op::Observe)];
  return handlers[static_cast<size_t>(std::atomic_ref(instruction.op).load())];
}

}  // namespace

SlowPath run_loop(Registers& saved, uint32_t first_handler) { return loop(&saved, first_handler); }

uint32_t handler_of(Op op) { return narrow_pointer(handlers[static_cast<size_t>(op)].free); }

Instruction* entry_stub(Op op) {
  static auto stubs = [] {
    std::array<Instruction, static_cast<size_t>(Op::Count)> all{};
    for (size_t i = 0; i < all.size(); i++) {
      if (kind_of(Op(i)) == OpKind::Stub) all[i] = {.handler = handler_of(Op(i)), .op = Op(i)};
    }
    return all;
  }();
  return &stubs[static_cast<size_t>(op)];
}

uint32_t handler_after_tick(Instruction& instruction) {
  return narrow_pointer(single_handler(instruction).free);
}

// The caller holds rewriting_mutex (quickening.hpp), unless no other thread can see the code yet.
void select_handler(std::span<Instruction> from) {
  Instruction& first = from.front();
  if (has_breakpoint(first)) return;
  const Handler* handler =
      vm().flags.UseSuperinstructions ? superinstructions.longest_match(from) : nullptr;
  if (handler == nullptr) handler = &single_handler(first);
  // Release: a thread that jumps to the new handler must find the operands that it needs.
  std::atomic_ref(first.handler)
      .store(handler->address(first.costs_tick), std::memory_order_release);
}

// A superinstruction that begins earlier may span this one, so the handlers are all chosen again.
void set_breakpoint(const Method& method, int bci, bool is_set) {
  const DecodedMethod& decoded = *method.decoded;
  decoded.at(bci)->handler = is_set ? breakpoint_handler : 0;
  for (size_t i = 0; i < decoded.instructions.size(); i++)
    select_handler(decoded.instructions.subspan(i));
}

bool has_breakpoint(const Instruction& instruction) {
  return instruction.handler == breakpoint_handler;
}

}  // namespace cortado
