#include "services/lab/projects/project.hpp"

#include <algorithm>
#include <cctype>

#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/common/words.hpp"
#include "services/lab/projects/skeleton.hpp"
#include "services/lab/projects/student_vm.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;
using Description = nlohmann::ordered_json;  // a student reads the copy, so it keeps its order

constexpr int64_t newest_format = 1;
constexpr int64_t usual_seconds = 5;

fs::path stock_folder() { return samples_folder() / "projects"; }

// A misspelt key would otherwise drop a test's limit without a word.
void allow_keys(const Description& object, const Words& keys) {
  if (!object.is_object()) throw Error(format("{} should be an object.", object.dump()));
  for (const auto& member : object.items()) {
    if (std::ranges::count(keys, member.key()) > 0) continue;
    throw Error(
        format("\"{}\" is no key. Here there are: {}.", member.key(), join_text(keys, ", ")));
  }
}

int64_t number_in(const Description& object, const char* key, int64_t usual, int64_t least) {
  constexpr int64_t most = 1'000'000;
  const Description value = object.value(key, Description(usual));
  if (value.is_number_integer() && value >= least && value <= most) return value;
  throw Error(format("\"{}\" must be a whole number from {} to {}.", key, least, most));
}

// It becomes part of a path or of a command.
std::string plain_path(const std::string& path, bool may_have_folders) {
  const auto is_plain = [&](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("_-.").find(letter) != std::string::npos ||
           (letter == '/' && may_have_folders);
  };
  if (!path.empty() && std::ranges::all_of(path, is_plain) &&
      path.find("..") == std::string::npos &&
      std::isalnum(static_cast<unsigned char>(path.front())) != 0) {
    return path;
  }
  throw Error(format("'{}' is not a plain name. Use letters, digits, dashes and dots.", path));
}

Count read_count(const Description& json) {
  allow_keys(json, {"label", "statistic", "heap_kilobytes", "least", "limit"});
  Count count{.label = json.at("label"),
              .statistic = json.value("statistic", ""),
              .heap_kilobytes = json.value("heap_kilobytes", std::vector<int64_t>())};
  if (count.statistic.empty() == count.heap_kilobytes.empty()) {
    throw Error(
        format("The count '{}' needs either \"statistic\" or \"heap_kilobytes\".", count.label));
  }
  std::ranges::sort(count.heap_kilobytes);
  if (json.contains("least")) count.least = json.at("least");
  if (json.contains("limit")) {
    const Description& limit = json.at("limit");
    allow_keys(limit, {"percent", "flags", "label"});
    count.limit = {number_in(limit, "percent", 100, 0), split_words(limit.value("flags", "")),
                   limit.value("label", Count::Limit().label)};
  }
  return count;
}

ProjectTest read_test(const Description& json) {
  allow_keys(json,
             {"name", "about", "points", "run", "expect", "seeds", "seconds", "counts", "hidden"});
  ProjectTest test{.name = plain_path(json.at("name"), false),
                   .about = json.at("about"),
                   .points = number_in(json, "points", 1, 0),
                   .run = split_words(json.at("run").get<std::string>()),
                   .seeds = number_in(json, "seeds", 1, 1),
                   .seconds = number_in(json, "seconds", usual_seconds, 1)};
  if (json.contains("expect")) test.expected_output = json.at("expect");
  for (const Description& count : json.value("counts", Description::array())) {
    test.counts.push_back(read_count(count));
  }
  return test;
}

// What a folder says, on top of the project that it extends.
struct Layers {
  Description description;
  Files programs;
  Files hidden_programs;
  std::string handout;
  std::string marked_source;
};

void add_sources(Files& to, const fs::path& folder) {
  for (const auto& [name, text] : read_sources(folder)) to[name] = text;
}

