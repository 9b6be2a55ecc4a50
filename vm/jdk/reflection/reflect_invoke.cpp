// Method.invoke and Constructor.newInstance, once the class library has checked access.
//
// Only a method's first 15 reflective calls come here. After that the library generates a class
// that calls the method directly, and the work below is done in bytecode.

#include <vector>

#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/jdk/reflection/reflection.hpp"
#include "vm/jdk/reflection/widening.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

const JdkMethod invocation_target_exception{"java/lang/reflect/InvocationTargetException", "<init>",
                                            "(Ljava/lang/Throwable;)V"};

// Wraps what `action` throws, so that a caller can tell it from a misuse of reflection.
template <typename Action>
auto blaming_the_target(Action action) {
  try {
    return action();
  } catch (const JavaException&) {
    const Handle thrown = JavaThread::current().take_exception();
    throw_object(invocation_target_exception.construct(thrown));
  }
}

Slot convert_argument(Object* argument, const Klass* type) {
  if (type->is_primitive()) return unbox_and_widen(argument, type->type);
  if (argument != nullptr && !argument->is_instance_of(type)) throw_argument_mismatch();
  return to_slot(argument);
}

// The slots hold raw references, so nothing may collect until the engine has taken them.
Slot call(Method* method, const Array* types, Object* receiver, const Array* arguments) {
  if (types->length() != (arguments == nullptr ? 0 : arguments->length())) {
    throw_new(errors::illegal_argument, "wrong number of arguments");
  }
  std::vector<Slot> slots;
  slots.reserve(method->argument_slots);
  if (!method->is_static()) slots.push_back(to_slot(receiver));
  for (int32_t i = 0; i < types->length(); i++) {
    slots.push_back(convert_argument(arguments->at(i), klass_of_mirror(types->at(i))));
  }
  return blaming_the_target([&] { return vm().engine->call(method, slots); });
}

Method* select_target(Method* method, const Object* receiver) {
  if (method->is_static()) return method;
  if (!require_non_null(receiver)->is_instance_of(method->holder)) {
    throw_new(errors::illegal_argument, "object is not an instance of declaring class");
  }
  return blaming_the_target([&] { return select_method(receiver->klass(), method); });
}

}  // namespace

CORTADO_ENTRY jobject JVM_InvokeMethod(JNIEnv*, jobject reflected, jobject receiver,
                                       jobjectArray arguments) {
  return enter_vm([&] {
    Method* method = method_of_reflected(resolve(reflected));
    initialize_class(method->holder);
    Method* target = select_target(method, resolve(receiver));
    const Slot result = call(target, parameter_types_of_reflected(resolve(reflected)),
                             resolve(receiver), resolve_array(arguments));
    return box(method->result_type, result);
  });
}

CORTADO_ENTRY jobject JVM_NewInstanceFromConstructor(JNIEnv*, jobject reflected,
                                                     jobjectArray arguments) {
  return enter_vm([&] {
    Method* constructor = method_of_reflected(resolve(reflected));
    initialize_class(constructor->holder);
    check_instantiable(constructor->holder, /*as_error=*/false);
    const Handle object = new_instance(constructor->holder);
    call(constructor, parameter_types_of_reflected(resolve(reflected)), object.get(),
         resolve_array(arguments));
    return object.get();
  });
}

}  // namespace cortado
