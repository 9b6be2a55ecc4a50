#include "services/leakprofiler/thread_identity.hpp"

#include "vm/base/os/os_thread.hpp"
#include "vm/runtime/library/thread_fields.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {

ThreadIdentity identity_of(const JavaThread* thread) {
  if (thread == nullptr) return {};
  const Object* object = thread->thread_object;
  return {thread->name(), object == nullptr ? 0 : jdk::thread_id.get(object), thread->os_id};
}

ThreadIdentity current_identity() {
  if (const JavaThread* thread = running_java_thread()) return identity_of(thread);
  return {std::string(os_thread::current_name()), 0, os_thread::current_id()};
}

const JavaThread* running_java_thread() {
  const JavaThread* thread = JavaThread::current_or_null();
  return thread != nullptr && !is_safe(thread->state) ? thread : nullptr;
}

}  // namespace cortado
