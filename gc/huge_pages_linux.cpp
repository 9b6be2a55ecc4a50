#include <sys/mman.h>

#include "gc/huge_pages.hpp"

namespace cortado {

void prefer_huge_pages(std::byte* start, size_t size) { madvise(start, size, MADV_HUGEPAGE); }

}  // namespace cortado
