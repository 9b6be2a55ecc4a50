// Each person's share of the machine: one viewer with its VM, one program being compiled or run,
// and so many requests a second. Whoever goes past a limit is refused, and nobody else notices.
#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <semaphore>
#include <string>
#include <thread>

#include "services/lab/viewer/live_session.hpp"
#include "vm/base/function_ref.hpp"

namespace cortado::server {

class Desks {
 public:
  // A viewer's VM is ended after `idle_time` without a command. The next one brings it back.
  explicit Desks(std::chrono::seconds idle_time);

  // These two call `work`, or else throw Refusal.
  void count_request(const std::string& person, FunctionRef<void()> work);
  // For what starts a process. It may wait, so that a crowd cannot fill the machine's memory.
  void take_turn(const std::string& person, FunctionRef<void()> work);

  struct Viewer {
    std::string task;
    std::string run;          // as the page named it
    lab::RunOptions options;  // without the job, which has the program's files
    std::shared_ptr<viewer::LiveSession> session;
  };
  // Ends the person's earlier one.
  void open_viewer(const std::string& person, const std::string& task, const std::string& run,
                   lab::RunOptions options);
  // It has no session if the person has none.
  Viewer viewer_of(const std::string& person);
  // Throws Refusal if there is none for that task.
  Viewer viewer_of(const std::string& person, const std::string& task);
  void close_viewers_of(const std::string& task);

 private:
  using Clock = std::chrono::steady_clock;

  struct Desk {
    Viewer viewer;
    bool is_working = false;
    int open_requests = 0;
    Clock::time_point
        paid_until;  // each request costs a fixed time, and one may run up a small debt
  };

  void end_idle_vms(const std::stop_token& ending, std::chrono::seconds idle_time);

  std::mutex mutex_;
  std::map<std::string, Desk> desks_;
  std::counting_semaphore<> turns_;
  std::jthread reaper_;
};

}  // namespace cortado::server
