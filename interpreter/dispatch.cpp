// The loop. Each handler is a label that runs its operations and then jumps straight to the next
// instruction's handler ("threaded code"). With one such jump in each handler, rather than a shared
// one in a switch, the processor learns what tends to follow what.
#include "interpreter/dispatch.hpp"

#include <array>
#include <utility>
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

template <Op>
CORTADO_OPERATION execute(Registers& r);

#define OPERATION(name, ...)                       \
  template <>                                      \
  CORTADO_OPERATION execute<name>(Registers & r) { \
    return operations::__VA_ARGS__(r);             \
  }
#include "interpreter/operations.def"
#undef OPERATION

// In a seeded run each operation first pays a tick for its bytecode. Other runs have handlers that
// do not, and so lose no time.
enum class Ticks : bool { Free, Paid };

[[gnu::always_inline]] inline bool take_tick(int64_t& ticks_left) {
  if (ticks_left <= 0) return false;
  ticks_left--;
  return true;
}

template <Ticks Cost, Op First, Op... Rest>
CORTADO_OPERATION execute_all(Registers& r, int64_t& ticks_left) {
  if (Cost == Ticks::Paid && !take_tick(ticks_left)) [[unlikely]]
    return Trap::OutOfTicks;
  // A builtin may run Java code, or end the turn.
  if (First == CallBuiltin) r.thread->ticks_left = ticks_left;
  const Trap trap = execute<First>(r);
  if (First == CallBuiltin) ticks_left = r.thread->ticks_left;
  if constexpr (sizeof...(Rest) > 0) {
    if (trap == Trap::None) [[likely]]
      return execute_all<Cost, Rest...>(r, ticks_left);
  }
  return trap;
}

#define CORTADO_JOIN(a, b) a##b
#define CORTADO_LABEL(prefix, line) CORTADO_JOIN(prefix, line)
#define CORTADO_HANDLER(label, ...)               \
  label:                                          \
  trap = execute_all<__VA_ARGS__>(r, ticks_left); \
  if (trap != Trap::None) [[unlikely]]            \
    goto trapped;                                 \
  goto* widen_pointer<void>(r.ip->handler);

// The operations' handlers, Profile's, the same again for instructions that cost a tick, then the
// superinstructions', two for each. Only the loop itself can name its labels.
const void* const* handler_table;
constexpr size_t profile_handler = static_cast<size_t>(Op::Count);
constexpr size_t ticking_handlers = profile_handler + 1;

// Without `saved`, it only sets handler_table. It must not be inlined or cloned, or they would
// move.
[[gnu::noinline]] Trap loop(Registers* saved, uint32_t first_handler) {  // NOLINT(*-function-size)
  static const void* const labels[] = {
#define OPERATION(name, ...) &&do_##name,
#include "interpreter/operations.def"
#undef OPERATION
      &&profile,
#define OPERATION(name, ...) &&tick_##name,
#include "interpreter/operations.def"
#undef OPERATION
      &&tick_profile,
#define FUSE(...) &&CORTADO_LABEL(fused_, __LINE__), &&CORTADO_LABEL(tick_fused_, __LINE__),
#include "interpreter/superinstructions.def"
#undef FUSE
  };
  if (saved == nullptr) {
    handler_table = labels;
    return Trap::None;
  }

  Registers r = *saved;
  int64_t ticks_left = r.thread->ticks_left;
  Trap trap = Trap::None;
  goto* widen_pointer<void>(first_handler);

#define OPERATION(name, ...) CORTADO_HANDLER(do_##name, Ticks::Free, name)
#include "interpreter/operations.def"
#undef OPERATION
#define FUSE(...) CORTADO_HANDLER(CORTADO_LABEL(fused_, __LINE__), Ticks::Free, __VA_ARGS__)
#include "interpreter/superinstructions.def"
#undef FUSE

#define OPERATION(name, ...) CORTADO_HANDLER(tick_##name, Ticks::Paid, name)
#include "interpreter/operations.def"
#undef OPERATION
#define FUSE(...) CORTADO_HANDLER(CORTADO_LABEL(tick_fused_, __LINE__), Ticks::Paid, __VA_ARGS__)
#include "interpreter/superinstructions.def"
#undef FUSE

tick_profile:
  trap = Trap::OutOfTicks;
  if (!take_tick(ticks_left)) goto trapped;
profile:
  record_profile(r.ip, r.sp, r.fp);
  goto* labels[static_cast<size_t>(r.ip->op)];

trapped:
  r.thread->ticks_left = ticks_left;
  saved->ip = r.ip;
  saved->sp = r.sp;
  saved->fp = r.fp;
  return trap;
}

