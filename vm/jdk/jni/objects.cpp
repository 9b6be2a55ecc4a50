// JNI: the three kinds of reference, and what can be done with any object.
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/jni/function_table.hpp"
#include "vm/jdk/release/upcalls.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/library/release.hpp"
#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::jni {
namespace {

const JdkClass direct_buffer{"sun/nio/ch/DirectBuffer"};
const JdkMethod direct_buffer_constructor{"java/nio/DirectByteBuffer", "<init>", "(JI)V"};
const JdkField<int64_t> buffer_address{"java/nio/Buffer", "address"};
const JdkField<int32_t> buffer_capacity{"java/nio/Buffer", "capacity"};

// HotSpot's limit on what may be asked for in advance. Frames grow on demand, to any size.
constexpr jint max_requested_capacity = 65536;

LocalReferences& locals() { return JavaThread::current().jni->locals; }
Object** slot_of(jobject reference) { return reinterpret_cast<Object**>(reference); }

void delete_local(jobject reference) {
  if (reference != nullptr) locals().remove(slot_of(reference));
}

jint ensure_capacity(jint capacity) {
  return capacity >= 0 && capacity <= max_requested_capacity ? JNI_OK : JNI_ERR;
}

jint push_frame(jint capacity) {
  const jint status = ensure_capacity(capacity);
  if (status == JNI_OK) locals().push_frame();
  return status;
}

Object* pop_frame(jobject result) {
  Object* survivor = resolve(result);
  locals().pop_frame();
  return survivor;
}

template <auto Table>
jobject new_root(jobject reference) {
  Object* object = resolve(reference);
  if (object == nullptr) return nullptr;
  return reinterpret_cast<jobject>((vm().*Table)->add(object, /*is_for_jni=*/true));
}

template <auto Table>
void delete_root(jobject reference) {
  // HotSpot survives being given a local reference here, so working libraries do it.
  RootTable& table = *(vm().*Table);
  if (table.contains(reference)) table.remove(slot_of(reference));
}

jobjectRefType reference_type(jobject reference) {
  if (vm().strong_roots->contains(reference)) return JNIGlobalRefType;
  if (vm().weak_roots->contains(reference)) return JNIWeakGlobalRefType;
  const bool is_argument = JavaThread::current().java_stack.memory.contains(reference);
  return is_argument || locals().contains(slot_of(reference)) ? JNILocalRefType : JNIInvalidRefType;
}

bool is_same_object(jobject first, jobject second) { return resolve(first) == resolve(second); }

Object* class_of(jobject object) { return resolve(object)->klass()->mirror(); }

// Unlike the instruction, this is true of null.
bool is_instance_of(jobject reference, const Klass* type) {
  const Object* object = resolve(reference);
  return object == nullptr || object->is_instance_of(type);
}

void enter_monitor(jobject object) {
  vm().monitors->enter_for_jni(require_non_null(resolve(object)));
}
void exit_monitor(jobject object) {
  vm().monitors->exit_for_jni(require_non_null(resolve(object)));
}

bool is_virtual_thread(jobject thread) {
  return thread != nullptr && release::is_virtual_thread(resolve(thread));
}

bool is_direct_buffer(jobject buffer) {
  return buffer != nullptr && is_instance_of(buffer, direct_buffer.get());
}

void* direct_address(jobject buffer) {
  if (!is_direct_buffer(buffer)) return nullptr;
  return reinterpret_cast<void*>(buffer_address.get(resolve(buffer)));
}

jlong direct_capacity(jobject buffer) {
  return is_direct_buffer(buffer) ? buffer_capacity.get(resolve(buffer)) : -1;
}

}  // namespace

Object* allocate_instance(Klass* klass) {
  check_instantiable(klass, /*as_error=*/false);
  initialize_class(klass);
  return new_instance(klass);
}

Object* new_direct_buffer(void* address, jlong capacity) {
  const auto start = reinterpret_cast<int64_t>(address);
  return release::direct_buffers_check_capacity()
             ? direct_buffer_constructor.construct(start, int64_t{capacity})
             : direct_buffer_constructor.construct(start, static_cast<int32_t>(capacity));
}

void install_object_functions(FunctionTable& table) {
  install<resolve>(table.NewLocalRef);
  install<delete_local>(table.DeleteLocalRef);
  install<ensure_capacity>(table.EnsureLocalCapacity);
  install<push_frame>(table.PushLocalFrame);
  install<pop_frame>(table.PopLocalFrame);
  install<new_root<&Vm::strong_roots>>(table.NewGlobalRef);
  install<delete_root<&Vm::strong_roots>>(table.DeleteGlobalRef);
  install<new_root<&Vm::weak_roots>>(table.NewWeakGlobalRef);
  install<delete_root<&Vm::weak_roots>>(table.DeleteWeakGlobalRef);
  install<reference_type>(table.GetObjectRefType);

  install<allocate_instance>(table.AllocObject);
  install<is_same_object>(table.IsSameObject);
  install<class_of>(table.GetObjectClass);
  install<is_instance_of>(table.IsInstanceOf);
  install_with_status<enter_monitor>(table.MonitorEnter);
  install_with_status<exit_monitor>(table.MonitorExit);

  install<is_virtual_thread>(table.IsVirtualThread);

  install<new_direct_buffer>(table.NewDirectByteBuffer);
  install<direct_address>(table.GetDirectBufferAddress);
  install<direct_capacity>(table.GetDirectBufferCapacity);
}

}  // namespace cortado::jni
