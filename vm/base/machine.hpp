// What the machine offers this process, a container's limits included.
#pragma once

#include <cstddef>

namespace cortado::machine {

int processor_count();
size_t physical_memory();
bool is_limited_by_container();

}  // namespace cortado::machine
