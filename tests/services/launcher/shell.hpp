// Runs the cortado executable from a test, with a command as a user would type it.
#pragma once

#include <sys/wait.h>

#include "tests/services/launcher/scratch_folder.hpp"
#include "vm/base/format.hpp"

namespace cortado {

struct Outcome {
  int status;
  std::string out;
  std::string error;
};

// $VM in the command is the executable under test.
inline Outcome run_in(const ScratchFolder& folder, const std::string& command,
                      const std::string& executable = "cortado") {
  const ScratchFolder streams;
  const std::string cortado_bin = std::filesystem::canonical("/proc/self/exe").parent_path();
  const std::string script = format(
      "cd {0} && unset CLASSPATH JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS && "
      "export PATH={1}:{2}/bin:\"$PATH\" JAVA_HOME={2} XDG_CACHE_HOME={0}/.cache LC_ALL=C.UTF-8 && "
      "VM={3} && ({4}) </dev/null >{5}/out 2>{5}/error",
      shell_word(folder.path()), shell_word(cortado_bin), shell_word(CORTADO_TEST_JAVA_HOME),
      executable, command, shell_word(streams.path()));
  const int status = std::system(script.c_str());
  return {WEXITSTATUS(status), streams.read("out"), streams.read("error")};
}

inline std::string program(const std::string& head, const std::string& body) {
  return format("{} {{\n  public static void main(String[] args) throws Exception {{\n{}\n}}\n}}\n",
                head, body);
}

}  // namespace cortado
