// JNI: the JavaVM, through which a thread that native code started becomes a Java thread.
#include <algorithm>

#include "vm/base/host.hpp"
#include "vm/jdk/jni/function_table.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/library/release.hpp"

namespace cortado::jni {
namespace {

// From 9 on, a version has the release that introduced it in its upper half.
constexpr jint versions[] = {JNI_VERSION_1_1, JNI_VERSION_1_2, JNI_VERSION_1_4, JNI_VERSION_1_6,
                             JNI_VERSION_1_8, 9 << 16,         10 << 16,        19 << 16,
                             20 << 16,        21 << 16,        24 << 16};

bool is_supported(jint version) {
  return version <= release::newest_jni_version() && std::ranges::count(versions, version) != 0;
}

jint get_environment(JavaVM* /*vm*/, void** result, jint version) {
  *result = nullptr;
  const JavaThread* thread = JavaThread::current_or_null();
  if (thread == nullptr) return JNI_EDETACHED;
  if (!is_supported(version)) return JNI_EVERSION;
  *result = static_cast<JNIEnv*>(thread->jni);
  return JNI_OK;
}

// The thread goes back to code that the scheduler of a seeded run knows nothing of.
void leave_schedule_after_detaching() { host().go_outside(OutsideReason::Listening); }

bool attach_current_thread(const JavaVMAttachArgs* options, bool is_daemon) {
  const bool has_options = options != nullptr && is_supported(options->version);
  const char* name = has_options && options->name != nullptr ? options->name : "";
  JavaThread& thread = JavaThread::attach();
  try {
    create_attached_thread_object(name, has_options ? resolve(options->group) : nullptr, is_daemon);
  } catch (const JavaException&) {
    thread.detach();
    leave_schedule_after_detaching();
    return false;
  }
  // Its native code may block, and must then not keep the other threads from running.
  thread.outside_reason = OutsideReason::Other;
  thread.return_to_native(host_traits().runs_one_thread_at_a_time);
  return true;
}

template <bool IsDaemon>
jint attach(JavaVM* java_vm, void** result, void* options) noexcept {
  try {
    if (JavaThread::current_or_null() == nullptr &&
        !attach_current_thread(static_cast<JavaVMAttachArgs*>(options), IsDaemon)) {
      return JNI_ERR;
    }
  } catch (const std::bad_alloc&) {
    return JNI_ENOMEM;
  }
  return get_environment(java_vm, result, JNI_VERSION_1_2);
}

jint detach(JavaVM* /*vm*/) noexcept {
  JavaThread* thread = JavaThread::current_or_null();
  if (thread == nullptr) return JNI_OK;
  if (thread->anchor != nullptr) return JNI_ERR;  // Java frames are waiting for it to return
  thread->enter_from_native();
  exit_current_thread();
  leave_schedule_after_detaching();
  return JNI_OK;
}

// The VM is the process, and only the launcher ends it.
jint refuse_to_destroy(JavaVM* /*vm*/) { return JNI_ERR; }

constexpr JNIInvokeInterface_ invoke_interface{
    .DestroyJavaVM = refuse_to_destroy,
    .AttachCurrentThread = attach<false>,
    .DetachCurrentThread = detach,
    .GetEnv = get_environment,
    .AttachCurrentThreadAsDaemon = attach<true>,
};

JavaVM the_java_vm{&invoke_interface};

}  // namespace

void install_vm_functions(FunctionTable& table) {
  table.GetVersion = [](JNIEnv*) { return release::newest_jni_version(); };
  table.GetJavaVM = [](JNIEnv*, JavaVM** result) {
    *result = &the_java_vm;
    return JNI_OK;
  };
}

CORTADO_ENTRY jboolean JVM_IsSupportedJNIVersion(jint version) { return is_supported(version); }

}  // namespace cortado::jni

// jni.h declares it outside any namespace.
CORTADO_ENTRY jint JNI_GetCreatedJavaVMs(JavaVM** buffer, jsize capacity, jsize* count) {
  if (capacity > 0) buffer[0] = &cortado::jni::the_java_vm;
  if (count != nullptr) *count = 1;
  return JNI_OK;
}
