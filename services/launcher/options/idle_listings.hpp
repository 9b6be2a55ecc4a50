// A flag such as -XX:+PrintEscapeAnalysis has nothing to print while its subject is off. Silence
// would look like an answer, so the launcher says what is off, and how to turn it on.
#pragma once

#include "services/launcher/options/command_line.hpp"

namespace cortado {

// Adds a note for each such flag. Call it after the implied defaults.
void note_idle_listings(CommandLine& line);

// Whether a listing will be printed that a short program would not wait for. One that is idle does
// not count, so asking for it leaves a seeded run as it is.
bool wants_listing_at_once(const CommandLine& line);

}  // namespace cortado
