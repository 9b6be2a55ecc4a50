// `cortado Foo.java`: compile the file, or find it compiled, and then run it as a class.
//
// `java Foo.java` runs javac inside the VM that then runs the program. Here that would bury the
// program's own allocations, collections and loaded classes under the compiler's. So javac runs
// in a child process (javac_command.hpp), and the VM sees only class files.
#pragma once

#include <optional>

#include "services/common/java/compile_cache.hpp"
#include "services/common/java/jdk_locator.hpp"
#include "services/launcher/options/command_line.hpp"

namespace cortado {

// Changes `line` from SourceFile mode to Class mode. The result must live while the program runs.
// Gives nothing if javac has reported errors. Throws StartupError.
std::optional<ProgramFolder> compile_source_file(CommandLine& line, const Jdk& jdk);

}  // namespace cortado