// The superinstructions as a trie: a node for each prefix of one.
class Fusions {
 public:
  Fusions() {
    loop(nullptr, 0);
    nodes_.reserve(UINT8_MAX);
    nodes_.emplace_back();
    const void* const* handler = handler_table + 2 * ticking_handlers;
#define FUSE(...) add({__VA_ARGS__}, std::exchange(handler, handler + 2));
#include "interpreter/superinstructions.def"
#undef FUSE
  }

  // 0 if none fits.
  uint32_t longest_match(std::span<Instruction> from) const {
    const bool pays = from.front().costs_tick;
    uint32_t handler = 0;
    size_t node = 0;
    for (Instruction& instruction : from) {
      node = nodes_[node].next[static_cast<size_t>(std::atomic_ref(instruction.op).load())];
      if (node == 0 || instruction.watch != Watch::None || instruction.costs_tick != pays) break;
      if (nodes_[node].handlers != nullptr)
        handler = narrow_pointer(nodes_[node].handlers[pays ? 1 : 0]);
    }
    return handler;
  }

 private:
  struct Node {
    const void* const* handlers = nullptr;  // without ticks and with
    std::array<uint16_t, static_cast<size_t>(Op::Count)> next{};
  };

  void add(std::initializer_list<Op> sequence, const void* const* handlers) {
    size_t node = 0;
    for (const Op op : sequence) {
      uint16_t& edge = nodes_[node].next[static_cast<size_t>(op)];
      if (edge == 0) edge = nodes_.size();
      node = edge;
      if (node == nodes_.size()) nodes_.emplace_back();
    }
    nodes_[node].handlers = handlers;
  }

  std::vector<Node> nodes_;
};

const Fusions fusions;

// An index into handler_table.
size_t unfused_handler(Instruction& instruction) {
  if (instruction.watch == Watch::Profile) return profile_handler;
  if (instruction.watch == Watch::Observe) return static_cast<size_t>(Op::Observe);
  return static_cast<size_t>(std::atomic_ref(instruction.op).load());
}

}  // namespace

Trap run_until_trap(Registers& saved, uint32_t first_handler) {
  return loop(&saved, first_handler);
}

uint32_t handler_of(Op op) { return narrow_pointer(handler_table[static_cast<size_t>(op)]); }

Instruction* entry_stub(Op op) {
  constexpr auto first = static_cast<size_t>(Op::Decode);
  static auto stubs = [] {
    std::array<Instruction, static_cast<size_t>(Op::Count) - first> all{};
    for (size_t i = 0; i < all.size(); i++)
      all[i] = {.handler = handler_of(Op(first + i)), .op = Op(first + i)};
    return all;
  }();
  return &stubs[static_cast<size_t>(op) - first];
}

uint32_t handler_after_tick(Instruction& instruction) {
  return narrow_pointer(handler_table[unfused_handler(instruction)]);
}

void select_handler(std::span<Instruction> from) {
  Instruction& first = from.front();
  uint32_t handler = vm().flags.UseSuperinstructions ? fusions.longest_match(from) : 0;
  if (handler == 0) {
    handler = narrow_pointer(
        handler_table[unfused_handler(first) + (first.costs_tick ? ticking_handlers : 0)]);
  }
  std::atomic_ref(first.handler).store(handler, std::memory_order_release);
}

}  // namespace cortado
