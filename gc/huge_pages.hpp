#pragma once

#include <cstddef>

namespace cortado {

// Hints that these committed pages will all be used, so the OS may back them 2 MB at a time. That
// saves a collection that fills fresh memory most of its page faults.
void prefer_huge_pages(std::byte* start, size_t size);

}  // namespace cortado
