// The VM's side of java.lang.management: the beans through which a program looks at its own VM.
//
//   ThreadMXBean.getThreadInfo        Java
//     ThreadImpl.getThreadInfo1       C, in the JDK's libmanagement
//       table[4]                      the function table that JVM_GetManagement hands out
//         fill_thread_infos           here
//
// Nothing is measured here. The heap, the thread list and the class loaders keep their own numbers,
// and these functions turn them into the library's objects. The operating-system bean needs no VM.
//
// Each function has the parameters of its slot, less the JNIEnv, and runs in the VM. What cortado
// cannot answer throws UnsupportedOperationException. HotSpot calls this interface JMM.
#pragma once

#include <jni.h>

#include <atomic>
#include <string>
#include <vector>

#include "vm/runtime/heap.hpp"
#include "vm/runtime/roots/handles.hpp"

namespace cortado::management {

// attributes.cpp: single numbers and switches, named by the library's codes.
jlong long_attribute(jobject bean, jint attribute);
jboolean bool_attribute(jint attribute);
jboolean set_bool_attribute(jint attribute, jboolean value);
jboolean reset_statistic(jvalue subject, jint statistic);

// The VM always measures these. A switch says only whether the program gets to see the result.
struct ThreadSwitches {
  std::atomic<bool> contention_times = false;
  std::atomic<bool> cpu_time = true;
  std::atomic<bool> allocated_bytes = true;
};
inline ThreadSwitches thread_switches;

// thread_beans.cpp. A thread id of 0 means the caller, and an unknown one gives null or -1.
jint fill_thread_infos(jlongArray ids, jint max_depth, jobjectArray infos);
// Null `ids` means every thread.
Array* dump_threads(jlongArray ids, jboolean with_monitors, jboolean with_synchronizers,
                    jint max_depth);
Array* deadlocked_threads(jboolean monitors_only);
Array* monitor_deadlocked_threads();
jlong allocated_bytes(jlong id);
void fill_allocated_bytes(jlongArray ids, jlongArray sizes);
jlong total_allocated_bytes();
jlong cpu_time(jlong id, jboolean with_system_time);
void fill_cpu_times(jlongArray ids, jlongArray times, jboolean with_system_time);

// memory_beans.cpp. The first two give all there are when their argument is null.
Array* pools_of(jobject manager);
Array* managers_of(jobject pool);
Object* memory_usage(jboolean of_heap);
Object* pool_usage(jobject pool);
Object* pool_peak_usage(jobject pool);
Object* pool_usage_after_collection(jobject pool);
void reset_pool_peak(jobject pool);
jlong collection_count(jobject collector);
jlong collection_millis(jobject collector);

// A GcInfo can carry figures that are particular to its collector, and must have at least one.
inline constexpr jint collector_extra_count = 1;
inline constexpr jint collector_thread_count = 1;  // which is that one figure
struct CollectorExtra;
struct CollectionRecord;
jint describe_collector_extras(jobject collector, CollectorExtra* extras, jint capacity);
void fill_last_collection(jobject collector, CollectionRecord* record);

// These five are no slots. The pools are the heap's, youngest first, and then the Metaspace.
std::vector<MemoryPoolReport> all_pools();
std::string name_of_pool(jobject pool);
std::string name_of_manager(jobject manager);
Object* new_usage(const MemoryUsage& usage);
// The array has a place for every pool. Those that no collection measures are left empty.
void fill_usages(const ArrayHandle& array, std::vector<MemoryUsage> usages);

// notifications.cpp.
void enable_collection_notifications(jobject collector, jboolean is_wanted);
void set_pool_sensor(jobject pool, jint code, jobject sensor);
jlong set_pool_threshold(jobject pool, jint code, jlong threshold);

// command_bean.cpp.
struct ArgumentRecord;
struct CommandRecord;
Array* command_names();
void describe_commands(jobjectArray names, CommandRecord* records);
void describe_arguments(jstring command, ArgumentRecord* records);
Object* run_command(jstring line);
void enable_command_notifications(jboolean is_wanted);
jint dump_heap(jstring path, jboolean only_live);

// flag_beans.cpp: HotSpotDiagnosticMXBean.getVMOption. Null `names` means every flag.
struct FlagRecord;
jint fill_flags(jobjectArray names, FlagRecord* records, jint capacity);

}  // namespace cortado::management
