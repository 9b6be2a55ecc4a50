// The files that come with the executable: bin/cortado has lib/ beside its folder.
#pragma once

#include <filesystem>
#include <string>

namespace cortado {

// The path of lib/cortado.jar, which holds the class cortado.VM. The file may be missing.
std::string cortado_jar();
// For cortado-lab: the `cortado` beside it.
std::filesystem::path vm_executable();

}  // namespace cortado
