#include "services/lab/viewer/live_session.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/debugger/breakpoints.hpp"
#include "services/lab/debugger/session.hpp"
#include "services/lab/viewer/page.hpp"
#include "vm/base/format.hpp"

namespace cortado::viewer {
namespace {

using lab::Json;
using Clock = std::chrono::steady_clock;
using Lock = std::unique_lock<std::mutex>;

constexpr size_t stops_per_batch = 50;
constexpr size_t most_replies = 50;
// Enough for a step, which then takes one request and not two.
constexpr std::chrono::milliseconds patience(40);

struct Order {
  size_t id;
  std::string line;
  size_t serial;       // of the stop that the tab showed
  std::string choice;  // the thread and the frame that the tab showed, for `select`
  bool may_replace;
  bool is_quiet;  // a pane asked, so the reply is for that tab alone
};

struct KeptReply {
  size_t id;
  bool is_quiet;
  std::string text;
};

// 0 if it is missing.
size_t number_in(const Request& request, const std::string& parameter) {
  const auto found = request.parameters.find(parameter);
  if (found == request.parameters.end()) return 0;
  const std::optional<int64_t> number = parse_number(found->second);
  if (number && *number >= 0) return *number;
  throw lab::Error(format("'{}' must be a number.", parameter));
}

lab::RunOptions with_typed_input(lab::RunOptions options) {
  options.takes_typed_input = options.input.empty();
  return options;
}

}  // namespace

class LiveSession::State {
 public:
  explicit State(lab::RunOptions options)
      : options_(with_typed_input(std::move(options))),
        worker_([this](const std::stop_token& ending) { work(ending); }) {}

 private:
  friend LiveSession;

  void work(const std::stop_token& ending) {
    start(ending);
    Lock lock(mutex_);
    const auto has_work = [&] { return order_ || wants_suspension_; };
    while (session_ && changed_.wait(lock, ending, has_work)) {
      const std::optional<Order> order = order_;
      if (!order) wants_suspension_ = false;
      lock.unlock();
      Json reply;
      if (order) {
        reply = carry_out(*order);
      } else {
        session_->suspend();
      }
      lock.lock();
      if (order) finish(*order, std::move(reply));
    }
  }

  void start(const std::stop_token& ending) {
    try {
      auto session = std::make_unique<lab::Session>(options_, ending);
      const Lock lock(mutex_);
      session_ = std::move(session);
    } catch (const std::exception& error) {
      const Lock lock(mutex_);
      failure_ = error.what();
    }
    changed_.notify_all();
  }

  Json carry_out(const Order& order) {
    try {
      session_->go_to(session_->number_of(order.serial).value());
      if (!order.choice.empty()) session_->attempt("select " + order.choice, false);
      return session_->attempt(order.line, order.may_replace);
    } catch (const std::exception& error) {
      // Such as a line from the VM that is not JSON. A new VM starts from a known state.
      session_->suspend();
      return {{"command", order.line}, {"ok", false}, {"text", error.what()}};
    }
  }

  void finish(const Order& order, Json reply) {
    // The stop itself travels with the others.
    reply["has_moved"] = reply.erase("stop") > 0;
    reply["id"] = order.id;
    reply["serial"] = order.serial;
    reply["is_quiet"] = order.is_quiet;
    if (lab::is_set(reply, "quit")) has_quit_ = wants_suspension_ = true;
    replies_.push_back({order.id, order.is_quiet, lab::to_text(reply)});
    if (replies_.size() > most_replies) replies_.pop_front();
    breakpoints_ = session_->breakpoints().by_id();
    order_.reset();
    changed_.notify_all();
  }

  Reply route(const Request& request) {
    const std::string route = request.method + " /" + request.path;
    if (route == "GET /") return {.type = "text/html; charset=utf-8", .body = render({options_})};
    Lock lock(mutex_);
    if (route == "GET /state") return state(request, lock, number_in(request, "order"));
    if (request.method != "POST") return Reply::refusal(404, "There is no such page.");
    if (!session_ || has_quit_) return Reply::refusal(409, "The program is not running.");
    last_used_ = Clock::now();
    if (route == "POST /command") return command(request, lock);
    if (route == "POST /pause") {
      if (order_) session_->pause();
    } else if (route == "POST /input") {
      session_->type(request.body);
    } else if (route == "POST /end-input") {
      session_->type(std::nullopt);
    } else if (route == "POST /completions") {
      return {.body = lab::to_text(session_->completions(request.body))};
    } else {
      return Reply::refusal(404, "There is no such page.");
    }
    return state(request, lock, number_in(request, "order"));
  }

