// The Methods behind invokeBasic and linkTo* (method_handles.hpp).
//
// Each is declared once, with Object... for parameters. But a call must know how many slots its
// arguments take, to find the receiver below them. So there is a Method for each shape of call.
#include <map>

#include "vm/base/memory/native_memory.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/jdk/invoke/method_handles.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

Linker linker_named(std::string_view name) {
  if (name == "invokeBasic") return Linker::InvokeBasic;
  if (name == "linkToStatic") return Linker::ToStatic;
  if (name == "linkToSpecial") return Linker::ToSpecial;
  if (name == "linkToVirtual") return Linker::ToVirtual;
  if (name == "linkToInterface") return Linker::ToInterface;
  return Linker::None;
}

// The operand stack knows only references, ints, longs, floats and doubles.
std::string_view erase_type(std::string_view descriptor) {
  switch (type_of(descriptor)) {
    case BasicType::Reference: return "Ljava/lang/Object;";
    case BasicType::Boolean:
    case BasicType::Byte:
    case BasicType::Char:
    case BasicType::Short: return "I";
    default: return descriptor;
  }
}

const Symbol* erase_method_type(const Symbol* descriptor) {
  std::string erased = "(";
  const std::string_view result = for_each_parameter(
      descriptor->view(), [&](std::string_view parameter) { erased += erase_type(parameter); });
  return intern(erased.append(")").append(erase_type(result)));
}

Method* make_linker(const Method* declared, const Symbol* descriptor) {
  auto* method = LoaderData::boot()->arena.make<Method>();
  method->holder = declared->holder;
  method->name = declared->name;
  method->descriptor = descriptor;
  method->access.bits = AccessFlags::Native | AccessFlags::Final | AccessFlags::Synthetic |
                        (declared->access.bits & AccessFlags::Static);
  method->argument_slots = parameter_slots(descriptor->view()) + (method->is_static() ? 0 : 1);
  method->max_locals = method->argument_slots;
  method->result_type = type_of(result_descriptor(descriptor->view()));
  method->linker = linker_named(declared->name->view());
  method->is_hidden = true;
  vm().engine->prepare(*method);
  return method;
}

}  // namespace

Method* linker_method(const Method* declared, const Symbol* descriptor) {
  static Mutex mutex;
  // Never destroyed: daemon threads may link until the process ends.
  static auto& linkers = *new std::map<std::pair<const Method*, const Symbol*>, Method*>;

  if (linker_named(declared->name->view()) == Linker::None) return nullptr;
  const Symbol* erased = erase_method_type(descriptor);
  const MemoryTagScope tag(MemoryTag::Class);
  const MutexLock lock(mutex);
  Method*& linker = linkers[{declared, erased}];
  if (linker == nullptr) linker = make_linker(declared, erased);
  return linker;
}

}  // namespace cortado
