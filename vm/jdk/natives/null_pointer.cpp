// NullPointerException.getExtendedNPEMessage.
#include "vm/base/flags.hpp"
#include "vm/classfile/bytecode/null_pointer_message.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

CORTADO_ENTRY jobject JVM_GetExtendedNPEMessage(JNIEnv* /*env*/, jthrowable exception) {
  return enter_vm([&]() -> Object* {
    const std::optional<JavaFrame> origin = origin_of(resolve(exception));
    if (!origin || !vm().flags.ShowCodeDetailsInExceptionMessages) return nullptr;
    const std::optional<std::string> message = null_pointer_message(*origin->method, origin->bci);
    return message ? new_string(*message) : nullptr;
  });
}

}  // namespace cortado
