#include "services/lab/classroom/lab_format.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "services/common/text.hpp"
#include "services/lab/classroom/marking/answer_forms.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

using Kind = Question::Kind;
using Words = std::vector<std::string>;

constexpr int64_t manifest_format = 1;
constexpr int64_t folder_format = 2;

template <typename Reader>
auto parse(const std::string& text, const std::string& source, Reader read) {
  try {
    return read(from_text(text));
  } catch (const std::exception& error) {
    throw Error(format("{} cannot be used: {}", source, error.what()));
  }
}

int64_t read_format(const Json& object, int64_t newest) {
  const int64_t found = object.at("format").get<int64_t>();
  if (found < 1) throw Error(format("there is no format {}.", found));
  if (found <= newest) return found;
  throw Error(
      format("it has format {}, and cortado-lab {} reads none above {}. Install a newer one.",
             found, this_release().text(), newest));
}

// Names become those of files, and keys in answers.txt.
std::string checked_name(const std::string& name) {
  if (!name.empty() && name.find_first_of("/:=# \n") == std::string::npos) return name;
  throw Error(format("'{}' is not a name. Use letters, digits and hyphens.", name));
}

// In the order of Question::Kind.
constexpr std::array kind_names = {"number", "name", "set", "choice", "text", "check"};

Kind kind_named(const std::string& name) {
  const auto* found = std::ranges::find(kind_names, name);
  if (found != kind_names.end()) return static_cast<Kind>(found - kind_names.begin());
  throw Error(format("there is no kind of question called '{}'.", name));
}

QuestionsByRelease read_questions_by_release(const Json& manifest, const char* key) {
  QuestionsByRelease result;
  for (const auto& [release, names] : manifest.value(key, std::map<std::string, Words>())) {
    result[require_version(release)] = names;
  }
  return result;
}

std::map<std::string, Explanation> read_explanations(const Json& manifest) {
  std::map<std::string, Explanation> result;
  for (const auto& [name, each] : manifest.value("explanations", std::map<std::string, Json>())) {
    result[name] = {each.at("model"), each.at("rubric").get<Words>()};
  }
  return result;
}

LabRun read_run(const Json& json) {
  return {.name = checked_name(json.at("name")),
          .about = text_at(json, "about"),
          .flags = json.at("flags").get<Words>(),
          .arguments = json.at("arguments").get<Words>(),
          .uses_student_files = is_set(json, "uses_student_files")};
}

template <typename Named>
void require_distinct_names(const std::vector<Named>& items, std::string_view what) {
  if (items.empty()) throw Error(format("it has no {}.", what));
  std::set<std::string> names;
  for (const Named& item : items) {
    if (!names.insert(item.name).second)
      throw Error(format("two {} are called {}.", what, item.name));
  }
}

std::string written_value(const Json& answer) {
  const Json& value = answer.at("value");
  if (!value.is_array()) return text_at(answer, "value");
  return value.empty() ? "none" : join_text(value.get<Words>(), ", ");
}

void require_answer(const Solution& solution, const Question& question) {
  const auto answer = solution.answers.find(question.name);
  if (answer != solution.answers.end() && canonical_answer(question, answer->second.value)) return;
  throw Error(format("it has no answer of the right kind to the question {}.", question.name));
}

}  // namespace

Question read_question(const Json& json) {
  Question question{.name = checked_name(json.at("name")),
                    .kind = kind_named(json.at("kind")),
                    .points = number_at(json, "points"),
                    .prompt = json.at("prompt"),
                    .hint = text_at(json, "hint")};
  for (const Json& choice : json.value("choices", Json::array())) {
    question.choices.push_back({choice.at("letter"), choice.at("text")});
  }
  return question;
}

Json question_json(const Question& question) {
  Json json = {{"name", question.name},
               {"kind", kind_names.at(static_cast<size_t>(question.kind))},
               {"points", question.points},
               {"prompt", question.prompt},
               {"hint", question.hint}};
  for (const Question::Choice& choice : question.choices) {
    json["choices"].push_back({{"letter", choice.letter}, {"text", choice.text}});
  }
  return json;
}