  // Nothing is queued, so no command can outlive a pause.
  Reply command(const Request& request, Lock& lock) {
    if (order_) return Reply::refusal(409, "The program is running. Pause it first.");
    const size_t serial = number_in(request, "at");
    if (!session_->number_of(serial)) {
      return Reply::refusal(409, "That stop has been replaced from another tab.");
    }
    // The user agreed to lose the stops that they knew of, and none that have come since.
    const size_t newest_known = number_in(request, "replace");
    const lab::RunProgress since = session_->progress(newest_known, 0);
    const size_t id = ++last_id_;
    const auto choice = request.parameters.find("select");
    order_ = {id,
              request.body,
              serial,
              choice == request.parameters.end() ? "" : choice->second,
              since.first == since.stop_count,
              request.parameters.contains("quiet")};
    wants_suspension_ = false;
    session_->forget_pause();
    changed_.notify_all();
    changed_.wait_for(lock, patience, [&] { return !order_; });
    return state(request, lock, id);
  }

  std::string_view activity(const lab::RunProgress& progress) const {
    constexpr std::string_view of_a_command[] = {"running", "replaying", "waiting for input"};
    if (!session_) return failure_ ? "failed" : "starting";
    if (has_quit_) return "closed";
    return order_ ? of_a_command[static_cast<size_t>(progress.activity)] : "stopped";
  }

  // `order` is the tab's own latest command.
  Reply state(const Request& request, Lock& lock, size_t order) {
    const lab::RunProgress progress =
        session_ ? session_->progress(number_in(request, "after"), stops_per_batch)
                 : lab::RunProgress();
    Json head = {{"run", run_id_},
                 {"activity", activity(progress)},
                 {"failure", failure_.value_or("")},
                 {"command", order_ && !order_->is_quiet ? order_->line : ""},
                 {"order", order},
                 {"position", session_ ? session_->position() : 0},
                 {"stop_count", progress.stop_count},
                 {"first", progress.first},
                 {"serials", Json::array()},
                 {"breakpoints", Json::array()}};
    for (const auto& [id, on] : breakpoints_)
      head["breakpoints"].push_back({{"id", id}, {"on", on}});
    const size_t heard = number_in(request, "heard");
    std::vector<std::string> replies;
    for (const KeptReply& reply : replies_) {
      if (reply.id > heard && (!reply.is_quiet || reply.id == order)) replies.push_back(reply.text);
    }
    is_closed_ = has_quit_;
    lock.unlock();

    std::vector<std::string> stops;
    for (const lab::SerialStop& stop : progress.stops) {
      head["serials"].push_back(stop.serial);
      stops.push_back(stop.text);
    }
    // The long parts are JSON already, and reading them again would take longer than the step.
    return {.body =
                format(R"({{"stops":[{}],"replies":[{}],"printing":{},{})", join_text(stops, ","),
                       join_text(replies, ","), progress.output.empty() ? "null" : progress.output,
                       lab::to_text(head).substr(1))};
  }

  const lab::RunOptions options_;
  // Tells a tab that another run has taken this one's address.
  const std::string run_id_ = random_token();

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::unique_ptr<lab::Session> session_;  // set once, when the program has got to main
  std::optional<std::string> failure_;
  std::optional<Order> order_;  // the command that is under way
  size_t last_id_ = 0;
  std::deque<KeptReply> replies_;
  std::map<int, std::string> breakpoints_;  // the session's own may be read only between commands
  Clock::time_point last_used_ = Clock::now();
  bool wants_suspension_ = false;
  bool has_quit_ = false;
  bool is_closed_ = false;

  std::jthread worker_;  // last, so that it is the first to go
};

LiveSession::LiveSession(lab::RunOptions options) : state_(new State(std::move(options))) {}

LiveSession::~LiveSession() = default;

Reply LiveSession::handle(const Request& request) {
  if (request.body.size() > longest_body) {
    return Reply::refusal(413, format("A line may have {} bytes at most.", longest_body));
  }
  try {
    return state_->route(request);
  } catch (const lab::Error& error) {
    return Reply::refusal(400, error.what());
  }
}

void LiveSession::wait_until_started() {
  Lock lock(state_->mutex_);
  state_->changed_.wait(lock, [&] { return state_->session_ || state_->failure_; });
  if (const std::optional<std::string>& failure = state_->failure_) throw lab::Error(*failure);
}

void LiveSession::suspend() {
  const Lock lock(state_->mutex_);
  if (state_->order_) state_->session_->pause();
  state_->wants_suspension_ = true;
  state_->changed_.notify_all();
}

bool LiveSession::is_busy() const {
  const Lock lock(state_->mutex_);
  return state_->order_ || (!state_->session_ && !state_->failure_);
}

Clock::time_point LiveSession::last_used() const {
  const Lock lock(state_->mutex_);
  return state_->last_used_;
}

bool LiveSession::is_closed() const {
  const Lock lock(state_->mutex_);
  return state_->is_closed_;
}

}  // namespace cortado::viewer
