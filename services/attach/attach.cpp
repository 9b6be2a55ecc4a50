#include "services/attach/attach.hpp"

#include <unistd.h>

#include <cstdlib>
#include <new>
#include <utility>

#include "services/attach/counters.hpp"
#include "services/attach/operations.hpp"
#include "services/attach/perf_data.hpp"
#include "services/attach/rendezvous.hpp"
#include "services/attach/server.hpp"
#include "services/attach/vm_commands.hpp"
#include "services/common/text.hpp"
#include "services/crash/crash_report.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/host.hpp"
#include "vm/base/memory/native_memory.hpp"
#include "vm/base/sync/mutex.hpp"
#include "vm/jdk/threads/thread_dump.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::attach {
namespace {

// Never destroyed: the listener uses them until the process ends.
Rendezvous* rendezvous = nullptr;
Server* server = nullptr;

// Keeps the listener from making its socket just after the files were removed.
Mutex files_mutex;
bool is_ending = false;

void remove_files_for_good() {
  const MutexLock lock(files_mutex);
  is_ending = true;
  rendezvous->remove_files();
}

void remove_files_after_crash() {
  rendezvous->remove_files();
  write_crash_line("removed");
}

// Keeping the figures fresh would take turns from the program, so a seeded run has none.
bool has_counters() { return !host_traits().repeats_thread_order; }

std::string perf_data() {
  PerfData data;
  data.add_text("sun.rt.javaCommand", initial_property("sun.java.command"));
  data.add_text("sun.rt.jvmCapabilities", vm().flags.DisableAttachMechanism ? "0" : "1");
  data.add_text("java.rt.vmArgs", vm_arguments());
  data.add_text("java.rt.vmFlags", "");
  data.add_text("java.property.java.vm.name", "cortado");
  data.add_text("java.property.java.vm.version", CORTADO_VERSION);
  if (has_counters()) add_counters(data);
  return std::move(data).finish();
}

void refresh_perf_data() {
  const MemoryTagScope tag(MemoryTag::Serviceability);
  try {
    const std::string content = perf_data();
    const BlockedScope blocked;
    rendezvous->update_perf_data(content);
  } catch (const std::bad_alloc&) {
    // The figures stay as they are until memory comes free.
  }
}

void publish_perf_data() {
  constexpr int64_t refresh_period = 50 * nanos_per_milli;
  if (rendezvous->publish_perf_data(perf_data(), has_counters()) && has_counters()) {
    give_signal_dispatcher_task(refresh_perf_data, refresh_period);
  }
}

Reply answer_in_vm(const Request& request) {
  JavaThread& thread = JavaThread::current();
  struct InVm {
    JavaThread& thread;
    ~InVm() { thread.become_safe(ThreadState::Blocked); }
  };
  thread.leave_safe_state();
  const InVm in_vm{thread};
  try {
    return perform(request);
  } catch (const JavaException&) {
    return failure(format("The command threw {}", describe_throwable(thread.take_exception())));
  } catch (const std::bad_alloc&) {
    return failure("The VM has too little native memory left for this command.");
  }
}

void open_socket() {
  const MutexLock lock(files_mutex);
  if (is_ending || server->listen_at(rendezvous->socket_path())) return;
  const std::string cause = last_os_error();
  print(stderr, "cortado: a tool cannot attach, because {} cannot be made: {}.\n",
        rendezvous->socket_path(), cause);
}

void run_listener() {
  const MemoryTagScope tag(MemoryTag::Serviceability);
  const BlockedScope blocked;
  while (true) {
    try {
      open_socket();
      server->serve();
    } catch (const std::bad_alloc&) {
      // The program is not to die for a tool's sake, and memory may come free.
      sleep(1);
    }
  }
}

// A full heap is just when one wants a histogram, so the listener can do without a Thread object.
void start_listener() {
  try {
    start_service_thread("Attach Listener", run_listener);
  } catch (const JavaException&) {
    JavaThread::current().take_exception();
    if (!JavaThread::start(
            0, [](JavaThread&) {}, [] {}, run_listener))
      throw std::bad_alloc();
  }
}

// Only the signal dispatcher calls this.
void ensure_listening() {
  static bool has_listener = false;
  const MemoryTagScope tag(MemoryTag::Serviceability);
  if (!has_listener) {
    delete std::exchange(server, new Server({.answer = answer_in_vm, .user = geteuid()}));
    start_listener();
    has_listener = true;
  } else if (!rendezvous->has_socket()) {
    server->interrupt();  // something that tidies /tmp has removed it
  }
}

// Next to an old trigger file the signal may be Ctrl-\ as well as a tool's, so it does both jobs.
bool claim_quit_signal() {
  const Trigger trigger = rendezvous->find_trigger();
  if (trigger != Trigger::None) ensure_listening();
  return trigger == Trigger::Fresh;
}

}  // namespace

void start(const FlagOrigins& flag_origins) {
  const MemoryTagScope tag(MemoryTag::Serviceability);
  const Flags& flags = vm().flags;
  remember_flag_origins(flag_origins);
  rendezvous = new Rendezvous;
  rendezvous->remove_files();

  at_vm_exit(remove_files_for_good);
  // Native code may call exit. (An atexit handler of ours would be dropped: see main.cpp.)
  on_exit([](int, void*) { rendezvous->remove_files(); }, nullptr);
  add_crash_section("Files for the JDK's tools", remove_files_after_crash);

  if (!flags.DisableAttachMechanism) offer_quit_signal_to(claim_quit_signal);
  // A SIGTERM may have begun the exit already.
  const MutexLock lock(files_mutex);
  if (flags.UsePerfData && !flags.PerfDisableSharedMem && !is_ending) publish_perf_data();
}

}  // namespace cortado::attach
