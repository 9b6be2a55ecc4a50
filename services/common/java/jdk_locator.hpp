// Finding the JDK whose class library the program runs on.
#pragma once

#include <string>
#include <vector>

namespace cortado {

struct Jdk {
  std::string home;     // absolute, with symbolic links resolved
  std::string version;  // "17.0.9"
  int release = 0;      // 17
};

struct JdkSearch {
  std::string java_home;                     // JAVA_HOME
  std::string path;                          // PATH
  std::vector<std::string> install_folders;  // where to look for others, to suggest one

  static JdkSearch of_this_process();
};

// JAVA_HOME decides if it is set, and otherwise the first java on PATH. If that gives no supported
// JDK, throws a StartupError that lists the installed ones: it never picks another silently.
Jdk find_jdk(const JdkSearch& search);

}  // namespace cortado
