// What `cortado-lab grade` does for a project. Of a student's folder, only their one file counts.
#include <algorithm>

#include "services/common/text.hpp"
#include "services/lab/classroom/marking/downloads.hpp"
#include "services/lab/classroom/marking/grade.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/projects/checker.hpp"
#include "services/lab/projects/likeness.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

// A system may add to a file's name, so the only .cpp file will do under any.
const std::string* answer_in(const Files& work, const Project& project) {
  std::vector<const std::string*> sources;
  for (const auto& [name, text] : work) {
    if (name == project.file) return &text;
    if (lower_case(name).ends_with(".cpp")) sources.push_back(&text);
  }
  return sources.size() == 1 ? sources.front() : nullptr;
}

Marks mark(const Checker& checker, const Files& work, const Limits& limits) {
  const std::string* answer = answer_in(work, checker.project());
  if (answer == nullptr) throw Error(format("There is no {} in it.", checker.project().file));
  return checker.check(*answer, {limits}).as_marks();
}

std::string name_of(const Entry& entry) {
  if (!entry.student.id.empty()) return entry.student.id;
  return entry.student.name.empty() ? entry.folder.native() : entry.student.name;
}

// Those who match the shipped version all match each other, which would say nothing more.
void flag_matches(std::vector<Entry>& entries, const Project& project) {
  const Fingerprint shipped(project.shipped, project.skeleton);
  std::vector<std::pair<Entry*, Fingerprint>> others;
  for (Entry& entry : entries) {
    const std::string* answer = answer_in(entry.work, project);
    if (answer == nullptr) continue;
    const Fingerprint own(*answer, project.skeleton);
    if (const int likeness = own.likeness(shipped); likeness >= Fingerprint::match) {
      entry.flag("like-shipped", format("It is {}% like the shipped version.", likeness));
    } else {
      others.emplace_back(&entry, own);
    }
  }
  for (const auto& [entry, own] : others) {
    std::vector<std::string> matches;
    for (const auto& [other, theirs] : others) {
      const int likeness = other == entry ? 0 : own.likeness(theirs);
      if (likeness < Fingerprint::match) continue;
      matches.push_back(format("{} ({}%)", name_of(*other), likeness));
    }
    if (matches.empty()) continue;
    entry->flag("like-another", format("It is like that of {}.", join_text(matches, ", ")));
  }
}

// Without --lab, the folders say. They can name only a stock project: their own tests never count.
std::optional<std::filesystem::path> project_to_mark(const Invocation& invocation) {
  if (const std::optional<std::string> named = invocation.text("--lab"))
    return find_project(*named);
  std::map<std::string, int> votes;  // "" for a lab
  const auto is_nobody = [](const std::string& /*word*/) { return false; };
  for (const Submission& submission : find_submissions(invocation.values.at("DIR"), is_nobody)) {
    const auto file = submission.work.find(project_file_name);
    votes[file == submission.work.end()
              ? ""
              : text_at(Json::parse(file->second, nullptr, /*allow_exceptions=*/false), "name")]++;
  }
  const auto most =
      std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  if (most == votes.end() || most->first.empty()) return std::nullopt;
  for (const Project& stock : stock_projects()) {
    if (stock.name == most->first) return find_project(stock.name);
  }
  throw Error("These folders are for a project that is not a stock one. Give its path with --lab.");
}

int grade(const Invocation& invocation, const Subcommand::Run& for_lab) {
  const std::optional<std::filesystem::path> folder = project_to_mark(invocation);
  if (!folder) return for_lab(invocation);
  for (const char* option : {"--seed", "--release", "--key"}) {
    if (invocation.has(option)) throw Error(format("{} is for a lab, not for a project.", option));
  }
  const Checker checker(load_project(*folder));
  if (checker.project().skeleton.empty()) {
    throw Error(
        format("{} is a student's folder. Give --lab the project's name, or your own folder.",
               folder->native()));
  }
  return grade_code(
      invocation,
      {checker.project().name,
       [&](const Files& work, const Limits& limits) { return mark(checker, work, limits); },
       [&](std::vector<Entry>& entries) { flag_matches(entries, checker.project()); }});
}

const Extension extension("grade", grade);

}  // namespace
}  // namespace cortado::lab