Manifest parse_manifest(const std::string& text, const std::string& source) {
  return parse(text, source, [](const Json& json) {
    read_format(json, manifest_format);
    return Manifest{.number = number_at(json, "number"),
                    .name = checked_name(json.at("name")),
                    .title = json.at("title"),
                    .question = text_at(json, "question"),
                    .minutes = number_at(json, "minutes"),
                    .main_class = std::filesystem::path(checked_name(json.at("main"))).stem(),
                    .editable = json.value("editable", Words()),
                    .drifted = read_questions_by_release(json, "drifted"),
                    .added = read_questions_by_release(json, "added"),
                    .explanations = read_explanations(json)};
  });
}

std::string without_explanations(const std::string& manifest) {
  Json json = from_text(manifest);
  json.erase("explanations");
  return to_text(json);
}

std::string with_seed(const std::string& problem, int64_t seed) {
  Json json = from_text(problem);
  json["seed"] = seed;
  return to_text(json);
}

Problem parse_problem(const std::string& text, const std::string& source) {
  return parse(text, source, [](const Json& json) {
    Problem problem{.seed = json.at("seed"), .facts = json.at("facts").get<Words>()};
    for (const Json& run : json.at("runs")) problem.runs.push_back(read_run(run));
    for (const Json& each : json.at("questions")) problem.questions.push_back(read_question(each));
    require_distinct_names(problem.runs, "runs");
    require_distinct_names(problem.questions, "questions");
    return problem;
  });
}

Solution parse_solution(const std::string& text, const Problem& problem,
                        const std::string& source) {
  return parse(text, source, [&](const Json& json) {
    Solution solution{.fix = json.value("fix", Files())};
    for (const Json& answer : json.at("answers")) {
      solution.answers[answer.at("name")] = {written_value(answer), text_at(answer, "reasoning")};
      for (const Json& miss : answer.value("near_misses", Json::array())) {
        solution.answers[answer.at("name")].near_misses[written_value(miss)] = miss.at("hint");
      }
    }
    for (const auto& file : solution.fix) checked_name(file.first);
    for (const Question& question : problem.questions) {
      if (question.kind != Kind::Text) require_answer(solution, question);
    }
    return solution;
  });
}

Assignment parse_assignment(const std::string& text, const std::string& source) {
  return parse(text, source, [](const Json& json) {
    const int64_t found = read_format(json, folder_format);
    Assignment assignment{json.at("lab"), json.at("seed"), json.value("student", "")};
    if (assignment.seed < 0) throw Error("its seed is negative.");
    if (found == 1) return assignment;
    assignment.release = require_version(json.at("release").get<std::string>());
    if (json.contains("vm_seed")) assignment.vm_seed = json.at("vm_seed").get<int64_t>();
    assignment.kit = json.value("kit", Files());
    for (const Json& each : json.at("questions")) {
      assignment.key.questions.push_back(read_question(each));
      if (each.contains("digest")) assignment.key.digests[each.at("name")] = each.at("digest");
    }
    return assignment;
  });
}

std::string write_assignment(const Assignment& assignment) {
  Json questions = Json::array();
  for (const Question& question : assignment.key.questions) {
    questions.push_back(question_json(question));
    const auto digest = assignment.key.digests.find(question.name);
    if (digest != assignment.key.digests.end()) questions.back()["digest"] = digest->second;
  }
  Json json = {{"format", folder_format},       {"release", assignment.release.text()},
               {"lab", assignment.lab},         {"seed", assignment.seed},
               {"student", assignment.student}, {"questions", questions}};
  if (assignment.vm_seed) json["vm_seed"] = *assignment.vm_seed;
  if (!assignment.kit.empty()) json["kit"] = assignment.kit;
  return to_text(json) + "\n";
}

}  // namespace cortado::lab
