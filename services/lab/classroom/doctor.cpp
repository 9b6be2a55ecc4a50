// `cortado-lab doctor`: says whether this machine can run the labs, and if not, what to do.
#include "services/common/text.hpp"
#include "services/common/wording.hpp"
#include "services/lab/classroom/confinement.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/javac.hpp"
#include "services/lab/classroom/lab.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/subcommand.hpp"
#include "services/lab/common/words.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"

namespace cortado::lab {
namespace {

constexpr Limits patient{.time = std::chrono::minutes(1)};

// Each examination returns what it found, or throws the remedy.

std::string examine_jdk() { return format("{}, in {}", chosen_jdk().version, chosen_jdk().home); }

Compiled compile_hello() {
  const Files sources = {{"Hello.java", R"(public class Hello {
    public static void main(String[] args) {
        System.out.print("Hello from " + System.getProperty("java.vm.name"));
    }
})"}};
  Compiled hello = compile(sources, Concatenation::Usual, patient);
  if (!hello.folder) throw Error(hello.errors);
  return hello;
}

std::string examine_javac() {
  compile_hello();
  return "compiles hello-world";
}

std::string examine_vm() {
  const Compiled hello = compile_hello();
  const Ending ending =
      run_limited({.command = {vm_executable(), "-cp", hello.classes(), "Hello"}}, patient);
  if (ending.status == 0 && ending.output.starts_with("Hello")) return ending.output;
  throw Error(format("{} failed. {}", vm_executable().native(), ending.explanation()));
}

std::string examine_labs() {
  return format("{}, in {}", counted(std::ssize(stock_labs()), "lab"),
                (samples_folder() / "labs").native());
}

// A student can do without it, so it is no failure.
void report_confinement() {
  try {
    require_confinement();
    print(stdout, "  ok    {:12} grade and serve can run other people's code\n", "confinement");
  } catch (const Error& error) {
    print(stdout, "  no    {:12} Only grade and serve need it. {}\n", "confinement",
          replaced(printable(error.what()), "\n", "\n" + std::string(21, ' ')));
  }
}

// Each builds on those before it, so the first failure is the one to mend.
int doctor(const Invocation& /*invocation*/) {
  const std::pair<const char*, std::string (*)()> examinations[] = {
      {"JDK", examine_jdk},
      {"javac", examine_javac},
      {"hello-world", examine_vm},
      {"labs", examine_labs},
  };
  for (const auto& [name, examine] : examinations) {
    try {
      print(stdout, "  ok    {:12} {}\n", name, printable(examine()));
    } catch (const std::exception& error) {
      print(stdout, "  FAIL  {:12} {}\n", name, printable(error.what()));
      return 1;
    }
  }
  report_confinement();
  write_text(stdout, "\nAll is well. cortado-lab list shows the labs.\n");
  return 0;
}

const Registration registration({.name = "doctor",
                                 .help = "Check that this machine can run the labs",
                                 .run = doctor});

}  // namespace
}  // namespace cortado::lab
