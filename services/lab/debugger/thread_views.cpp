#include <algorithm>

#include "services/common/text.hpp"
#include "services/common/wording.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/common/words.hpp"
#include "services/lab/debugger/session.hpp"
#include "services/lab/debugger/views.hpp"

namespace cortado::lab {
namespace {

// "Race.count (Race.java:21)" or "Race.count@5"
std::string place_of(const Json& frame) {
  const std::string name = text_at(frame, "name");
  if (text_at(frame, "tier") == "native") return name;
  if (frame.at("line").is_null()) return format("{}@{}", name, text_at(frame, "bci"));
  return format("{} ({}:{})", name, text_at(frame, "file"), text_at(frame, "line"));
}

std::vector<std::string> lines_of(const Json& source) {
  return source.is_string() ? split_lines(source.get<std::string>()) : std::vector<std::string>();
}

// Empty without source.
std::string numbered_line(const std::vector<std::string>& lines, int64_t number) {
  if (number < 1 || number > std::ssize(lines)) return "";
  const std::string& line = lines[number - 1];
  return format("{:>5}  {}\n", number,
                line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
}

std::string operand_stack(const Json& frame) {
  std::vector<std::string> values;
  for (const Json& word : frame.value("words", Json::array())) {
    if (text_at(word, "role") != "expr" || text_at(word, "type").empty()) continue;
    values.push_back(text_at(word, word.contains("class") ? "class" : "value"));
  }
  return values.empty() ? "" : format("       operand stack: {}\n", join_text(values, ", "));
}

std::string position_view(const Session& session, const Json& stop) {
  const Json& thread = thread_in_focus(stop);
  if (thread.at("frames").empty() || thread.at("id") != stop.at("thread")) return "";
  const Json& frame = thread.at("frames").at(frame_in_focus(stop, thread));
  const Json source = is_set(frame, "is_jdk") ? Json() : session.source(text_at(frame, "source"));
  return source_line(source, number_at(frame, "line")) +
         (text_at(stop, "kind") == "step" ? operand_stack(frame) : "");
}

std::vector<std::string> thread_row(const Json& thread, bool is_in_safepoint) {
  const std::string unsafe = is_in_safepoint ? "NOT YET" : "not safe";
  const std::string waits = is_in_safepoint ? "" : text_at(thread, "waits");
  std::string why = text_at(thread, "why");
  if (!waits.empty()) why.insert(std::min(why.rfind(';'), why.size()), ", waits " + waits);
  return {text_at(thread, "name") + (is_set(thread, "has_turn") ? " *" : ""),
          text_at(thread, "state"), is_set(thread, "is_safe") ? "safe" : unsafe, why};
}

std::vector<std::string> word_row(const Json& word) {
  const std::string role = text_at(word, "role");
  return {text_at(word, "place"),
          word.contains("index") ? role + " " + text_at(word, "index") : role,
          text_at(word, "name"), text_at(word, "type"), value_view(word)};
}

std::string bytecode_line(const Json& bytecode, bool is_current) {
  return format("    {} {:>4}  {}{}\n", is_current ? "=>" : "  ", text_at(bytecode, "bci"),
                text_at(bytecode, "text"), is_set(bytecode, "is_poll") ? "    [poll]" : "");
}

// The interpreter's slot that a value of the compiled frame went to.
std::string new_place_of(const Json& word, const Json& frame) {
  const bool is_wide = word.at("type") == "long" || word.at("type") == "double";
  for (const Json& slot : frame.value("words", Json::array())) {
    if (slot.at("role") == word.at("role") &&
        number_at(slot, "index") == number_at(word, "index") + (is_wide ? 1 : 0))
      return text_at(slot, "place");
  }
  return "";
}

std::string deoptimization_view(const Json& stop) {
  const Json& left = stop.at("deoptimization");
  const Json& scopes = left.at("scopes");
  const Json& frames = thread_in_focus(stop).at("frames");
  Table table;
  table.add({"", "compiled", "interpreter", ""});
  for (size_t i = 0; i < std::min(scopes.size(), frames.size()); i++) {
    table.add({format("#{} {}{}", i, place_of(frames[i]),
                      i + 1 < scopes.size() ? ", which was inlined" : "")});
    for (const Json& word : scopes[i].at("words")) {
      const std::string name = word.at("name") != ""
                                   ? text_at(word, "name")
                                   : text_at(word, "role") + " " + text_at(word, "index");
      table.add(
          {"  " + name, text_at(word, "place"), new_place_of(word, frames[i]), value_view(word)});
    }
  }
  return format("That is: {}. One compiled frame of {} became {}:\n{}", text_at(left, "why"),
                describe_size(number_at(left, "frame_size")),
                counted(std::ssize(scopes), "interpreted frame"), table.text());
}

bool is_unset_local(const Json& word) {
  return word.at("role") == "local" && word.at("type") == "dead";
}

}  // namespace

std::string source_line(const Json& source, int64_t number) {
  return numbered_line(lines_of(source), number);
}

const Json& thread_in_focus(const Json& stop) {
  for (const Json& thread : stop.at("threads")) {
    if (stop.contains("selected") && thread.at("id") == stop.at("selected").at("thread"))
      return thread;
  }
  const Json* first = nullptr;
  for (const Json& thread : stop.at("threads")) {
    if (thread.at("frames").empty()) continue;
    if (thread.at("id") == stop.at("thread")) return thread;
    if (first == nullptr && text_at(thread, "kind") == "program") first = &thread;
  }
  return first != nullptr ? *first : stop.at("threads").at(0);
}

size_t frame_in_focus(const Json& stop, const Json& thread) {
  if (stop.contains("selected") && thread.at("id") == stop.at("selected").at("thread"))
    return stop.at("selected").at("frame");
  const std::string kind = text_at(stop, "kind");
  if ((kind == "step" || kind == "breakpoint") && thread.at("id") == stop.at("thread")) return 0;
  const Json& frames = thread.at("frames");
  for (size_t i = 0; i < frames.size(); i++) {
    if (!is_set(frames[i], "is_jdk")) return i;
  }
  return 0;
}

std::string output_view(const Json& stop) {
  std::string text;
  if (const int64_t omitted = number_at(stop, "output_omitted"); omitted > 0) {
    text = format("({} of earlier output are left out.)\n", describe_size(omitted));
  }
  for (const Json& piece : stop.at("output")) {
    for (const std::string& line : split_lines(text_at(piece, "text"))) {
      text += format("{}| {}\n", text_at(piece, "stream"), line);
    }
  }
  return text;
}

std::string stop_view(const Session& session, const Json& stop) {
  const std::string kind = text_at(stop, "kind");
  const bool is_at_code = kind == "main" || kind == "step" || kind == "breakpoint" ||
                          kind == "pause" || kind == "exception" || kind == "tlab" ||
                          kind == "arrival" || kind == "watch" || kind == "monitor" ||
                          kind == "class";
  std::string text = format("[{}] ", text_at(stop, "number"));
  if (kind == "breakpoint" || kind == "watch")
    text += format("Breakpoint {}. ", text_at(stop, "breakpoint"));
  text += text_at(stop, "explanation") + "\n";
  if (kind == "request") text += threads_view(stop, false);
  if (kind == "trace") text += tracing_view(stop.at("tracing"));
  if (stop.contains("deoptimization")) text += deoptimization_view(stop);
  if (is_at_code) text += position_view(session, stop);
  return text;
}

std::string threads_view(const Json& stop, bool all) {
  const Json& safepoint = stop.at("safepoint");
  const bool is_in_safepoint = !safepoint.is_null() && text_at(safepoint, "phase") != "release";
  Table table;
  int64_t folded = number_at(stop, "threads_omitted");
  for (const Json& thread : stop.at("threads")) {
    const std::string kind = text_at(thread, "kind");
    if (all || kind == "program" || kind == "collector" || !is_set(thread, "is_safe")) {
      table.add(thread_row(thread, is_in_safepoint));
    } else {
      folded++;
    }
  }
  if (folded > 0) table.add({format("... and {} (threads --all)", counted(folded, "more thread"))});
  return table.text();
}

std::string stack_view(const Json& thread, bool all) {
  Table table;
  const Json& frames = thread.at("frames");
  for (size_t i = 0, end = 0; i < frames.size(); i = end) {
    for (end = i + 1; !all && is_set(frames[i], "is_jdk") && end < frames.size() &&
                      is_set(frames[end], "is_jdk");)
      end++;
    if (end - i > 1) {
      table.add(
          {format("#{}-{}", i, end - 1), format("{} in the JDK, from {} (stack --all)",
                                                counted(static_cast<int64_t>(end - i), "frame"),
                                                text_at(frames[end - 1], "name"))});
    } else {
      table.add({format("#{}", i), place_of(frames[i]), text_at(frames[i], "tier")});
    }
  }
  if (const int64_t omitted = number_at(thread, "frames_omitted"); omitted > 0) {
    table.add(
        {format("... and {}{}", counted(omitted, "more frame"), all ? "" : " (stack --all)")});
  }
  const std::string name = text_at(thread, "name");
  return table.is_empty() ? name + " has no Java frames.\n"
                          : name + ", newest frame first:\n" + table.text();
}

std::string frame_view(const Json& thread, size_t index, bool all) {
  const Json& frame = thread.at("frames").at(index);
  Table table;
  bool has_folded = false;
  const Json& words = frame.at("words");
  for (auto next = words.begin(); next != words.end(); ++next) {
    const Json& word = *next;
    if (const auto end = std::find_if_not(next, words.end(), is_unset_local);
        !all && end - next > 1) {
      next = end - 1;
      table.add({text_at(word, "place"),
                 format("locals {}-{}", text_at(word, "index"), text_at(*next, "index")), "",
                 "dead", "(they hold nothing usable)"});
    } else if (all || text_at(word, "role") != "link") {
      table.add(word_row(word));
    } else if (!std::exchange(has_folded, true)) {
      table.add({text_at(word, "place"), "links", "", "",
                 "return address, saved fp, method (frame --all)"});
    }
  }
  return format("{}, frame #{}: {}, {}, at bytecode {}\n{}", text_at(thread, "name"), index,
                place_of(frame), text_at(frame, "tier"), text_at(frame, "bci"), table.text());
}

std::string code_view(const Json& frame, const Json& method, const Json& source, bool all) {
  constexpr int64_t reach = 12;
  const Json& code = method.at("code");
  if (code.empty()) throw Error(text_at(frame, "name") + " is native, so it has no bytecode.");
  const auto current = std::find_if(code.begin(), code.end(), [&](const Json& bytecode) {
    return bytecode.at("bci") == frame.at("bci");
  });
  const auto first = all ? code.begin() : current - std::min(reach, current - code.begin());
  const auto last = all ? code.end() : current + std::min(reach + 1, code.end() - current);

  const std::vector<std::string> lines = lines_of(source);
  std::string text = format("{}{}\n", text_at(method, "name"), text_at(method, "descriptor"));
  int64_t line = 0;
  for (auto bytecode = first; bytecode != last; ++bytecode) {
    if (const int64_t own = number_at(*bytecode, "line"); std::exchange(line, own) != own) {
      text += lines.empty() ? format("  line {}\n", line) : numbered_line(lines, line);
    }
    text += bytecode_line(*bytecode, bytecode == current);
  }
  const int64_t folded = std::ssize(code) - (last - first);
  return folded == 0
             ? text
             : format("{}  ... and {} (code --all)\n", text, counted(folded, "more bytecode"));
}

std::string events_view(const Json& stop) {
  Table table;
  if (const int64_t omitted = number_at(stop, "events_omitted"); omitted > 0) {
    table.add({format("... {}, and then:", counted(omitted, "event"))});
  }
  for (const Json& event : stop.at("events")) {
    table.add({"tick " + text_at(event, "tick"), text_at(event, "name"), text_at(event, "text")});
  }
  return table.is_empty() ? "There has been no event since the stop before.\n" : table.text();
}

}  // namespace cortado::lab
