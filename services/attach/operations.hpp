// The operations that a request can name. jcmd has one, which carries any command. The older tools
// each have their own, and here those are other spellings of a command.
#pragma once

#include "services/attach/protocol.hpp"

namespace cortado::attach {

// The caller is in the VM. The reply is in standard UTF-8.
Reply perform(const Request& request);

}  // namespace cortado::attach
