// `cortado-lab doctor`: says whether this machine can run the labs, and if not, what to do.
#include "services/lab/classroom/doctor.hpp"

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

std::string examine_confinement() {
  require_confinement();
  return "grade and serve can run other people's code";
}

struct Optional {
  const char* who_needs_it;
  std::string (*examine)();
};

std::map<std::string, Optional>& optional_examinations() {
  static std::map<std::string, Optional> by_name;
  return by_name;
}

const OptionalExamination confinement("confinement", "Only grade and serve need it.",
                                      examine_confinement);

// Returns whether all is there.
bool report_optional() {
  bool has_all = true;
  for (const auto& [name, optional] : optional_examinations()) {
    try {
      print(stdout, "  ok    {:12} {}\n", name, printable(optional.examine()));
    } catch (const Error& error) {
      print(stdout, "  no    {:12} {} {}\n", name, optional.who_needs_it,
            replaced(printable(error.what()), "\n", "\n" + std::string(21, ' ')));
      has_all = false;
    }
  }
  return has_all;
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
  const bool has_all = report_optional();
  print(stdout, "\nAll is well{}. cortado-lab list shows the labs.\n",
        has_all ? "" : " for the labs");
  return 0;
}

const Registration registration({.name = "doctor",
                                 .help = "Check that this machine can run the labs",
                                 .run = doctor});

}  // namespace

OptionalExamination::OptionalExamination(const char* name, const char* who_needs_it,
                                         std::string (*examine)()) {
  optional_examinations()[name] = {who_needs_it, examine};
}

}  // namespace cortado::lab
