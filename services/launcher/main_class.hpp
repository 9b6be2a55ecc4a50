// Loading the main class and calling main. The caller is the main thread, in a booted VM.
#pragma once

#include <string>
#include <string_view>

#include "services/launcher/options/command_line.hpp"

namespace cortado {

struct Object;

// The half of java's launcher that is written in Java, and so is part of the class library.
inline constexpr std::string_view launcher_helper = "sun/launcher/LauncherHelper";

// An argument is bytes in the locale's encoding, which the class library knows.
Object* argument_string(const std::string& argument);

// Returns when main does. Throws JavaException if main does, and StartupError if it cannot be run.
void run_main_class(const CommandLine& line);

}  // namespace cortado
