// The commands that show a stop. None of them changes the run.
#include <algorithm>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/debugger/commands.hpp"
#include "services/lab/debugger/leak_commands.hpp"
#include "services/lab/debugger/selection.hpp"
#include "services/lab/debugger/session.hpp"
#include "services/lab/debugger/views.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

void show(Json& reply, const Json& data, const std::string& text) {
  reply["data"] = data;
  reply["text"] = text;
}

std::string caveat(const Json& stop) {
  if (!is_set(stop, "is_stale") || text_at(stop, "kind") == "exit") return "";
  return format("(The {} is half done. This is how things were before it.)\n",
                stop.at("heap").at("cycle").is_null() ? "collection" : "pause");
}

// With all that a stop leaves out. A thread gets at least `frames` of its frames.
Json stop_in_detail(Session& session, size_t frames = 0) {
  Json stop = current_stop(session);
  if (is_set(stop, "is_stale")) return stop;
  stop.update(session.ask("look", format("{}", frames)));
  stop["is_detailed"] = true;
  return stop;
}

struct ChosenFrame {
  Json stop;
  Json thread;
  size_t index;

  const Json& frame() const { return thread.at("frames").at(index); }
};

// [THREAD] [N]. A thread's name may have spaces, and end in a number.
ChosenFrame choose_frame_in(const Json& stop, std::vector<std::string> words) {
  require_frames(stop);
  const bool is_whole_name = std::any_of(
      stop.at("threads").begin(), stop.at("threads").end(),
      [&](const Json& thread) { return text_at(thread, "name") == join_text(words, " "); });
  std::optional<int64_t> number;
  if (!words.empty() && !is_whole_name) {
    number = parse_number(words.back().substr(words.back().starts_with('#') ? 1 : 0));
  }
  if (number) words.pop_back();
  const Json& thread =
      words.empty() ? thread_in_focus(stop) : find_thread(stop, join_text(words, " "));
  return {stop, thread, number ? static_cast<size_t>(*number) : frame_in_focus(stop, thread)};
}

size_t frame_count(const Json& thread) {
  return thread.at("frames").size() + number_at(thread, "frames_omitted");
}

ChosenFrame choose_frame(Session& session, const Arguments& arguments) {
  ChosenFrame chosen = choose_frame_in(current_stop(session), arguments.words);
  const auto exists = [&] { return chosen.index < chosen.thread.at("frames").size(); };
  if (exists() ? !chosen.frame().contains("words") : chosen.index < frame_count(chosen.thread)) {
    chosen = choose_frame_in(
        stop_in_detail(session, std::min(chosen.index + 1, frame_count(chosen.thread))),
        arguments.words);
  }
  if (!exists()) {
    throw Error(format("{} has no such frame here. Type stack {}.", text_at(chosen.thread, "name"),
                       text_at(chosen.thread, "name")));
  }
  if (!chosen.frame().contains("words")) {
    throw Error(
        "That frame was not recorded in full. It cannot be read halfway through a collection.");
  }
  return chosen;
}

void threads(Session& session, const Arguments& arguments, Json& reply) {
  Json stop = current_stop(session);
  if (arguments.wants_all && number_at(stop, "threads_omitted") > 0) stop = stop_in_detail(session);
  show(reply, stop.at("threads"), threads_view(stop, arguments.wants_all));
}

void stack(Session& session, const Arguments& arguments, Json& reply) {
  const auto thread_in = [&](const Json& stop) -> Json {
    require_frames(stop);
    return arguments.words.empty() ? thread_in_focus(stop) : find_thread(stop, arguments.joined());
  };
  Json thread = thread_in(current_stop(session));
  if (arguments.wants_all && number_at(thread, "frames_omitted") > 0)
    thread = thread_in(stop_in_detail(session, frame_count(thread)));
  show(reply, thread, stack_view(thread, arguments.wants_all));
}

ChosenFrame select_frame(Session& session, const Arguments& arguments) {
  ChosenFrame chosen = choose_frame(session, arguments);
  if (arguments.words.empty()) return chosen;
  chosen.stop["selected"] = {{"thread", chosen.thread.at("id")}, {"frame", chosen.index}};
  session.select(chosen.stop);
  return chosen;
}

void select(Session& session, const Arguments& arguments, Json& reply) {
  const ChosenFrame chosen = select_frame(session, arguments);
  show(reply, {{"thread", chosen.thread.at("id")}, {"frame", chosen.index}},
       format("{}, frame #{}: {}.\n", text_at(chosen.thread, "name"), chosen.index,
              text_at(chosen.frame(), "name")));
}

void frame(Session& session, const Arguments& arguments, Json& reply) {
  const ChosenFrame chosen = select_frame(session, arguments);
  show(reply, chosen.frame(),
       caveat(chosen.stop) + frame_view(chosen.thread, chosen.index, arguments.wants_all));
}

void code(Session& session, const Arguments& arguments, Json& reply) {
  const ChosenFrame chosen = choose_frame(session, arguments);
  const Json& frame = chosen.frame();
  const std::string id = text_at(frame, "method");
  const Json method =
      is_set(chosen.stop, "is_detailed") ? chosen.stop.at("methods").at(id) : session.method(id);
  const Json source = is_set(frame, "is_jdk") ? Json() : session.source(text_at(frame, "source"));
  show(reply, method, code_view(frame, method, source, arguments.wants_all));
}

