#include "services/logging/log.hpp"

#include <algorithm>
#include <cerrno>

#include "services/logging/event_text.hpp"
#include "services/logging/log_selection.hpp"
#include "services/logging/log_words.hpp"
#include "vm/base/format.hpp"
#include "vm/base/memory/native_memory.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

// One spelling for each output, so that gc.log and file="gc.log" are the same.
std::string output_name(std::string_view text) {
  if (text.empty() || text == "stdout" || text == "#0") return "stdout";
  if (text == "stderr" || text == "#1") return "stderr";
  if (text.starts_with("file=")) {
    text.remove_prefix(text.find('=') + 1);
  } else if (text.substr(0, text.find('"')).find('=') != std::string_view::npos) {
    throw StartupError{format("'{}' is no output. Write stdout, stderr or file=NAME.", text)};
  }
  std::string path(text);
  std::erase(path, '"');
  if (path.empty()) throw StartupError{"The file's name is missing."};
  return "file=" + path;
}

void warn_of_empty_selection(std::string_view text, LogSelection selection) {
  selection.allows_more_tags = true;
  const bool would_match = std::ranges::any_of(
      event_descriptions(), [&](const EventDescription& event) { return selection.covers(event); });
  print(stderr, "cortado: warning: no event has exactly the tags of -Xlog:{}. {}\n", text,
        would_match ? "Put * after them to allow more tags." : "-Xlog:help lists the events.");
}

}  // namespace

Log::Log(std::span<const std::string> options) {
  Output& standard = output_named("stdout");
  for (const EventDescription& event : event_descriptions()) {
    standard.wants[static_cast<size_t>(event.id)] = event.level >= LogLevel::Warning;
  }
  for (const std::string& option : options) {
    try {
      apply(option);
    } catch (const StartupError& error) {
      throw StartupError{format("Invalid option {}: {} See -Xlog:help.", option, error.message)};
    }
  }
  for (Output& output : outputs_) output.file.emplace(output.name, output.rotation);
  for (const Output& output : outputs_) {
    for (const EventDescription& event : event_descriptions()) {
      if (output.wants[static_cast<size_t>(event.id)]) subscribe(event.id);
    }
  }
}

void Log::apply(std::string_view option) {
  if (option == "-Xlog:disable") return outputs_.clear();
  if (option == "-Xlog:async") return;  // changes when HotSpot writes, but not what

  enum Part { Name, Selections, Destination, Decorators, FileOptions, PartCount };
  std::vector<std::string_view> parts = split_outside_quotes(option, ':');
  if (parts[Name] != "-Xlog") throw StartupError{"A colon must follow -Xlog."};
  if (parts.size() > PartCount) throw StartupError{"It has more than four parts."};
  parts.resize(PartCount);

  Output& output = output_named(output_name(parts[Destination]));
  if (parts[Selections].empty()) parts[Selections] = "all";
  for (const std::string_view selection : split_outside_quotes(parts[Selections], ',')) {
    output.select(selection);
  }
  output.prefix = LinePrefix(parts[Decorators]);
  if (!parts[FileOptions].empty()) output.rotation = Rotation::parse(parts[FileOptions]);
}

Log::Output& Log::output_named(const std::string& name) {
  const auto found = std::ranges::find(outputs_, name, &Output::name);
  if (found != outputs_.end()) return *found;
  outputs_.emplace_back().name = name;
  return outputs_.back();
}

void Log::receive(const PostedEvent& event) {
  const MemoryTagScope tag(MemoryTag::Logging);
  const int posters_errno = errno;
  std::string text;
  append_event_text(text, event);
  for (Output& output : outputs_) {
    if (output.wants[static_cast<size_t>(event.description.id)]) {
      output.write(event.description, text);
    }
  }
  errno = posters_errno;
}

void Log::Output::select(std::string_view selection_text) {
  const LogSelection selection = LogSelection::parse(selection_text);
  bool covers_any = false;
  for (const EventDescription& event : event_descriptions()) {
    if (!selection.covers(event)) continue;
    covers_any = true;
    wants[static_cast<size_t>(event.id)] = event.level >= selection.level;
  }
  if (!covers_any && selection.level < LogLevel::Warning) {
    warn_of_empty_selection(selection_text, selection);
  }
}

void Log::Output::write(const EventDescription& event, std::string_view text) {
  const MutexLock lock(mutex);
  // Made under the lock, so that times never go backward in a log.
  const std::string line_start = prefix.next(event);
  std::string lines;
  for (size_t start = 0; start <= text.size();) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    lines.append(line_start).append(line).append("\n");
    start += line.size() + 1;
  }
  file->write(lines);
}

}  // namespace cortado
