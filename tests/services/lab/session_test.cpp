#include <atomic>
#include <thread>

#include "services/lab/common/error.hpp"
#include "tests/services/lab/stepping.hpp"

namespace cortado::lab {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* calls = R"(public class Main {
  static long twice(long n, String why) {
    return 2 * n;
  }
  public static void main(String[] args) {
    long x = twice(21, "\u001b\"");
    System.out.println(x);
    try { Integer.parseInt("z"); } catch (NumberFormatException e) { x++; }
    int[] none = new int[0];
    try { none[1] = 1; } finally { System.gc(); }
  }
})";

constexpr const char* endless = R"(public class Main {
  static long spin(long n) {
    while (n >= 0) n = n % 1000 + 1;
    return n;
  }
  public static void main(String[] args) { spin(1); }
})";

class StepperEndToEnd : public Stepping {
 protected:
  std::string place() {
    const Json frame = run("frame").at("data");
    return format("{}:{}", text_at(frame, "name"), text_at(frame, "line"));
  }

  Json continue_and_pause() {
    std::atomic<bool> is_over = false;
    std::thread pauser([&] {
      while (!is_over) {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        session_->pause();
      }
    });
    Json stop = stop_after("continue");
    is_over = true;
    pauser.join();
    return stop;
  }

  // Stops at the request of the first safepoint that has to wait for a thread.
  Json reach_contested_safepoint() {
    start({"-Xint", "-Xmn64k", sample("Race.java")}, 7);
    run("break safepoint");
    Json stop = stop_after("continue");
    while (!stop.at("safepoint").at("reached_at").is_null()) stop = stop_after("continue");
    return stop;
  }

  // The VM's own record of a whole run, made while the commands are repeated until it ends.
  std::string events_under(const std::vector<std::string>& commands) {
    start({"-XX:EventsFile=" + folder().path("events"), "-Xmn64k", "-XX:CompileThreshold=200",
           sample("Race.java")},
          3);
    for (size_t i = 0; session_->is_live(); i++) {
      session_->execute(i < 1500 ? commands[i % commands.size()] : "continue");
    }
    return folder().read("events");
  }
};

TEST_F(StepperEndToEnd, MovesByBytecodeLineAndCall) {
  start({source(calls)});
  EXPECT_EQ(place(), "Main.main:6");
  EXPECT_EQ(stop_after("step").at("tick"), 1);
  run("line");
  EXPECT_EQ(place(), "Main.twice:3");
  run("finish");
  EXPECT_EQ(place(), "Main.main:6");
  run("goto 0");
  run("next");
  EXPECT_EQ(place(), "Main.main:7");
  EXPECT_THAT(text("next"), HasSubstr("out| 42\n"));
}

TEST_F(StepperEndToEnd, ShowsEveryWordOfAFrame) {
  start({source(calls)});
  run("break twice");
  run("continue");
  const Json words = run("frame").at("data").at("words");
  EXPECT_EQ(with(words, "place", "fp+32").at("type"), "");
  EXPECT_EQ(with(words, "place", "fp+24").at("value"), "21");
  EXPECT_EQ(with(words, "place", "fp+16").at("text"), "\x1b\"");
  EXPECT_EQ(with(words, "place", "fp+8").at("value"), "Main.main@8");
  EXPECT_THAT(text("object why"), AllOf(HasSubstr("+4   Klass"), Not(HasSubstr("\x1b"))));
}

TEST_F(StepperEndToEnd, StopsAtLinesAndBytecodeIndexes) {
  start({source(calls)});
  run("break Main.twice@4");
  run("break Main.java:9");
  EXPECT_THAT(text("continue"), HasSubstr("Breakpoint 1. main is about to run lmul"));
  EXPECT_EQ(stop_after("continue").at("breakpoint"), 2);
  EXPECT_EQ(place(), "Main.main:9");
}

TEST_F(StepperEndToEnd, StopsOnceAtAnUncaughtExceptionAndAtACaughtOneOnlyIfAsked) {
  start({source(calls)});
  EXPECT_THAT(text("continue"),
              AllOf(HasSubstr("ArrayIndexOutOfBounds"), HasSubstr("No frame catches")));
  EXPECT_EQ(place(), "Main.main:10");
  EXPECT_EQ(stop_after("continue").at("exit_status"), 1);
  run("goto 0");
  run("break exception");
  EXPECT_THAT(text("continue"), HasSubstr("Main.main (Main.java:8) will catch it"));
}

