#include "services/logging/log_configuration.hpp"

#include <algorithm>
#include <vector>

#include "services/logging/log.hpp"
#include "services/logging/log_selection.hpp"
#include "vm/base/format.hpp"
#include "vm/base/memory/native_memory.hpp"

namespace cortado {
namespace {

constexpr std::string_view usage =
    R"(Usage: -Xlog[:[selections][:[output][:[decorators][:file-options]]]]

  selections    tag[+tag...][*][=level], separated by commas. Without * an event must have exactly
                these tags. 'all' selects every event. The level is info unless given.
  output        stdout (the default), stderr or file=NAME. In NAME, %p is the process id and %t
                the start time. Put a name that has a colon in double quotes.
  decorators    separated by commas, or 'none'. The default is uptime,level,tags.
  file-options  filecount=5,filesize=20m: keep five old files, and start a new one at that size.

Several -Xlog options add up. Warnings go to stdout until -Xlog:disable turns everything off.

Examples:
  -Xlog:gc                               one line for each collection
  -Xlog:gc*=debug,safepoint              all about the heap, and each safepoint
  -Xlog:class+load:file=classes.txt:none the loaded classes, in a file, undecorated
)";

void print_vocabulary() {
  std::string text = "\nAvailable log levels:\n ";
  for (const std::string_view level : log_level_names) text += format(" {}", level);
  text += "\n\nAvailable log decorators:\n ";
  for (const LogDecorator& decorator : log_decorators()) {
    text += format(" {} ({})", decorator.name, decorator.short_name);
  }
  text += "\n\nAvailable log tags:\n ";
  for (const std::string_view tag : log_tags()) text += format(" {}", tag);
  print(stdout, "{}\n", text);
}

void print_events() {
  std::vector<EventDescription> events(event_descriptions().begin(), event_descriptions().end());
  std::ranges::stable_sort(events, {}, &EventDescription::tags);
  print(stdout, "\nEvents, with the selection that shows each:\n");
  for (const EventDescription& event : events) {
    std::string selection = format("{}={}", event.tags, name_of(event.level));
    std::ranges::replace(selection, ',', '+');
    print(stdout, "  {:<28} {}\n", selection, event.help);
  }
}

}  // namespace

bool configure_logging(std::span<const std::string> xlog_options) {
  if (std::ranges::find(xlog_options, "-Xlog:help") != xlog_options.end()) {
    write_text(stdout, usage);
    print_vocabulary();
    print_events();
    return false;
  }
  const MemoryTagScope tag(MemoryTag::Logging);
  // Never destroyed: daemon threads may post until the process ends.
  [[maybe_unused]] static const Log* const log = new Log(xlog_options);
  return true;
}

}  // namespace cortado
