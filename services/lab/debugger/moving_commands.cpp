// The commands that move through the run, and those that say where it is to stop.
#include <algorithm>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/common/words.hpp"
#include "services/lab/debugger/breakpoints.hpp"
#include "services/lab/debugger/commands.hpp"
#include "services/lab/debugger/selection.hpp"
#include "services/lab/debugger/session.hpp"
#include "services/lab/debugger/views.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

void say(Json& reply, const std::string& text) { reply["text"].get_ref<std::string&>() += text; }

void show_stop(const Session& session, Json& reply, bool with_output) {
  reply["stop"] = session.stop(session.position());
  say(reply, (with_output ? output_view(reply["stop"]) : "") + stop_view(session, reply["stop"]));
}

void move(Session& session, Json& reply, const std::string& verb,
          const std::string& argument = "") {
  const size_t from = session.position();
  if (session.move(verb, argument)) {
    say(reply,
        format("(To go on differently from stop {}, the program was run again from its start. "
               "Side effects, such as writing a file, were repeated.)\n",
               from));
  }
  show_stop(session, reply, true);
}

int64_t count_in(const Arguments& arguments) {
  constexpr int64_t most = 10'000;
  const std::optional<int64_t> count =
      arguments.words.empty() ? 1 : parse_number(arguments.joined());
  if (count && *count >= 1 && *count <= most) return *count;
  throw Error(format("'{}' is not a count from 1 to {}.", arguments.joined(), most));
}

bool interrupts_repetition(const Json& stop) {
  const std::string kind = text_at(stop, "kind");
  return stop.contains("breakpoint") || kind == "exit" || kind == "exception" || kind == "deadlock";
}

void repeat(Session& session, const Arguments& arguments, Json& reply, const std::string& verb) {
  // Without a choice of the user's, the child starts from the program's newest frame.
  const auto thread_of = [](const Json& stop) {
    const std::string id = text_at(thread_in_focus(stop), "id");
    return stop.contains("selected") ? id + " " + text_at(stop.at("selected"), "frame") : id;
  };
  std::string thread = thread_of(current_stop(session));
  for (int64_t left = count_in(arguments); left > 0 && !session.is_paused(); left--) {
    move(session, reply, verb, thread);
    thread = thread_of(reply["stop"]);
    if (interrupts_repetition(reply["stop"])) return;
  }
}

void step(Session& session, const Arguments& arguments, Json& reply) {
  repeat(session, arguments, reply, arguments.wants_all ? "step-all" : "step");
}

void line(Session& session, const Arguments& arguments, Json& reply) {
  repeat(session, arguments, reply, "line");
}

void next(Session& session, const Arguments& arguments, Json& reply) {
  repeat(session, arguments, reply, "next");
}

void finish(Session& session, const Arguments& arguments, Json& reply) {
  repeat(session, arguments, reply, "finish");
}

void phase(Session& session, const Arguments& arguments, Json& reply) {
  repeat(session, arguments, reply, "phase");
}

void go_on(Session& session, const Arguments& /*arguments*/, Json& reply) {
  move(session, reply, "continue");
}

void back(Session& session, const Arguments& arguments, Json& reply) {
  const auto count = static_cast<size_t>(count_in(arguments));
  if (session.position() == 0) throw Error("This is the first stop.");
  session.go_to(session.position() - std::min(count, session.position()));
  show_stop(session, reply, false);
}

void go_backwards(Session& session, const Arguments& /*arguments*/, Json& reply) {
  if (session.breakpoints().by_id().empty())
    throw Error("Back to what? Set a breakpoint with break or watch first.");
  if (session.position() == 0) throw Error("This is the first stop.");
  const bool was_hit = session.go_to_earlier_hit();
  say(reply,
      "(The program was run again from its start. Side effects, such as writing a file, were "
      "repeated.)\n");
  if (!was_hit) say(reply, "No breakpoint was hit earlier, so this is the first stop.\n");
  show_stop(session, reply, false);
}

void go_to(Session& session, const Arguments& arguments, Json& reply) {
  const std::optional<int64_t> number = parse_number(arguments.joined());
  if (!number || *number < 0) {
    throw Error(format("goto needs the number of a stop, from 0 to {}.", session.stop_count() - 1));
  }
  session.go_to(*number);
  show_stop(session, reply, false);
}

void where(Session& session, const Arguments& /*arguments*/, Json& reply) {
  show_stop(session, reply, false);
  say(reply,
      format("Tick {}, with seed {}. The latest stop is {}.\n", text_at(reply["stop"], "tick"),
             session.options().seed, session.stop_count() - 1));
}

