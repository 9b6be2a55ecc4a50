// An exported page is handed to a class, so it should not tell them about the instructor's machine,
// nor give them the seed of a test. Stops have no folder's name to begin with, since the class
// library works with stand-ins (vm/seeded/stand_in_machine.hpp). That leaves the command line and
// the seed. What the program itself prints or holds is its own, and is never changed.
#pragma once

#include <string>

#include "services/lab/common/json.hpp"
#include "services/lab/debugger/run_options.hpp"

namespace cortado::viewer {

struct Title {
  std::string program;  // the lab, or the program without its folder and then its arguments
  std::string flags;    // with each path cut down to its last part
};

Title public_title(const lab::RunOptions& run);
void make_public(lab::Json& stop, const lab::RunOptions& run);

}  // namespace cortado::viewer
