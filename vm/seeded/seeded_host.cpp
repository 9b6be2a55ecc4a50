// Every way in which the VM's core behaves differently in a seeded run begins here.
//
// A few threads of a seeded run are not scheduled, or not at the moment: the launcher's first
// thread, and any that is outside. For them Scheduler::caller() is null. They may not touch the
// scheduler, and so mostly get the real machine's behaviour.
#include "vm/seeded/seeded_host.hpp"

#include <atomic>

#include "vm/base/host.hpp"
#include "vm/base/units.hpp"
#include "vm/oops/symbol.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/seeded/scheduler.hpp"
#include "vm/seeded/seeded_memory.hpp"
#include "vm/seeded/seeded_natives.hpp"
#include "vm/seeded/stand_in_machine.hpp"

namespace cortado {
namespace {

// Noon UTC on 1 January 2025.
constexpr int64_t start_date = 1'735'732'800 * nanos_per_second;
// Reading the clock takes time, so that a loop that waits for it to move comes to an end.
constexpr int64_t clock_reading_nanos = 100;

Scheduler& scheduler() { return Scheduler::get(); }
bool has_turn() { return Scheduler::caller() != nullptr; }

class SeededHost final : public Host {
  // Blocking.

  bool park(Parker& parker, int64_t deadline) override {
    if (has_turn()) return scheduler().park(parker, deadline);
    // Linux knows only the real clock.
    if (deadline != clock::forever) deadline = clock::real_now() + (deadline - now());
    return Host::park(parker, deadline);
  }

  void unpark(Parker& parker) override {
    Host::unpark(parker);
    if (has_turn()) return scheduler().unparked(parker);
    scheduler().post_external_event();
  }

  // Even on the thread with the turn, a handler may have interrupted the scheduler itself.
  void unpark_from_signal_handler(Parker& parker) override {
    Host::unpark(parker);
    scheduler().post_external_event();
  }

  void yield() override {
    if (has_turn()) return scheduler().yield();
    Host::yield();
  }

  bool go_outside(OutsideReason reason) override {
    if (!has_turn()) return false;
    scheduler().go_outside(reason);
    return true;
  }

  void come_back() override {
    if (!has_turn()) scheduler().come_back();
  }

  // Time.

  int64_t now() override { return scheduler().time(); }
  int64_t uptime() override { return now(); }
  int64_t wall_time() override { return start_date + now(); }

  // Its origin is arbitrary. Taking that from the seed gives `new Random()` other numbers for each.
  int64_t nano_time_for_java() override {
    take_time(clock_reading_nanos);
    return now() + RandomStream(scheduler().seed()).below(1000 * nanos_per_second);
  }

  int64_t wall_time_for_java() override {
    take_time(clock_reading_nanos);
    return wall_time();
  }

  void take_time(int64_t nanos) override {
    if (has_turn()) scheduler().take_time(nanos);
  }

  void take_time_for_work(int64_t nanos) override {
    if (has_turn()) scheduler().take_time_for_work(nanos);
  }

  // Randomness.

  uint64_t entropy() override { return has_turn() ? scheduler().entropy() : Host::entropy(); }
  std::optional<uint64_t> draw_identity_hash_seed() override { return entropy(); }

  // Taken from the clock, the order would depend on how long the boot had been.
  int64_t collection_order_seed() override {
    return static_cast<int64_t>(RandomStream(scheduler().seed()).next() | 1);
  }

  // Threads.

  ScheduledThread* new_thread_record() override {
    return has_turn() ? new ScheduledThread : nullptr;
  }
  void add_thread(ScheduledThread& thread) override { scheduler().add(thread); }
  void begin_thread(ScheduledThread& self) override { scheduler().begin(self); }
  bool has_ended(const ScheduledThread& thread) override { return thread.state == RunState::Ended; }
  void delete_thread_record(ScheduledThread* thread) override { delete thread; }

  int current_thread_id() override {
    return has_turn() ? Scheduler::caller()->id : Host::current_thread_id();
  }

  void current_thread_renamed(std::string_view name) override {
    if (has_turn()) Scheduler::caller()->name = name;
  }

  std::optional<int64_t> cpu_time_of(int thread_id) override {
    if (!has_turn()) return std::nullopt;
    for (const ScheduledThread* thread : scheduler().threads()) {
      if (thread->id == thread_id) return scheduler().ticks_used_by(*thread);
    }
    return -1;
  }

  void java_thread_created(JavaThread& thread) override {
    scheduler().threads().back()->java = &thread;
  }

  void current_java_thread_is(JavaThread* thread) override {
    scheduler().bind(thread, thread != nullptr ? &thread->ticks_left : nullptr);
  }

  // The JDK's cleaners are of this class, and wake once a minute to find nothing to do.
  void java_thread_started(const JavaThread& self) override {
    if (!has_turn()) return;
    Scheduler::caller()->is_housekeeper =
        self.thread_object->klass()->name->view() == "jdk/internal/misc/InnocuousThread";
  }

  void java_status_changed(const JavaThread& thread) override {
    scheduler().note_change_of(thread);
  }

  // The machine has one size everywhere, and so have thread pools and the heap.

  int processor_count() override { return 4; }
  size_t physical_memory() override { return 4 * gigabyte; }
  bool is_limited_by_container() override { return false; }

  Properties properties_for_library(const Properties& real) override {
    return stand_in_machine::hide(real);
  }

  // Addresses.

  // One range after another, far from all that the kernel places.
  void* address_for_reservation(size_t size) override {
    static std::atomic<uintptr_t> next = uintptr_t{0x40} << 40;
    constexpr size_t largest_step = 64 * gigabyte;
    if (size > largest_step) return nullptr;
    return reinterpret_cast<void*>(next.fetch_add(align_up(size, 2 * megabyte)));
  }

  void* allocate_for_java(size_t size) override {
    return seeded_memory::allocate(size, MemoryTag::Other);
  }
  void* reallocate_for_java(void* block, size_t size) override {
    return seeded_memory::reallocate(block, size, MemoryTag::Other);
  }
  void free_for_java(void* block) override { seeded_memory::free(block); }

  // Native calls.

  const NativeCallWrapper* wrapper_for(const Method& method) override {
    return &seeded_wrapper_for(method);
  }
};

constinit SeededHost seeded_host;

}  // namespace

void install_seeded_host() {
  replace_host(seeded_host, {.runs_one_thread_at_a_time = true,
                             .repeats_thread_order = true,
                             .has_virtual_time = true,
                             .hides_process = true});
  detail::is_seeded = true;
}

}  // namespace cortado
