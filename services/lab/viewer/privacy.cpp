#include "services/lab/viewer/privacy.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "services/lab/common/json_access.hpp"

namespace cortado::viewer {
namespace {

using lab::Json;

// What stands before the path stays: "-Xlog:gc:file=.../gc.log".
std::string without_folders(const std::string& word) {
  const size_t first_slash = word.find('/');
  const size_t last_part = word.rfind('/', word.size() - 2);
  if (last_part == std::string::npos) return word;
  return word.substr(0, first_slash) + "..." + word.substr(last_part);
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
  constexpr std::string_view withheld = "(withheld)";
  if (!run.is_seed_secret) return;
  for (Json& event : stop.at("events")) {
    if (!event.at("fields").contains("seed")) continue;
    // The event's sentence ends with it.
    std::string& text = event.at("text").get_ref<std::string&>();
    text.replace(text.size() - lab::text_at(event.at("fields"), "seed").size(), text.size(),
                 withheld);
    event.at("fields").at("seed") = withheld;
  }
}

}  // namespace cortado::viewer
