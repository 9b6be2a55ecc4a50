// A whole cortado, with a student's file in place of one of its own.
//
// There is no plug-in interface. The installation has the VM's objects and headers, the *kit*, and
// the one file is compiled and linked with them. So every tool works with the result.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "services/common/java/compile_cache.hpp"
#include "services/lab/classroom/limited_run.hpp"
#include "services/lab/projects/project.hpp"

namespace cortado::lab {

// The VM stays on disk for as long as a copy of this lives.
struct StudentVm {
  std::shared_ptr<const ProgramFolder> folder;  // null if the file did not compile or link
  std::string messages;                         // the compiler's errors, or else its warnings

  std::filesystem::path executable() const { return folder->path() / "bin/cortado"; }
};

// Confined if `limits` says so. Otherwise the last few are cached. Throws Error if there is no g++.
StudentVm build_vm(const Project& project, const std::string& text, const Limits& limits);

std::filesystem::path kit_folder();
// The VM's .cpp files, as installed.
std::filesystem::path source_folder();

}  // namespace cortado::lab
