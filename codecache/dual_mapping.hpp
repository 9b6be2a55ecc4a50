// One piece of memory at two addresses: code runs at the one and is written at the other.
#pragma once

#include "vm/base/memory/reservation.hpp"

namespace cortado {

// Backs two fresh reservations of one size with the same pages, which cost nothing until they are
// touched. Returns false if the system refuses.
[[nodiscard]] bool map_twice(const Reservation& executable, const Reservation& writable);

}  // namespace cortado
