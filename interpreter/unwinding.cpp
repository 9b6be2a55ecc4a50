#include "interpreter/unwinding.hpp"

#include <algorithm>

#include "interpreter/frames.hpp"
#include "interpreter/profile.hpp"
#include "vm/classfile/linking/resolution.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado {
namespace {

// If loading the handler's class fails, that error takes the exception's place.
bool catches(Klass* holder, int catch_type, Handle& exception) {
  if (catch_type == 0) return true;
  try {
    const Klass* caught = resolve_class_at(holder, catch_type);
    return exception->is_instance_of(caught);
  } catch (const JavaException&) {
    exception = JavaThread::current().take_exception();
    return false;
  }
}

// The first row of the exception table that fits wins. A row's class is loaded only when needed.
Instruction* find_handler(const Registers& r, Handle& exception) {
  if (is_at_stub(r)) return nullptr;
  const Method& method = *r.frame().method();
  const DecodedMethod& decoded = *method.decoded;
  for (int i = 0; i < method.handler_count(); i++) {
    const ExceptionHandler handler = method.handler(i);
    if (!handler.covers(r.ip->bci)) continue;
    if (decoded.profile != nullptr) profile_of(method, r.ip).lose(Bet::NoException);
    if (catches(method.holder, handler.catch_type, exception))
      return decoded.at(handler.handler_bci);
  }
  return nullptr;
}

}  // namespace

int release_locks(const Registers& r) {
  int count = 0;
  for (; const HeldLock* lock = r.thread->locks.newest_of(r.fp); count++)
    vm().monitors->exit(lock->object);
  return count;
}

bool unwind(Registers& r) {
  if (is_seeded_run()) announce_throw();
  // In a handle, because looking for a handler can load classes, and so collect.
  Handle exception = r.thread->take_exception();
  do {
    // A handler starts with nothing on the operand stack but the exception.
    r.sp = r.frame().empty_sp();
    if (Instruction* handler = find_handler(r, exception)) {
      r.ip = handler;
      *--r.sp = to_slot(exception.get());
      r.thread->allow_safepoint();  // throwing and catching can go on with no back edge or return
      return true;
    }
    // The frame goes. Any lock but a synchronized method's own is a monitorenter without its exit.
    const int own_lock = r.frame().method()->access.is_synchronized() ? 1 : 0;
    if (release_locks(r) > own_lock) {
      try {
        exception = new_throwable(errors::illegal_monitor_state);
      } catch (const JavaException&) {
        exception = r.thread->take_exception();
      }
    }
  } while (step_to_caller(r));
  r.thread->pending_exception = exception.get();
  return false;
}

}  // namespace cortado
