// A look at the program's files before the VM starts, and advice for when its main class fails.
#pragma once

#include <optional>
#include <string>

#include "services/launcher/options/command_line.hpp"

namespace cortado {

// The folder below which `file` lies at `relative`, if there is one.
std::optional<std::string> root_of(const std::string& file, const std::string& relative);

// Changes `line` from ClassFile mode to Class mode. A class file says which class it holds, and a
// class lies at its package's path below the class path, so the two together give the class path:
//
//   out/pkg/Foo.class  holds  pkg/Foo   ->   -cp out pkg.Foo
//
// Throws StartupError.
void locate_class_file(CommandLine& line);

// Throws StartupError unless the file can be read and is a whole zip archive.
void check_jar_file(const std::string& path);

// What to do about a main class that is not on the class path, or not under this name.
std::string advice_on_missing_class(const CommandLine& line, const std::string& class_name);
std::string advice_on_damaged_class();
std::string advice_on_class_version(int release);

}  // namespace cortado
