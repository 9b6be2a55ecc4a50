#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "codecache/dual_mapping.hpp"

namespace cortado {
namespace {

// `ulimit -f` applies to a file in memory too, and going over it is a fatal signal.
bool may_have_file_of(size_t size) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur;
}

bool map_over(const Reservation& range, int file, int access) {
  return mmap(range.start(), range.size(), access, MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED;
}

}  // namespace

bool map_twice(const Reservation& executable, const Reservation& writable) {
  if (!may_have_file_of(executable.size())) return false;
  int file = memfd_create("code cache", MFD_CLOEXEC);
  // Confined code may not make one, and has a /tmp in memory whose size is bounded.
  if (file < 0) file = open("/tmp", O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRWXU);
  if (file < 0) return false;
  const bool is_mapped = ftruncate(file, static_cast<off_t>(executable.size())) == 0 &&
                         map_over(executable, file, PROT_READ | PROT_EXEC) &&
                         map_over(writable, file, PROT_READ | PROT_WRITE);
  close(file);
  return is_mapped;
}

}  // namespace cortado