void run_thread(Session& session, const Arguments& arguments, Json& reply) {
  if (arguments.words.empty())
    throw Error("Run which thread? Type threads; or continue to run them all.");
  const Json stop = current_stop(session);
  const Json& thread = find_thread(stop, arguments.joined());
  if (!is_set(thread, "can_run")) {
    const std::string waits = text_at(thread, "waits");
    throw Error(format("{} cannot run now: it waits {}.", text_at(thread, "name"),
                       waits.empty() ? "for the safepoint to end" : waits));
  }
  move(session, reply, "run", text_at(thread, "id"));
}

std::vector<std::string> operations(const Session& /*session*/) {
  return {"gc", "sweep", "nmt", "threaddump"};
}

void request(Session& session, const Arguments& arguments, Json& reply) {
  const std::string name = arguments.joined();
  if (std::ranges::count(operations(session), name) == 0) {
    throw Error(format("request takes one of: {}.", join_text(operations(session), ", ")));
  }
  const Json stop = current_stop(session);
  if (name == "sweep" && stop.at("code_cache").is_null()) {
    throw Error("There is nothing to sweep, because the compiler is off. Start without -Xint.");
  }
  if (name == "gc" && !is_set(stop.at("heap"), "collects")) {
    throw Error(format("The collector {} never collects. Start with another -XX:Collector=.",
                       text_at(stop.at("heap"), "collector")));
  }
  if (!stop.at("safepoint").is_null() && text_at(stop.at("safepoint"), "phase") != "release") {
    throw Error("A safepoint is in progress. Use phase until it is over, and ask then.");
  }
  move(session, reply, "request", name);
  if (text_at(reply["stop"], "kind") == "request") say(reply, "Type phase to take it through.\n");
}

// `place` is such as "Race.java:21".
std::string doubt_about_line(const Session& session, const std::string& place) {
  const size_t colon = place.rfind(':');
  const std::string file = place.substr(0, colon);
  Json source = session.source(file);
  if (source.is_null()) source = session.source(std::filesystem::path(file).filename());
  if (!source.is_string()) return "";
  const std::vector<std::string> lines = split_lines(source.get<std::string>());
  const size_t number = std::stoul(place.substr(colon + 1));
  if (number > lines.size()) return format("{} ends at line {}", file, lines.size());
  const std::vector<std::string> words = split_words(lines[number - 1]);
  if (!words.empty() && !words[0].starts_with("//")) return "";
  return format("line {} of {} has no code", number, file);
}

// `place` is such as "Race.count@5". A bare name may belong to a class that is still to be loaded.
std::string doubt_about_method(const Session& session, const std::string& place) {
  const std::string name = place.substr(0, place.find('@'));
  const size_t dot = name.rfind('.');
  if (dot == std::string::npos) return "";
  const Json first = session.stop(0);
  bool is_class_known = false;
  for (const Json& method : first.at("program_methods")) {
    if (method == name) return "";
    const std::string known = method;
    is_class_known |= known.substr(0, known.rfind('.')) == name.substr(0, dot);
  }
  if (!is_class_known) return "";
  return format("{} declares no method {}", name.substr(0, dot), name.substr(dot + 1));
}

// Only a warning, because a class or a file of the same name may yet be loaded.
std::string warning_about(const Session& session, const std::string& breakpoint) {
  const std::string place = breakpoint.substr(breakpoint.find(' ') + 1);
  std::string doubt;
  if (breakpoint.starts_with("line ")) doubt = doubt_about_line(session, place);
  if (breakpoint.starts_with("method ")) doubt = doubt_about_method(session, place);
  return doubt.empty() ? "" : format("Warning: {}, so the run will not stop there.\n", doubt);
}

void add_breakpoint(Session& session, const Arguments& arguments, Json& reply) {
  const Json stop = current_stop(session);
  if (parse_number(arguments.joined())) require_frames(stop);
  const Json& thread = thread_in_focus(stop);
  const Json& frames = thread.at("frames");
  std::vector<std::string> words = arguments.words;
  if (arguments.wants_all) words.emplace_back("all");
  const int id = session.breakpoints().add(
      words, frames.empty() ? "" : text_at(frames.at(frame_in_focus(stop, thread)), "source"));
  const std::string text = session.breakpoints().by_id().at(id);
  reply["data"] = {{"id", id}, {"on", text}};
  say(reply, format("Breakpoint {}: {}.\n{}", id, text, warning_about(session, text)));
}

