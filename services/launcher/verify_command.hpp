// cortado --verify FILE.class...: loads and verifies class files, and runs nothing of them.
#pragma once

#include "services/launcher/options/command_line.hpp"

namespace cortado {

// Prints every fault of every file, and returns the exit status. The caller is in the VM.
int verify_files(const CommandLine& line);

}  // namespace cortado
