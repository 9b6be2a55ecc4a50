// The host: what the VM asks of the machine under it, wherever the answer could differ from one run
// to the next. Each function's default is the real machine's behaviour.
//
// A seeded run (-XX:Seed=N) must repeat exactly, so it puts a simulated machine in its place before
// the Vm is made (vm/seeded/seeded_host.cpp). No other part of vm/ includes vm/seeded.
//
//   Parker, clock, os_thread, machine, JavaThread, natives
//                         |
//                       host() ---> Host         Linux schedules, and time is real
//                              \--> SeededHost   the Scheduler does, and time is virtual
//
// Most code just uses the classes in the first row. A call through the host is one indirect jump.
// Paths that are too hot for that (arraycopy, locking) test one of the HostTraits instead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vm/base/function_ref.hpp"
#include "vm/base/memory/native_memory.hpp"

namespace cortado {

class JavaThread;
class Parker;
struct Method;
struct ScheduledThread;

// Facts about the host that change what the VM should do. None holds for the real machine.
struct HostTraits {
  // While a thread runs, all others stand still. So it is useless to spin, or to stop them.
  bool runs_one_thread_at_a_time = false;
  // Threads meet in the same order in every run. So nothing has to be shielded from races.
  bool repeats_thread_order = false;
  // The clock moves only as the program works, and not with real time.
  bool has_virtual_time = false;
  // What differs between processes must not show: ids, malloc's addresses, inherited settings.
  bool hides_process = false;
};

// Why a thread is *outside*: in a call that may block, where the host cannot schedule it.
enum class OutsideReason : uint8_t {
  Input,      // it reads standard input; the program does not see how long that takes, if possible
  Other,      // a socket, a child process: an idle clock follows real time until it is back
  Unknown,    // the program's own native code: the turn is kept for it for a second or two
  Listening,  // a service waits for a client that may never come, so the run can still be stuck
};
inline constexpr size_t outside_reason_count = 4;

// Makes the calls of one native method on the VM's behalf.
class NativeCallWrapper {
 public:
  // The caller is in the VM, and `locals` holds the arguments. `function` is the bare C call, so
  // the wrapper puts the thread in native around it. Returns what the program is to see.
  virtual uint64_t call(const Method& method, const uint64_t* locals,
                        FunctionRef<uint64_t()> function) const = 0;

 protected:
  ~NativeCallWrapper() = default;
};

// A default that is not written here is in vm/base/os or vm/base/sync, beside its caller.
class Host {
 public:
  using Properties = std::vector<std::pair<std::string, std::string>>;

  // Blocking. See Parker.
  virtual bool park(Parker& parker, int64_t deadline);
  virtual void unpark(Parker& parker);
  virtual void unpark_from_signal_handler(Parker& parker);
  virtual void yield();
  // The caller lets the others run without it, and must touch nothing of the VM's until it has
  // come back. Returns false if it was not being scheduled. See OutsideScope.
  virtual bool go_outside(OutsideReason /*reason*/) { return false; }
  // Returns when the caller may run. A thread that native code started joins the schedule here.
  virtual void come_back() {}

  // Time. See clock.hpp and seeded.hpp.
  virtual int64_t now();
  virtual int64_t uptime();
  virtual int64_t wall_time();
  virtual int64_t nano_time_for_java();
  virtual int64_t wall_time_for_java() { return wall_time(); }
  virtual void take_time(int64_t /*nanos*/) {}
  virtual void take_time_for_work(int64_t /*nanos*/) {}

  // Randomness.
  virtual uint64_t entropy();
  // Where a thread's identity hashes begin. Nothing leaves that to the VM.
  virtual std::optional<uint64_t> draw_identity_hash_seed() { return std::nullopt; }
  // What decides the order of Set.of and Map.of. With 0 the library takes it from the clock.
  virtual int64_t collection_order_seed() { return 0; }

  // The life of an OS thread. Its parent asks for a record, which is null if Linux schedules the
  // thread. Only with a record are the other four called, in this order.
  virtual ScheduledThread* new_thread_record() { return nullptr; }
  virtual void add_thread(ScheduledThread& /*thread*/) {}  // by the parent, once the thread exists
  virtual void begin_thread(ScheduledThread& /*self*/) {}  // returns when the thread may run
  virtual bool has_ended(const ScheduledThread& /*thread*/) { return false; }
  virtual void delete_thread_record(ScheduledThread* /*thread*/) {}
  virtual int current_thread_id();
  virtual void current_thread_renamed(std::string_view /*name*/) {}
  // Nothing if Linux keeps that account.
  virtual std::optional<int64_t> cpu_time_of(int /*thread_id*/) { return std::nullopt; }

  // The life of a JavaThread.
  virtual void java_thread_created(JavaThread& /*thread*/) {}      // on the OS thread last added
  virtual void current_java_thread_is(JavaThread* /*thread*/) {}   // null once it has detached
  virtual void java_thread_started(const JavaThread& /*self*/) {}  // it has a java.lang.Thread
  virtual void java_status_changed(const JavaThread& /*thread*/) {}

  // The machine's size (see machine.hpp), and what the class library is told about it.
  virtual int processor_count();
  virtual size_t physical_memory();
  virtual bool is_limited_by_container();
  virtual Properties properties_for_library(const Properties& real) { return real; }

  // Addresses. Null lets the kernel place the reservation, at random.
  virtual void* address_for_reservation(size_t /*size*/) { return nullptr; }
  // Native memory whose address Java code sees: that of Unsafe and of direct buffers.
  virtual void* allocate_for_java(size_t size) { return allocate_native(size, MemoryTag::Other); }
  virtual void* reallocate_for_java(void* block, size_t size) {
    return reallocate_native(block, size, MemoryTag::Other);
  }
  virtual void free_for_java(void* block) { free_native(block); }

  // Native calls. It is asked once, when the method is linked. Null means a plain call.
  virtual const NativeCallWrapper* wrapper_for(const Method& /*method*/) { return nullptr; }

 protected:
  ~Host() = default;
};

namespace detail {
class RealHost final : public Host {};
inline constinit RealHost real_host;
inline constinit Host* host = &real_host;
inline constinit HostTraits host_traits;
}  // namespace detail

inline Host& host() { return *detail::host; }
inline const HostTraits& host_traits() { return detail::host_traits; }

// Call it before the Vm is made. There is no way back.
inline void replace_host(Host& replacement, HostTraits traits) {
  detail::host = &replacement;
  detail::host_traits = traits;
}

}  // namespace cortado
