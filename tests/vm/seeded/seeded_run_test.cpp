// Seeded runs, seen from outside: a process can become one only once.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "tests/services/launcher/shell.hpp"

namespace cortado {
namespace {

using testing::HasSubstr;

class SeededEndToEnd : public testing::Test {
 protected:
  Outcome run(const std::string& command) const { return run_in(folder_, command); }

  void write_program(const std::string& body) const {
    folder_.write("Main.java", program("import java.util.*;\npublic class Main", body));
  }

  void copy_sample(const std::string& name) const {
    std::filesystem::copy_file(format("{}/samples/{}", CORTADO_SOURCE_DIR, name),
                               folder_.path(name));
  }

  // Stops at the first seed by which it has seen both outcomes.
  void expect_both_outcomes(const std::string& sample, const std::string& sign_of_bug) const {
    copy_sample(sample);
    std::set<bool> outcomes;
    for (int seed = 1; seed <= 100 && outcomes.size() < 2; seed++) {
      const Outcome outcome = run(format("$VM -XX:Seed={} {} 2>&1", seed, sample));
      const bool shows_bug = outcome.out.find(sign_of_bug) != std::string::npos;
      ASSERT_TRUE(shows_bug || outcome.status == 0) << outcome.out;
      outcomes.insert(shows_bug);
    }
    EXPECT_EQ(outcomes.size(), 2);
  }

  std::vector<nlohmann::json> events_in(const std::string& name) const {
    std::vector<nlohmann::json> events;
    std::istringstream lines(folder_.read(name));
    for (std::string line; std::getline(lines, line);)
      events.push_back(nlohmann::json::parse(line));
    return events;
  }

