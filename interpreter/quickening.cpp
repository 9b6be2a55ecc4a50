#include "interpreter/quickening.hpp"

#include <algorithm>

#include "interpreter/dispatch.hpp"
#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/accelerators/accelerators.hpp"
#include "vm/jdk/boxing.hpp"
#include "vm/jdk/invoke/method_handles.hpp"
#include "vm/oops/class_versions.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/exceptions.hpp"

namespace cortado {
namespace {

struct Quickened {
  Op op;
  int32_t a = 0;
  int32_t b = 0;
  bool is_lasting = true;  // if not, the instruction stays Resolve and is linked again next time
};

// A quickened instruction never asks whether its class is initialized. If this thread is still in
// the class's initializer, other threads must wait for it, so the instruction cannot be rewritten
// yet.
Quickened after_initializing(Klass* klass, Quickened result) {
  initialize_class(klass);
  result.is_lasting = klass->is_initialized();
  return result;
}

Quickened link_ldc(Klass* klass, int index) {
  Object** root = resolve_constant_at(klass, index);
  const bool is_primitive =
      klass->pool.tag(index) == ConstantTag::Dynamic &&
      type_of(klass->pool.name_and_type(index).descriptor->view()) != BasicType::Reference;
  if (!is_primitive) return {Op::LoadRoot, operand(root)};
  const Unboxed constant = unbox(*root).value();
  return {info(constant.type).slots == 1 ? Op::Const : Op::Const2,
          static_cast<int32_t>(constant.value), static_cast<int32_t>(constant.value >> 32)};
}

void check_final_write(const Method& writer, const Field& field) {
  const auto what = [&] {
    return format("Update to {}static final field {}.{} attempted from a different",
                  field.is_static() ? "" : "non-", field.holder->external_name(),
                  field.name->view());
  };
  if (writer.holder != field.holder) {
    throw_new(errors::illegal_access, "{} class ({}) than the field's declaring class", what(),
              writer.holder->external_name());
  }
  const std::string_view initializer = field.is_static() ? "<clinit>" : "<init>";
  if (writer.name->view() != initializer && writer.holder->major_version >= class_version::java_9) {
    throw_new(errors::illegal_access, "{} method ({}) than the initializer method {} ", what(),
              writer.name->view(), initializer);
  }
}

Quickened link_field_access(const Method& method, const Bytecode& bytecode) {
  const bool is_static = !bytecode.has_receiver();
  const bool writes = bytecode.opcode == Opcode::putfield || bytecode.opcode == Opcode::putstatic;
  const Field& field = *resolve_field_at(method.holder, bytecode.index, is_static);
  if (writes && field.access.is_final()) check_final_write(method, field);

  const MemoryOps ops = memory_ops(field.type);
  Op op = writes ? ops.put_field : ops.get_field;
  if (is_static) op = writes ? ops.put_static : ops.get_static;
  Quickened result{op, static_cast<int32_t>(field.offset), operand(field.holder->mirror_root)};
  if (writes && field.access.is_volatile()) result = {Op::PutVolatile, operand(&field)};
  return is_static ? after_initializing(field.holder, result) : result;
}

Quickened call_of(const LinkedCall& call, Op with_appendix) {
  if (call.appendix == nullptr) return {Op::InvokeStatic, operand(call.adapter)};
  return {with_appendix, operand(call.adapter), operand(call.appendix)};
}

Op shortcut_or(Op plain_call, const Method& method) {
  return has_shortcut(method) ? Op::InvokeShortcut : plain_call;
}

InvokeKind invoke_kind(Opcode opcode) {
  switch (opcode) {
    case Opcode::invokespecial: return InvokeKind::Special;
    case Opcode::invokestatic: return InvokeKind::Static;
    case Opcode::invokeinterface: return InvokeKind::Interface;
    default: return InvokeKind::Virtual;
  }
}

Quickened link_invoke(Klass* caller, const Bytecode& bytecode) {
  const InvokeKind kind = invoke_kind(bytecode.opcode);
  Method* method = resolve_method_at(caller, bytecode.index, kind);
  if (is_signature_polymorphic(method))
    return call_of(link_polymorphic_call(caller, bytecode.index, method), Op::InvokeHandle);
  if (kind == InvokeKind::Static) {
    return after_initializing(method->holder,
                              {shortcut_or(Op::InvokeStatic, *method), operand(method)});
  }
  if (method->is_constructor() && method->holder->super == nullptr)
    return {Op::InitObject, operand(method)};

  if (kind == InvokeKind::Special && caller->is_interface() && !method->is_constructor())
    return {Op::InvokeFromInterface, operand(method), operand(caller)};

  const int32_t receiver_depth = method->argument_slots - 1;
  const bool is_direct =
      kind == InvokeKind::Special || method->vtable_index == Method::no_vtable_index;
  if (kind == InvokeKind::Interface) {
    const Klass* named = resolve_class_at(caller, caller->pool.first_link(bytecode.index));
    if (named != method->holder || is_direct)
      return {Op::InvokeSubinterface, operand(method), operand(named)};
  }
  if (is_direct) return {shortcut_or(Op::InvokeDirect, *method), operand(method), receiver_depth};
  if (method->holder->is_interface()) return {Op::InvokeInterface, operand(method), receiver_depth};
  return {Op::InvokeVirtual, method->vtable_index, receiver_depth};
}

Quickened link_invokedynamic(Klass* caller, int index) {
  try {
    return call_of(link_call_site(caller, index), Op::InvokeDynamic);
  } catch (const JavaException&) {
    return {Op::FailedLink, operand(keep_linkage_error(caller))};
  }
}

Quickened link_new(Klass* klass) {
  check_instantiable(klass, true);
  return after_initializing(
      klass, {Op::New, operand(klass), static_cast<int32_t>(klass->layout.instance_size())});
}

Quickened link_new_array(Klass* element) {
  const Klass* array = array_of(element);
  return {Op::NewArray, operand(array), static_cast<int32_t>(array->element_size())};
}

Quickened link(const Method& method, const Bytecode& bytecode, const Slot* top_of_stack) {
  Klass* klass = method.holder;
  const auto named_class = [&] { return resolve_class_at(klass, bytecode.index); };
  if (bytecode.is_field_access()) return link_field_access(method, bytecode);
  switch (bytecode.opcode) {
    case Opcode::ldc: return link_ldc(klass, bytecode.index);
    case Opcode::invokedynamic: return link_invokedynamic(klass, bytecode.index);
    case Opcode::new_: return link_new(named_class());
    case Opcode::newarray:
      return link_new_array(primitive_klass(static_cast<BasicType>(bytecode.value)));
    case Opcode::anewarray: return link_new_array(named_class());
    case Opcode::multianewarray: return {Op::NewMultiArray, operand(named_class()), bytecode.value};
    case Opcode::checkcast:
    case Opcode::instanceof_: {
      const Op op = bytecode.opcode == Opcode::checkcast ? Op::CheckCast : Op::InstanceOf;
      // Testing null must not load the class.
      if (*top_of_stack == 0 && resolved_class_at(klass, bytecode.index) == nullptr)
        return {.op = op, .is_lasting = false};
      return {op, operand(named_class())};
    }
    default: return link_invoke(klass, bytecode);
  }
}

// The instructions before this one may now start a longer superinstruction.
void reselect_handlers(const DecodedMethod& decoded, const Instruction* changed) {
  const size_t last = changed - decoded.instructions.data();
  for (size_t i = last - std::min(last, longest_superinstruction - 1); i <= last; i++) {
    select_handler(decoded.instructions.subspan(i));
  }
}

}  // namespace

Op quicken(const Registers& r) {
  const Method& method = *r.frame().method();
  Instruction& instruction = *r.ip;
  const std::atomic_ref op(instruction.op);
  if (op == Op::Resolve) {
    // Linking may run Java code, so it is done without the lock.
    const Quickened result = link(method, Bytecode(method.code, instruction.bci), r.sp);
    // Each invokedynamic is linked for itself, so racing threads get different results. The
    // first to take the lock wins, and the others use what it wrote.
    const MutexLock lock(rewriting_mutex);
    if (op == Op::Resolve) {
      instruction.a = result.a;
      instruction.b = result.b;
      if (!result.is_lasting) return result.op;
      op.store(result.op, std::memory_order_release);
      reselect_handlers(*method.decoded, &instruction);
    }
  }
  return op;
}

Instruction snapshot_of(const Instruction& instruction) {
  const MutexLock lock(rewriting_mutex);
  return instruction;
}

}  // namespace cortado
