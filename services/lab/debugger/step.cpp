// `cortado-lab step`: the stepper in a terminal, or under a script.
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <iostream>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/common/words.hpp"
#include "services/lab/debugger/commands.hpp"
#include "services/lab/debugger/session.hpp"
#include "services/lab/debugger/terminal.hpp"
#include "services/lab/debugger/views.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

constexpr const char* prompt = "(lab) ";

// Ctrl-C pauses the session for as long as this lives.
class PauseOnInterrupt {
 public:
  explicit PauseOnInterrupt(Session& session) {
    session_ = &session;
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { session_->pause(); };
    sigaction(SIGINT, &action, nullptr);
  }
  ~PauseOnInterrupt() { std::signal(SIGINT, SIG_DFL); }

 private:
  static inline Session* session_ = nullptr;
};

class Console {
 public:
  Console(Session& session, bool is_json) : session_(session), is_json_(is_json) {}

  void greet(bool is_interactive) const {
    const Json first = session_.stop(0);
    const std::string text = format("Seed {}.{}\n{}{}", session_.options().seed,
                                    is_interactive ? " Type help, or press Tab." : "",
                                    output_view(first), stop_view(session_, first));
    is_json_ ? write_text(stderr, printable(text)) : show(printable(text));
  }

  void converse() {
    const PauseOnInterrupt interrupts(session_);
    const Completer complete = [&](std::string_view line) { return session_.completions(line); };
    std::string last_move;
    while (const std::optional<std::string> typed = read_edited_line(prompt, complete)) {
      const std::string line = split_words(*typed).empty() ? last_move : *typed;
      if (line.empty()) continue;
      const Json reply = run(line);
      if (is_set(reply, "quit")) return;
      if (is_set(reply, "ok") && is_repeatable(line)) last_move = line;
    }
  }

  // Says whether every command was accepted.
  bool run_script(std::istream& script) {
    bool is_all_well = true;
    for (std::string text; std::getline(script, text);) {
      const std::string line = join_text(split_lines(text), "");
      const std::vector<std::string> words = split_words(line);
      if (words.empty() || words[0].starts_with('#')) continue;
      if (!is_json_) show(prompt + printable(line) + "\n");
      const Json reply = run(line);
      is_all_well &= is_set(reply, "ok");
      if (is_set(reply, "quit")) break;
    }
    return is_all_well;
  }

 private:
  static bool is_repeatable(const std::string& line) {
    const Command& command = find_command(split_words(line).at(0));
    return command.group == Group::Moving && command.name != "request";
  }

  static void show(const std::string& text) {
    write_text(stdout, wants_colour() ? coloured(text) : text);
  }

  Json run(const std::string& line) {
    Json reply = session_.execute(line);
    if (session_.is_paused() && !is_json_) show("\n");  // after the terminal's ^C
    is_json_ ? write_text(stdout, to_text(reply) + "\n") : show(text_at(reply, "text"));
    return reply;
  }

  Session& session_;
  bool is_json_;
};

// On stderr, so that it stays out of a script's transcript and of JSON.
void prompt_for_input(const std::string& unseen_output) {
  print(stderr, "{}(The program waits for input. Type a line, or Ctrl-D to end the input.)\n",
        printable(unseen_output));
}

int step(const Invocation& invocation) {
  const std::optional<std::string> script_name = invocation.text("--script");
  const bool is_from_file = script_name && script_name != "-";
  const bool is_interactive = !script_name && isatty(STDIN_FILENO) != 0;
  std::ifstream file(is_from_file ? *script_name : "");
  if (is_from_file && (!file || std::filesystem::is_directory(*script_name))) {
    throw Error(format("Cannot read {}. Give --script a file with one command on each line.",
                       *script_name));
  }
  RunOptions options = read_run_options(invocation);
  // Commands that are piped in cannot share their stream with the program.
  if (options.input.empty() && (is_from_file || is_interactive)) {
    options.input = "/dev/stdin";
    if (isatty(STDIN_FILENO) != 0) options.prompt_for_input = prompt_for_input;
  }

  Session session(options);
  Console console(session, invocation.has("--json"));
  console.greet(is_interactive);
  if (is_interactive) {
    console.converse();
    return 0;
  }
  return console.run_script(is_from_file ? file : std::cin) ? 0 : 1;
}

const Registration registration({
    .name = "step",
    .help = "Step through a seeded run in the terminal",
    .options = with_run_options({{"--script", "FILE", "Take the commands from a file"},
                                 {"--json", "", "Print one JSON object for each command"}}),
    .takes_program = true,
    .run = step,
});

}  // namespace
}  // namespace cortado::lab
