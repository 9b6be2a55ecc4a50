#include "services/lab/server/desks.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "services/lab/server/course.hpp"

namespace cortado::server {
namespace {

using namespace std::chrono_literals;

// A key that is held down in the viewer makes about 60 requests a second.
constexpr auto cost_of_request = 10ms;
constexpr auto most_debt = 3s;
constexpr int most_open_requests = 12;
// More than there are processors, so that a few endless loops slow the others but do not stop them.
constexpr unsigned turns_per_processor = 5;

// Calls a function at the end of its scope, however that is left.
struct Finally {
  std::function<void()> function;
  ~Finally() { function(); }
};

}  // namespace

Desks::Desks(std::chrono::seconds idle_time)
    : turns_(turns_per_processor * std::max(1U, std::thread::hardware_concurrency())),
      reaper_(
          [this, idle_time](const std::stop_token& ending) { end_idle_vms(ending, idle_time); }) {}

void Desks::count_request(const std::string& person, FunctionRef<void()> work) {
  std::unique_lock lock(mutex_);
  Desk& desk = desks_[person];
  const Clock::time_point now = Clock::now();
  if (desk.paid_until > now + most_debt || desk.open_requests == most_open_requests) {
    throw Refusal(429, "You have sent too many requests. Wait a few seconds.");
  }
  desk.paid_until = std::max(desk.paid_until, now) + cost_of_request;
  desk.open_requests++;
  lock.unlock();
  const Finally done{[&] {
    lock.lock();
    desk.open_requests--;
  }};
  work();
}

void Desks::take_turn(const std::string& person, FunctionRef<void()> work) {
  std::unique_lock lock(mutex_);
  Desk& desk = desks_[person];
  if (std::exchange(desk.is_working, true))
    throw Refusal(429, "Your last run is still going. Wait for it to end.");
  lock.unlock();
  turns_.acquire();
  const Finally done{[&] {
    turns_.release();
    lock.lock();
    desk.is_working = false;
  }};
  work();
}

// To end a session waits for its VM, so that is never done under the lock.
void Desks::open_viewer(const std::string& person, const std::string& task, const std::string& run,
                        lab::RunOptions options) {
  Viewer viewer{task, run, options, std::make_shared<viewer::LiveSession>(options)};
  viewer.options.job.reset();
  const std::lock_guard lock(mutex_);
  std::swap(desks_[person].viewer, viewer);
}

Desks::Viewer Desks::viewer_of(const std::string& person) {
  const std::lock_guard lock(mutex_);
  return desks_[person].viewer;
}

Desks::Viewer Desks::viewer_of(const std::string& person, const std::string& task) {
  Viewer viewer = viewer_of(person);
  if (!viewer.session || viewer.task != task)
    throw Refusal(404, "This run has ended. Press Step to begin another.");
  return viewer;
}

void Desks::close_viewers_of(const std::string& task) {
  std::vector<Viewer> closed;
  const std::lock_guard lock(mutex_);
  for (auto& [person, desk] : desks_) {
    if (desk.viewer.task == task) closed.push_back(std::exchange(desk.viewer, {}));
  }
}

void Desks::end_idle_vms(const std::stop_token& ending, std::chrono::seconds idle_time) {
  std::condition_variable_any never;
  std::unique_lock lock(mutex_);
  while (!never.wait_for(lock, ending, 1s, [&] { return ending.stop_requested(); })) {
    for (const auto& [person, desk] : desks_) {
      viewer::LiveSession* session = desk.viewer.session.get();
      if (session == nullptr) continue;
      // A command that is under way gets the time to reach its own limit.
      const auto allowed =
          session->is_busy() ? std::max<std::chrono::seconds>(idle_time, 5min) : idle_time;
      if (Clock::now() - session->last_used() > allowed) session->suspend();
    }
  }
}

}  // namespace cortado::server