void object(Session& session, const Arguments& arguments, Json& reply) {
  const int64_t first =
      arguments.words.size() == 2 ? parse_number(arguments.words[1]).value_or(-1) : 0;
  if (arguments.words.empty() || arguments.words.size() > 2 || first < 0)
    throw Error(
        "Name one object, as in object this or object #2. An array's may be followed by an index.");
  const Json stop = current_stop(session);
  Json found = find_object(session, stop, arguments.words[0]);
  constexpr size_t most_elements = 16;
  if (arguments.wants_all || first > 0 ||
      (!found.contains("length") && !is_set(stop, "is_stale"))) {
    found = with_all_fields(session, found, first);
  } else if (Json& elements = found["fields"]; elements.size() > most_elements) {
    elements.erase(elements.begin() + most_elements, elements.end());
    found["fields_omitted"] = number_at(found, "length") - most_elements;
  }
  show(reply, found, caveat(stop) + object_view(found));
}

void heap(Session& session, const Arguments& arguments, Json& reply) {
  const Json stop = current_stop(session);
  show(reply, stop.at("heap"), caveat(stop) + heap_view(stop, arguments.wants_all));
}

void statics(Session& session, const Arguments& /*arguments*/, Json& reply) {
  const Json stop = current_stop(session);
  show(reply, stop.at("heap").at("statics"), caveat(stop) + statics_view(stop.at("heap")));
}

void tlabs(Session& session, const Arguments& arguments, Json& reply) {
  const Json stop = current_stop(session);
  show(reply, stop.at("heap").at("tlabs"),
       caveat(stop) + tlabs_view(stop.at("heap"), arguments.wants_all));
  add_allocation_sites(session, arguments.wants_all, reply);
}

void code_cache(Session& session, const Arguments& arguments, Json& reply) {
  Json cache = current_stop(session).at("code_cache");
  if (arguments.wants_all && !cache.is_null() && number_at(cache, "blocks_omitted") > 0)
    cache = stop_in_detail(session).at("code_cache");
  show(reply, cache, code_cache_view(cache, arguments.wants_all));
}

void nmt(Session& session, const Arguments& /*arguments*/, Json& reply) {
  const Json figures = current_stop(session).at("nmt");
  show(reply, figures, nmt_view(figures));
}

void events(Session& session, const Arguments& /*arguments*/, Json& reply) {
  const Json stop = current_stop(session);
  show(reply, stop.at("events"), events_view(stop));
}

std::string usage_of(const Command& command) {
  return command.arguments.empty() ? command.name : command.name + " " + command.arguments;
}

std::string list_of_commands() {
  constexpr std::pair<Group, std::string_view> groups[] = {{Group::Moving, "Moving"},
                                                           {Group::Breaking, "Stopping"},
                                                           {Group::Looking, "Looking"},
                                                           {Group::Other, "Other"}};
  std::string text;
  for (const auto& [group, title] : groups) {
    text += format("{}:\n", title);
    for (const Command& command : commands()) {
      if (command.group == group)
        text += format("  {:<23}{}\n", usage_of(command), command.summary);
    }
  }
  return text +
         "Add --all to see what was folded away. An empty line repeats the last move.\n"
         "A first try: break safepoint, continue, and then phase a few times.\n";
}

void help(Session& /*session*/, const Arguments& arguments, Json& reply) {
  if (arguments.words.empty()) {
    reply["text"] = list_of_commands();
    return;
  }
  const Command& command = find_command(arguments.words[0]);
  reply["text"] = format("{}{}\n{}.\n{}", usage_of(command),
                         command.alias.empty() ? "" : format("  (or {})", command.alias),
                         command.summary, command.details.empty() ? "" : command.details + "\n");
}

std::vector<std::string> command_names(const Session& session) { return session.completions(""); }

void quit(Session& /*session*/, const Arguments& /*arguments*/, Json& reply) {
  reply["quit"] = true;
}

const CommandRegistration registration({
    {"threads", "t", "", Group::Looking,
     "Each thread's state, and whether a safepoint waits for it",
     "A thread is safe when it is blocked or in native code. * marks the one that has the turn.",
     threads},
    {"stack", "bt", "[THREAD]", Group::Looking, "A thread's frames", "", stack, thread_names},
    {"frame", "f", "[THREAD] [N]", Group::Looking, "Every word of a frame",
     "N is the frame's number in stack. An arrow shows a reference that a collection has changed.",
     frame, thread_names},
    {"select", "", "[THREAD] [N]", Group::Looking, "Choose the frame that other commands are about",
     "frame, code, object, line, next and finish obey it until the run moves. frame THREAD N "
     "selects too.",
     select, thread_names},
    {"code", "", "[THREAD] [N]", Group::Looking, "A frame's source and bytecode, with the polls",
     "A branch polls for a safepoint only when it goes backward.", code, thread_names},
    {"object", "o", "OBJECT [FIRST]", Group::Looking, "An object's header and fields",
     "Name it by a local or a static field (this, list.first, table[3]), its number (#2) or its "
     "address (0x1040). FIRST is the index at which to start in a long array.",
     object},
    {"statics", "", "", Group::Looking, "The static fields of the program's classes", "", statics},
    {"heap", "", "", Group::Looking, "The spaces, and the program's objects in them", "", heap},
    {"tlabs", "", "", Group::Looking, "Each thread's allocation buffer, and bytes by site",
     "Sizes are in bytes. The counts are since main began, or since VM.markStart().", tlabs},
    {"codecache", "", "", Group::Looking, "The nmethods, their states and the holes", "",
     code_cache},
    {"nmt", "", "", Group::Looking, "Native memory by category", "", nmt},
    {"events", "", "", Group::Looking, "The VM's events since the stop before", "", events},
    {"help", "h", "[COMMAND]", Group::Other, "List the commands, or explain one", "", help,
     command_names},
    {"quit", "q", "", Group::Other, "End the program and leave", "", quit},
});

}  // namespace
}  // namespace cortado::lab
