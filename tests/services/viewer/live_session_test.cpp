// What a server for many relies on. tests/browser has the page's side.
#include "services/lab/viewer/live_session.hpp"

#include <csignal>
#include <thread>

#include "services/common/text.hpp"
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
    // Each VM notes its process id on the way in.
    const std::filesystem::path vm =
        std::filesystem::canonical("/proc/self/exe").replace_filename("cortado");
    const std::string script = folder().write(
        "vm", format("#!/bin/sh\necho $$ >>{}\nexec {} \"$@\"\n",
                     shell_word(folder().write("started", "")), shell_word(vm.string())));
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    live_ = std::make_unique<LiveSession>(
        lab::RunOptions{.executable = script, .vm_arguments = {program}});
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

  static std::vector<std::string> started_vms() { return split_words(folder().read("started")); }
  static bool is_vm_gone() { return kill(std::stoi(started_vms().back()), 0) != 0; }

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
  EXPECT_EQ(started_vms().size(), 2U);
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
  await([&] { return !started_vms().empty(); });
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
