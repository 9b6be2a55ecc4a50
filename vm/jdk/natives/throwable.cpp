// The natives that record a throwable's stack and turn it into StackTraceElements.

#include "vm/jdk/entry.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/library/release.hpp"

namespace cortado {
namespace {

Object* fill_in_and_return(const Handle& self, int32_t /*unused*/) {
  fill_in_stack_trace(self);
  return self.get();
}

const BuiltinTable throwable_builtins{
    "java/lang/Throwable",
    {builtin<fill_in_and_return>("fillInStackTrace", "(I)Ljava/lang/Throwable;")}};

}  // namespace

CORTADO_ENTRY void JVM_FillInStackTrace(JNIEnv*, jobject throwable) {
  enter_vm([&] { fill_in_stack_trace(resolve(throwable)); });
}

CORTADO_ENTRY void JVM_InitStackTraceElementArray(JNIEnv*, jobjectArray elements, jobject source) {
  enter_vm([&] {
    const std::vector<JavaFrame> frames = release::traces_come_from_backtraces()
                                              ? decode_backtrace(resolve_array(source))
                                              : backtrace_of(require_non_null(resolve(source)));
    if (static_cast<size_t>(require_non_null(resolve_array(elements))->length()) != frames.size()) {
      throw_new("java/lang/IndexOutOfBoundsException");
    }
    for (size_t i = 0; i < frames.size(); i++) {
      init_stack_trace_element(require_non_null(resolve_array(elements)->at(i)), frames[i]);
    }
  });
}

}  // namespace cortado
