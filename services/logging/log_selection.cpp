#include "services/logging/log_selection.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "services/logging/log_words.hpp"

namespace cortado {
namespace {

template <typename Words>
bool contains(const Words& words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

LogLevel parse_level(std::string_view text) {
  const auto* name = std::ranges::find(log_level_names, text);
  if (name == std::end(log_level_names)) reject_word("level", text, log_level_names);
  return static_cast<LogLevel>(name - log_level_names);
}

void check_tags_exist(std::span<const std::string> tags) {
  const std::vector<std::string_view> known = log_tags();
  for (const std::string& tag : tags) {
    if (!contains(known, tag)) reject_word("tag", tag, known);
  }
}

}  // namespace

LogSelection LogSelection::parse(std::string_view text) {
  const std::string lower = lower_case(text);
  const size_t equals = lower.find('=');
  std::string_view tags = std::string_view(lower).substr(0, equals);

  LogSelection selection;
  if (equals != std::string::npos) selection.level = parse_level(lower.substr(equals + 1));
  if (tags.ends_with('*')) {
    selection.allows_more_tags = true;
    tags.remove_suffix(1);
  }
  if (tags == "all") return {.allows_more_tags = true, .level = selection.level};

  for (const std::string_view tag : split_outside_quotes(tags, '+')) {
    selection.tags.emplace_back(tag);
  }
  // Scripts written for HotSpot silence tags that cortado lacks, which is no reason to stop them.
  if (selection.level < LogLevel::Warning) check_tags_exist(selection.tags);
  return selection;
}

bool LogSelection::covers(const EventDescription& event) const {
  const std::vector<std::string_view> event_tags = split_outside_quotes(event.tags, ',');
  const auto event_has = [&](const std::string& tag) { return contains(event_tags, tag); };
  const auto is_selected = [&](std::string_view tag) { return contains(tags, tag); };
  return std::ranges::all_of(tags, event_has) &&
         (allows_more_tags || std::ranges::all_of(event_tags, is_selected));
}

std::vector<std::string_view> log_tags() {
  std::vector<std::string_view> tags;
  for (const EventDescription& event : event_descriptions()) {
    for (const std::string_view tag : split_outside_quotes(event.tags, ',')) {
      if (!contains(tags, tag)) tags.push_back(tag);
    }
  }
  std::ranges::sort(tags);
  return tags;
}

}  // namespace cortado
