#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <utility>

#include "vm/base/host.hpp"
#include "vm/base/sync/fences.hpp"
#include "vm/base/sync/mutex.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/base/units.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/mapping_faults.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

struct StandIn {
  void* page = nullptr;
  void* original = nullptr;  // where the file's page is mapped meanwhile

  // The address is never unmapped, not even between the two steps.
  bool replace(void* faulting_page) {
    original =
        mremap(faulting_page, page_size, page_size, MREMAP_MAYMOVE | MREMAP_DONTUNMAP, nullptr);
    if (original == MAP_FAILED) return false;
    page = faulting_page;
    constexpr int zeros_in_place = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED;
    return mmap(page, page_size, PROT_READ | PROT_WRITE, zeros_in_place, -1, 0) != MAP_FAILED;
  }

  void undo() {
    if (page == nullptr) return;
    mremap(original, page_size, page_size, MREMAP_MAYMOVE | MREMAP_FIXED, page);
    page = nullptr;
  }
};

// The signal handler may take a Mutex: the signal comes from an access to a buffer, not from
// anywhere, so the thread holds none.
Mutex mutex;
// A long copy faults on page after page, and is done with the oldest when the ring comes round.
std::array<StandIn, 16> ring;
size_t next_in_ring = 0;
bool are_others_held = false;

thread_local bool has_stand_in = false;

bool has_faulted(const JavaThread& thread) { return (thread.poll_word & poll_bits::faulted) != 0; }

// Returns when each thread is safe, and so will stop on its way back, or has faulted itself.
void hold_other_threads() {
  // In a seeded run they wait for their turn, and this thread pauses its fault before that.
  if (are_others_held || host_traits().runs_one_thread_at_a_time) return;
  are_others_held = true;
  for (bool is_any_running = true; is_any_running; Parker::yield()) {
    is_any_running = false;
    vm().threads->for_each([&](JavaThread& thread) {
      if (has_faulted(thread)) return;
      if ((thread.poll_word.fetch_or(poll_bits::held) & poll_bits::held) == 0) rare_fence();
      is_any_running |= !is_safe(thread.state);
    });
  }
}

void release_other_threads() {
  if (!std::exchange(are_others_held, false)) return;
  vm().threads->for_each([](JavaThread& thread) {
    if ((thread.poll_word.fetch_and(~poll_bits::held) & poll_bits::held) != 0) thread.wake();
  });
}

bool provide_stand_in(void* page) {
  const MutexLock lock(mutex);
  hold_other_threads();
  has_stand_in = true;
  if (std::ranges::count(ring, page, &StandIn::page) != 0) return true;
  StandIn& oldest = ring[next_in_ring++ % ring.size()];
  oldest.undo();
  return oldest.replace(page);
}

// The caller holds the mutex. Another thread that still needs its stand-in just faults again.
void undo_stand_ins() {
  for (StandIn& stand_in : ring) stand_in.undo();
  has_stand_in = false;
  release_other_threads();
}

}  // namespace

bool survive_mapping_fault(void* address) {
  JavaThread* thread = JavaThread::current_or_null();
  if (thread == nullptr || is_safe(thread->state)) return false;
  // First, so that a thread that has the mutex does not wait for this one.
  thread->poll_word |= poll_bits::faulted;
  const size_t offset_in_page = reinterpret_cast<uintptr_t>(address) % page_size;
  return provide_stand_in(static_cast<std::byte*>(address) - offset_in_page);
}

void pause_mapping_fault() {
  if (!has_stand_in) return;
  {
    const MutexLock lock(mutex);
    undo_stand_ins();
  }
  // The caller may be about to park, and waiting for a Mutex may have used up its wake-up.
  Parker::current().unpark();
}

void throw_if_mapping_faulted() {
  JavaThread& thread = JavaThread::current();
  if (!has_faulted(thread)) return;
  {
    const MutexLock lock(mutex);
    undo_stand_ins();
    thread.poll_word &= ~poll_bits::faulted;
  }
  throw_new(errors::internal, "a fault occurred in an unsafe memory access operation");
}

}  // namespace cortado
