// The numbers and switches that the library asks for by code.
#include <unistd.h>

#include <algorithm>

#include "codecache/broker/compile_broker.hpp"
#include "services/logging/log.hpp"
#include "services/management/management.hpp"
#include "vm/base/flag_table.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/boot.hpp"
#include "vm/jdk/threads/thread_snapshot.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/safepoint_statistics.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado::management {
namespace {

enum Code : jint {
  ClassesLoaded = 1,
  ClassesUnloaded = 2,
  ThreadsStarted = 3,
  ThreadsLive = 4,
  ThreadsPeak = 5,
  ThreadsDaemon = 6,
  StartMillis = 7,
  CompileMillis = 8,
  CollectionMillis = 9,
  CollectionCount = 10,
  UptimeMillis = 11,
  FlagCount = 104,
  SafepointCount = 105,
  SafepointReachingMillis = 106,
  SafepointTotalMillis = 107,
  ProcessId = 201,
  CollectorExtraCount = 401,

  VerboseGc = 21,
  VerboseClass = 22,
  ContentionTimesShown = 23,
  CpuTimeShown = 24,
  AllocatedBytesShown = 25,

  ResetPeakThreads = 801,
  ResetContentionTimes = 803,
  ResetPoolPeak = 805,
};

[[noreturn]] void refuse(std::string_view slot, jint code) {
  throw_new(errors::unsupported, "the management function {} is not implemented for code {}", slot,
            code);
}

// What MemoryMXBean.setVerbose and ClassLoadingMXBean.setVerbose turn on: a log of its own.
class VerboseSwitch {
 public:
  constexpr VerboseSwitch(std::string_view option, std::string_view log_option)
      : option_(option), log_option_(log_option) {}

  bool is_on() const { return log_ != nullptr || is_on_command_line(); }

  void turn(bool on) {
    if (on == is_on()) return;
    if (is_on_command_line()) throw_new(errors::unsupported, "{} cannot be turned off", option_);
    // A sink may go away only while no thread is posting.
    vm().vm_thread->execute("SetVerbose", [&] {
      const std::string options[] = {"-Xlog:disable", std::string(log_option_)};
      delete log_.exchange(on ? new Log(options) : nullptr);
    });
  }

 private:
  bool is_on_command_line() const {
    return std::ranges::any_of(vm().options->vm_arguments, [&](const std::string& argument) {
      return argument == option_ || argument == log_option_;
    });
  }

  std::string_view option_;
  std::string_view log_option_;
  std::atomic<Log*> log_ = nullptr;
};

VerboseSwitch verbose_gc{"-verbose:gc", "-Xlog:gc"};
VerboseSwitch verbose_class{"-verbose:class", "-Xlog:class+load,class+unload"};

}  // namespace

jlong long_attribute(jobject bean, jint attribute) {
  switch (attribute) {
    case ClassesLoaded: return static_cast<jlong>(loaded_class_count() + unloaded_class_count());
    case ClassesUnloaded: return static_cast<jlong>(unloaded_class_count());
    case ThreadsStarted: return thread_counts().started;
    case ThreadsLive: return thread_counts().live;
    case ThreadsPeak: return thread_counts().peak;
    case ThreadsDaemon: return thread_counts().daemon;
    case StartMillis: return (clock::wall_time() - clock::uptime()) / nanos_per_milli;
    case CompileMillis:
      return CompileBroker::current()->statistics().compile_time / nanos_per_milli;
    case CollectionMillis: return collection_millis(bean);
    case CollectionCount: return collection_count(bean);
    case UptimeMillis: return clock::uptime() / nanos_per_milli;
    case FlagCount: return std::ssize(flag_descriptions());
    case SafepointCount: return safepoint_statistics().total.count;
    case SafepointReachingMillis:
      return safepoint_statistics().total.reaching_time / nanos_per_milli;
    case SafepointTotalMillis: return safepoint_statistics().total.total_time / nanos_per_milli;
    case ProcessId: return getpid();
    case CollectorExtraCount: return collector_extra_count;
    default: refuse("GetLongAttribute", attribute);
  }
}

jboolean bool_attribute(jint attribute) {
  switch (attribute) {
    case VerboseGc: return verbose_gc.is_on();
    case VerboseClass: return verbose_class.is_on();
    case ContentionTimesShown: return thread_switches.contention_times;
    case CpuTimeShown: return thread_switches.cpu_time;
    case AllocatedBytesShown: return thread_switches.allocated_bytes;
    default: refuse("GetBoolAttribute", attribute);
  }
}

// Returns the old value.
jboolean set_bool_attribute(jint attribute, jboolean value) {
  const jboolean old_value = bool_attribute(attribute);
  switch (attribute) {
    case VerboseGc: verbose_gc.turn(value); break;
    case VerboseClass: verbose_class.turn(value); break;
    case ContentionTimesShown: thread_switches.contention_times = value; break;
    case CpuTimeShown: thread_switches.cpu_time = value; break;
    case AllocatedBytesShown: thread_switches.allocated_bytes = value; break;
    default: refuse("SetBoolAttribute", attribute);
  }
  return old_value;
}

jboolean reset_statistic(jvalue subject, jint statistic) {
  switch (statistic) {
    case ResetPeakThreads: reset_peak_thread_count(); break;
    case ResetContentionTimes: reset_contention_times(); break;  // always asked for all threads
    case ResetPoolPeak: reset_pool_peak(subject.l); break;
    default: refuse("ResetStatistic", statistic);
  }
  return JNI_TRUE;
}

}  // namespace cortado::management
