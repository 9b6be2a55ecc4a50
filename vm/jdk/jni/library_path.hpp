#pragma once

#include <string>

namespace cortado {

// The default of java.library.path: where that JDK's own `java` looks for System.loadLibrary.
std::string native_library_path(const std::string& java_home);

}  // namespace cortado