Layers read_layers(const fs::path& folder) {
  Description own =
      Description::parse(without_byte_order_mark(read_small_file(folder / project_file_name)));
  if (number_in(own, "format", newest_format, 1) > newest_format) {
    throw Error("It is from a newer release. Upgrade cortado.");
  }
  allow_keys(own, {"format", "extends", "number", "name", "title", "source", "marked_source",
                   "file", "flags", "read", "shared", "holes", "tests", "student"});
  Layers layers;
  if (own.contains("extends")) {
    const fs::path base = stock_folder() / plain_path(own.at("extends"), false);
    if (!is_project_folder(base)) throw Error("\"extends\" must name a stock project.");
    layers = read_layers(base);
  }
  if (own.contains("shared"))
    add_sources(layers.programs, folder / own.at("shared").get<std::string>());
  add_sources(layers.programs, folder / "tests");
  add_sources(layers.hidden_programs, folder / "hidden");
  if (is_file(folder / "handout.md")) layers.handout = read_small_file(folder / "handout.md");
  if (own.contains("marked_source")) {
    layers.marked_source = read_small_file(folder / own.at("marked_source").get<std::string>());
  }
  for (const char* local : {"extends", "shared", "marked_source"}) own.erase(local);
  for (const auto& [key, value] : own.items()) {
    Description& merged = layers.description[key];
    if (key == "tests" && merged.is_array() && value.is_array()) {
      merged.insert(merged.end(), value.begin(), value.end());
    } else {
      merged = value;
    }
  }
  return layers;
}

Files files_for_students(const Layers& layers) {
  Description description = layers.description;
  description.erase("holes");
  description["tests"] = Description::array();
  for (const Description& test : layers.description.at("tests")) {
    if (!test.value("hidden", false)) description["tests"].push_back(test);
  }
  Files files = {{project_file_name, description.dump(2) + "\n"}, {"handout.md", layers.handout}};
  for (const auto& [name, text] : layers.programs) files["tests/" + name] = text;
  for (const std::string& header : description.value("read", Words())) {
    files["reference/" + fs::path(header).filename().native()] =
        read_small_file(kit_folder() / "include" / plain_path(header, true));
  }
  return files;
}

Project assemble(const Layers& layers) {
  const Description& json = layers.description;
  Project project{.number = number_in(json, "number", 0, 0),
                  .name = plain_path(json.at("name"), false),
                  .title = json.at("title"),
                  .source = plain_path(json.at("source"), true),
                  .file = plain_path(json.at("file"), false),
                  .flags = split_words(json.value("flags", "")),
                  .programs = layers.hidden_programs,
                  .handout = layers.handout,
                  .for_students = files_for_students(layers)};
  project.programs.insert(layers.programs.begin(), layers.programs.end());
  for (const Description& test : json.at("tests")) {
    const std::string name = project.tests.emplace_back(read_test(test)).name;
    if (std::ranges::count(project.tests, name, &ProjectTest::name) > 1) {
      throw Error(format("Two tests are named {}.", name));
    }
  }
  if (project.tests.empty()) throw Error("It has no tests.");
  const std::string source = read_small_file(source_folder() / project.source);
  project.shipped = cut_holes(source, {});
  if (json.contains("holes")) {
    project.skeleton =
        cut_holes(layers.marked_source.empty() ? source : layers.marked_source, json.at("holes"));
  }
  return project;
}

}  // namespace

const ProjectTest& Project::test(const std::string& test_name) const {
  Table known;
  for (const ProjectTest& each : tests) {
    if (lower_case(each.name) == lower_case(test_name)) return each;
    known.add({each.name, each.about});
  }
  throw Error(
      format("There is no test '{}'. This project has these:\n{}", test_name, known.text()));
}

bool is_project_folder(const fs::path& folder) { return is_file(folder / project_file_name); }

// A stock name comes first, since a student's folder has the same one.
std::optional<fs::path> find_project(const std::string& name_or_path) {
  const fs::path stock = stock_folder() / lower_case(name_or_path);
  if (name_or_path.find('/') == std::string::npos && is_project_folder(stock)) return stock;
  if (!name_or_path.empty() && is_project_folder(name_or_path)) return name_or_path;
  return std::nullopt;
}

Project load_project(const fs::path& folder) {
  try {
    return assemble(read_layers(folder));
  } catch (const std::exception& error) {
    // nlohmann-json starts with a code that would mean nothing to the reader.
    const std::string_view what = error.what();
    throw Error(format("Cannot use {}: {}", (folder / project_file_name).native(),
                       what.starts_with("[json") ? what.substr(what.find(' ') + 1) : what));
  }
}

std::vector<Project> stock_projects() {
  std::vector<Project> projects;
  for (const fs::path& folder : sorted_files_in(stock_folder())) {
    if (is_project_folder(folder)) projects.push_back(load_project(folder));
  }
  std::ranges::sort(projects, {}, &Project::number);
  return projects;
}

}  // namespace cortado::lab
