#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "vm/base/check.hpp"
#include "vm/base/sync/fences.hpp"

namespace cortado {
namespace {

bool membarrier(int command) { return syscall(SYS_membarrier, command, 0, 0) == 0; }

}  // namespace

// Before main, because registering takes milliseconds once the process has a second thread.
const bool can_fence_other_threads = membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED);

void rare_fence() {
  if (!can_fence_other_threads) return frequent_fence();
  check(membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED), "the kernel refused a memory fence");
}

}  // namespace cortado
