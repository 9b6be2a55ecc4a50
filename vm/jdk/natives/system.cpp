// The natives of System and Runtime, and what else the class library asks about its process.
#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/host.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/os/machine.hpp"
#include "vm/jdk/boot.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/jdk/natives/array_copy.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

const JdkMethod set_property{"java/util/Properties", "setProperty",
                             "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/Object;"};

int64_t current_time_millis() { return host().wall_time_for_java() / nanos_per_milli; }
int64_t nano_time() { return host().nano_time_for_java(); }

Array* new_string_array(const std::vector<std::string>& texts) {
  const ArrayHandle array = new_array_of(jdk::string.get(), static_cast<int32_t>(texts.size()));
  for (size_t index = 0; index < texts.size(); index++) array.put(index, new_string(texts[index]));
  return array.get();
}

void put_property(const Handle& properties, std::string_view key, std::string_view value) {
  const Handle key_string = new_string(key);
  const Handle value_string = new_string(value);
  set_property.call(properties, key_string, value_string);
}

std::string java_command() {
  std::string command;
  for (const auto& property : vm().options->properties) {
    if (property.first == "sun.java.command") command = property.second;
  }
  return command;
}

std::string vm_arguments() {
  std::string line;
  for (const std::string& argument : vm().options->vm_arguments) {
    line += (line.empty() ? "" : " ") + argument;
  }
  return line;
}

MemoryUsage heap_usage() {
  return enter_vm([] { return vm().heap->usage(); });
}

const BuiltinTable system_builtins{
    "java/lang/System",
    {
        builtin<copy_array>("arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V"),
        builtin<nano_time>("nanoTime", "()J"),
        builtin<current_time_millis>("currentTimeMillis", "()J"),
    }};

}  // namespace

// libjava links against these three, although calls go to the builtins above.
CORTADO_ENTRY jlong JVM_NanoTime() { return nano_time(); }
CORTADO_ENTRY jlong JVM_CurrentTimeMillis() { return current_time_millis(); }
CORTADO_ENTRY void JVM_ArrayCopy(JNIEnv* /*env*/, jclass /*system*/, jobject source,
                                 jint source_index, jobject target, jint target_index,
                                 jint length) {
  enter_vm(
      [&] { copy_array(resolve(source), source_index, resolve(target), target_index, length); });
}

// The nanoseconds since `base_seconds`, or -1 to make the caller pick a nearer base.
CORTADO_ENTRY jlong JVM_GetNanoTimeAdjustment(JNIEnv* /*env*/, jclass /*vm*/, jlong base_seconds) {
  constexpr int64_t max_distance = int64_t{1} << 32;
  const int64_t now = host().wall_time_for_java();
  const int64_t seconds = now / nanos_per_second;
  if (base_seconds <= seconds - max_distance || base_seconds >= seconds + max_distance) return -1;
  return (seconds - base_seconds) * nanos_per_second + now % nanos_per_second;
}

// Keys and values, alternating.
CORTADO_ENTRY jobject JVM_GetProperties() {
  return enter_vm([] {
    std::vector<std::string> texts;
    for (const auto& property : initial_properties()) {
      texts.push_back(property.first);
      texts.push_back(property.second);
    }
    return new_string_array(texts);
  });
}

CORTADO_ENTRY jobject JVM_GetVmArguments() {
  return enter_vm([] { return new_string_array(vm().options->vm_arguments); });
}

CORTADO_ENTRY jobject JVM_InitAgentProperties(JNIEnv* /*env*/, jobject properties) {
  return enter_vm([&] {
    put_property(resolve(properties), "sun.java.command", java_command());
    put_property(resolve(properties), "sun.jvm.args", vm_arguments());
    put_property(resolve(properties), "sun.jvm.flags", "");
    return resolve(properties);
  });
}

// Where the JDK's tools look for running VMs, whatever java.io.tmpdir says.
CORTADO_ENTRY jobject JVM_GetTemporaryDirectory() {
  return enter_vm([] { return new_string("/tmp"); });
}

CORTADO_ENTRY jint JVM_ActiveProcessorCount() {
  const int64_t chosen = vm().flags.ActiveProcessorCount;
  return chosen > 0 ? static_cast<jint>(chosen) : machine::processor_count();
}

CORTADO_ENTRY jboolean JVM_IsUseContainerSupport() { return JNI_TRUE; }

// Whether the processor can compare and set a long.
CORTADO_ENTRY jboolean JVM_SupportsCX8() { return std::atomic<int64_t>::is_always_lock_free; }

CORTADO_ENTRY jlong JVM_TotalMemory() { return static_cast<jlong>(heap_usage().committed); }
CORTADO_ENTRY jlong JVM_MaxMemory() { return static_cast<jlong>(heap_usage().max); }

CORTADO_ENTRY jlong JVM_FreeMemory() {
  const MemoryUsage usage = heap_usage();
  return static_cast<jlong>(usage.committed - usage.used);
}

CORTADO_ENTRY void JVM_GC() {
  enter_vm([] {
    const int64_t start = clock::now();
    vm().heap->collect(GcCause::SystemGc);
    CORTADO_POST(CollectionAskedFor, .duration = clock::now() - start,
                 .is_concurrent = vm().flags.ExplicitGCInvokesConcurrent);
  });
}

// Milliseconds since the last full collection. RMI asks for another when this grows too large.
CORTADO_ENTRY jlong JVM_MaxObjectInspectionAge() {
  return enter_vm(
      [] { return (clock::uptime() - vm().heap->collectors().back().last_end) / nanos_per_milli; });
}

}  // namespace cortado
