#include "services/lab/projects/checker.hpp"

#include <algorithm>
#include <utility>

#include "services/common/text.hpp"
#include "services/common/user_cache.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"

namespace cortado::lab {
namespace {

using Words = std::vector<std::string>;

struct Measures {
  std::string failure;
  int64_t seed = 1;
  std::vector<int64_t> values;  // one for each of the test's counts
};

std::optional<int64_t> statistic_in(const Trial& trial, const std::string& name) {
  const Json all = Json::parse(trial.statistics, nullptr, /*allow_exceptions=*/false);
  const Json::json_pointer place("/" + replaced(name, ".", "/"));
  if (!all.is_object() || !all.contains(place) || !all.at(place).is_number()) return std::nullopt;
  return all.at(place).get<int64_t>();
}

// A binary search. Nothing if even the largest size is too small.
std::optional<int64_t> smallest_heap(const Rig& rig, const ProjectTest& test, const Count& count,
                                     Words flags, Measures& measures) {
  flags.emplace_back();
  const auto smallest = std::ranges::partition_point(count.heap_kilobytes, [&](int64_t size) {
    flags.back() = format("-Xmx{}k", size);
    const Trial trial = run_trial(rig, test, measures.seed, flags);
    if (!trial.failure.empty() && !trial.ran_out_of_memory && measures.failure.empty()) {
      measures.failure = format("With {}:\n{}", flags.back(), trial.failure);
    }
    return !trial.failure.empty();
  });
  if (smallest == count.heap_kilobytes.end()) return std::nullopt;
  return *smallest;
}

// Stops at the first seed that fails.
Measures measure(const Rig& rig, const ProjectTest& test, const Words& more_flags) {
  Measures measures{.values = std::vector<int64_t>(test.counts.size())};
  for (; measures.seed <= test.seeds; measures.seed++) {
    const Trial trial = run_trial(rig, test, measures.seed, more_flags);
    measures.failure = trial.failure;
    for (size_t i = 0; i < test.counts.size() && measures.failure.empty(); i++) {
      const Count& count = test.counts[i];
      if (count.statistic.empty()) {
        const std::optional<int64_t> size = smallest_heap(rig, test, count, more_flags, measures);
        measures.values[i] += size.value_or(0);
        if (size || !measures.failure.empty()) continue;
        measures.failure = format("It runs out of memory in {} KB.\n", count.heap_kilobytes.back());
      } else if (const std::optional<int64_t> value = statistic_in(trial, count.statistic)) {
        measures.values[i] += *value;
      } else {
        measures.failure = format("The run's statistics have no {}.\n", count.statistic);
      }
    }
    if (!measures.failure.empty()) return measures;
  }
  measures.seed = 1;
  return measures;
}

// All that a count of the shipped VM depends on.
std::string key_of(const Project& project, const ProjectTest& test, const Words& more_flags) {
  std::string text = format("{} {} {} {} {}", change_time(vm_executable()), chosen_jdk().home,
                            chosen_jdk().version, test.seeds,
                            join_text(arguments_of(project, test, more_flags, ""), " "));
  for (const Count& count : test.counts) text += count.statistic + to_text(count.heap_kilobytes);
  for (const auto& program : project.programs) text += program.second;
  return digest(text);
}

}  // namespace

Compiled compile_tests(const Project& project) {
  Compiled tests =
      compile(project.programs, Concatenation::Inline, {.time = std::chrono::minutes(1)});
  if (!tests.folder) throw Error("The project's tests do not compile.\n" + tests.errors);
  return tests;
}

Checker::Checker(Project project)
    : project_(std::move(project)), classes_(compile_tests(project_).files()) {}

CheckResult Checker::check(const std::string& text, const CheckOptions& options) const {
  std::vector<const ProjectTest*> tests;
  for (const std::string& name : options.only) tests.push_back(&project_.test(name));
  for (const ProjectTest& test : project_.tests) {
    if (options.only.empty()) tests.push_back(&test);
  }
  CheckResult result{build_vm(project_, text, options.limits)};
  options.after_build(result.vm);
  for (const ProjectTest* test : tests) {
    if (!result.vm.folder) {
      result.tests.push_back({test->name, test->about, test->points, "It does not compile.\n"});
      continue;
    }
    const Rig rig{project_, classes_, result.vm.executable(), options.limits};
    options.after_test(result.tests.emplace_back(run_test(rig, *test)));
  }
  return result;
}

TestResult Checker::run_test(const Rig& rig, const ProjectTest& test) const {
  const Measures measures = measure(rig, test, {});
  TestResult result{test.name, test.about, test.points, measures.failure, measures.seed};
  if (!result.has_passed()) return result;
  for (size_t i = 0; i < test.counts.size(); i++) {
    const Count& count = test.counts[i];
    const int64_t value = measures.values[i];
    if (count.least && value < *count.least) {
      result.failure += format("The test needs at least {} {}, and the run had {}.\n", *count.least,
                               count.label, value);
    }
    if (count.least && !count.limit) continue;
    result.counts.push_back({count.label, value, shipped_counts(test, {})[i]});
    if (!count.limit) continue;
    const int64_t reference = shipped_counts(test, count.limit->flags)[i];
    const int64_t most = reference * count.limit->percent / 100;
    if (value <= most) continue;
    result.failure += format(
        "The run was right, but it had {} {}. To pass, it may have {}: {}% of "
        "the {} of {}.\n",
        value, count.label, most, count.limit->percent, reference, count.limit->label);
  }
  return result;
}

// They would double the time of each check, so they are kept, in memory and in the user's cache.
std::vector<int64_t> Checker::shipped_counts(const ProjectTest& test,
                                             const Words& more_flags) const {
  const std::string key = key_of(project_, test, more_flags);
  const std::lock_guard lock(mutex_);
  std::vector<int64_t>& counts = shipped_counts_[key];
  std::optional<std::filesystem::path> cache = user_cache_folder("counts");
  if (cache && !make_private_folder(*cache)) cache.reset();
  if (counts.empty() && cache) {
    const Json kept = Json::parse(read_whole_file(*cache / key).value_or(""), nullptr, false);
    if (kept.is_array() && kept.size() == test.counts.size()) kept.get_to(counts);
  }
  if (!counts.empty()) return counts;

  const Measures measures = measure({project_, classes_, vm_executable()}, test, more_flags);
  if (!measures.failure.empty()) {
    throw Error(format("The test {} is broken: the shipped VM fails it too.\n{}", test.name,
                       measures.failure));
  }
  if (cache) write_whole_file(*cache / key, to_text(measures.values));
  return counts = measures.values;
}

std::vector<std::string> TestResult::count_lines() const {
  Words lines;
  for (const CountResult& count : counts) {
    lines.push_back(format("{}: {} (shipped: {})", count.label, count.value, count.shipped));
  }
  return lines;
}

int64_t CheckResult::points() const {
  int64_t sum = 0;
  for (const TestResult& test : tests) sum += test.points();
  return sum;
}

int64_t CheckResult::possible_points() const {
  int64_t sum = 0;
  for (const TestResult& test : tests) sum += test.possible_points;
  return sum;
}

Marks CheckResult::as_marks() const {
  Marks marks;
  if (!vm.folder) marks.student_trouble = "It does not compile.\n" + vm.messages;
  for (const TestResult& test : tests) {
    marks.marks.push_back(
        {.question = {test.name, Question::Kind::Check, test.possible_points, test.about},
         .given = join_text(test.count_lines(), "; "),
         .verdict = test.has_passed() ? Mark::Verdict::Right : Mark::Verdict::Wrong,
         .advice = test.failure});
  }
  return marks;
}

Json CheckResult::as_json() const {
  Json list = Json::array();
  for (const TestResult& test : tests) {
    Json counts = Json::array();
    for (const CountResult& count : test.counts) {
      counts.push_back(
          {{"label", count.label}, {"value", count.value}, {"shipped", count.shipped}});
    }
    list.push_back({{"name", test.name},
                    {"about", test.about},
                    {"points", test.points()},
                    {"possible_points", test.possible_points},
                    {"failure", test.failure},
                    {"seed", test.seed},
                    {"counts", counts}});
  }
  return {{"built", vm.folder != nullptr},
          {"compiler_messages", vm.messages},
          {"points", points()},
          {"possible_points", possible_points()},
          {"tests", list}};
}

}  // namespace cortado::lab
