// A stepping session: one `cortado` child, and every stop that it has made.
//
//   terminal, script, browser --execute--> Session --requests--> services/stepper, in the child
//                                             |    <---stops----
//                                       recorded stops
//
// A stop is a whole picture of the VM (docs/reference/stepper-protocol.md), so going back is only
// showing an older one. When the child is needed at a stop that it has passed, or has been ended to
// save memory, the session starts a new one and repeats the requests that led there, which the seed
// makes exact.
//
// Any thread may call anything. Commands run one at a time; the rest never waits for one.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "services/lab/common/json.hpp"
#include "services/lab/debugger/run_options.hpp"

namespace cortado::lab {

// Stop 7 may be replaced by another stop 7, so each also has a serial number, which is never
// reused.
struct SerialStop {
  size_t serial;
  std::string text;
};

// What is going on, for those who watch while a command runs.
struct RunProgress {
  enum class Activity : uint8_t { Running, Replaying, WaitingForInput };

  Activity activity = Activity::Running;
  size_t first = 0;  // the number of the first of `stops`
  std::vector<SerialStop> stops;
  size_t stop_count = 0;
  std::string output;  // the end of what has been printed since the last stop, as JSON
};

class Session {
 public:
  // Runs the program to `main`, which is stop 0. Throws Error, with what the VM said, if it ends
  // before that. The child ends with the Session, or with this process, or when `abandon`
  // is requested, whatever it is doing.
  explicit Session(RunOptions options, std::stop_token abandon = {});
  ~Session();

  // Runs a command of commands.hpp and returns its reply. A mistake is a reply too.
  Json execute(std::string_view command_line);
  // The same, but a pause that came before it counts. Unless it `may_replace` recorded stops, a
  // command that would is refused, with their count in the reply's "would_replace".
  Json attempt(std::string_view command_line, bool may_replace);
  // Makes the command that is running stop as soon as it can. A signal handler may call it.
  void pause();
  void forget_pause();
  // Ends the child. The next command that needs one brings it back by replay.
  void suspend();
  // With RunOptions::takes_typed_input: the program's next line of input, or else the end of it.
  void type(std::optional<std::string> line);

  // With at most `most` of the stops that are newer than the one with the serial number `after`.
  RunProgress progress(size_t after, size_t most) const;
  // Nothing if that stop has been replaced.
  std::optional<size_t> number_of(size_t serial) const;

  // Goes on to the end, with a stop at each safepoint phase and each event of interest. Returns
  // false if `most_stops` came first, or a pause.
  bool record_to_end(size_t most_stops);

  const RunOptions& options() const;
  size_t stop_count() const;
  // The number of the stop that commands look at.
  size_t position() const;
  // Both throw Error if there is no such stop.
  Json stop(size_t number) const;
  std::string stop_text(size_t number) const;

  // What may follow `line`, as whole last words.
  std::vector<std::string> completions(std::string_view line) const;

  // The rest is for commands.

  // Sends a request that moves the run on from `position`, and goes to the stop that it ends in.
  // Says whether the program had to be run again for that. Throws Error after its end.
  bool move(const std::string& verb, const std::string& argument = "");
  // Whether `pause` has been called during this command.
  bool is_paused() const;
  void go_to(size_t number);
  // Goes to the latest hit of a breakpoint before `position`, and says whether there was one. A hit
  // that is no recorded stop replaces the later ones.
  bool go_to_earlier_hit();
  // Asks the child about the stop at `position`, which takes a replay if it has passed that one.
  // Throws Error if the child refuses.
  Json ask(const std::string& question, const std::string& argument = "");
  // From now on each child is asked this at stop 0, to make it follow the run more closely.
  void ask_at_start(const std::string& question, const std::string& argument = "");
  // The stop at `position`, with the thread and the frame that the user has chosen under
  // "selected". It holds until the position changes.
  void select(Json stop);
  const Json* selected() const;
  // Whether `position` is the last stop, and the program has not ended.
  bool is_live() const;
  // An entry of the `methods` or the `sources` of any stop, or null.
  Json method(const std::string& id) const;
  Json source(const std::string& file) const;
  class Breakpoints& breakpoints();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cortado::lab
