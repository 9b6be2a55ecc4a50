#include "services/lab/viewer/privacy.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "services/lab/common/json_access.hpp"

namespace cortado::viewer {
namespace {

using lab::Json;

// What stands before the path stays: "-Xlog:gc:file=.../gc.log", "file:.../classes/".
std::string without_folders(const std::string& word) {
  const size_t first_slash = word.find('/');
  const size_t last_part = word.rfind('/', word.size() - 2);
  if (last_part == std::string::npos) return word;
  return word.substr(0, first_slash) + "..." + word.substr(last_part);
}

// An event's sentence ends with this field.
void replace_last_field(Json& event, const char* field, const std::string& shown) {
  std::string& text = event.at("text").get_ref<std::string&>();
  text.replace(text.size() - lab::text_at(event.at("fields"), field).size(), text.size(), shown);
  event.at("fields").at(field) = shown;
}

// The class loaders keep the class path in strings, which a stop can catch in the JDK's hands.
void drop_strings_of_jdk(Json& part) {
  if (part.is_object() && part.contains("class") && !part.contains("object")) part.erase("text");
  if (!part.is_structured()) return;
  for (Json& member : part) drop_strings_of_jdk(member);
}

}  // namespace

Title public_title(const lab::RunOptions& run) {
  std::vector<std::string> flags;
  auto word = run.vm_arguments.begin();
  const auto end = run.vm_arguments.end();
  for (bool is_value = false; word != end && (is_value || word->starts_with('-')); ++word) {
    flags.push_back(without_folders(*word));
    is_value = std::ranges::count(lab::vm_options_with_value, *word) > 0;
  }
  std::vector<std::string> program(word, end);
  if (!program.empty()) program[0] = std::filesystem::path(program[0]).filename();
  return {run.title.empty() ? join_text(program, " ") : run.title, join_text(flags, " ")};
}

void make_public(Json& stop, const lab::RunOptions& run) {
  for (Json& event : stop.at("events")) {
    const std::string source = lab::text_at(event.at("fields"), "source");
    if (event.at("name") == "ClassLoad" && !source.starts_with("jrt:")) {
      replace_last_field(event, "source", without_folders(source));
    }
    if (run.is_seed_secret && event.at("fields").contains("seed")) {
      replace_last_field(event, "seed", "(withheld)");
    }
  }
  for (Json& thread : stop.at("threads")) {
    for (Json& frame : thread.at("frames")) {
      if (lab::is_set(frame, "is_jdk")) drop_strings_of_jdk(frame);
    }
  }
  for (const char* path : {"/heap/cards", "/heap/barrier", "/locks", "/deoptimization"}) {
    const Json::json_pointer part(path);
    if (stop.contains(part)) drop_strings_of_jdk(stop.at(part));
  }
}

}  // namespace cortado::viewer
