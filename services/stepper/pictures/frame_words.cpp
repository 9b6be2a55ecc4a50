#include "services/stepper/pictures/frame_words.hpp"

#include <set>

#include "codecache/code/stubs.hpp"
#include "codecache/compiled_frames.hpp"
#include "codecache/nmethod.hpp"
#include "interpreter/debug/omitted_root.hpp"
#include "interpreter/frames.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/words.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::stepper {
namespace {

std::optional<BasicType> type_of_kind(SlotKind kind) {
  switch (kind) {
    case SlotKind::Int: return BasicType::Int;
    case SlotKind::Float: return BasicType::Float;
    case SlotKind::Long: return BasicType::Long;
    case SlotKind::Double: return BasicType::Double;
    case SlotKind::Reference: return BasicType::Reference;
    default: return std::nullopt;
  }
}

// A store into one half of a long leaves the other half marked as it was.
bool is_second_half(std::span<const SlotState> states, int index) {
  if (index == 0 || index >= std::ssize(states) || states[index].kind != SlotKind::SecondHalf)
    return false;
  return states[index - 1].kind == SlotKind::Long || states[index - 1].kind == SlotKind::Double;
}

// A long or a double lies in the second of its two slots, which has the lower address.
Value slot_value(std::span<const SlotState> states, int index, const Slot* slot) {
  const SlotKind kind = states[index].kind;
  if (is_second_half(states, index + 1)) return {"", "(unused half)"};
  if (kind == SlotKind::ReturnAddress) return {"", "(a subroutine's return address)"};
  const bool is_orphan = kind == SlotKind::Long || kind == SlotKind::Double;
  const std::optional<BasicType> type =
      is_orphan ? std::nullopt
                : type_of_kind(is_second_half(states, index) ? states[index - 1].kind : kind);
  return type ? Value::of(*type, *slot) : Value{"dead", "(holds nothing usable)"};
}

std::string local_name(const Method& method, int slot, int bci) {
  if (const Symbol* name = method.local_name(slot, bci)) return std::string(name->view());
  return slot == 0 && !method.is_static() ? "this" : "";
}

// A frame holds a char or a boolean as an int. Only the debug tables know better.
Value as_declared(Value value, const Method& method, int slot, int bci, Slot bits) {
  if (value.type != "int") return value;
  method.for_each_named_local([&](const NamedLocal& named) {
    const std::string_view type = named.descriptor->view();
    if (named.slot == slot && named.covers(bci) && type.size() == 1 &&
        std::string_view("ZCBS").find(type) != std::string_view::npos)
      value = Value::of(type_of(type), bits);
  });
  return value;
}

Value optimized_away() { return {"dropped", "optimized away"}; }

// The slots for which some deoptimization had no value. Never destroyed, like the stepper.
std::set<std::pair<const Method*, int>>& dropped_slots() {
  static auto& slots = *new std::set<std::pair<const Method*, int>>;
  return slots;
}

// Whether some path from `start` reads the local before it writes it.
bool is_read_later(const Method& method, int local, int start) {
  std::set<int> seen;
  for (std::vector<int> pending{start}; !pending.empty();) {
    const int bci = pending.back();
    pending.pop_back();
    if (bci >= std::ssize(method.code) || !seen.insert(bci).second) continue;
    const Bytecode bytecode(method.code, bci);
    if (bytecode.index == local && (bytecode.is_load() || bytecode.opcode == Opcode::iinc))
      return true;
    for (int i = 0; i < method.handler_count(); i++) {
      if (method.handler(i).covers(bci)) pending.push_back(method.handler(i).handler_bci);
    }
    if (bytecode.index == local && bytecode.is_store()) continue;
    bytecode.for_each_target([&](int target) { pending.push_back(target); });
    if (bytecode.falls_through()) pending.push_back(bytecode.next_bci);
  }
  return false;
}

// Deoptimization leaves zero in a local that compiled code had dropped. Nothing says whether the
// program has stored a true zero there since, unless it is going to read it.
bool may_be_made_up(const Method& method, int local, int slot, int bci) {
  if (vm().flags.KeepNamedLocals && method.local_name(local, bci) != nullptr) return false;
  return dropped_slots().contains({&method, slot}) && !is_read_later(method, local, bci);
}

class InterpretedWords {
 public:
  explicit InterpretedWords(const Registers& r)
      : r_(r),
        method_(*r.frame().method()),
        state_(is_at_stub(r) ? FrameState::initial(method_) : slot_states(r, TypeFlow(method_))) {}

  std::vector<Word> read() {
    for (int i = 0; i < std::ssize(state_.locals); i++) add_local(i);
    add_links();
    for (int i = 0; i < std::ssize(state_.stack) && r_.frame().expr(i) >= r_.sp; i++) add_expr(i);
    return std::move(words_);
  }

 private:
  static std::string place(std::string_view base, ptrdiff_t slots) {
    return format("{}{:+}", base, slots * frame_layout::stack_element_size);
  }

  void add_local(int index) {
    const Slot* slot = r_.frame().local(index);
    const int local = is_second_half(state_.locals, index) ? index - 1 : index;
    const int bci = r_.ip->bci;
    Value value = as_declared(slot_value(state_.locals, index, slot), method_, local, bci, *slot);
    const bool has_value = !value.type.empty() && value.type != "dead";
    if (has_value && *slot == 0 && !is_at_stub(r_) && may_be_made_up(method_, local, index, bci))
      value = optimized_away();
    if (const std::optional<size_t> stale = omitted_root::stale_address(r_.frame(), index))
      value = {"stale", format("{:#x}", *stale)};
    words_.push_back(
        {place("fp", slot - r_.fp), "local", index, local_name(method_, local, bci), value});
  }

