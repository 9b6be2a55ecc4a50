// What a confined job can and cannot do. Everything that one tries to reach is the test's own.
#include "services/lab/classroom/confinement.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <csignal>
#include <thread>

#include "services/common/child_process.hpp"
#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr Limits confined{.time = 60s, .is_confined = true};

// One C++ program, compiled confined, that tries whatever its first argument names.
constexpr const char* probe_source = R"(
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
static char block[1 << 20];
int main(int, char** words) {
  const auto is = [&](const char* name) { return strcmp(words[1], name) == 0; };
  if (is("read")) return open(words[2], O_RDONLY) < 0;
  if (is("write")) return open(words[2], O_WRONLY | O_CREAT, 0600) < 0;
  if (is("link")) return symlink(words[2], "result") < 0;
  if (is("signal")) return kill(atoi(words[2]), 0) < 0;
  if (is("descriptor")) return fcntl(atoi(words[2]), F_GETFD) < 0;
  if (is("root")) return getuid() != 0 && setuid(0) != 0;
  if (is("share")) return mmap(0, 4096, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0) == MAP_FAILED;
  if (is("fork")) return fork() < 0;
  if (is("connect")) {
    const sockaddr_in to{AF_INET, htons(atoi(words[2])), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (const sockaddr*)&to, sizeof to) < 0;
  }
  for (int i = 0; i < 400 && is("threads"); i++) {
    pthread_t thread;
    if (pthread_create(&thread, 0, [](void*) -> void* { pause(); return 0; }, 0) != 0) return 1;
  }
  for (int i = 0; i < 200 && is("memory"); i++) memset(malloc(sizeof block), 1, sizeof block);
  for (int i = 0; i < 8 && is("print"); i++) write(1, block, sizeof block);
  for (int i = 0; i < 8 && is("disk"); i++) write(mkstemp(strdup("/tmp/XXXXXX")), block, sizeof block);
  for (char letter; is("echo") && read(3, &letter, 1) == 1;) write(3, &letter, 1);
  if (is("spin")) for (volatile int i = 0;;) i = 1;
  if (is("memory")) pause();
})";

Ending compile_cpp(const std::string& source, std::vector<std::string> options) {
  options.insert(options.begin(), {"g++", "-w", "probe.cpp"});
  return run_limited({.command = options,
                      .files = {{"probe.cpp", source}},
                      .wanted = {"a.out"},
                      .starts_processes = true},
                     confined);
}

class ConfinementEndToEnd : public testing::Test {
 protected:
  static fs::path probe() {
    static const ProgramFolder folder = scratch_folder();
    fs::path path = folder.path() / "probe";
    if (exists(path)) return path;
    Ending ending = compile_cpp(probe_source, {"-pthread"});
    EXPECT_EQ(ending.status, 0) << ending.explanation();
    write_file(path, ending.files["a.out"]);
    permissions(path, fs::perms(0755));
    return path;
  }

  static Job job(const std::string& what, const std::string& argument = "") {
    return {.command = {probe(), what, argument}, .wanted = {"result"}, .readable = {probe()}};
  }

  // It succeeds when it is not confined, so its failure is the confinement's doing.
  static void expect_refused(const std::string& what, const std::string& argument = "") {
    EXPECT_EQ(run_limited(job(what, argument), {}).status, 0) << what;
    const Ending ending = run_limited(job(what, argument), confined);
    EXPECT_EQ(ending.status, 1) << what;
    EXPECT_EQ(ending.errors + ending.passed_limit, "") << what;
  }

  // Open to all, so that it is not our being another user that protects it.
  std::string marks_file() const {
    const fs::path file = folder_.path() / "marks.csv";
    write_file(file, "#error the marks\n");
    permissions(folder_.path(), fs::perms::all);
    permissions(file, fs::perms::all);
    return file;
  }

  const ProgramFolder folder_ = scratch_folder();
};

TEST_F(ConfinementEndToEnd, ReachesNoFileOutsideItsFolder) {
  expect_refused("read", marks_file());
  expect_refused("write", marks_file());
  expect_refused("read", samples_folder() / "labs/bump/Solver.java");
  EXPECT_TRUE(run_limited(job("write", "result"), confined).files.contains("result"));
}

