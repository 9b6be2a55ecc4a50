// JNI: the pending exception. C cannot unwind, so an exception waits in the thread until the native
// method clears it or returns.
#include <csignal>
#include <cstdlib>

#include "vm/jdk/jni/function_table.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/runtime/library/jdk_members.hpp"

namespace cortado::jni {
namespace {

const JdkMethod print_stack_trace{"java/lang/Throwable", "printStackTrace", "()V"};

void set_pending(jthrowable throwable) {
  JavaThread::current().pending_exception = require_non_null(resolve(throwable));
}

Object* get_pending() { return JavaThread::current().pending_exception; }

void clear_pending() { JavaThread::current().take_exception(); }

// Needs no transition: a collection may move the exception, but never makes it null.
jboolean has_pending(JNIEnv* /*env*/) { return get_pending() != nullptr; }

jint throw_with_message(JNIEnv* env, jclass type, const char* message) {
  env->ExceptionClear();
  jmethodID constructor =
      env->GetMethodID(type, "<init>", message == nullptr ? "()V" : "(Ljava/lang/String;)V");
  if (constructor == nullptr) return JNI_ERR;

  env->PushLocalFrame(2);
  jstring text = env->NewStringUTF(message);
  jobject throwable = has_pending(env) ? nullptr : env->NewObject(type, constructor, text);
  const jint status =
      throwable == nullptr ? JNI_ERR : env->Throw(static_cast<jthrowable>(throwable));
  env->PopLocalFrame(nullptr);
  return status;
}

void describe_pending() {
  JavaThread& thread = JavaThread::current();
  const Handle exception = thread.take_exception();
  if (!exception) return;
  print(stderr, "Exception in thread \"{}\" ", thread.name());
  try {
    print_stack_trace.call(exception);
  } catch (const JavaException&) {
    print(stderr, ". Uncaught exception of type {}.\n",
          thread.take_exception()->klass()->external_name());
  }
}

// The fault is the library's, so there is no crash report of the VM.
void fatal_error(const char* message) {
  print(stdout, "FATAL ERROR in native method: {}\n", message);
  for (const JavaFrame& frame : capture_stack(JavaThread::current())) {
    print(stdout, "\tat {}\n", describe_frame(frame));
  }
  std::signal(SIGABRT, SIG_DFL);
  std::abort();
}

}  // namespace

void install_exception_functions(FunctionTable& table) {
  install_with_status<set_pending>(table.Throw);
  table.ThrowNew = throw_with_message;
  table.ExceptionCheck = has_pending;
  // Not through `install`, which would hide the exception from them.
  table.ExceptionOccurred = [](JNIEnv*) { return static_cast<jthrowable>(enter_vm(get_pending)); };
  table.ExceptionClear = [](JNIEnv*) { enter_vm(clear_pending); };
  table.ExceptionDescribe = [](JNIEnv*) { enter_vm(describe_pending); };
  install<fatal_error>(table.FatalError);
}

}  // namespace cortado::jni