TEST_F(StepperEndToEnd, SaysWhyABreakpointWasNeverHit) {
  start({source(calls)});
  for (const char* command : {"break 4", "break thrice", "break deopt", "continue"}) run(command);
  EXPECT_THAT(text("continue"), AllOf(HasSubstr("code on line 4"), HasSubstr("a method thrice"),
                                      HasSubstr("lost a bet")));
  for (const char* command : {"step", "frame", "stack", "code", "break 6"}) {
    EXPECT_THAT(refusal(command), AllOf(HasSubstr("has ended"), HasSubstr("back")));
  }
}

TEST_F(StepperEndToEnd, WarnsAtOnceOfAPlaceThatIsNotThere) {
  start({sample("Race.java")});
  EXPECT_THAT(text("break Race.cuont"), HasSubstr("Race declares no method cuont"));
  EXPECT_THAT(text("break 100"), HasSubstr("Race.java ends at line"));
  EXPECT_THAT(text("break 3"), HasSubstr("has no code"));
  for (const char* command : {"break Race.count@5", "break 21", "break Later.run", "break gc"}) {
    EXPECT_THAT(text(command), Not(HasSubstr("Warning")));
  }
}

TEST_F(StepperEndToEnd, NamesThePoolThreadThatOutlivesMain) {
  start(
      {source(program("public class Main",
                      "java.util.concurrent.Executors.newFixedThreadPool(1).execute(() -> {});"))});
  EXPECT_THAT(text("continue"), AllOf(HasSubstr("main has ended"), HasSubstr("pool-1-thread-1")));
}

TEST_F(StepperEndToEnd, RefusesMistakesAndStaysWhereItIs) {
  start({source(calls)});
  for (const char* command : {"",
                              "frobnicate",
                              "b",
                              "back",
                              "goto 1",
                              "goto -1",
                              "step 0",
                              "step x",
                              "run",
                              "run nobody",
                              "run Finalizer",
                              "break Main.java:x",
                              "break @3",
                              "break gc now",
                              "delete 7",
                              "request tea",
                              "object",
                              "object 0x8",
                              "object #99",
                              "object args[0]",
                              "frame 99",
                              "frame -1",
                              "heap x"}) {
    EXPECT_NE(refusal(command), "");
  }
  EXPECT_EQ(session_->stop_count(), 1);
}

TEST_F(StepperEndToEnd, CompletesCommandsThreadsAndMethods) {
  start({source(calls)});
  EXPECT_THAT(session_->completions("br"), ElementsAre("break", "breaks"));
  EXPECT_THAT(session_->completions("frame "), ElementsAre("main"));
  EXPECT_THAT(session_->completions("break Main.t"), ElementsAre("Main.twice"));
}

TEST_F(StepperEndToEnd, GoesThroughASafepointPhaseByPhase) {
  Json stop = reach_contested_safepoint();
  const Json late = with(stop.at("threads"), "is_awaited", true);
  EXPECT_EQ(late.at("state"), "in Java");
  EXPECT_THAT(text_at(with(stop.at("threads"), "name", "main"), "why"), HasSubstr("Thread.join"));

  stop = stop_after("phase");
  EXPECT_EQ(stop.at("safepoint").at("last"), late.at("id"));
  EXPECT_THAT(text_at(stop, "explanation"), HasSubstr("the poll on the back edge"));
  EXPECT_THAT(
      text("threads"),
      testing::ContainsRegex("blocked +safe +it reached the poll[^\n]*, and blocks there until"));
  std::vector<std::string> kinds = {stop.at("kind")};
  while (kinds.back() != "release") {
    const std::string kind = stop_after("phase").at("kind");
    if (kind != kinds.back()) kinds.push_back(kind);
  }
  EXPECT_THAT(kinds, ElementsAre("arrival", "cleanup", "operation", "release"));
}

TEST_F(StepperEndToEnd, AnObjectKeepsItsNumberWhenItMoves) {
  start({source(calls)});
  run("break 10");
  run("continue");
  const Json before = run("object none").at("data");
  run("request gc");
  while (stop_after("phase").at("kind") != "release") {
  }
  const Json after = run("object #" + text_at(before, "id")).at("data");
  EXPECT_EQ(before.at("space"), "eden");
  EXPECT_EQ(after.at("space"), "old");
  EXPECT_EQ(after.at("was"), before.at("address"));
  EXPECT_EQ(after.at("class"), "int[0]");
}

