#include "interpreter/debug/omitted_root.hpp"

#include <atomic>
#include <utility>

#include "interpreter/frames.hpp"
#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/base/words.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/oops/klass.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::omitted_root {
namespace {

struct Omission {
  InterpretedFrame frame;
  const Method* method;
  int local;
  std::string variable;
  std::string object_class;
  size_t old_address;
  Object** object;        // weak
  std::string_view fate;  // empty until the collection ends
  bool may_be_at_start;   // the frame's next bytecode may be the method's first
};

struct State {
  std::string method;  // "Main.run"
  std::string slot;    // a number, or a variable's name
  std::optional<Omission> omission;
  // The omission's frame while its slot is stale. Only that frame's thread reads the rest.
  std::atomic<Slot*> stale_fp = nullptr;
};

// Null without the flag. Never destroyed, since daemon threads run until the process ends.
State* state = nullptr;

std::string variable_name(const Method& method, int local, int bci) {
  const Symbol* name = method.local_name(local, bci);
  return name == nullptr ? format("local{}", local) : std::string(name->view());
}

std::optional<int> find_reference(const Registers& r) {
  const Method& method = *r.frame().method();
  const FrameState slots = slot_states(r, TypeFlow(method));
  for (int local = 0; local < std::ssize(slots.locals); local++) {
    const bool is_named = state->slot == format("{}", local) ||
                          state->slot == variable_name(method, local, r.ip->bci);
    if (is_named && slots.locals[local].kind == SlotKind::Reference && *r.frame().local(local) != 0)
      return local;
  }
  return std::nullopt;
}

std::string describe_fate(const Omission& omission) {
  if (*omission.object == nullptr) return "Nothing else kept it alive, so it has been freed.";
  return format("Another reference kept it alive, and it is now at {:#x}.",
                vm().heap->offset_of(*omission.object));
}

[[noreturn]] void report_use(const Omission& omission, const Registers& r) {
  const int line = omission.method->line_at(r.ip->bci);
  CORTADO_POST(StaleReference, .method = state->method, .slot = omission.local,
               .variable = omission.variable, .object_class = omission.object_class, .line = line);
  print(stderr,
        "Stale reference: \"{}\" uses slot {} ({}) of {} at {}.\n"
        "A collection skipped that slot because of -XX:OmitRoot. It still holds {:#x}, where {} "
        "used to be.\n{}\n",
        r.thread->name(), omission.local, omission.variable, state->method,
        line > 0 ? format("line {}", line) : format("bci {}", r.ip->bci), omission.old_address,
        with_article(omission.object_class), describe_fate(omission));
  halt_vm(exit_status);
}

void warn_if_unused() {
  if (state->omission) return;
  print(stderr,
        "Warning: -XX:OmitRoot did nothing. No collection found a reference in slot {} of a frame "
        "of {}.\n",
        state->slot, state->method);
}

bool branches_to_start(const Bytecode& bytecode) {
  bool does = false;
  bytecode.for_each_target([&](int target) { does |= target == 0; });
  return does;
}

// A long that is stored one slot earlier covers this one too.
bool is_overwritten(const Omission& omission, const Bytecode& next) {
  const bool is_wide = next.opcode == Opcode::lstore || next.opcode == Opcode::dstore;
  return next.is_store() &&
         (next.index == omission.local || (is_wide && next.index + 1 == omission.local));
}

}  // namespace

void read_flag() {
  std::string method = vm().flags.OmitRoot;
  if (method.empty()) return;
  if (const size_t colons = method.find("::"); colons != std::string::npos)
    method = format("{}.{}", method.substr(0, colons), method.substr(colons + 2));
  const size_t colon = method.find(':');
  if (colon == std::string::npos || colon + 1 == method.size() || method.find('.') > colon) {
    throw StartupError{
        format("Improperly specified VM option 'OmitRoot={}'\nGive CLASS.METHOD:SLOT, where SLOT "
               "is a local variable's number or name, as in -XX:OmitRoot=Main.run:1",
               vm().flags.OmitRoot)};
  }
  state = new State{.method = method.substr(0, colon), .slot = method.substr(colon + 1)};
  at_vm_exit(warn_if_unused);
}

bool is_in(const Method& method) {
  return state != nullptr && method.qualified_name() == state->method;
}

void before_bytecode(const Registers& r) {
  if (state == nullptr || state->stale_fp != r.fp) return;
  Omission& omission = *state->omission;
  const Method& method = *r.frame().method();
  const Bytecode next(method.code, r.ip->bci);
  // The frame may have ended, and another have begun in its place.
  const bool is_new_frame =
      &method != omission.method || (next.bci == 0 && !omission.may_be_at_start);
  if (is_new_frame || is_overwritten(omission, next)) {
    state->stale_fp = nullptr;
    return;
  }
  if (next.opcode == Opcode::aload && next.index == omission.local) report_use(omission, r);
  omission.may_be_at_start = branches_to_start(next);
}

bool is_due() { return state != nullptr && !state->omission; }

void offer(const Registers& r) {
  const Method& method = *r.frame().method();
  if (!is_due() || is_at_stub(r) || !is_in(method)) return;
  const std::optional<int> local = find_reference(r);
  if (!local) return;
  auto* object = from_slot<Object*>(std::exchange(*r.frame().local(*local), 0));
  state->omission = {
      .frame = r.frame(),
      .method = &method,
      .local = *local,
      .variable = variable_name(method, *local, r.ip->bci),
      .object_class = object->klass()->external_name(),
      .old_address = vm().heap->offset_of(object),
      .object = vm().weak_roots->add(object),
      .may_be_at_start = r.ip->bci == 0 || branches_to_start({method.code, r.ip->bci})};
}

void after_collection() {
  if (state == nullptr || !state->omission || !state->omission->fate.empty()) return;
  Omission& omission = *state->omission;
  Object* object = *omission.object;
  if (object != nullptr && vm().heap->offset_of(object) == omission.old_address) {
    omission.fate = "stayed";
    *omission.frame.local(omission.local) = to_slot(object);
  } else {
    omission.fate = object == nullptr ? "freed" : "moved";
    state->stale_fp = omission.frame.fp;
  }
  CORTADO_POST(RootOmitted, .method = state->method, .slot = omission.local,
               .variable = omission.variable, .object_class = omission.object_class,
               .fate = omission.fate);
}

std::optional<size_t> stale_address(InterpretedFrame frame, int local) {
  if (state == nullptr || state->stale_fp != frame.fp) return std::nullopt;
  const Omission& omission = *state->omission;
  if (frame.method() != omission.method || local != omission.local) return std::nullopt;
  return omission.old_address;
}

}  // namespace cortado::omitted_root
