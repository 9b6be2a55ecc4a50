// `cortado-lab explore`: runs a program under many seeds, and groups the runs by how they end.
//
// Each runs just as it would under `step`, so a seed that shows a bug here shows it there.
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <mutex>

#include "services/common/text.hpp"
#include "services/common/wording.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/common/parallel.hpp"
#include "services/lab/common/words.hpp"
#include "services/lab/debugger/vm_process.hpp"
#include "services/lab/projects/project_run.hpp"

namespace cortado::lab {
namespace {

using Clock = std::chrono::steady_clock;

struct Outcome {
  std::string kind = "output";  // or "exception", "deadlock", "timeout"
  std::string detail;           // the stepper's explanation of those, or why the run failed
  std::string output;           // its end
  uint64_t output_hash = 0;
  int exit_status = 0;
  std::vector<int64_t> seeds;

  // A bug is one outcome, whatever was printed before it.
  std::string key() const {
    if (kind == "output") return format("{} {}", exit_status, output_hash);
    return kind + detail;
  }
};

// Where an object lies differs from seed to seed, and makes no difference.
std::string without_addresses(std::string text) {
  for (size_t start = 0; (start = text.find(" <0x")) != std::string::npos;) {
    text.erase(start, std::min(text.find('>', start), text.size()) - start + 1);
  }
  return text;
}

std::string last_of_output(const Output& output, bool is_error) {
  constexpr size_t most_kept = 2000;
  std::string text;
  for (const Output::Piece& piece : output.pieces) {
    if (piece.is_error == is_error) text += piece.text;
  }
  return text.size() <= most_kept ? text : "..." + text.substr(text.size() - most_kept);
}

Outcome run_seed(const RunOptions& options, std::chrono::seconds limit) {
  RelayedInput input;
  VmProcess child(options, input);
  // The time runs from the first stop, so it leaves out the compiling of a source file.
  constexpr std::chrono::seconds time_to_start(60);
  Clock::time_point deadline = Clock::now() + time_to_start + limit;
  Outcome outcome;
  const auto check_time = [&] {
    if (Clock::now() < deadline) return;
    if (outcome.kind == "output")
      outcome = {"timeout", format("Still running after {} s.", limit.count())};
    child.kill();
  };
  bool has_started = false;
  while (const std::optional<std::string> line = child.receive(check_time)) {
    if (!std::exchange(has_started, true)) {
      deadline = Clock::now() + limit;
      // Following stores makes the start of a run slow, and nobody will look at these.
      child.send("ignore-cards");
      child.receive(check_time);
    }
    const Json stop = from_text(*line);
    const std::string kind = text_at(stop, "kind");
    if (outcome.kind == "output" && (kind == "exception" || kind == "deadlock")) {
      outcome = {kind, without_addresses(text_at(stop, "explanation"))};
    }
    child.send("continue");
  }
  const Output output = child.take_output();
  if (!has_started) throw Error("The program did not get to main.\n" + output.text());
  outcome.output = last_of_output(output, /*is_error=*/false);
  outcome.output_hash = child.output_hash();
  outcome.exit_status = child.exit_status();
  // Such as the report of -XX:+CheckCollector.
  if (outcome.kind == "output" && outcome.exit_status != 0) {
    outcome.detail = last_of_output(output, /*is_error=*/true);
  }
  return outcome;
}

// The runs so far, grouped by their outcomes.
class Groups {
 public:
  // Returns how many groups there are.
  int64_t add(int64_t seed, const Outcome& outcome) {
    const std::lock_guard lock(mutex_);
    Outcome& group = groups_.try_emplace(outcome.key(), outcome).first->second;
    // The lowest seed speaks for the group, whichever finished first.
    if (!group.seeds.empty() && seed < group.seeds.front()) {
      group.output = outcome.output;
      group.detail = outcome.detail;
    }
    group.seeds.insert(std::ranges::upper_bound(group.seeds, seed), seed);
    return std::ssize(groups_);
  }

