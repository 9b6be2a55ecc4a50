#include "tests/services/lab/stepping.hpp"

namespace cortado::lab {
namespace {

using testing::Contains;
using testing::HasSubstr;

// `unused` and `text` are never read, and the last round of the loop loses bets.
constexpr const char* program = R"(public class Main {
  static int calls;
  static int inner(int n, long unused) {
    double half = n / 2.0;
    if (n == 59)
      calls++;
    return n + 1;
  }
  static int outer(int n) {
    String text = n % 2 == 0 ? "even" : "odd";
    return inner(n, n * 3L) + inner(n + 1, -n);
  }
  static int risky(int[] array, int n, RuntimeException failure) {
    int twice = 2 * n;
    if (n % 3 == 0) throw failure;
    int[] made = new int[n % 7 == 0 ? -1 : 1];
    return array[n % 5];
  }
  public static void main(String[] args) {
    for (int i = 0; i < 60; i++) {
      outer(i);
      try { risky(new int[4], i, new IllegalStateException()); } catch (RuntimeException e) {}
    }
  }
})";

class StopPointsEndToEnd : public Stepping {
 protected:
  void start_with(const std::string& flag) {
    start({"-Xbatch", "-XX:CompileThreshold=8", "-XX:+CompiledStopPoints", "-XX:+KeepNamedLocals",
           flag, source(program)});
  }

  // One line for each stop, with the place and the named locals of the program's frames.
  std::vector<std::string> stops_at(const std::string& breakpoint, const std::string& flag) {
    start_with(flag);
    run(breakpoint);
    std::vector<std::string> stops;
    compiled_stops_ = 0;
    for (Json stop = stop_after("continue"); session_->is_live(); stop = stop_after("continue")) {
      const Json frames = with(stop.at("threads"), "name", "main").at("frames");
      compiled_stops_ += frames.at(0).at("tier") == "compiled" ? 1 : 0;
      stops.emplace_back();
      for (const Json& frame : frames) stops.back() += describe(frame);
    }
    return stops;
  }

  std::vector<std::string> expect_same_stops_as_interpreted(const std::string& breakpoint) {
    const std::vector<std::string> interpreted = stops_at(breakpoint, "-Xint");
    EXPECT_EQ(stops_at(breakpoint, "-XX:+Inline"), interpreted) << breakpoint;
    EXPECT_GT(compiled_stops_, interpreted.size() / 4) << breakpoint;
    return interpreted;
  }

  size_t compiled_stops_ = 0;
};

TEST_F(StopPointsEndToEnd, ALineOfAnInlinedMethodStopsWithItsNamedLocals) {
  EXPECT_THAT(
      expect_same_stops_as_interpreted("break 7"),
      Contains(HasSubstr("Main.inner:7 n=58 unused=174 half=29 Main.outer:11 n=58 text=even")));
}

TEST_F(StopPointsEndToEnd, ALineStopsOnceThoughItsCodeIsDeoptimizedThere) {
  EXPECT_EQ(stops_at("break 6", "-XX:+Inline").size(), 2);
  EXPECT_EQ(stops_at("break 6", "-Xcomp").size(), 2);
  EXPECT_EQ(stops_at("break 14", "-Xcomp").size(), 60);
}

TEST_F(StopPointsEndToEnd, ALineStopsOnceThoughASafepointComesThere) {
  const std::string file = source(R"(public class Main {
    static void plain() {
    }
    static synchronized void locked() {
    }
    public static void main(String[] args) {
      Thread collector = new Thread(() -> { while (true) System.gc(); });
      collector.setDaemon(true);
      collector.start();
      for (int i = 0; i < 100; i++) {
        plain();
        locked();
        Thread.yield();
      }
    }
  })");
  for (const char* tier : {"-Xint", "-Xbatch"}) {
    start({tier, "-XX:CompileThreshold=8", file});
    run_all({"break 3", "break 5", "break 11"});
    std::map<int, int> hits;
    for (Json stop = stop_after("continue"); session_->is_live(); stop = stop_after("continue"))
      hits[stop.at("breakpoint")]++;
    EXPECT_EQ(hits, (std::map<int, int>{{1, 100}, {2, 100}, {3, 100}})) << tier;
  }
}

TEST_F(StopPointsEndToEnd, EachThrowStopsInTheMethodThatThrows) {
  EXPECT_THAT(expect_same_stops_as_interpreted("break exception"),
              Contains(HasSubstr("Main.risky:17 array=int[4] n=59")));
}

TEST_F(StopPointsEndToEnd, StoppingDoesNotChangeTheRun) {
  const auto events_with = [&](std::initializer_list<const char*> breakpoints) {
    start_with("-XX:EventsFile=" + folder().path("events"));
    for (const char* command : breakpoints) run(command);
    while (session_->is_live()) run("continue");
    return folder().read("events");
  };
  const std::string undisturbed = events_with({});
  EXPECT_THAT(undisturbed, HasSubstr("Main::outer"));
  EXPECT_TRUE(events_with({"break 4", "break 15", "break exception"}) == undisturbed);
}

}  // namespace
}  // namespace cortado::lab
