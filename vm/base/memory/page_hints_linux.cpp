#include <sys/mman.h>

#include "vm/base/memory/page_hints.hpp"

namespace cortado {

void prefer_huge_pages(std::byte* start, size_t size) { madvise(start, size, MADV_HUGEPAGE); }

void prefault(std::byte* start, size_t size) { madvise(start, size, MADV_POPULATE_WRITE); }

}  // namespace cortado
