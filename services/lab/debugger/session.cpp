#include "services/lab/debugger/session.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>

#include "services/common/text.hpp"
#include "services/common/wire.hpp"
#include "services/common/wording.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/words.hpp"
#include "services/lab/debugger/breakpoints.hpp"
#include "services/lab/debugger/commands.hpp"
#include "services/lab/debugger/sources.hpp"
#include "services/lab/debugger/vm_process.hpp"

namespace cortado::lab {
namespace {

struct RecordedStop {
  std::string request;  // that led here
  std::string text;
  int64_t tick;
  size_t serial;
  size_t lines_typed;  // that the program had been given by then
  bool is_exit;
  bool lacks_fingerprints;  // of objects that got their numbers here
};

struct WouldReplace {
  size_t count;
};

void add_output(Json& stop, const Output& output) {
  Json& pieces = stop["output"] = Json::array();
  for (const Output::Piece& piece : output.pieces) {
    pieces.push_back({{"stream", piece.is_echo    ? "in"
                                 : piece.is_error ? "err"
                                                  : "out"},
                      {"text", piece.text}});
  }
  stop["output_omitted"] = output.omitted;
}

// A flood would otherwise be sent again in full each time that somebody looks.
std::string live_output(const Output& output) {
  constexpr size_t most = size_t{32} * 1024;
  Output end{.omitted = output.omitted + output.size};
  for (auto piece = output.pieces.rbegin(); piece != output.pieces.rend() && end.size < most;
       ++piece) {
    const size_t kept = std::min(piece->text.size(), most - end.size);
    end.pieces.push_front(
        {piece->is_error, piece->text.substr(piece->text.size() - kept), piece->is_echo});
    end.size += kept;
  }
  end.omitted -= end.size;
  Json json;
  add_output(json, end);
  return to_text(json);
}

// For a VM that died without a word: the last picture, with nothing new.
Json stop_after_crash(Json last) {
  last.update(
      from_text(R"({"kind": "exit", "thread": null, "is_stale": true, "events": [], "methods": {},
    "events_omitted": 0, "explanation": " The VM did not shut down in the usual way.",
    "timeline": {"changes": [], "changes_omitted": 0, "names": {}, "safepoints": []}})"));
  for (const char* key : {"breakpoint", "deoptimization", "compile_id"}) last.erase(key);
  return last;
}

// In a picture from before a collection, a move by an earlier one would pass for this one's work.
void forget_moves(Json& part) {
  if (part.is_object()) part.erase("was");
  if (!part.is_structured()) return;
  for (Json& member : part) forget_moves(member);
}

Arguments read_arguments(const Command& command, std::vector<std::string> words) {
  words.erase(words.begin());
  const bool wants_all = std::erase(words, "--all") > 0;
  if (command.arguments.empty() && !words.empty()) {
    throw Error(format("{} takes no arguments. Type help {}.", command.name, command.name));
  }
  return {words, wants_all};
}

}  // namespace

struct Session::State {
  const RunOptions options;
  const std::stop_token abandon;
  std::atomic<bool> wants_pause = false;
  std::atomic<size_t> position = 0;
  std::atomic<RunProgress::Activity> activity = RunProgress::Activity::Running;

  // Held for a whole command.
  std::mutex command_mutex;
  RelayedInput input;
  std::unique_ptr<VmProcess> child;  // null once it has ended, and while it is suspended
  size_t child_position = 0;         // the stop at which it stands
  size_t lines_given = 0;            // to this child, of `typed`
  Breakpoints breakpoints;
  bool may_replace = true;
  std::optional<size_t> replayed_from;
  bool has_repeated_to_answer = false;
  std::map<std::string, std::string> first_questions;
  std::map<int, int64_t> fingerprints;  // by object number, also from stops that were replaced
  std::optional<Json> selected;

  // Only a command changes these, so it may read them without the lock.
  mutable std::mutex record_mutex;
  std::vector<RecordedStop> stops;
  size_t last_serial = 0;
  size_t recorded_bytes = 0;
  std::optional<Json> newest;  // the last of those as a tree, for the first who asks
  Json methods = Json::object();
  Json sources = Json::object();
  std::string output_since_stop;
  // But anybody adds to this, under the same lock.
  std::vector<std::optional<std::string>> typed;

