// A person's own Java, with the VM's flags and seed of their choice.
#include <algorithm>
#include <cctype>

#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/server/activity.hpp"
#include "vm/base/format.hpp"

namespace cortado::server {
namespace {

using lab::Error;
using lab::Files;

std::string setting(const Work& work, const std::string& key) {
  return work.contains(key) ? trimmed(work.at(key)) : "";
}

// A name becomes a path in a job's folder, and in the zip that a student unpacks.
Files sources_of(const Work& work) {
  Files sources = part_of(work, "file:");
  for (const auto& [name, text] : sources) {
    const std::string stem = name.substr(0, name.find('.'));
    const auto fits = [](unsigned char letter) { return isalnum(letter) != 0 || letter == '_'; };
    if (stem.empty() || name != stem + ".java" || !std::ranges::all_of(stem, fits)) {
      throw Error(
          format("'{}' is no name for a file. Use letters and digits, and end it in .java.", name));
    }
  }
  return sources;
}

// The file that was chosen if it has a main method, and else the first that has one.
std::string main_class(const Files& sources, const std::string& chosen) {
  const auto has_main = [](const auto& file) {
    return file.second.find("void main") != std::string::npos;
  };
  auto file = sources.find(chosen);
  if (file == sources.end() || !has_main(*file)) file = std::ranges::find_if(sources, has_main);
  if (file == sources.end())
    throw Error("No file has a method `public static void main(String[] args)`.");
  const std::string name = std::filesystem::path(file->first).stem();
  for (const std::string& line : split_lines(file->second)) {
    const std::vector<std::string> words = split_words(line.substr(0, line.find(';')));
    if (words.size() == 2 && words[0] == "package") return format("{}.{}", words[1], name);
  }
  return name;
}

// The VM would take a quarter of the whole machine's memory for its heap.
std::vector<std::string> flags_of(const Attempt& attempt) {
  std::vector<std::string> flags = split_words(setting(attempt.work, "flags"));
  for (const std::string& flag : flags) {
    if (!flag.starts_with('-'))
      throw Error(format("'{}' is not a flag, which begins with a hyphen.", flag));
  }
  flags.insert(flags.begin(), format("-Xmx{}m", attempt.limits.memory_megabytes / 2));
  const std::string collector = setting(attempt.work, "collector");
  if (!collector.empty()) flags.insert(flags.begin(), "-XX:Collector=" + collector);
  return flags;
}

class Playground final : public Activity {
 public:
  std::string name() const override { return "playground"; }
  std::string title() const override { return "Playground"; }

  Json describe(const Attempt& /*attempt*/) const override {
    return {{"samples", lab::read_sources(lab::samples_folder())}};
  }

  lab::RunOptions prepare(const Attempt& attempt, const std::string& run) const override {
    const std::string seed_text = setting(attempt.work, "seed");
    const int64_t seed = seed_text.empty() ? 1 : parse_number(seed_text).value_or(-1);
    if (seed < 0) throw Error("The seed must be a whole number, from 0 up.");
    std::vector<std::string> words = flags_of(attempt);
    const Files sources = sources_of(attempt.work);
    const std::string main = main_class(sources, run);
    const lab::Compiled program = lab::compile(sources, lab::Concatenation::Usual, attempt.limits);
    if (!program.folder) throw Error(program.errors);

    words.insert(words.end(), {"-cp", "classes", main});
    const std::vector<std::string> arguments = split_words(setting(attempt.work, "arguments"));
    words.insert(words.end(), arguments.begin(), arguments.end());
    return {.seed = seed, .vm_arguments = words, .job = lab::Job{.files = program.files()}};
  }

  Files folder(const Attempt& attempt) const override { return sources_of(attempt.work); }
};

}  // namespace

Files part_of(const Work& work, const std::string& prefix) {
  Files part;
  for (const auto& [key, text] : work) {
    if (key.starts_with(prefix)) part[key.substr(prefix.size())] = text;
  }
  return part;
}

lab::Marks Activity::mark(const Attempt& /*attempt*/) const {
  throw Error("There is nothing to check here.");
}

Json Activity::reveal(const Attempt& /*attempt*/) const {
  throw Error("There is nothing to reveal here.");
}

std::unique_ptr<Activity> make_playground() { return std::make_unique<Playground>(); }

}  // namespace cortado::server