  void add_link(int index, std::string name, std::string text) {
    words_.push_back({place("fp", index), "link", {}, std::move(name), {"", std::move(text)}});
  }

  void add_links() {
    Registers caller = r_;
    const bool has_caller = step_to_caller(caller);
    add_link(frame_layout::return_address_index, "return address",
             has_caller ? format("{}@{}", short_name(*caller.frame().method()), caller.ip[1].bci)
                        : "sentinel: back to the VM or to compiled code");
    add_link(frame_layout::saved_fp_index, "saved fp",
             has_caller ? place("fp", caller.fp - r_.fp) : "none");
    add_link(frame_layout::method_index, "method", short_name(method_));
  }

  void add_expr(int position) {
    const Slot* slot = r_.frame().expr(position);
    words_.push_back({place("sp", slot - r_.sp), "expr", position, "",
                      slot_value(state_.stack, position, slot)});
  }

  const Registers& r_;
  const Method& method_;
  const FrameState state_;
  std::vector<Word> words_;
};

std::string place_of(ValueLocation location) {
  switch (location.kind) {
    case ValueLocation::Kind::Register: return register_name(location.index);
    case ValueLocation::Kind::Stack: return format("sp+{}", location.index * sizeof(Slot));
    case ValueLocation::Kind::Virtual: return "nowhere";
    default: return "constant";
  }
}

// An object that escape analysis has removed has no address.
Value value_at(const CompiledFrame& frame, ValueLocation location) {
  if (location.kind != ValueLocation::Kind::Virtual)
    return Value::of(location.type, frame.read(location));
  const RebuildStep& allocation = frame.allocation_of(location);
  if (!frame.is_removed(allocation)) return value_at(frame, allocation.value);
  return removed_object(widen_pointer<Klass>(allocation.klass));
}

// For a dead slot: whether a named local begins there. That of a long is always dead.
bool was_dropped(const ScopeRecord& scope, std::span<const ValueLocation> values, int slot) {
  const bool is_first_half = slot + 1 < scope.method->max_locals &&
                             values[slot + 1].kind != ValueLocation::Kind::Dead &&
                             info(values[slot + 1].type).slots == 2;
  return !is_first_half && scope.method->local_name(slot, scope.bci) != nullptr;
}

// Only what is still needed is kept, wherever the register allocator saw fit.
std::vector<Word> compiled_words(const CompiledFrame& frame, const ScopeRecord& scope) {
  const std::span<const ValueLocation> values = frame.code().debug_info().values_of(scope);
  const int locals = scope.method->max_locals;
  std::vector<Word> words;
  for (int i = 0; i < std::ssize(values); i++) {
    const ValueLocation location = values[i];
    if (location.kind == ValueLocation::Kind::Dead) {
      if (i < locals && was_dropped(scope, values, i))
        words.push_back(
            {"", "local", i, local_name(*scope.method, i, scope.bci), optimized_away()});
      continue;
    }
    const int first_slot = i + 1 - info(location.type).slots;
    const Value value = value_at(frame, location);
    if (i < locals) {
      words.push_back({place_of(location), "local", first_slot,
                       local_name(*scope.method, first_slot, scope.bci),
                       as_declared(value, *scope.method, first_slot, scope.bci,
                                   value.type == "int" ? frame.read(location) : 0)});
    } else {
      words.push_back({place_of(location), "expr", first_slot - locals, "", value});
    }
  }
  return words;
}

std::string describe_char(uint16_t unit) {
  const bool is_plain = unit >= ' ' && unit <= '~';
  return is_plain ? format("'{}'", static_cast<char>(unit)) : format("'\\u{:04x}'", unit);
}

}  // namespace

Value Value::of(BasicType type, Slot bits) {
  const std::string_view name = info(type).keyword;
  switch (type) {
    case BasicType::Reference: return {"ref", "", from_slot<Object*>(bits)};
    case BasicType::Boolean: return {name, from_slot<int32_t>(bits) != 0 ? "true" : "false"};
    case BasicType::Char: return {name, describe_char(static_cast<uint16_t>(bits))};
    case BasicType::Float: return {name, format("{}", from_slot<float>(bits))};
    case BasicType::Double: return {name, format("{}", from_slot<double>(bits))};
    case BasicType::Long: return {name, format("{}", from_slot<int64_t>(bits))};
    default: return {name, format("{}", from_slot<int32_t>(bits))};
  }
}

std::vector<Word> words_of(const JavaThread& thread, const Frame& frame) {
  std::vector<Word> words;
  if (frame.registers) words = InterpretedWords(*frame.registers).read();
  if (frame.compiled) words = compiled_words(*frame.compiled, *frame.scope);
  for (const HeldLock& lock : thread.locks.entries()) {
    if (lock.frame != frame.id) continue;
    words.push_back({"lock stack", "monitor", {}, "", {"ref", "", lock.object}});
  }
  return words;
}

void note_dropped_locals(const Frame& frame) {
  const auto values = frame.compiled->code().debug_info().values_of(*frame.scope);
  for (int i = 0; i < frame.method->max_locals; i++) {
    if (values[i].kind == ValueLocation::Kind::Dead) dropped_slots().emplace(frame.method, i);
  }
}

std::vector<Word> static_fields() {
  std::vector<Word> words;
  for (const Klass* klass : program_classes()) {
    for (const Field& field : klass->fields) {
      if (!field.is_static() || klass->mirror_root == nullptr) continue;
      words.push_back({"",
                       "static",
                       {},
                       format("{}.{}", short_name(klass), field.name->view()),
                       Value::of(field.type, klass->mirror()->get(field.offset, field.type))});
    }
  }
  return words;
}

Value removed_object(const Klass* klass) {
  return {"removed",
          with_article(klass->external_name()) + " that escape analysis has not allocated"};
}

}  // namespace cortado::stepper
