// One person's session, as their pages see it: requests in, replies out. It knows nothing of
// sockets or of who may ask, so one server can hold many.
//
//   tab --POST command--> LiveSession --> its own thread: Session::attempt --> the VM
//   tab --GET state-----> what is going on, and the stops and replies that the tab lacks
//
// All state is here and none in a tab, so every tab, and a reloaded one, shows the same. A command
// may run for ever, but no request waits for it: a tab asks again. docs/use/viewer.md lists the
// requests. Any thread may call anything.
#pragma once

#include <chrono>
#include <memory>

#include "services/lab/debugger/run_options.hpp"
#include "services/lab/viewer/http.hpp"

namespace cortado::viewer {

class LiveSession {
 public:
  static constexpr size_t longest_body = 4096;

  // Returns at once, while the program starts. Unless `options` names an input, the page gives it.
  explicit LiveSession(lab::RunOptions options);
  // Ends the VM, whatever it is doing.
  ~LiveSession();

  // The request's path is relative to the page, whose own is empty. Waits for a command for 40 ms
  // at most, and otherwise for nothing.
  Reply handle(const Request& request);

  // Throws Error, with what the VM said, if the program did not get to `main`.
  void wait_until_started();
  // Pauses the run and then ends the VM, without waiting for either. The stops stay, and the next
  // command that needs the VM brings it back by replay.
  void suspend();
  // Whether the program is starting, or a command is under way.
  bool is_busy() const;
  // When the user last did something. A page that only watches does not count.
  std::chrono::steady_clock::time_point last_used() const;
  // Whether a page has been told that the user quit.
  bool is_closed() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace cortado::viewer
