// `cortado-lab list` and `cortado-lab start`: choosing a lab, and making a folder to work in.
#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/lab.hpp"
#include "services/lab/classroom/marking/marking.hpp"
#include "services/lab/classroom/marking/roster.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/subcommand.hpp"
#include "services/lab/common/words.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

int list(const Invocation& /*invocation*/) {
  Table table;
  for (const Manifest& lab : stock_labs()) {
    table.add({format("{:2}", lab.number), lab.name, format("{} min", lab.minutes), lab.question});
  }
  print(stdout, "{}\nTo begin one: cortado-lab start NAME\n", table.text());
  return 0;
}

Assignment choose_assignment(const Invocation& invocation) {
  Assignment assignment{.lab = find_lab(invocation.text("LAB").value_or("")),
                        .seed = invocation.number("--seed", 0, INT64_MAX).value_or(1),
                        .student = trimmed(invocation.text("--student").value_or("")),
                        .release = this_release()};
  if (!invocation.has("--student")) return assignment;
  if (invocation.has("--seed")) throw Error("An ID decides the seed. Give --seed or --student.");
  if (split_words(assignment.student).size() != 1) {
    throw Error("--student needs your ID as the class's roster has it, which is one word.");
  }
  assignment.seed = seed_of_student(assignment.student);
  return assignment;
}

int start(const Invocation& invocation) {
  const Assignment assignment = choose_assignment(invocation);
  const Lab lab(assignment.lab);
  const fs::path folder = invocation.text("DIR").value_or(lab.manifest().name);
  hand_out(files_to_hand_out(lab, assignment), folder);

  print(stdout, "Lab {}: {}, with seed {}.\n\n  cd {}\n", lab.manifest().number,
        lab.manifest().title, assignment.seed, shell_word(folder.native()));
  Table steps;
  steps.add({"less handout.md", "read what to do, and write your answers in answers.txt"});
  steps.add({"cortado-lab step", "watch the run; `view` shows it in a browser, with the handout"});
  steps.add({"cortado-lab check", "mark your answers"});
  write_text(stdout, steps.text());
  return 0;
}

const Registration list_registration({.name = "list", .help = "List the labs", .run = list});

const Registration start_registration({
    .name = "start",
    .help = "Make a folder with a lab's handout, program and answers.txt",
    .options = {{"LAB", "", "A lab's name or number, or the path to a lab", true},
                {"DIR", "", "The folder to make; the lab's name unless given"},
                {"--seed", "N", "The number that decides the problem; 1 unless given"},
                {"--student", "ID", "Take the seed from your ID on the class's roster"}},
    .run = start,
});

}  // namespace
}  // namespace cortado::lab