TEST_F(ConfinementEndToEnd, TheCompilerIncludesNoFileOutsideItsFolder) {
  const Ending ending = compile_cpp(format("#include \"{}\"\n", marks_file()), {"-E"});
  EXPECT_THAT(ending.errors, HasSubstr("No such file"));
}

TEST_F(ConfinementEndToEnd, ALinkThatItLeavesIsNotFollowed) {
  const Ending ending = run_limited(job("link", marks_file()), confined);
  EXPECT_EQ(ending.status, 0);
  EXPECT_TRUE(ending.files.empty());
}

TEST_F(ConfinementEndToEnd, ReachesNoServerAndNoProcessOfOurs) {
  const FileDescriptor server(socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(server.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ASSERT_EQ(listen(server.get(), 4), 0);
  getsockname(server.get(), reinterpret_cast<sockaddr*>(&address), &size);
  expect_refused("connect", std::to_string(ntohs(address.sin_port)));
  expect_refused("signal", std::to_string(getpid()));
  for (int descriptor = 3; descriptor <= std::max(server.get(), 9); descriptor++) {
    EXPECT_EQ(run_limited(job("descriptor", std::to_string(descriptor)), confined).status, 1)
        << descriptor;
  }
}

TEST_F(ConfinementEndToEnd, IsNotRootAndGetsNoProcessesAndFewThreads) {
  EXPECT_EQ(run_limited(job("root"), confined).status, 1);
  expect_refused("fork");
  expect_refused("threads");
  expect_refused("share");
}

TEST_F(ConfinementEndToEnd, DoesNotOutliveItsLimits) {
  const auto passed = [](const std::string& what, Limits limits) {
    limits.is_confined = true;
    return run_limited(job(what), limits).passed_limit;
  };
  EXPECT_EQ(passed("spin", {.time = 1s}), "ran for more than 1 s");
  EXPECT_EQ(passed("memory", {.memory_megabytes = 64}), "used more than 64 MB of memory");
  EXPECT_THAT(passed("print", {.output_megabytes = 2}), HasSubstr("wrote more than 2 MB"));
  EXPECT_THAT(passed("disk", {.output_megabytes = 2}), HasSubstr("wrote more than 2 MB"));
}

TEST_F(ConfinementEndToEnd, TalksOverAChannelUntilItIsSignalled) {
  auto [ours, its] = make_socket_pair();
  const LimitedProcess process(job("echo"), confined, {0, 1, 2, its.get()});
  its = FileDescriptor();
  char letter = 'a';
  ASSERT_EQ(write(ours.get(), "b", 1), 1);
  ASSERT_EQ(read(ours.get(), &letter, 1), 1);
  EXPECT_EQ(letter, 'b');
  process.signal(SIGUSR1);
  EXPECT_EQ(process.ending().status, 128 + SIGUSR1);
  EXPECT_EQ(read(ours.get(), &letter, 1), 0);
}

// Wherever in the start the kill falls, the channel must close: so no process is left to hold it.
TEST_F(ConfinementEndToEnd, LeavesNoProcessIfWeAreKilledAsItStarts) {
  ASSERT_EQ(run_limited(job("write", "result"), confined).status, 0);  // makes the boot image
  for (auto delay = 0us; delay < 12ms; delay += 300us) {
    auto [ours, its] = make_socket_pair();
    const pid_t grader = fork();
    ASSERT_GE(grader, 0);
    if (grader == 0)
      _exit(LimitedProcess(job("echo"), confined, {0, 1, 2, its.get()}).ending().status);
    its = FileDescriptor();
    std::this_thread::sleep_for(delay);
    kill(grader, SIGKILL);
    wait_for_status(grader);
    pollfd channel{ours.get(), POLLIN};
    ASSERT_EQ(poll(&channel, 1, 20'000), 1) << "killed after " << delay.count() << " us";
  }
}

}  // namespace
}  // namespace cortado::lab
