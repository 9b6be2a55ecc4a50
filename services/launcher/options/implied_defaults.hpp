// The flags that -XX:Seed changes. A run is there to be watched, so they trade speed for clarity.
// One of them, -XX:-UseAccelerators, changes three more, with or without a seed.
#pragma once

#include "services/launcher/options/command_line.hpp"

namespace cortado {

// Leaves alone any flag that the user has set.
void apply_implied_defaults(CommandLine& line);

}  // namespace cortado
