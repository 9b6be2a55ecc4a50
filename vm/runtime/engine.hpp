// What the runtime needs from whatever executes bytecode. interpreter/ provides it.
#pragma once

#include <span>

#include "vm/base/function_ref.hpp"
#include "vm/oops/basic_type.hpp"
#include "vm/runtime/roots/roots.hpp"

namespace cortado {

class Cohort;
class JavaThread;
struct Klass;
struct Method;

// One activation of a Java method.
struct JavaFrame {
  Method* method;
  int bci;         // 0 in a native method
  const void* id;  // unique on its thread while the frame lives
};

// Returns false to end the walk.
using FrameVisitor = FunctionRef<bool(const JavaFrame&)>;

// A lock that the program holds, but that compiled code has not taken: see escape analysis.
struct EliminatedLock {
  const void* frame;  // a JavaFrame::id
  const Klass* klass;
};

class Engine {
 public:
  virtual ~Engine() = default;

  // Makes a new method callable.
  virtual void prepare(Method& method) = 0;
  // Does now what the first call would do. Any thread may call it, even before the class is linked.
  virtual void decode_ahead(Method& method) = 0;
  // A class that overrides this method is being linked. When this returns, no code relies on the
  // method being the only one.
  virtual void invalidate_dependents(Method& method) = 0;

  // Runs exactly this method on the current thread, which is in the VM. There is one Slot for each
  // argument, the receiver first; they are safely on the Java stack before anything can collect.
  // Throws JavaException if the method does. It does not initialize the method's class.
  virtual Slot call(Method* method, std::span<const Slot> arguments) = 0;

  // Newest frame first. `thread` is the current one, or the world is stopped.
  virtual void walk_stack(const JavaThread& thread, FrameVisitor visit) = 0;
  virtual void visit_eliminated_locks(const JavaThread& thread,
                                      FunctionRef<void(EliminatedLock)> visit) = 0;
  virtual void visit_frame_roots(JavaThread& thread, RootVisitor visit) = 0;

  // For a full collection (vm/classfile/loading/unloading.hpp). What the thread's code needs: the
  // classes of its methods, and the classes and objects that its compiled code has built in.
  virtual void visit_running_code(const JavaThread& thread, FunctionRef<void(Cohort&)> visit_cohort,
                                  RootVisitor visit_root) = 0;
  // After marking. The second is called only if some class is dying.
  virtual void unload_code(FunctionRef<bool(const Object*)> is_live) = 0;
  virtual void forget_dying_classes() = 0;

  // Around each collection, for -XX:OmitRoot.
  virtual void before_collection() {}
  virtual void after_collection() {}
};

}  // namespace cortado
