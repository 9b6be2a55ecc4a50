// An exported page is handed to a class, so it should not tell them about the instructor's machine,
// nor give them the seed of a test.
#pragma once

#include <string>

#include "services/lab/debugger/run_options.hpp"

namespace cortado::viewer {

// The command line, with each path cut down to its last part.
std::string public_title(const lab::RunOptions& run);
// `stops` is JSON. The folders of this user become "...", and a secret seed is taken out.
std::string public_stops(std::string stops, const lab::RunOptions& run);

}  // namespace cortado::viewer
