#include "services/lab/projects/trial.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "services/lab/common/json_access.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

using Words = std::vector<std::string>;

constexpr const char* verdict_file = "verdict.json";
constexpr const char* statistics_file = "statistics.json";
// The time for the VM to write its own report, after a test has used up its seconds.
constexpr int64_t grace_seconds = 3;

// An exception says most at its start, and the graph verifier at its end.
std::string abridged(const std::string& text) {
  constexpr size_t lines_at_each_end = 30;
  constexpr size_t longest_line = 400;
  const Words lines = split_lines(trimmed(text));
  std::string result;
  for (size_t i = 0; i < lines.size(); i++) {
    if (i < lines_at_each_end || i + lines_at_each_end >= lines.size()) {
      result += lines[i].substr(0, longest_line) + "\n";
    } else if (i == lines_at_each_end) {
      result += "...\n";
    }
  }
  return result;
}

// For a crash or a loop that is not in a collector, which the referee leaves to us.
std::string explain_breakdown(const Project& project, const Json& verdict, const Ending& ending) {
  const bool is_crash = text_at(verdict, "verdict") == "crash";
  Words own;
  for (const Json& place : verdict.value("places", Json::array())) {
    const std::string text = place.is_string() ? place.get<std::string>() : "";
    if (text.starts_with(project.file + ":") && std::ranges::count(own, text) == 0)
      own.push_back(text);
  }
  // What precedes the VM's own report is the message of a check that failed, if there is one.
  const std::string message = abridged(ending.errors.substr(0, ending.errors.find("\ncortado ")));
  if (!own.empty()) {
    return format("{}It {} at {}.\n", message, is_crash ? "crashed" : "is in an endless loop",
                  join_text(own, ", called from "));
  }
  if (!is_crash) return "It ran out of time, outside your file. Does the program make progress?\n";
  return format("The VM crashed outside your file, perhaps in using what your code made.\n{}",
                abridged(ending.errors.substr(0, ending.errors.find("\nRecent events"))));
}

std::string explain(const Project& project, const ProjectTest& test, Ending& ending) {
  Json verdict = Json::parse(ending.files[verdict_file], nullptr, /*allow_exceptions=*/false);
  if (!verdict.is_object()) verdict = Json::object();
  const std::string word = text_at(verdict, "verdict");
  if (word == "fault") return abridged(text_at(verdict, "report") + "\n");
  if (word == "crash" || word == "out-of-time") return explain_breakdown(project, verdict, ending);
  if (!ending.passed_limit.empty()) return ending.explanation() + "\n";
  if (ending.status != 0) {
    return format("{}The run ended with status {}.\n", abridged(ending.errors), ending.status);
  }
  if (word != "clean") return "The process ended before the program had, so it has no verdict.\n";
  if (test.expected_output && trimmed(ending.output) != trimmed(*test.expected_output)) {
    return format("The program printed:\n{}It should print:\n{}", abridged(ending.output),
                  abridged(*test.expected_output));
  }
  return "";
}

}  // namespace

Words arguments_of(const Project& project, const ProjectTest& test, const Words& more_flags,
                   const std::filesystem::path& classes) {
  // The stepper would turn tracking on, and must show the very run that is marked.
  Words words = {"-XX:NativeMemoryTracking=off", "-cp", classes};
  const auto main_class = std::ranges::find_if(
      test.run, [](const std::string& word) { return !word.starts_with('-'); });
  words.insert(words.end(), project.flags.begin(), project.flags.end());
  words.insert(words.end(), test.run.begin(), main_class);
  words.insert(words.end(), more_flags.begin(), more_flags.end());
  words.insert(words.end(), main_class, test.run.end());
  return words;
}

Trial run_trial(const Rig& rig, const ProjectTest& test, int64_t seed, const Words& more_flags) {
  const std::filesystem::path home = rig.executable.parent_path().parent_path();
  // At the soft limit the VM gets a signal, and can say where it was.
  Job job{.command = {"/bin/sh", "-c", format("ulimit -S -t {} && exec \"$@\"", test.seconds), "sh",
                      rig.executable, format("-XX:Seed={}", seed), "-XX:+CheckCollector",
                      "-XX:CheckCollectorTimeout=1000",
                      format("-XX:CheckCollectorVerdict={}", verdict_file),
                      format("-XX:StatisticsFile={}", statistics_file)},
          .files = rig.classes,
          .wanted = {verdict_file, statistics_file},
          .readable = {home / "bin", home / "lib"}};
  const Words arguments = arguments_of(rig.project, test, more_flags, "classes");
  job.command.insert(job.command.end(), arguments.begin(), arguments.end());
  Limits limits = rig.limits;
  limits.time = std::chrono::seconds(test.seconds + grace_seconds);

  Ending ending = run_limited(job, limits);
  const std::string failure = explain(rig.project, test, ending);
  return {failure, failure.find("java.lang.OutOfMemoryError") != std::string::npos,
          ending.files[statistics_file]};
}

}  // namespace cortado::lab
