#include "services/lab/classroom/marking/downloads.hpp"

#include <algorithm>
#include <regex>
#include <set>

#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/lab_format.hpp"
#include "services/lab/classroom/marking/answers_file.hpp"
#include "services/lab/classroom/marking/archives.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

using IsId = std::function<bool(const std::string&)>;

// std::regex recurses for each letter, and an archive's names have no limit of their own.
constexpr size_t longest_name = 255;

std::string file_name(const std::string& path) { return path.substr(path.rfind('/') + 1); }

// With its slash.
std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

// Without what a browser, Canvas or Notepad has added.
std::string plain_name(const std::string& name) {
  static const std::regex copy_number(R"((-\d+| ?\(\d+\))+(\.\w+)$)");
  static const std::regex second_ending(R"((\.(txt|json|java|cpp|hpp))\.txt$)", std::regex::icase);
  if (name.size() > longest_name) return name;
  const std::string plain =
      std::regex_replace(std::regex_replace(name, second_ending, "$1"), copy_number, "$2");
  for (const char* known : {answers_file_name, assignment_file_name}) {
    if (lower_case(plain) == known) return known;
  }
  return plain;
}

void add_to_work(Files& work, const std::string& name, const std::string& text) {
  const std::string plain = plain_name(name);
  if (plain == name || !work.contains(plain)) work[plain] = text;
}

std::string without_ending(const std::string& name) {
  if (!is_archive_name(name) && !is_work_name(name)) return name;
  const fs::path stem = fs::path(name).stem();
  return stem.extension() == ".tar" ? stem.stem() : stem;
}

// The folders that hold a lab's files, the least deep first.
std::vector<std::string> folders_with_work(const FoundFiles& files) {
  std::vector<std::string> folders;
  // The surest sign first.
  for (const char* sign : {answers_file_name, assignment_file_name, project_file_name, ".cpp"}) {
    for (const auto& file : files) {
      const std::string name = plain_name(file_name(file.first));
      if (name == sign || fs::path(name).extension() == sign)
        folders.push_back(folder_of(file.first));
    }
    if (!folders.empty()) break;
  }
  folders.erase(std::unique(folders.begin(), folders.end()), folders.end());
  std::ranges::stable_sort(folders, {},
                           [](const auto& path) { return std::ranges::count(path, '/'); });
  return folders;
}

// `files` are one student's. Their paths begin at `parent`, and `own` is the part that is theirs.
Submission make_submission(Sender sender, const FoundFiles& files, const fs::path& parent,
                           const std::string& own) {
  const std::vector<std::string> folders = folders_with_work(files);
  const std::string folder = folders.empty() ? own : folders[0];
  Submission submission{.sender = std::move(sender),
                        .place = parent / fs::path(folder + "/").parent_path()};
  if (folder.empty()) submission.place = parent / own;
  if (folders.size() > 1) submission.other_place = parent / folders[1];
  for (const fs::path& part : fs::path(folder.size() > own.size() ? folder : own)) {
    if (!part.empty()) submission.sender.names.push_back(without_ending(part));
  }

  // A source may lie in another folder than the answers, but one beside them comes first.
  Files beside;
  std::vector<std::string> other_texts;
  for (const auto& [path, file] : files) {
    if (submission.trouble.empty()) submission.trouble = file.trouble;
    if (!file.trouble.empty() || !is_work_name(path)) continue;
    add_to_work(folder_of(path) == folder ? beside : submission.work, file_name(path), file.text);
    if (lower_case(plain_name(file_name(path))).ends_with(".txt")) other_texts.push_back(file.text);
  }
  submission.work.swap(beside);
  submission.work.merge(beside);
  if (other_texts.size() == 1) submission.work.emplace(answers_file_name, other_texts[0]);
  return submission;
}

struct SystemName {
  Sender sender;
  std::string rest;  // the name that the student gave the file; empty for a folder of Moodle's
};

std::optional<SystemName> read_system_name(const std::string& name) {
  static const std::regex moodle(R"((.*)_(\d+)_assignsubmission_[a-z]+_?(.*))");
  static const std::regex canvas(R"((.*?)_(?:LATE_|late_)?(\d+)_\d+_(.+))");
  std::smatch match;
  if (name.size() > longest_name) return {};
  const bool is_moodle = std::regex_match(name, match, moodle);
  if (!is_moodle && !std::regex_match(name, match, canvas)) return {};
  return SystemName{
      {is_moodle ? Sender::System::Moodle : Sender::System::Canvas, match[2], match[1]}, match[3]};
}

