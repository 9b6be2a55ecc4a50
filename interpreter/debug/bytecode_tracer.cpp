#include "interpreter/debug/bytecode_tracer.hpp"

#include <memory>
#include <utility>

#include "interpreter/frames.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/utf8.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// Looks only at the object's own memory: calling toString would change the run.
std::string describe_object(const Object* object) {
  constexpr int32_t longest_text = 24;
  if (object == nullptr) return "null";
  const Klass* klass = object->klass();
  if (klass->is_array()) {
    std::string type = source_type(klass->name->view());
    return type.insert(type.find('[') + 1, format("{}", object->as_array()->length()));
  }
  if (!jdk::string.is_exactly(klass) || !is_constructed_string(object))
    return klass->external_name();
  const int32_t length = string_length(object);
  return format("{:?}{}",
                encode_modified_utf8(string_chars(object, 0, std::min(length, longest_text))),
                length > longest_text ? "..." : "");
}

std::string describe_value(SlotKind kind, const Slot* slot) {
  switch (kind) {
    case SlotKind::Int: return format("{}", from_slot<int32_t>(*slot));
    case SlotKind::Float: return format("{}f", from_slot<float>(*slot));
    case SlotKind::Long: return format("{}L", from_slot<int64_t>(slot[-1]));
    case SlotKind::Double: return format("{}d", from_slot<double>(slot[-1]));
    case SlotKind::Reference: return describe_object(from_slot<Object*>(*slot));
    case SlotKind::ReturnAddress:
      return format("return to {}", widen_pointer<Instruction>(static_cast<uint32_t>(*slot))->bci);
    default: return "?";
  }
}

// Most bytecodes are of the same method as the one before. An unloaded one's address may recur.
const TypeFlow& flow_of(const Method& method) {
  static thread_local std::pair<const Method*, uint32_t> last_method;
  static thread_local std::unique_ptr<TypeFlow> last_flow;
  const std::pair identity(&method, cohort_of(method.holder).serial());
  if (std::exchange(last_method, identity) != identity)
    last_flow = std::make_unique<TypeFlow>(method);
  return *last_flow;
}

std::string describe_stack(const Registers& r) {
  const FrameState state = slot_states(r, flow_of(*r.frame().method()));
  std::string text;
  for (int i = 0; i < std::ssize(state.stack); i++) {
    if (state.stack[i].kind == SlotKind::SecondHalf) continue;
    text += (i > 0 ? ", " : "") + describe_value(state.stack[i].kind, r.frame().expr(i));
  }
  return text;
}

}  // namespace

bool is_traced(const Method& method) {
  const Flags& flags = vm().flags;
  const bool is_programs = !is_jdk_class(method.holder) && !method.holder->is_synthesized;
  return flags.TraceAllBytecodes || (flags.TraceBytecodes && is_programs);
}

void trace_bytecode(const Registers& r) {
  const Method& method = *r.frame().method();
  print(stdout, "[{}] {} @{:<4} {:<40} [{}]\n", r.thread->name(), method.qualified_name(),
        r.ip->bci, Bytecode(method.code, r.ip->bci).to_string(method.holder->pool),
        describe_stack(r));
}

}  // namespace cortado
