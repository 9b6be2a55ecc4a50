// The table of functions that libmanagement and libmanagement_ext call.
#include <algorithm>
#include <vector>

#include "services/management/management.hpp"
#include "vm/base/flags.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/runtime/library/release.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::management {
namespace {

jint version() { return release::management_version(); }

// The library asks once what it may use, and refuses the rest itself.
jint report_optional_features(uint32_t* features) {
  constexpr uint32_t thresholds = 1 << 0;
  constexpr uint32_t compile_time = 1 << 1;
  constexpr uint32_t contention_monitoring = 1 << 2;
  constexpr uint32_t own_cpu_time = 1 << 3;
  constexpr uint32_t other_threads_cpu_time = 1 << 4;
  constexpr uint32_t locked_monitors = 1 << 5;
  constexpr uint32_t locked_synchronizers = 1 << 6;
  constexpr uint32_t allocated_memory = 1 << 7;
  constexpr uint32_t diagnostic_commands = 1 << 8;
  *features = thresholds | diagnostic_commands | contention_monitoring | own_cpu_time |
              other_threads_cpu_time | locked_monitors | locked_synchronizers | allocated_memory;
  if (vm().flags.UseCompiler) *features |= compile_time;
  return 0;
}

template <auto Function, typename Result, typename... Parameters>
void* native_entry(Result (* /*signature*/)(Parameters...)) {
  return reinterpret_cast<void*>(+[](JNIEnv*, Parameters... arguments) {
    return enter_vm([&] { return Function(arguments...); });
  });
}

// A function that native code can call, with a JNIEnv first, and that runs `Function` in the VM.
template <auto Function>
void* slot() {
  return native_entry<Function>(Function);
}

// A string literal as a template argument.
template <size_t Size>
struct SlotName {
  constexpr SlotName(const char (&literal)[Size]) { std::copy_n(literal, Size, text); }
  char text[Size] = {};
};

// It reads no argument and its result is zero, so it fits any slot.
template <SlotName Name>
jlong refuse() {
  throw_new(errors::unsupported, "the management function {} is not implemented", Name.text);
}

template <SlotName Name>
void* unsupported() {
  return slot<refuse<Name>>();
}

// In the order of the oldest version.
std::vector<void*> list_slots() {
  return {
      nullptr,  // 0
      nullptr,
      slot<version>(),
      slot<report_optional_features>(),
      slot<fill_thread_infos>(),
      slot<pools_of>(),
      slot<managers_of>(),
      slot<pool_usage>(),
      slot<pool_peak_usage>(),
      slot<allocated_bytes>(),
      slot<fill_allocated_bytes>(),  // 10
      slot<memory_usage>(),
      slot<long_attribute>(),
      slot<bool_attribute>(),
      slot<set_bool_attribute>(),
      unsupported<"GetLongAttributes">(),
      slot<monitor_deadlocked_threads>(),
      unsupported<"GetThreadCpuTime">(),
      unsupported<"GetVMGlobalNames">(),
      slot<fill_flags>(),
      unsupported<"GetInternalThreadTimes">(),  // 20
      slot<reset_statistic>(),
      slot<set_pool_sensor>(),
      slot<set_pool_threshold>(),
      slot<pool_usage_after_collection>(),
      slot<describe_collector_extras>(),
      slot<fill_last_collection>(),
      slot<cpu_time>(),
      slot<fill_cpu_times>(),
      slot<dump_heap>(),
      slot<deadlocked_threads>(),  // 30
      unsupported<"SetVMGlobal">(),
      slot<total_allocated_bytes>(),
      slot<dump_threads>(),
      slot<enable_collection_notifications>(),
      slot<command_names>(),
      slot<describe_commands>(),
      slot<describe_arguments>(),
      slot<run_command>(),
      slot<enable_command_notifications>(),
  };
}

std::vector<void*> make_table() {
  constexpr int place_of_total_bytes = 9;
  std::vector<void*> table = list_slots();
  if (release::management_inserts_total_bytes()) {
    table.insert(table.begin() + place_of_total_bytes, slot<total_allocated_bytes>());
  }
  return table;
}

}  // namespace

// Null for a version that the VM does not speak, which the library reports.
CORTADO_ENTRY void* JVM_GetManagement(jint wanted_version) {
  static auto table = make_table();
  return wanted_version == version() ? table.data() : nullptr;
}

}  // namespace cortado::management
