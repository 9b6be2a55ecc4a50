#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>

#include "vm/base/machine.hpp"
#include "vm/base/memory_reserve.hpp"
#include "vm/base/native_memory.hpp"
#include "vm/base/units.hpp"

namespace cortado::memory_reserve {
namespace {

// It is never touched, so it costs only address space.
constexpr size_t reserve_size = 16 * megabyte;
std::atomic<void*> reserve = nullptr;
bool is_needed = false;

bool is_limited(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

}  // namespace

void start() {
  is_needed = is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA);
  // malloc would make 8 arenas for each processor. Each takes 64 MB of address space and keeps what
  // its threads free, so the footprint would creep up for as long as threads come and go.
  mallopt(M_ARENA_MAX, is_needed ? 1 : std::max(machine::processor_count(), 2));
}

bool refill() {
  if (!is_needed || reserve != nullptr) return true;
  void* block = allocate_native(reserve_size, MemoryTag::Internal);
  if (block == nullptr) return false;
  free_native(reserve.exchange(block));  // another thread may have been refilling too
  return true;
}

void release() { free_native(reserve.exchange(nullptr)); }

}  // namespace cortado::memory_reserve
