// Running javac, which is a Java program, on a cortado of its own. The launcher and the labs both
// compile in this way, so neither needs HotSpot.
//
// What runs is javac/SourceCompiler.java, built ahead into lib/cortado-javac.jar.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "services/common/java/compile_cache.hpp"
#include "services/common/java/jdk_locator.hpp"
#include "vm/base/function_ref.hpp"

namespace cortado {

struct CompileJob {
  std::filesystem::path folder;  // receives the files that compile_cache.hpp describes
  // Compiled together with the sources that it names. If empty, all of FOLDER/src is compiled.
  std::string main_file;
};

// The command's exit statuses, other than 0. SourceCompiler.java has the same numbers.
inline constexpr int rejected_status = 10;  // it has printed the program's errors
inline constexpr int no_room_status = 11;   // the folder would not take the result

// `vm` is the path of cortado. Besides the class path, javac sees the class cortado.VM.
std::vector<std::string> javac_command(const std::string& vm, std::span<const CompileJob> jobs,
                                       std::span<const std::string> options);

// The part of a request to the cache that stands for the compiler. Throws StartupError.
std::string describe_compiler(const Jdk& jdk, std::span<const std::string> options);

// Finds the program in the cache, or else calls `compile` with an empty folder: in the cache if
// there is room, and otherwise a temporary one. `compile` returns the command's status.
// Gives nothing if the program did not compile. Throws StartupError if no folder has room.
std::optional<ProgramFolder> find_or_compile(
    const std::string& request, FunctionRef<int(const std::filesystem::path&)> compile);

}  // namespace cortado