  const ScratchFolder folder_;
};

TEST_F(SeededEndToEnd, SomeSeedsLoseAnUpdate) { expect_both_outcomes("Race.java", "were lost"); }
TEST_F(SeededEndToEnd, SomeSeedsDeadlock) { expect_both_outcomes("LockOrder.java", "Cycle: "); }
TEST_F(SeededEndToEnd, SomeSeedsMissANotify) {
  expect_both_outcomes("MissedNotify.java", "\"main\" waits to be notified");
}

// The runs are one another's load.
TEST_F(SeededEndToEnd, TwentyAtOnceLogTheSame) {
  copy_sample("Race.java");
  const Outcome outcome =
      run("$VM -XX:Seed=7 Race.java >/dev/null; for i in $(seq 20); do "
          "$VM -XX:Seed=7 -Xmn64k -XX:NativeMemoryTracking=summary "
          "-Xlog:all=trace:stdout:time,uptimenanos,pid,tid Race.java >log$i & done; wait; "
          "for i in $(seq 20); do cmp log1 log$i; done");
  EXPECT_EQ(outcome.out + outcome.error, "");
  EXPECT_THAT(folder_.read("log1"), HasSubstr("Pause Young"));
}

TEST_F(SeededEndToEnd, SuperinstructionsLeaveTheScheduleAlone) {
  copy_sample("Race.java");
  const Outcome outcome =
      run("$VM -XX:Seed=7 Race.java >/dev/null; for sign in + -; do $VM -XX:Seed=7 "
          "-XX:${sign}UseSuperinstructions -Xlog:all=trace:stdout:uptimenanos Race.java >log$sign; "
          "done; cmp log+ log-");
  EXPECT_EQ(outcome.out + outcome.error, "");
  EXPECT_THAT(folder_.read("log+"), HasSubstr("worker-2"));
}

// So a seed that a search found shows the same bug under any tool.
TEST_F(SeededEndToEnd, TrackingAndLoggingLeaveTheScheduleAlone) {
  write_program(R"(
      StringBuffer order = new StringBuffer();
      for (char letter : "abc".toCharArray()) {
        new Thread(() -> {
          for (int i = 0; i < 3000; i++) order.append(new char[] {letter});
        }).start();
      }
      Thread.sleep(1000);
      System.out.print(order);)");
  const std::string plain = run("$VM -XX:Seed=4 -Xmn64k Main.java").out;
  ASSERT_EQ(plain.size(), 9000);
  EXPECT_NE(run("$VM -XX:Seed=5 -Xmn64k Main.java").out, plain);
  EXPECT_EQ(
      run("$VM -XX:Seed=4 -Xmn64k -XX:NativeMemoryTracking=detail -XX:EventsFile=events Main.java")
          .out,
      plain);
}

TEST_F(SeededEndToEnd, WhatCameBeforeTheMarkLeavesNoTrace) {
  write_program(R"(
      for (int i = Integer.parseInt(args[0]); i > 0; i--) String.valueOf(new int[i % 99]);
      StringBuffer trace = new StringBuffer(20_000);
      Runnable work = () -> {
        for (int i = 0; i < 300; i++) trace.append(new int[50].hashCode()).append(cortado.VM.ticks());
        cortado.VM.stayInNative(5000);
      };
      work.run();
      trace.setLength(0);
      cortado.VM.markStart();
      Thread other = new Thread(work);
      other.start();
      work.run();
      other.join();
      System.out.print(trace);)");
  const auto after_the_mark = [&](int warm_up) {
    const Outcome outcome = run(
        format("$VM -Xint -XX:Seed=3 -XX:+FreeJdkCode -Xmn128k -XX:EventsFile=events Main.java {}",
               warm_up));
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    std::string story;
    for (const nlohmann::json& event : events_in("events")) {
      if (event["type"] == "StartMark") story = outcome.out;
      if (event["type"] == "SlowAllocation" || event["type"] == "ThreadSwitch")
        story += event["fields"].dump();
    }
    return story;
  };
  const std::string story = after_the_mark(1);
  EXPECT_THAT(story, HasSubstr("eden is full"));
  EXPECT_TRUE(after_the_mark(20'000) == story);
}

TEST_F(SeededEndToEnd, ChanceFollowsTheSeed) {
  write_program(R"(
      System.out.println(new Object().hashCode());
      System.out.println(Set.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16));
      System.out.println(new Random().nextLong());
      System.out.println(java.util.concurrent.ThreadLocalRandom.current().nextLong());
      System.out.println(UUID.randomUUID());
      for (String kind : List.of("NativePRNGBlocking", "SHA1PRNG", "DRBG")) {
        System.out.println(java.security.SecureRandom.getInstance(kind).nextLong());
      }
      var device = java.nio.file.Files.newInputStream(java.nio.file.Path.of("/dev/urandom"));
      System.out.println(Arrays.toString(device.readNBytes(8)));)");
  const Outcome first = run("$VM -XX:Seed=1 Main.java");
  ASSERT_EQ(first.status, 0) << first.error;
  EXPECT_EQ(run("$VM -XX:Seed=1 Main.java").out, first.out);
  EXPECT_THAT(first.error, HasSubstr("predictable"));
  EXPECT_EQ(std::ranges::count(first.error, '\n'), 1);

  std::istringstream ours(first.out);
  std::istringstream others(run("$VM -XX:Seed=2 Main.java").out);
  for (std::string line, other; std::getline(ours, line) && std::getline(others, other);) {
    EXPECT_NE(line, other);
  }
}

TEST_F(SeededEndToEnd, HidesTheMachine) {
  write_program(R"(
      var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
      field.setAccessible(true);
      var unsafe = (sun.misc.Unsafe) field.get(null);
      long block = unsafe.allocateMemory(24);
      unsafe.putLong(block + 16, 42);
      block = unsafe.reallocateMemory(block, 5 << 20);
      Runnable lambda = () -> {};
      Runtime machine = Runtime.getRuntime();
      System.out.println(List.of(unsafe.getLong(block + 16), block, lambda, machine.maxMemory(),
          machine.availableProcessors(), System.nanoTime(), System.currentTimeMillis()));)");
  const Outcome first = run("$VM -XX:Seed=1 Main.java");
  EXPECT_THAT(first.out, testing::StartsWith("[42, "));
  EXPECT_EQ(run("taskset -c $(taskset -cp $$ | grep -o '[0-9]*$') $VM -XX:Seed=1 Main.java").out,
            first.out);
}

TEST_F(SeededEndToEnd, HidesHowLongInputTakes) {
  write_program("System.out.println(new Scanner(System.in).nextLine() + System.nanoTime());");
  const Outcome prompt = run("echo word | $VM -XX:Seed=1 Main.java");
  EXPECT_THAT(prompt.out, testing::StartsWith("word"));
  EXPECT_EQ(run("(sleep 1; echo word) | $VM -XX:Seed=1 Main.java").out, prompt.out);
}

TEST_F(SeededEndToEnd, EndsOnASignal) {
  write_program(R"(
      Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print("hook")));
      new ProcessBuilder("sh", "-c", "kill $PPID").start();
      while (true) {})");
  const Outcome outcome = run("timeout -s KILL 60 $VM -XX:Seed=1 Main.java");
  EXPECT_EQ(outcome.out, "hook");
  EXPECT_EQ(outcome.status, 143);
}

TEST_F(SeededEndToEnd, EventsFileKeepsTextAsTextAndHasTicksOnlyWithASeed) {
  write_program(R"(new Thread(() -> {}, "a\"b\n\ud83d\ude00").start();)");
  const std::string name = "a\"b\n\U0001F600";
  for (const int seed : {-1, 1}) {
    ASSERT_EQ(run(format("$VM -XX:Seed={} -XX:EventsFile='the events' Main.java", seed)).status, 0);
    const std::vector<nlohmann::json> events = events_in("the events");
    const auto start = std::ranges::find_if(events, [&](const nlohmann::json& event) {
      return event["type"] == "ThreadStart" && event["fields"]["name"] == name;
    });
    ASSERT_NE(start, events.end());
    EXPECT_EQ((*start)["thread"], name);
    EXPECT_GT((*start)["time"], 0);
    EXPECT_EQ(start->contains("tick"), seed >= 0);
  }
}

TEST_F(SeededEndToEnd, AnEventsFileThatCannotBeWrittenIsRefused) {
  const Outcome outcome = run("$VM -XX:Seed=1 -XX:EventsFile=no/such/folder -version");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.error, HasSubstr("Give -XX:EventsFile another path"));
}

}  // namespace
}  // namespace cortado
