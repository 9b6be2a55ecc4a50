// What the machine offers this process, a container's limits included.
#pragma once

#include <cstddef>

namespace cortado::machine {

int processor_count();
size_t physical_memory();
bool is_limited_by_container();
// What `ulimit -v` leaves for further mappings. SIZE_MAX if there is no limit.
size_t free_address_space();

}  // namespace cortado::machine
