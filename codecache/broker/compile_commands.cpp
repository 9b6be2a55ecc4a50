#include "codecache/broker/compile_commands.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/oops/klass.hpp"

namespace cortado {
namespace {

constexpr std::string_view kind_names[] = {"exclude", "compileonly", "dontinline", "print"};

[[noreturn]] void refuse(std::string_view line, std::string_view problem) {
  throw StartupError{
      format("Improperly specified VM option 'CompileCommand={}'\n{} Give exclude, compileonly, "
             "dontinline or print, a comma, and CLASS::METHOD, in which * stands for any text.",
             line, problem)};
}

bool matches_pattern(const std::string& pattern, std::string_view text) {
  return fnmatch(pattern.c_str(), std::string(text).c_str(), 0) == 0;
}

// Cuts `text` at `position`, and returns what followed a separator of `skip` letters.
std::string cut_off(std::string& text, size_t position, size_t skip) {
  if (position == std::string::npos) return "";
  std::string rest = text.substr(position + skip);
  text.resize(position);
  return rest;
}

}  // namespace

CompileCommands::CompileCommands(std::string_view text) {
  std::string line(text);
  while (!line.empty()) {
    std::string rest = cut_off(line, line.find('\n'), 1);
    // HotSpot echoes each command unless it is told to be quiet. We never do.
    if (line != "quiet") commands_.push_back(parse(line));
    line = std::move(rest);
  }
  for (const Command& command : commands_) {
    if (command.kind == Kind::Print) unused_prints_.push_back(command);
  }
}

// HotSpot takes java.lang.String::length, java/lang/String.length and java/lang/String,length.
CompileCommands::Command CompileCommands::parse(const std::string& line) {
  std::string word = line;
  const std::string pattern = cut_off(word, word.find_first_of(", "), 1);
  Command command{.pattern = pattern, .holder = pattern};
  const auto* kind = std::ranges::find(kind_names, word);
  if (kind == std::end(kind_names)) refuse(line, format("There is no command '{}'.", word));
  command.kind = static_cast<Kind>(kind - std::begin(kind_names));

  std::string& holder = command.holder;
  command.descriptor = cut_off(holder, holder.find('('), 0);
  if (holder == "*") holder = "*::*";
  const size_t colons = holder.find("::");
  command.name = colons == std::string::npos ? cut_off(holder, holder.find_last_of("., "), 1)
                                             : cut_off(holder, colons, 2);
  if (holder.empty() || command.name.empty()) refuse(line, "It names no method.");
  std::ranges::replace(holder, '.', '/');
  return command;
}

bool CompileCommands::may_compile(const Method& method) const {
  const bool is_limited =
      std::ranges::find(commands_, Kind::CompileOnly, &Command::kind) != commands_.end();
  return !applies(Kind::Exclude, method) && (!is_limited || applies(Kind::CompileOnly, method));
}

bool CompileCommands::may_inline(const Method& method) const {
  return may_compile(method) && !applies(Kind::DontInline, method);
}

bool CompileCommands::should_print(const Method& method) const {
  return applies(Kind::Print, method);
}

void CompileCommands::note_compiling(const Method& method) {
  const MutexLock lock(mutex_);
  std::erase_if(unused_prints_, [&](const Command& command) { return command.matches(method); });
}

std::vector<std::string> CompileCommands::unused_print_patterns() {
  const MutexLock lock(mutex_);
  std::vector<std::string> patterns(unused_prints_.size());
  std::ranges::transform(unused_prints_, patterns.begin(), &Command::pattern);
  return patterns;
}

bool CompileCommands::applies(Kind kind, const Method& method) const {
  return std::ranges::any_of(commands_, [&](const Command& command) {
    return command.kind == kind && command.matches(method);
  });
}

bool CompileCommands::Command::matches(const Method& method) const {
  return matches_pattern(holder, method.holder->name->view()) &&
         matches_pattern(name, method.name->view()) &&
         method.descriptor->view().starts_with(descriptor);
}

}  // namespace cortado