// Canvas gives each file that a student uploads a name of its own, so those of one sender may come
// from several arguments.
class Downloads {
 public:
  explicit Downloads(const IsId& is_id) : is_id_(is_id) {}

  void add(const fs::path& path) {
    const fs::path whole = (absolute(path) / "").lexically_normal().parent_path();
    const std::string name = whole.filename();
    const fs::path given = (path / "").lexically_normal().parent_path();
    const fs::path parent = given.filename() == name ? given.parent_path() : whole.parent_path();
    const FoundFiles files = read_all_under(path, name);

    // A name such as labs_2027_01_all looks like one of Canvas's, so a stranger's comes last.
    const std::optional<SystemName> own = read_system_name(name);
    const bool is_sender =
        own && (own->sender.system == Sender::System::Moodle || is_id_(own->sender.number));
    if (is_id_(without_ending(name))) return add_one(files, parent, name);
    if (!take_by_system(files, parent, is_sender ? 0 : 1) && !take_by_system(files, parent, 0)) {
      split(files, parent, name);
    }
  }

  std::vector<Submission> finish() {
    for (const auto& [number, sent] : by_sender_) {
      submissions_.push_back(make_submission(sent.sender, sent.files, "", ""));
      submissions_.back().place = sent.place;
    }
    return std::move(submissions_);
  }

 private:
  struct Sent {
    Sender sender;
    fs::path place;
    FoundFiles files;
  };

  void add_one(const FoundFiles& files, const fs::path& parent, const std::string& own) {
    submissions_.push_back(make_submission({}, files, parent, own));
  }

  // The outermost of a system's names decides, since the student has chosen those inside it.
  bool take_by_system(const FoundFiles& files, const fs::path& parent, size_t first_part) {
    bool has_taken = false;
    for (const auto& [path, file] : files) {
      std::vector<std::string> parts = split_text(path, '/');
      for (size_t i = first_part; i < parts.size(); i++) {
        const std::optional<SystemName> found = read_system_name(parts[i]);
        if (!found) continue;
        const fs::path place = parent / join_text(std::span(parts).first(i + 1), "/");
        Sent& sent =
            by_sender_.try_emplace(found->sender.number, Sent{found->sender, place}).first->second;
        parts[i] = found->rest;
        sent.files[join_text(std::span(parts).subspan(parts[i].empty() ? i + 1 : i), "/")] = file;
        has_taken = true;
        break;
      }
    }
    return has_taken;
  }

  // A folder is a class's if several things in it hold work, or go by a student's ID.
  void split(const FoundFiles& files, const fs::path& parent, const std::string& own) {
    std::map<std::string, FoundFiles> children;
    for (const auto& [path, file] : files) {
      if (path.size() <= own.size() + 1) continue;
      children[path.substr(0, path.find('/', own.size() + 1))][path] = file;
    }
    const auto is_named = [&](const std::string& child) {
      return is_id_(without_ending(file_name(child)));
    };
    std::vector<std::string> with_work;
    for (const auto& [child, inside] : children) {
      if (is_named(child) || !folders_with_work(inside).empty()) with_work.push_back(child);
    }
    const std::vector<std::string> folders = folders_with_work(files);
    if (with_work.empty() || (!folders.empty() && folders[0] == own + "/")) {
      return add_one(files, parent, own);
    }
    if (with_work.size() == 1 && !is_named(with_work[0])) {
      const bool holds_several = folders.size() > 1;
      return holds_several ? split(children[with_work[0]], parent, with_work[0])
                           : add_one(files, parent, own);
    }
    for (const auto& [child, inside] : children) {
      const bool is_loose_file = inside.contains(child) && !is_archive_name(child);
      if (!is_loose_file || is_named(child)) add_one(inside, parent, child);
    }
  }

  const IsId& is_id_;
  std::vector<Submission> submissions_;
  std::map<std::string, Sent> by_sender_;
};

}  // namespace

std::vector<Submission> find_submissions(const std::vector<std::string>& paths, const IsId& is_id) {
  Downloads downloads(is_id);
  for (const std::string& path : paths) downloads.add(path);
  return downloads.finish();
}

Files read_work(const fs::path& folder) {
  Files work;
  for (const fs::path& file : sorted_files_in(folder)) {
    const std::string name = file.filename();
    // A log that the student has saved here may be large, and is none of our business.
    const bool is_other_text =
        lower_case(plain_name(name)).ends_with(".txt") && plain_name(name) != answers_file_name;
    if (is_work_name(name) && !is_other_text && file.extension() != ".json" && is_file(file)) {
      add_to_work(work, name, read_small_file(file));
    }
  }
  return work;
}

}  // namespace cortado::lab
