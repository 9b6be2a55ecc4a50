// Class initialization (JVMS 5.5). One thread claims the class and runs its <clinit>; others wait
// for the outcome; the claiming thread itself, coming back through a cycle, carries on at once.
//
//   Linked --> BeingInitialized --> Initialized
//                              \--> Erroneous: every later use throws NoClassDefFoundError
#include <algorithm>

#include "vm/base/events.hpp"
#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/class_registry.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

constexpr ThrowableName initializer_error = "java/lang/ExceptionInInitializerError";
const JdkMethod wrap_in_error{initializer_error, "<init>", "(Ljava/lang/Throwable;)V"};

// Waits out another thread's attempt. Returns the state found: if Linked, the class is now ours.
ClassState claim(Klass* klass, JavaThread& thread) {
  ClassRegistry& registry = *vm().classes;
  // The wait can be long. Being Blocked, this thread does not hold up a safepoint meanwhile.
  const BlockedScope blocked;
  const MutexLock lock(registry.state_mutex);
  while (klass->state == ClassState::BeingInitialized && klass->initializing_thread != &thread) {
    registry.initialization_ended.wait(registry.state_mutex);
  }
  if (klass->state != ClassState::Linked) return klass->state;
  klass->initializing_thread = &thread;
  return klass->state.exchange(ClassState::BeingInitialized);
}

// Ends a claim, whatever C++ exception cuts the work short. Otherwise others would wait for ever.
struct Attempt {
  Klass* klass;
  ClassState outcome = ClassState::Erroneous;

  ~Attempt() {
    ClassRegistry& registry = *vm().classes;
    const MutexLock lock(registry.state_mutex);
    klass->initializing_thread = nullptr;
    klass->state = outcome;
    registry.initialization_ended.notify_all();
  }
};

// A `static final int X = 3` has no code in <clinit>. Its value is in an attribute.
void assign_constant_values(Klass* klass) {
  for (const Field& field : klass->fields) {
    const auto attribute = field.is_static() ? field.attribute("ConstantValue") : std::nullopt;
    if (!attribute) continue;
    const int index = read_u2(attribute->data());
    const Slot value = field.type == BasicType::Reference
                           ? to_slot(*resolve_constant_at(klass, index))
                           : klass->pool.number(index);
    // The constant is an int, of which the field keeps what putstatic would.
    klass->mirror()->set(field.offset, field.type,
                         field.type == BasicType::Boolean ? value & 1 : value);
  }
}

// An interface is initialized along with a class only if it has code that the class inherits.
bool is_due(const Klass* interface) {
  return interface->has_default_methods && !interface->is_initialized() &&
         interface->initializing_thread != &JavaThread::current();
}

void initialize_interfaces_with_defaults(const Klass* klass) {
  // Many paths may lead to one interface. This keeps the walk from taking them all.
  if (std::ranges::none_of(klass->itable, is_due, &ItableEntry::interface)) return;
  check_os_stack();
  for (Klass* interface : klass->interfaces) {
    initialize_interfaces_with_defaults(interface);
    if (is_due(interface)) initialize_class(interface);
  }
}

// The order is that of JVMS 5.5: constants, the superclass, interfaces with default methods, and
// then <clinit>. No lock is held, since this runs any Java code.
void run_initializers(Klass* klass) {
  assign_constant_values(klass);
  if (!klass->is_interface()) {
    if (klass->super != nullptr) initialize_class(klass->super);
    initialize_interfaces_with_defaults(klass);
  }
  CORTADO_POST(ClassInitialize, .name = klass->name->view());
  if (Method* initializer = klass->declared_method(intern("<clinit>"), intern("()V"))) {
    vm().engine->call(initializer, {});
  }
}

// Keeps the failure's text and stack trace, to be the cause of later errors.
void remember_failure(Klass* klass, const Handle& failure, JavaThread& thread) {
  try {
    Object* summary =
        new_throwable(initializer_error, format("Exception {} [in thread \"{}\"]",
                                                describe_throwable(failure.get()), thread.name()));
    jdk::throwable_backtrace.set(summary, jdk::throwable_backtrace.get(failure));
    jdk::throwable_depth.set(summary, jdk::throwable_depth.get(failure));
    klass->initialization_error = cohort_of(klass).keep(summary);
  } catch (const JavaException&) {
    thread.take_exception();  // out of stack or memory: later errors go without a cause
  } catch (const std::bad_alloc&) {
    // Likewise.
  }
}

// Returns what the initializers threw, if anything.
Handle attempt_initialization(Klass* klass, JavaThread& thread) {
  Attempt attempt{klass};
  try {
    run_initializers(klass);
    attempt.outcome = ClassState::Initialized;
    return {};
  } catch (const JavaException&) {
  }
  Handle failure = thread.take_exception();
  remember_failure(klass, failure, thread);
  return failure;
}

[[noreturn]] void throw_earlier_failure(const Klass* klass) {
  const Handle cause =
      klass->initialization_error != nullptr ? *klass->initialization_error : nullptr;
  throw_object(new_throwable(errors::no_class_def,
                             "Could not initialize class " + klass->external_name(), cause));
}

}  // namespace

void initialize_class(Klass* klass) {
  if (klass->is_initialized()) return;
  JavaThread& thread = JavaThread::current();
  // A cycle: A's initializer uses B, whose initializer uses A. Waiting would never end, so this
  // thread goes on, and may see fields of A that are still 0 or null.
  if (klass->initializing_thread == &thread) return;
  check_os_stack();
  link_class(klass);
  const ClassState found = claim(klass, thread);
  if (found == ClassState::Erroneous) throw_earlier_failure(klass);
  // Another thread did the work while we waited.
  if (found != ClassState::Linked) return;

  const Handle failure = attempt_initialization(klass, thread);
  if (!failure) return;
  // The code that used the class expects no checked exception, so anything but an Error is wrapped
  // in one.
  const bool is_error = jdk::error.is_superclass_of(failure->klass());
  throw_object(is_error ? failure.get() : wrap_in_error.construct(failure));
}

}  // namespace cortado
