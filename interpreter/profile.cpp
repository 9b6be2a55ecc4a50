#include "interpreter/profile.hpp"

#include <algorithm>
#include <optional>

#include "interpreter/dispatch.hpp"
#include "interpreter/quickening.hpp"
#include "vm/base/check.hpp"
#include "vm/classfile/loading/loader_data.hpp"

namespace cortado {
namespace {

bool is_conditional(Op op) { return kind_of(op) == OpKind::Conditional; }

bool is_worth_profiling(const Method& method, const Instruction& instruction) {
  if (is_conditional(instruction.op)) return true;
  if (instruction.op == Op::InvokeDirect) return false;
  const Opcode opcode = Bytecode(method.code, instruction.bci).opcode;
  return opcode == Opcode::invokevirtual || opcode == Opcode::invokeinterface ||
         opcode == Opcode::checkcast || opcode == Opcode::instanceof_ || opcode == Opcode::aastore;
}

// A handler is chosen from several instructions' operations and watches. Without the lock, one that
// was chosen just before another thread changed them could be stored just after, and stay for good.
void set_profiling(const Method& method, bool is_on) {
  DecodedMethod& decoded = *method.decoded;
  if (decoded.is_profiling == is_on) return;
  const MutexLock lock(rewriting_mutex);
  decoded.is_profiling = is_on;
  for (Instruction& instruction : decoded.body) {
    if (instruction.watch == Watch::Observe) continue;
    instruction.watch =
        is_on && is_worth_profiling(method, instruction) ? Watch::Profile : Watch::None;
  }
  for (size_t i = 0; i < decoded.instructions.size(); i++)
    select_handler(decoded.instructions.subspan(i));
}

// Whether a conditional branch is about to jump. sp[0] is the top of the operand stack.
bool is_taken(Op op, const Slot* sp) {
  const auto number = [&](int depth) { return from_slot<int32_t>(sp[depth]); };
  switch (op) {
    // These also compare references, so they look at whole slots.
    case Op::IfEq: return sp[0] == 0;
    case Op::IfNe: return sp[0] != 0;
    case Op::IfCmpEq: return sp[1] == sp[0];
    case Op::IfCmpNe: return sp[1] != sp[0];

    case Op::IfLt: return number(0) < 0;
    case Op::IfGe: return number(0) >= 0;
    case Op::IfGt: return number(0) > 0;
    case Op::IfLe: return number(0) <= 0;
    case Op::IfCmpLt: return number(1) < number(0);
    case Op::IfCmpGe: return number(1) >= number(0);
    case Op::IfCmpGt: return number(1) > number(0);
    case Op::IfCmpLe: return number(1) <= number(0);
    default: fatal("the operation is not a conditional branch");
  }
}

// Nothing if the instruction looks at no object's class.
std::optional<const Object*> tested_object(const Instruction* ip, const Slot* sp) {
  // Another thread may be quickening it, so the operands must not be read before the operation.
  switch (std::atomic_ref(const_cast<Op&>(ip->op)).load(std::memory_order_acquire)) {
    case Op::CheckCast:
    case Op::InstanceOf: return from_slot<Object*>(sp[0]);
    case Op::PutElementRef: return from_slot<Object*>(sp[2]);
    case Op::InvokeVirtual:
    case Op::InvokeInterface: return from_slot<Object*>(sp[ip->b]);
    case Op::InvokeSubinterface:
      return from_slot<Object*>(sp[ip->pointer_a<Method>()->argument_slots - 1]);
    default: return std::nullopt;
  }
}

void record_class_of(const Object* object, SiteProfile& site) {
  if (object == nullptr) {
    site.has_seen_null = true;
    return;
  }
  site.count++;
  // The first classes to come take the rows. Any later one shows only in the site's count.
  for (SiteProfile::Receiver& row : site.receivers) {
    if (row.klass == 0) row.klass = object->narrow_klass;
    if (row.klass != object->narrow_klass) continue;
    row.count++;
    break;
  }
}

// What is left should read as if the site had never seen anything else.
void forget_dying_receivers(SiteProfile& site) {
  const auto is_dead = [](const SiteProfile::Receiver& row) {
    return row.klass != 0 && is_dying(widen_pointer<Klass>(row.klass));
  };
  auto* const end = std::end(site.receivers);
  auto* const freed = std::remove_if(std::begin(site.receivers), end, is_dead);
  if (freed == end) return;
  std::fill(freed, end, SiteProfile::Receiver{});
  site.count = 0;
  for (const SiteProfile::Receiver& row : site.receivers) site.count += row.count;
}

}  // namespace

std::string_view name_of(Bet bet) {
  constexpr std::string_view words[] = {
#define BET(name, word, help) word,
#include "interpreter/bets.def"
#undef BET
  };
  return words[static_cast<size_t>(bet)];
}

SiteProfile& profile_of(const Method& method, const Instruction* instruction) {
  DecodedMethod& decoded = *method.decoded;
  if (decoded.profile == nullptr) {
    SiteProfile* none = nullptr;
    decoded.profile.compare_exchange_strong(
        none,
        cohort_of(method.holder).arena.make_array<SiteProfile>(decoded.instructions.size()).data());
  }
  return decoded.profile.load()[instruction - decoded.instructions.data()];
}

void start_profiling(const Method& method) {
  profile_of(method, method.decoded.load()->instructions.data());
  set_profiling(method, true);
}

void stop_profiling(const Method& method) { set_profiling(method, false); }

void record_profile(const Instruction* ip, const Slot* sp, Slot* fp) {
  SiteProfile& site = profile_of(*InterpretedFrame{fp}.method(), ip);
  if (site.count >= INT32_MAX) return;
  if (is_conditional(ip->op)) {
    site.count++;
    site.taken += is_taken(ip->op, sp) ? 1 : 0;
  } else if (const std::optional<const Object*> object = tested_object(ip, sp)) {
    record_class_of(*object, site);
  }
}

void forget_dying_receivers(const Method& method) {
  const DecodedMethod* decoded = method.decoded;
  if (decoded == nullptr || decoded->profile == nullptr) return;
  for (SiteProfile& site : std::span(decoded->profile.load(), decoded->instructions.size())) {
    forget_dying_receivers(site);
  }
}

}  // namespace cortado
