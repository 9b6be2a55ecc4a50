// The flags that -XX:Seed changes. A run is there to be watched, so they trade speed for clarity.
#pragma once

#include "services/launcher/command_line.hpp"

namespace cortado {

// Does nothing without a seed, and leaves alone any flag that the user has set.
void apply_seeded_defaults(CommandLine& line);

}  // namespace cortado
