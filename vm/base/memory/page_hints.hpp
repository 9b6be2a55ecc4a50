// Hints that committed pages will all be used. A page fault costs more than filling the page, so
// whoever fills fresh memory gains from fewer of them. An OS may ignore either hint.
#pragma once

#include <cstddef>

namespace cortado {

// The OS may back them 2 MB at a time.
void prefer_huge_pages(std::byte* start, size_t size);

// The OS backs them now, in one go.
void prefault(std::byte* start, size_t size);

}  // namespace cortado