  void start();
  void bring_child_to(size_t number);
  std::optional<std::string> repeat(size_t number, const std::string& more_breakpoints);
  Json repeat_next_request(const std::string& probes = "");
  bool take_fingerprints(Json& stop);
  void complete_fingerprints(size_t first_to_go);
  Json ask(const std::string& question, const std::string& argument);
  std::optional<std::string> receive(FunctionRef<void()> meanwhile = [] {});
  void give_typed_line(size_t most_lines);
  std::optional<std::string> await_stop();
  void record(const std::string& request, const std::optional<std::string>& line);
  void add_exit(Json& stop);
  void add_sources(Json& stop);
  void truncate(size_t count);
};

void Session::State::start() {
  child.reset();
  if (options.takes_typed_input) input = {};
  child_position = lines_given = 0;
  child = std::make_unique<VmProcess>(options, input);
  const std::optional<std::string> line = receive([&] {
    // A static initializer is reading, and there is no stop yet at which anybody could type.
    if (options.takes_typed_input && child->waits_for_input()) child->ask_to_pause();
  });
  if (!line) {
    const std::string said = std::exchange(child, nullptr)->take_output().text();
    throw Error("The program did not get to main.\n" +
                said.substr(0, said.find_last_not_of('\n') + 1));
  }
  if (stops.empty()) record("", line);
  for (const auto& [question, argument] : first_questions) ask(question, argument);
  std::string pairs;
  for (const auto& [number, fingerprint] : fingerprints)
    pairs += format("{} {} ", number, fingerprint);
  ask("reserve-numbers", pairs);
  child->take_output();
}

void Session::State::bring_child_to(size_t number) {
  if (child && child_position == number) return;
  activity = RunProgress::Activity::Replaying;
  if (!child || child_position > number) start();
  while (child_position < number) repeat_next_request();
  activity = RunProgress::Activity::Running;
}

// Sends the request that led to that stop once more.
std::optional<std::string> Session::State::repeat(size_t number,
                                                  const std::string& more_breakpoints) {
  child->send(stops[number].request + more_breakpoints);
  std::optional<std::string> line = receive([&] {
    if (wants_pause) child->kill();
    give_typed_line(stops[number].lines_typed);
  });
  if (wants_pause) {
    child.reset();
    throw Error("Paused while the run was being repeated. No stop has been replaced.");
  }
  return line;
}

// A run that reads files or sockets may come out differently, and is then recorded anew from there.
Json Session::State::repeat_next_request(const std::string& probes) {
  const size_t next = child_position + 1;
  const std::string request = stops[next].request;
  const std::optional<std::string> line = repeat(next, probes);
  if (Json stop = line ? from_text(*line) : Json(); line && stop.at("tick") == stops[next].tick) {
    child->take_output();
    child_position = next;
    take_fingerprints(stop);
    return stop;
  }
  if (!may_replace) {
    child.reset();
    throw WouldReplace{stops.size() - next};
  }
  truncate(next);
  record(request, line);
  throw Error(
      format("The repeated run went differently at stop {}, so the program depends on "
             "more than its seed. You are now there.",
             next));
}

// See services/stepper/following/object_numbers.hpp. Says whether every new number has one.
bool Session::State::take_fingerprints(Json& stop) {
  const Json numbered = stop.value("numbered", Json::object());
  stop.erase("numbered");
  bool is_complete = true;
  for (const auto& entry : numbered.items()) {
    is_complete &= entry.value().is_number();
    if (entry.value().is_number()) fingerprints[std::stoi(entry.key())] = entry.value();
  }
  return is_complete;
}

// Late in a long run the child does not see births. Then the stops that are about to be replaced
// have to be repeated once more, or their objects could not be recognized afterwards.
void Session::State::complete_fingerprints(size_t first_to_go) {
  size_t last = stops.size() - 1;
  while (last >= first_to_go && !stops[last].lacks_fingerprints) last--;
  if (last < first_to_go) return;
  first_questions["follow-births"] = "";
  child.reset();
  bring_child_to(last);
  for (RecordedStop& stop : std::span(stops).first(last + 1)) stop.lacks_fingerprints = false;
}

Json Session::State::ask(const std::string& question, const std::string& argument) {
  child->send(question + stepper::field_separator + argument);
  const std::optional<std::string> line = receive();
  if (!line) throw Error("The VM has died. Type continue to see what it said.");
  Json answer = from_text(*line);
  if (answer.contains("error")) throw Error(answer.at("error").get<std::string>());
  return answer;
}

void Session::State::truncate(size_t count) {
  const std::lock_guard lock(record_mutex);
  replayed_from = count - 1;
  position = count - 1;
  // The next child numbers its methods anew from here, and says so; sources it would not repeat.
  for (size_t i = count; i < stops.size(); i++) {
    recorded_bytes -= stops[i].text.size();
    if (stops[i].text.find(R"("sources":{})") != std::string::npos) continue;
    const Json dropped = from_text(stops[i].text).at("sources");
    for (const auto& source : dropped.items()) sources.erase(source.key());
  }
  stops.resize(count);
  typed.resize(lines_given);
  newest.reset();
}

std::optional<std::string> Session::State::receive(FunctionRef<void()> meanwhile) {
  bool has_prompted = false;
  return child->receive([&] {
    abandon.stop_requested() ? child->kill() : meanwhile();
    const bool waits = child->waits_for_input();
    if (waits && !has_prompted && options.prompt_for_input)
      options.prompt_for_input(child->unseen_output());
    has_prompted = waits;
  });
}

// One line for each read that found nothing, so that a repeated run reads in the same pieces.
void Session::State::give_typed_line(size_t most_lines) {
  const std::lock_guard lock(record_mutex);
  if (child->waits_for_input() && lines_given < std::min(most_lines, typed.size())) {
    child->type(typed[lines_given++]);
  }
}

std::optional<std::string> Session::State::await_stop() {
  size_t printed = 0;
  return receive([&] {
    if (wants_pause) child->ask_to_pause();
    give_typed_line(SIZE_MAX);
    activity = child->waits_for_input() ? RunProgress::Activity::WaitingForInput
                                        : RunProgress::Activity::Running;

    const Output& output = child->output();
    if (printed == output.omitted + output.size) return;
    printed = output.omitted + output.size;
    const std::lock_guard lock(record_mutex);
    output_since_stop = live_output(output);
  });
}

void Session::State::record(const std::string& request, const std::optional<std::string>& line) {
  const auto last = [&] { return from_text(stops.at(stops.size() - 1).text); };
  Json stop = line ? from_text(*line) : stop_after_crash(last());
  if (!stop.contains("threads")) {
    Json before = last();
    for (const char* key : {"threads", "threads_omitted", "heap", "locks", "locks_omitted"})
      forget_moves(stop[key] = std::move(before[key]));
  }
  selected.reset();
  const bool has_fingerprints = take_fingerprints(stop);
  const bool has_ended = stop.at("kind") == "exit";
  if (has_ended) add_exit(stop);
  add_output(stop, child->take_output());
  if (has_ended) child.reset();

  const std::lock_guard lock(record_mutex);
  output_since_stop.clear();
  stop["number"] = position = child_position = stops.size();
  add_sources(stop);
  methods.update(stop.at("methods"));
  const int64_t tick = stop.at("tick");
  // No signal can be made to come at the same moment again, but a tick can be waited for.
  const bool was_paused = stop.at("kind") == "pause";
  stops.push_back(
      {was_paused ? format("until{}{}", stepper::field_separator, tick) + breakpoints.for_request()
                  : request,
       to_text(stop), tick, ++last_serial, lines_given, has_ended, !has_fingerprints});
  recorded_bytes += stops.back().text.size();
  newest = std::move(stop);
}

void Session::State::add_exit(Json& stop) {
  child->send("continue");
  while (receive()) {
  }
  const int status = child->exit_status();
  stop["exit_status"] = status;
  // A stale stop has the tick of the stop before it, which is not when the program ended.
  const std::string when =
      stop.value("is_stale", false) ? "" : ", after " + counted(stop.at("tick"), "tick");
  stop["explanation"] = format("The program ended with status {}{}.{}", status, when,
                               stop.at("explanation").get<std::string>());
}

void Session::State::add_sources(Json& stop) {
  Json news = Json::object();
  for (const Json& method : stop.at("methods")) {
    const Json& path = method.at("source");
    if (method.at("is_jdk") || path.is_null() || sources.contains(path)) continue;
    const std::optional<std::string> text =
        find_source(options, method.at("class"), method.at("file"));
    if (!text) continue;
    news[path.get<std::string>()] = sources[path.get<std::string>()] = *text;
    // The user seldom names the package, and mostly no other file has the name.
    const std::string file = method.at("file");
    if (!sources.contains(file) && !find_source(options, "", file))
      news[file] = sources[file] = *text;
  }
  stop["sources"] = std::move(news);
}

Session::Session(RunOptions options, std::stop_token abandon)
    : state_(new State{std::move(options), std::move(abandon)}) {
  state_->start();
}

Session::~Session() = default;

Json Session::execute(std::string_view command_line) {
  forget_pause();
  return attempt(command_line, true);
}

Json Session::attempt(std::string_view command_line, bool may_replace) {
  const std::lock_guard lock(state_->command_mutex);
  state_->may_replace = may_replace;
  state_->replayed_from.reset();
  state_->has_repeated_to_answer = false;
  Json reply = {{"command", command_line}, {"ok", true}, {"text", ""}, {"seed", options().seed}};
  try {
    const std::vector<std::string> words = split_words(command_line);
    if (words.empty()) throw Error("Type a command, such as help.");
    const Command& command = find_command(words[0]);
    command.run(*this, read_arguments(command, words), reply);
  } catch (const Error& error) {
    reply["ok"] = false;
    reply["text"] = reply["text"].get<std::string>() + error.what() + "\n";
  } catch (const WouldReplace& refusal) {
    reply["ok"] = false;
    reply["would_replace"] = refusal.count;
  }
  state_->activity = RunProgress::Activity::Running;
  if (state_->has_repeated_to_answer) {
    reply["was_repeated"] = true;
    reply["text"] =
        "(To find this out, the program was run again up to here. Side effects, such as writing a "
        "file, were repeated.)\n" +
        reply["text"].get<std::string>();
  }
  reply["text"] = printable(reply["text"].get<std::string>());
  reply["position"] = position();
  reply["stop_count"] = stop_count();
  if (state_->replayed_from) reply["replayed_from"] = *state_->replayed_from;
  return reply;
}

void Session::pause() { state_->wants_pause = true; }

void Session::forget_pause() { state_->wants_pause = false; }

void Session::suspend() {
  const std::lock_guard lock(state_->command_mutex);
  state_->child.reset();
}

void Session::type(std::optional<std::string> line) {
  const std::lock_guard lock(state_->record_mutex);
  state_->typed.push_back(std::move(line));
}

RunProgress Session::progress(size_t after, size_t most) const {
  const std::lock_guard lock(state_->record_mutex);
  const std::vector<RecordedStop>& stops = state_->stops;
  const size_t first =
      std::ranges::upper_bound(stops, after, {}, &RecordedStop::serial) - stops.begin();
  RunProgress progress{state_->activity, first, {}, stops.size(), state_->output_since_stop};
  for (size_t i = first; i < std::min(stops.size(), first + most); i++) {
    progress.stops.push_back({stops[i].serial, stops[i].text});
  }
  return progress;
}

std::optional<size_t> Session::number_of(size_t serial) const {
  const std::lock_guard lock(state_->record_mutex);
  const auto found = std::ranges::lower_bound(state_->stops, serial, {}, &RecordedStop::serial);
  if (found == state_->stops.end() || found->serial != serial) return std::nullopt;
  return found - state_->stops.begin();
}

bool Session::is_paused() const { return state_->wants_pause; }

bool Session::record_to_end(size_t most_stops) {
  const std::lock_guard lock(state_->command_mutex);
  state_->wants_pause = false;
  go_to(stop_count() - 1);
  while (is_live() && stop_count() < most_stops && !is_paused()) move("record");
  return !is_live();
}

bool Session::move(const std::string& verb, const std::string& argument) {
  State& state = *state_;
  const std::string request =
      verb + stepper::field_separator + argument + state.breakpoints.for_request();
  const size_t next = position() + 1;
  if (next < stop_count() && state.stops[next].request == request) {
    go_to(next);
    return false;
  }
  if (state.stops[position()].is_exit) {
    throw Error("The program has ended. Go back with back or goto 0, or quit.");
  }
  const bool needs_replay = next < stop_count();
  if (needs_replay && !state.may_replace) throw WouldReplace{stop_count() - next};
  if (!needs_replay && state.recorded_bytes > options().most_recorded_bytes) {
    throw Error(
        format("The recorded stops have reached the limit of {} MB. Go back, or start again.",
               options().most_recorded_bytes >> 20));
  }
  state.complete_fingerprints(next);
  state.bring_child_to(position());
  if (needs_replay) state.truncate(next);
  state.child->send(request);
  state.record(request, state.await_stop());
  return needs_replay;
}

void Session::go_to(size_t number) {
  stop_text(number);
  state_->position = number;
  state_->selected.reset();
}

// The first replay has probes, which only count hits (services/stepper/breakpoints.hpp). The second
// stops at the last of them.
bool Session::go_to_earlier_hit() {
  State& state = *state_;
  const size_t here = position();
  size_t last = 0;   // the stop that is the hit, or that came next after it
  std::string trap;  // in the second case
  state.activity = RunProgress::Activity::Replaying;
  state.start();
  for (size_t i = 1; i <= here; i++) {
    const Json stop = state.repeat_next_request(state.breakpoints.as_probes());
    if (i < here && stop.contains("is_probe_hit")) {
      last = i;
      trap.clear();
    } else if (stop.contains("passed_probe")) {
      last = i;
      trap = state.breakpoints.for_hit(stop.at("passed_probe").at("id"),
                                       stop.at("passed_probe").at("hits"));
    }
  }
  if (trap.empty()) {
    go_to(last);
    return last > 0;
  }
  if (!state.may_replace) throw WouldReplace{stop_count() - last};
  state.complete_fingerprints(last);
  state.bring_child_to(last - 1);
  const std::string request = state.stops[last].request + trap;
  const std::optional<std::string> line = state.repeat(last, trap);
  state.truncate(last);
  state.record(request, line);
  return true;
}

Json Session::ask(const std::string& question, const std::string& argument) {
  if (const Json here = stop(position()); here.contains("is_stale")) {
    throw Error(here.at("kind") == "exit"
                    ? "That was not recorded at this stop, and the VM has died. Type back first."
                    : "The collection is half done, so that cannot be read. Try phase.");
  }
  state_->has_repeated_to_answer |= !state_->child || state_->child_position != position();
  state_->bring_child_to(position());
  return state_->ask(question, argument);
}

void Session::ask_at_start(const std::string& question, const std::string& argument) {
  state_->first_questions[question] = argument;
  state_->child.reset();
}

void Session::select(Json stop) { state_->selected = std::move(stop); }

const Json* Session::selected() const { return state_->selected ? &*state_->selected : nullptr; }

bool Session::is_live() const {
  const std::lock_guard lock(state_->record_mutex);
  return position() + 1 == state_->stops.size() && !state_->stops.back().is_exit;
}

const RunOptions& Session::options() const { return state_->options; }

size_t Session::position() const { return state_->position; }

size_t Session::stop_count() const {
  const std::lock_guard lock(state_->record_mutex);
  return state_->stops.size();
}

Json Session::stop(size_t number) const {
  std::optional<Json> tree;
  if (const std::lock_guard lock(state_->record_mutex); number + 1 == state_->stops.size()) {
    tree.swap(state_->newest);
  }
  return tree ? std::move(*tree) : from_text(stop_text(number));
}

std::string Session::stop_text(size_t number) const {
  const std::lock_guard lock(state_->record_mutex);
  if (number < state_->stops.size()) return state_->stops[number].text;
  throw Error(
      format("There is no stop {}. They run from 0 to {}.", number, state_->stops.size() - 1));
}

Json Session::method(const std::string& id) const {
  const std::lock_guard lock(state_->record_mutex);
  return state_->methods.value(id, Json());
}

Json Session::source(const std::string& file) const {
  const std::lock_guard lock(state_->record_mutex);
  return state_->sources.value(file, Json());
}

Breakpoints& Session::breakpoints() { return state_->breakpoints; }

std::vector<std::string> Session::completions(std::string_view line) const {
  std::vector<std::string> words = split_words(line);
  if (line.empty() || line.back() == ' ' || words.empty()) words.emplace_back();
  std::vector<std::string> candidates;
  for (const Command& command : commands()) {
    if (words.size() == 1) candidates.push_back(command.name);
    const bool is_named = words[0] == command.name || words[0] == command.alias;
    if (words.size() == 2 && is_named && command.complete != nullptr) {
      candidates = command.complete(*this);
    }
  }
  std::erase_if(candidates,
                [&](const std::string& word) { return !word.starts_with(words.back()); });
  std::ranges::sort(candidates);
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
  return candidates;
}

}  // namespace cortado::lab
