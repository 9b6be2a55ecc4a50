#include <sys/resource.h>

#include <atomic>

#include "vm/base/memory/malloc_policy.hpp"
#include "vm/base/memory/memory_reserve.hpp"
#include "vm/base/memory/native_memory.hpp"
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
  malloc_policy::start(is_needed);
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
