#include "services/lab/debugger/breakpoints.hpp"

#include <algorithm>
#include <filesystem>

#include "services/common/text.hpp"
#include "services/common/wire.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

int64_t number_within(const std::string& word, int64_t least, std::string_view what) {
  constexpr int64_t most = 65535;  // class files have 16 bits for both
  const std::optional<int64_t> number = parse_number(word);
  if (number && *number >= least && *number <= most) return *number;
  throw Error(format("'{}' is not {}. Type help break for examples.", word, what));
}

std::string line_breakpoint(const std::string& file, const std::string& line) {
  if (file.empty()) throw Error("This code has no line numbers. Use break METHOD@BCI.");
  // Its folders tell a/Util.java from b/Util.java. The child compares them with the package.
  std::filesystem::path name = std::filesystem::path(file).lexically_normal();
  if (!name.has_extension()) name += ".java";
  return format("line {}:{}", name.native(), number_within(line, 1, "a line number"));
}

std::string method_breakpoint(std::string text) {
  const size_t at = text.find('@');
  const std::string bci =
      at == std::string::npos
          ? ""
          : format("@{}", number_within(text.substr(at + 1), 0, "a bytecode index"));
  text = text.substr(0, std::min(at, text.find('(')));
  if (const size_t colons = text.find("::"); colons != std::string::npos)
    text.replace(colons, 2, ".");
  if (text.empty()) throw Error("Name the method too, as in break Race.count@5.");
  return "method " + text + bci;
}

std::string parse(const std::vector<std::string>& words, const std::string& current_file) {
  const std::string text = join_text(words, " ");
  if (words[0] == "class" && words.size() == 2) return text;
  if (words[0] == "nmethod") {
    if (words.size() == 2 && parse_number(words[1]) > 0 && parse_number(words[1]) <= INT32_MAX)
      return text;
    throw Error("Give the nmethod's number, as in break nmethod 3. Type codecache.");
  }
  if (words[0] == "class" && words.size() > 2)
    throw Error("Name one class, as in break class Shape.");
  if (std::ranges::count(Breakpoints::event_kinds(), words[0]) > 0) {
    if (words.size() == 1 || text == words[0] + " all") return text;
    throw Error(format("Only the word all can follow break {}.", words[0]));
  }
  if (parse_number(text)) return line_breakpoint(current_file, text);
  const size_t colon = text.rfind(':');
  if (colon != std::string::npos && text.find("::") == std::string::npos) {
    return line_breakpoint(text.substr(0, colon), text.substr(colon + 1));
  }
  if (words.size() > 1)
    throw Error("break takes one place at a time. Type help break for examples.");
  return method_breakpoint(text);
}

}  // namespace

const std::vector<std::string>& Breakpoints::event_kinds() {
  static const std::vector<std::string> kinds = {"safepoint", "gc",    "tlab",      "compile",
                                                 "deopt",     "sweep", "exception", "thread",
                                                 "mark",      "class", "monitor",   "nmethod"};
  return kinds;
}

int Breakpoints::add(const std::vector<std::string>& words, const std::string& current_file) {
  if (words.empty()) {
    throw Error(
        format("Break on what? A method, a line, or one of: {}.", join_text(event_kinds(), ", ")));
  }
  const std::string text = parse(words, current_file);
  for (const auto& [id, existing] : by_id_) {
    if (existing == text) return id;
  }
  by_id_[++last_id_] = text;
  return last_id_;
}

int Breakpoints::add_watch(const std::string& name, const std::string& where) {
  for (const auto& entry : by_id_) {
    if (for_child(entry.first) == "watch " + where) return entry.first;
  }
  by_id_[++last_id_] = "watch " + name;
  watches_[last_id_] = "watch " + where;
  return last_id_;
}

void Breakpoints::remove(int id) {
  if (by_id_.erase(id) == 0) throw Error(format("There is no breakpoint {}. Type breaks.", id));
}

std::string Breakpoints::for_request() const {
  std::string fields;
  for (const auto& entry : by_id_)
    fields += format("{}{} {}", stepper::field_separator, entry.first, for_child(entry.first));
  return fields;
}

std::string Breakpoints::as_probes() const {
  std::string fields;
  for (const auto& entry : by_id_) fields += for_hit(entry.first, 0);
  return fields;
}

std::string Breakpoints::for_hit(int id, int64_t hit) const {
  return format("{}{}*{} {}", stepper::field_separator, id, hit, for_child(id));
}

const std::string& Breakpoints::for_child(int id) const {
  return watches_.contains(id) ? watches_.at(id) : by_id_.at(id);
}

}  // namespace cortado::lab
