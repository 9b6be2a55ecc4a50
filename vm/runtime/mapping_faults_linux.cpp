#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <utility>

#include "vm/base/units.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/java_thread.hpp"
#include "vm/runtime/mapping_faults.hpp"

namespace cortado {
namespace {

// A signal handler may not take a Mutex.
class SpinLock {
 public:
  void lock() {
    while (is_held_.test_and_set()) continue;
  }
  void unlock() { is_held_.clear(); }

 private:
  std::atomic_flag is_held_;
};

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

// A long copy faults on page after page, and is done with the oldest when the ring comes round.
SpinLock ring_lock;
std::array<StandIn, 16> ring;
size_t next_in_ring = 0;

thread_local bool has_faulted = false;

bool provide_stand_in(void* page) {
  const std::lock_guard lock(ring_lock);
  if (std::ranges::count(ring, page, &StandIn::page) != 0) return true;
  StandIn& oldest = ring[next_in_ring++ % ring.size()];
  oldest.undo();
  return oldest.replace(page);
}

// Another thread that still needs its own just faults again.
void undo_stand_ins() {
  const std::lock_guard lock(ring_lock);
  for (StandIn& stand_in : ring) stand_in.undo();
}

}  // namespace

bool survive_mapping_fault(void* address) {
  JavaThread* thread = JavaThread::current_or_null();
  if (thread == nullptr || is_safe(thread->state)) return false;
  const size_t offset_in_page = reinterpret_cast<uintptr_t>(address) % page_size;
  if (!provide_stand_in(static_cast<std::byte*>(address) - offset_in_page)) return false;
  has_faulted = true;
  thread->poll_word |= poll_bits::stop;
  return true;
}

void throw_if_mapping_faulted() {
  if (!std::exchange(has_faulted, false)) return;
  undo_stand_ins();
  JavaThread& thread = JavaThread::current();
  if (thread.stop_exception == nullptr) thread.poll_word &= ~poll_bits::stop;
  throw_new(errors::internal, "a fault occurred in an unsafe memory access operation");
}

}  // namespace cortado
