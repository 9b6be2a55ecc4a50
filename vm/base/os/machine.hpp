// What the machine offers this process, a container's limits included.
#pragma once

#include <cstddef>
#include <string>

namespace cortado::machine {

int processor_count();
size_t physical_memory();
bool is_limited_by_container();
// What `ulimit -v` leaves for further mappings. SIZE_MAX if there is no limit.
size_t free_address_space();
// The size for a range that is reserved just in case, and mostly stays empty: all that is wanted,
// or under a low `ulimit -v` a part in proportion. The answer is the same all through a run.
size_t affordable_reservation(size_t wanted);
// For the message about a reservation that failed: how `ulimit -v` stands, and the remedy.
std::string explain_address_space();

// Raises the soft limit of `ulimit -n` to the hard one, as java does.
void allow_most_open_files();
size_t open_file_limit();

}  // namespace cortado::machine