  std::vector<Outcome> commonest_first() const {
    std::vector<Outcome> outcomes;
    for (const auto& group : groups_) outcomes.push_back(group.second);
    std::ranges::sort(outcomes, {}, [](const Outcome& outcome) {
      return std::pair(-std::ssize(outcome.seeds), outcome.seeds.front());
    });
    return outcomes;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, Outcome> groups_;
};

std::vector<Outcome> run_seeds(const RunOptions& options, int64_t count, int64_t jobs,
                               std::chrono::seconds limit) {
  Groups groups;
  Progress progress(count, "seeds");
  const auto run = [&](int64_t seed) {
    RunOptions seeded = options;
    seeded.seed = seed;
    progress.count_one(", " + counted(groups.add(seed, run_seed(seeded, limit)), "outcome"));
  };
  run(1);  // alone, so that a source file is compiled once
  in_parallel(jobs, count - 1, [&](int64_t number) { run(2 + number); });
  return groups.commonest_first();
}

std::string outcome_view(const Outcome& outcome) {
  constexpr size_t most_lines = 5;
  std::string text = format("\n{}, such as seed {}: {}", counted(std::ssize(outcome.seeds), "run"),
                            outcome.seeds.front(), outcome.kind);
  if (outcome.kind == "output" && outcome.exit_status != 0)
    text += format(", status {}", outcome.exit_status);
  text += "\n";
  const std::vector<std::string> lines = split_lines(outcome.output);
  if (lines.size() > most_lines) text += "  out| ...\n";
  for (size_t i = lines.size() - std::min(lines.size(), most_lines); i < lines.size(); i++) {
    text += format("  out| {}\n", lines[i]);
  }
  for (const std::string& line : split_lines(outcome.detail)) {
    if (!line.empty()) text += format("  {}\n", line);
  }
  return text;
}

std::string report(const std::vector<Outcome>& outcomes, int64_t count, bool all) {
  constexpr int most_outputs = 6;
  std::string text =
      format("{}, {}.\n", counted(count, "seed"), counted(std::ssize(outcomes), "outcome"));
  int outputs = 0;
  for (const Outcome& outcome : outcomes) {
    if (all || outcome.kind != "output" || ++outputs <= most_outputs) text += outcome_view(outcome);
  }
  if (outputs > most_outputs) {
    text += format("\n... and {} (--all).\n", counted(outputs - most_outputs, "other output"));
  }
  return text +
         "\nTo watch one, give its seed to cortado-lab step --seed N, with the same flags.\n";
}

Json as_json(const std::vector<Outcome>& outcomes, int64_t count) {
  Json list = Json::array();
  for (const Outcome& outcome : outcomes) {
    list.push_back({{"kind", outcome.kind},
                    {"count", outcome.seeds.size()},
                    {"seed", outcome.seeds.front()},
                    {"seeds", outcome.seeds},
                    {"detail", outcome.detail},
                    {"output", outcome.output},
                    {"exit_status", outcome.exit_status}});
  }
  return {{"seeds", count}, {"outcomes", list}};
}

int explore(const Invocation& invocation) {
  if (seed_among_vm_flags(invocation)) throw Error("explore chooses the seeds. Use --seeds N.");
  const RunOptions options = read_run_options(invocation);
  if (!options.input.empty() && !is_regular_file(options.input)) {
    throw Error("Every run needs the same input, so --input must be an ordinary file.");
  }
  const int64_t count = invocation.number("--seeds", 1, 1'000'000).value_or(100);
  const std::chrono::seconds limit(invocation.number("--timeout", 1, 86'400).value_or(10));

  const std::vector<Outcome> outcomes = run_seeds(options, count, read_jobs(invocation), limit);
  write_text(stdout, invocation.has("--json")
                         ? to_text(as_json(outcomes, count)) + "\n"
                         : printable(report(outcomes, count, invocation.has("--all"))));
  return 0;
}

const Registration registration({
    .name = "explore",
    .help = "Run a program under many seeds, and group the outcomes",
    .options = {{"--seeds", "N", "Try seeds 1 to N; 100 unless given"},
                {"--jobs", "N", "Runs at a time; one for each processor unless given"},
                {"--timeout", "SECONDS", "Give up on a run after this long; 10 unless given"},
                {"--input", "FILE", "The program's standard input"},
                test_option(),
                {"--all", "", "List every different output"},
                {"--json", "", "Print the outcomes as JSON"}},
    .takes_program = true,
    .run = explore,
});

}  // namespace
}  // namespace cortado::lab