void list_breakpoints(Session& session, const Arguments& /*arguments*/, Json& reply) {
  Table table;
  reply["data"] = Json::array();
  for (const auto& [id, text] : session.breakpoints().by_id()) {
    table.add({format("{}", id), text});
    reply["data"].push_back({{"id", id}, {"on", text}});
  }
  say(reply, table.is_empty() ? "There are no breakpoints. Try break safepoint.\n" : table.text());
}

void delete_breakpoints(Session& session, const Arguments& arguments, Json& reply) {
  if (arguments.words.empty() || arguments.joined() == "all") {
    session.breakpoints().clear();
    return say(reply, "Deleted all breakpoints.\n");
  }
  for (const std::string& word : arguments.words) {
    const std::optional<int64_t> id = parse_number(word);
    if (!id || *id != static_cast<int>(*id)) {
      throw Error(format("'{}' is not the number of a breakpoint. Type breaks.", word));
    }
    session.breakpoints().remove(static_cast<int>(*id));
    say(reply, format("Deleted breakpoint {}.\n", *id));
  }
}

std::vector<std::string> break_targets(const Session& session) {
  std::vector<std::string> targets = Breakpoints::event_kinds();
  const Json first = session.stop(0);
  for (const Json& name : first.at("program_methods")) targets.push_back(name);
  return targets;
}

const CommandRegistration registration({
    {"step", "s", "[N]", Group::Moving, "Run one bytecode, in whichever thread has the turn",
     "The JDK's code is run without stopping, unless you add --all. Compiled code goes a line at a "
     "time, and a collection one object at a time.",
     step},
    {"line", "l", "[N]", Group::Moving, "Run this thread to its next line, going into calls",
     "Other threads run meanwhile, as the schedule has it.", line},
    {"next", "n", "[N]", Group::Moving, "Run this thread to its next line, passing over calls", "",
     next},
    {"finish", "", "", Group::Moving, "Run until this method returns", "", finish},
    {"continue", "c", "", Group::Moving, "Run to a breakpoint, or to the end", "Ctrl-C pauses.",
     go_on},
    {"phase", "p", "[N]", Group::Moving, "Go one phase further in a safepoint, or to the next one",
     "The phases are the request, each awaited thread's arrival, each clean-up task, the phases of "
     "the operation, and the release. It also stops where a concurrent cycle starts or ends a "
     "phase.",
     phase},
    {"back", "", "[N]", Group::Moving, "Show the stop before",
     "Everything can be looked at there. Moving on differently runs the program again from its "
     "start, and replaces the later stops.",
     back},
    {"reverse-continue", "rc", "", Group::Moving,
     "Go back to the latest earlier hit of a breakpoint",
     "After watch, that is the store that last changed the field. It runs the program again, and "
     "may replace the later stops.",
     go_backwards},
    {"goto", "", "N", Group::Moving, "Show stop N, the number in brackets", "", go_to},
    {"run", "", "THREAD", Group::Moving, "Give a thread the turn",
     "This changes the schedule. Use it to make two threads race, or to bring the late one to a "
     "safepoint.",
     run_thread, thread_names},
    {"request", "", "OPERATION", Group::Moving, "Start gc, sweep, nmt or threaddump now",
     "It stops when the safepoint is requested. A report comes with the release.", request,
     operations},
    {"break", "b", "WHAT", Group::Breaking, "Stop at an event, a method or a line",
     "  break safepoint      also gc, tlab, compile, deopt, sweep, exception, thread, mark\n"
     "  break safepoint all  the VM's housekeeping and the JDK's own code too\n"
     "  break class Shape    when it is loaded, linked or initialized; without a name, any\n"
     "  break monitor        when a thread queues for a monitor, waits or notifies\n"
     "  break nmethod 3      whatever happens to that nmethod\n"
     "  break Race.count     on entry; break count matches any of the program's classes\n"
     "  break Race.count@5   before the bytecode with that index\n"
     "  break Race.java:21   or break 21, in the current file\n"
     "An uncaught exception and a deadlock always stop the run.",
     add_breakpoint, break_targets},
    {"breaks", "", "", Group::Breaking, "List the breakpoints", "", list_breakpoints},
    {"delete", "d", "[N...]", Group::Breaking, "Delete these breakpoints, or all", "",
     delete_breakpoints},
    {"where", "", "", Group::Other, "Say again where the run is", "", where},
});

}  // namespace
}  // namespace cortado::lab
