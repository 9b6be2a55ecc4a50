// What a server for many relies on. tests/browser has the page's side.
#include "services/lab/viewer/live_session.hpp"

#include <atomic>
#include <thread>

#include "tests/services/lab/stepping.hpp"

namespace cortado::viewer {
namespace {

using lab::Json;
using testing::HasSubstr;

class LiveSessionEndToEnd : public lab::Stepping {
 protected:
  void open(const std::string& program) {
    setenv("XDG_CACHE_HOME", folder().path(".cache").c_str(), 1);
    setenv("JAVA_HOME", CORTADO_TEST_JAVA_HOME, 1);
    lab::RunOptions options{.vm_arguments = {program}};
    options.launcher.start = [this](ChildProcess child) {
      starts_++;
      return vm_ = start_process(std::move(child));
    };
    live_ = std::make_unique<LiveSession>(options);
  }

  static void await(const std::function<bool()>& condition) {
    while (!condition()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }

  Json settled_state() {
    await([&] { return !live_->is_busy(); });
    return lab::from_text(live_->handle({"GET", "state"}).body);
  }

  int post(const std::string& command, Strings parameters) {
    return live_->handle({"POST", "command", std::move(parameters), command}).status;
  }

  bool is_vm_gone() const { return kill(vm_, 0) != 0; }

  std::atomic<int> starts_ = 0;
  std::atomic<pid_t> vm_ = 0;
  std::unique_ptr<LiveSession> live_;
};

const char* const endless =
    "class Main { public static void main(String[] a) { long n = 0; while (true) n++; } }";

TEST_F(LiveSessionEndToEnd, ASuspendedRunIsPausedEndedAndBroughtBackByReplay) {
  open(source(endless));
  live_->wait_until_started();
  EXPECT_EQ(post("continue", {{"at", "1"}}), 200);
  EXPECT_EQ(post("continue", {{"at", "1"}}), 409);
  live_->suspend();
  await([&] { return is_vm_gone(); });
  const Json paused = settled_state().at("stops").back();
  EXPECT_EQ(paused.at("kind"), "pause");

  EXPECT_EQ(post("step", {{"at", "2"}}), 200);
  const Json stops = settled_state().at("stops");
  EXPECT_EQ(starts_, 2);
  ASSERT_EQ(stops.size(), 3U);
  EXPECT_EQ(stops[1], paused);
  EXPECT_GT(stops[2].at("tick"), paused.at("tick"));
}

TEST_F(LiveSessionEndToEnd, AgreeingToLoseStopsDoesNotCoverNewerOnes) {
  open(sample("Frames.java"));
  live_->wait_until_started();
  post("step 2", {{"at", "1"}});
  settled_state();
  post("continue", {{"at", "1"}, {"replace", "2"}});
  EXPECT_EQ(settled_state().at("replies").back().at("would_replace"), 2);
  post("continue", {{"at", "1"}, {"replace", "3"}});
  EXPECT_EQ(settled_state().at("serials"), Json({1, 4}));
  EXPECT_EQ(post("step", {{"at", "2"}}), 409);
}

TEST_F(LiveSessionEndToEnd, ItsEndIsTheEndOfAVmThatNeverReachesMain) {
  open(source(R"(class Main {
    static { for (long n = 0; n >= 0; n++) {} }
    public static void main(String[] a) {} })"));
  await([&] { return vm_ != 0; });
  EXPECT_EQ(lab::from_text(live_->handle({"GET", "state"}).body).at("activity"), "starting");
  live_.reset();
  EXPECT_TRUE(is_vm_gone());
}

TEST_F(LiveSessionEndToEnd, AProgramThatDoesNotCompileIsAStateLikeAnyOther) {
  open(source("class Main { oops }"));
  const Json state = settled_state();
  EXPECT_EQ(state.at("activity"), "failed");
  EXPECT_THAT(state.at("failure").get<std::string>(), HasSubstr("oops"));
  EXPECT_EQ(post("step", {{"at", "1"}}), 409);
}

}  // namespace
}  // namespace cortado::viewer