TEST_F(StepperEndToEnd, TlabsCountFromTheMark) {
  start({"-Xint", "-XX:TLABSize=2k", sample("labs/bump/program/Bump.java"), "200", "400"});
  run("break finish");
  run("continue");
  const Json tlab = with(run("tlabs").at("data"), "is_current", true);
  EXPECT_EQ(tlab.at("refills"), 1);
  EXPECT_EQ(tlab.at("allocated"), 600);

  run("continue");
  const Json after_main = with(run("tlabs").at("data"), "is_current", true);
  EXPECT_LT(after_main.at("allocated").get<uint64_t>(), 100'000U);
}

TEST_F(StepperEndToEnd, LookingNeverChangesTheRun) {
  const std::string free = events_under({"continue"});
  EXPECT_THAT(free, AllOf(HasSubstr("CollectionEnd"), HasSubstr("NativeMemorySync"),
                          HasSubstr("\"Compilation\"")));
  EXPECT_TRUE(free ==
              events_under({"step 3", "frame --all", "phase", "threads --all", "line", "heap",
                            "object this", "nmt", "break tlab", "continue", "codecache --all"}));
}

TEST_F(StepperEndToEnd, BackShowsTheRecordedStopAndAnotherWayOnReplays) {
  const Json request = reach_contested_safepoint();
  const Json arrival = stop_after("phase");
  EXPECT_EQ(stop_after("back"), request);
  EXPECT_FALSE(run("phase").contains("replayed_from"));
  run("back");
  const Json reply = run("run " + text_at(with(request.at("threads"), "is_awaited", true), "name"));
  EXPECT_EQ(reply.at("replayed_from"), request.at("number"));
  EXPECT_THAT(text_at(reply, "text"), HasSubstr("Side effects"));
  EXPECT_EQ(reply.at("stop").at("thread"), arrival.at("thread"));
}

TEST_F(StepperEndToEnd, RunChoosesWhoGoesNext) {
  start({"-Xint", sample("Race.java")});
  for (const char* command : {"break Race.java:14", "continue", "delete"}) run(command);
  for (const std::string name : {"worker-2", "worker-1", "worker-2"}) {
    const Json stop = stop_after("run " + name);
    EXPECT_EQ(with(stop.at("threads"), "has_turn", true).at("name"), name);
  }
}

TEST_F(StepperEndToEnd, PausesCompiledCodeAndReplaysToTheSameTick) {
  start({"-Xbatch", source(endless)});
  run("break compile");
  EXPECT_THAT(text("continue"), HasSubstr("Main.spin was compiled"));
  const Json paused = continue_and_pause();
  EXPECT_EQ(paused.at("kind"), "pause");
  const Json frame = run("frame").at("data");
  EXPECT_EQ(frame.at("tier"), "compiled");
  EXPECT_THAT(std::stoi(text_at(with(frame.at("words"), "name", "n"), "value")),
              AllOf(testing::Ge(1), testing::Le(1000)));

  const Json next = stop_after("step");
  run("back");
  run("break gc");
  const Json again = run("step");
  EXPECT_TRUE(again.contains("replayed_from"));
  EXPECT_EQ(again.at("stop").at("threads"), next.at("threads"));
}

constexpr const char* hot = R"(public class Main {
  static int next(int n) {
    return n + 1;
  }
  public static void main(String[] args) {
    int sum = 0;
    for (int i = 0; i < 100000; i++) {
      if (i % 2 == 0)
        sum++;
      sum = next(sum);
    }
  }
})";

TEST_F(StepperEndToEnd, GoesThroughCompiledCodeLineByLine) {
  start({"-Xbatch", source(hot)});
  run("break compile");
  while (text("continue").find("Main.main was compiled") == std::string::npos) {
  }
  for (const char* command : {"delete", "break 10", "continue", "continue", "delete"}) run(command);
  std::vector<std::string> places;
  for (const char* command : {"line", "finish", "next", "step"}) {
    run(command);
    EXPECT_EQ(run("frame").at("data").at("tier"), "compiled") << command;
    places.push_back(place());
  }
  EXPECT_THAT(places, ElementsAre("Main.next:3", "Main.main:7", "Main.main:7", "Main.main:8"));
}

TEST_F(StepperEndToEnd, RecordsEveryCollectionToTheEndOrToTheLimit) {
  start({"-Xmn64k", sample("Race.java")});
  EXPECT_FALSE(session_->record_to_end(5));
  EXPECT_EQ(session_->stop_count(), 5);
  ASSERT_TRUE(session_->record_to_end(1000));
  int results = 0;
  for (size_t i = 0; i < session_->stop_count(); i++) {
    if (text_at(session_->stop(i), "explanation").starts_with("Young collection:")) results++;
  }
  EXPECT_GT(results, 0);
  EXPECT_EQ(session_->stop(session_->position()).at("heap").at("collections"), results);
}

TEST_F(StepperEndToEnd, SaysWhatTheVmSaidIfThereIsNoMain) {
  EXPECT_THAT([&] { start({"NoSuchClass"}); },
              testing::ThrowsMessage<Error>(HasSubstr("NoSuchClass")));
}

}  // namespace
}  // namespace cortado::lab
