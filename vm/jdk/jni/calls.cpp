// JNI: calling Java. The 93 functions are one, in every combination of result type, kind of call
// and way of passing arguments.
#include <alloca.h>

#include <cstdarg>
#include <tuple>

#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/jni/function_table.hpp"
#include "vm/jdk/jni/native_call.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::jni {
namespace {

enum class CallKind : uint8_t { Virtual, Nonvirtual, Static, Construct };

// Gives the next argument, which has this type.
using ArgumentReader = FunctionRef<jvalue(BasicType)>;

struct VariadicList {
  va_list list;
  ~VariadicList() { va_end(list); }
};

// C passes a small integer to a variadic function as an int, and a float as a double.
jvalue read_variadic(va_list list, BasicType type) {
  switch (type) {
    case BasicType::Reference: return {.l = va_arg(list, jobject)};
    case BasicType::Long: return {.j = va_arg(list, jlong)};
    case BasicType::Double: return {.d = va_arg(list, jdouble)};
    case BasicType::Float: return {.f = static_cast<jfloat>(va_arg(list, jdouble))};
    default: return {.i = va_arg(list, jint)};
  }
}

Slot slot_of(jvalue value, BasicType type) {
  if (type == BasicType::Reference) return to_slot(resolve(value.l));
  return narrow_native_value(type, std::bit_cast<uint64_t>(value));
}

// Nothing may collect between reading the references and the call.
Slot invoke(Method* method, const Handle& receiver, ArgumentReader next_argument) {
  auto* slots = static_cast<Slot*>(alloca((method->argument_slots + 1) * sizeof(Slot)));
  size_t count = 0;
  if (!method->is_static()) slots[count++] = to_slot(receiver.get());
  for_each_parameter(method->descriptor->view(), [&](std::string_view parameter) {
    slots[count++] = slot_of(next_argument(type_of(parameter)), type_of(parameter));
  });
  return vm().engine->call(method, {slots, count});
}

// `target` is the receiver, or else the class.
Slot call(CallKind kind, jobject target, Method* method, ArgumentReader arguments) {
  if (kind == CallKind::Static) {
    initialize_class(method->holder);
    return invoke(method, nullptr, arguments);
  }
  if (kind == CallKind::Construct) {
    const Handle object = allocate_instance(resolve_klass(target));
    invoke(method, object, arguments);
    return to_slot(object.get());
  }
  const Handle receiver = require_non_null(resolve(target));
  if (kind == CallKind::Virtual) method = select_method(receiver->klass(), method);
  return invoke(method, receiver, arguments);
}

// `Targets` are the parameters before the method ID. Only the first matters.
template <typename Result, CallKind Kind, typename... Targets>
struct Calls {
  static Result with_reader(Targets... targets, jmethodID id, ArgumentReader arguments) {
    jobject target = std::get<0>(std::tie(targets...));
    return enter_jni(
        [&] { return from_slot<VmType<Result>>(call(Kind, target, from_native(id), arguments)); });
  }

  static Result with_array(JNIEnv* /*env*/, Targets... targets, jmethodID id, const jvalue* next) {
    return with_reader(targets..., id, [&](BasicType) { return *next++; });
  }

  static Result with_list(JNIEnv* /*env*/, Targets... targets, jmethodID id, va_list list) {
    // The caller may use its list again.
    VariadicList copy;
    va_copy(copy.list, list);
    return with_reader(targets..., id,
                       [&](BasicType type) { return read_variadic(copy.list, type); });
  }

  static Result with_ellipsis(JNIEnv* env, Targets... targets, jmethodID id, ...) {
    VariadicList arguments;
    va_start(arguments.list, id);
    return with_list(env, targets..., id, arguments.list);
  }

  static void install(auto& ellipsis_entry, auto& list_entry, auto& array_entry) {
    ellipsis_entry = with_ellipsis;
    list_entry = with_list;
    array_entry = with_array;
  }
};

}  // namespace

void install_call_functions(FunctionTable& table) {
#define ENTRIES(Name) table.Name, table.Name##V, table.Name##A
#define INSTALL(Name, Type)                                                          \
  Calls<Type, CallKind::Virtual, jobject>::install(ENTRIES(Call##Name##Method));     \
  Calls<Type, CallKind::Static, jclass>::install(ENTRIES(CallStatic##Name##Method)); \
  Calls<Type, CallKind::Nonvirtual, jobject, jclass>::install(                       \
      ENTRIES(CallNonvirtual##Name##Method));
  FOR_EACH_JNI_PRIMITIVE(INSTALL)
  INSTALL(Object, jobject)
  INSTALL(Void, void)
  Calls<jobject, CallKind::Construct, jclass>::install(ENTRIES(NewObject));
#undef INSTALL
#undef ENTRIES
}

}  // namespace cortado::jni
