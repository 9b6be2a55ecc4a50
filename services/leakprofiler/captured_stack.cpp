#include "services/leakprofiler/captured_stack.hpp"

#include "services/leakprofiler/thread_identity.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

CapturedStack current_stack() {
  CapturedStack stack;
  const JavaThread* thread = running_java_thread();
  if (thread == nullptr || !vm().engine) return stack;
  vm().engine->walk_stack(*thread, [&](const JavaFrame& frame) {
    if (is_hidden_frame(frame.method)) return true;
    stack.is_truncated = stack.frames.size() == CapturedStack::most_frames;
    if (stack.is_truncated) return false;
    stack.frames.push_back(
        {frame.method, frame.bci, !thread->java_stack.memory.contains(frame.id)});
    return true;
  });
  return stack;
}

}  // namespace cortado
