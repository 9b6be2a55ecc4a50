// The commands that show collectors, barriers, locks and the compiler, and the ways to stop at
// them.
#include <set>

#include "tests/services/lab/stepping.hpp"

namespace cortado::lab {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class MechanismsEndToEnd : public Stepping {
 protected:
  std::string explanation_after(const std::string& command) {
    return stop_after(command).at("explanation");
  }
};

class TracingEndToEnd : public Stepping, public testing::WithParamInterface<std::string> {};

constexpr const char* chain = R"(public class Main {
  static class Node { Node next; Node(Node next) { this.next = next; } }
  public static void main(String[] args) {
    Node chain = new Node(new Node(new Node(null))), lost = new Node(null);
    lost = null;
    if (args[0].equals("generational")) System.gc();
    for (int i = 0; i < 100000; i++) { int[] waste = new int[20]; }
  }
})";

// "gww" if the first of them is grey, and the others white.
std::string colours_of(const Json& tracing, const std::vector<Json>& ids) {
  std::string colours;
  for (const Json& id : ids) {
    for (const Json& object : tracing.at("objects")) {
      if (object.at("id") == id) colours += text_at(object, "colour")[0];
    }
  }
  return colours;
}

TEST_P(TracingEndToEnd, StepGoesOneObjectAtATime) {
  const bool is_young = GetParam() == "young";
  start({"-Xint", "-XX:Collector=" + (is_young ? "generational" : GetParam()),
         is_young ? "-Xmn256k" : "-Xmx2m", source(chain), GetParam()});
  run_all({"break 5", "continue"});
  std::vector<Json> ids;
  for (const std::string name : {"chain", "chain.next", "chain.next.next", "lost"})
    ids.push_back(run("object " + name).at("data").at("id"));
  run_all({"break gc", "continue", "delete"});

  std::vector<std::string> seen;
  Json last;
  for (Json stop = stop_after("step"); !stop.at("tracing").is_null(); stop = stop_after("step")) {
    last = stop.at("tracing");
    if (seen.empty() || seen.back() != colours_of(last, ids)) seen.push_back(colours_of(last, ids));
    // The program would take thousands of steps to the end of a concurrent cycle.
    if (GetParam() == "concurrent" && stop.at("kind") == "step" &&
        is_set(with(stop.at("threads"), "name", "GC Marker"), "can_run"))
      run("run GC Marker");
  }
  std::erase(seen, "wwww");
  if (is_young) {
    EXPECT_THAT(seen, ElementsAre("gwww", "ggww", "bgbw", "bbbw"));
  } else {
    EXPECT_THAT(seen, ElementsAre("gwww", "ggww", "bgww", "bggw", "bbgw", "bbbw"));
  }
  const bool moves = GetParam() != "mark-sweep" && GetParam() != "concurrent";
  const Json first = with(last.at("objects"), "id", ids[0]);
  ASSERT_EQ(first.contains("forwarded_to"), moves);
  if (moves) {
    EXPECT_EQ(first.at("forwarded_to"), run("object #" + to_text(ids[0])).at("data").at("address"));
  }
}

INSTANTIATE_TEST_SUITE_P(Collectors, TracingEndToEnd,
                         testing::Values("young", "generational", "semispace", "mark-sweep",
                                         "concurrent"));

TEST_F(MechanismsEndToEnd, HalfwayThroughACollectionAnEarlierOnesMovesAreNotMarked) {
  start({"-Xint", "-Xmn256k", source(chain), "young"});
  run_all({"break 5", "break gc", "continue", "continue"});
  const auto moves = HasSubstr(R"("was":)");
  EXPECT_THAT(to_text(stop_after("continue")), moves);
  const Json halfway = stop_after("step");
  EXPECT_TRUE(is_set(halfway, "is_stale"));
  EXPECT_THAT(to_text(halfway), Not(moves));
}

constexpr const char* stores = R"(public class Main {
  static class Box { int count; Object item; }
  static Box box; static long total;
  static int next(int n) {
    return n + 1;
  }
  public static void main(String[] args) {
    box = new Box(); Box other = new Box();
    for (int i = 0; i < 3000; i++) {
      other.count++;
      if (i % 1000 == 999)
        box.count = next(i);
      if (i == 1500) System.gc();
    }
    total = 7;
    box.item = new int[3];
    System.out.println();
  }
})";

TEST_F(MechanismsEndToEnd, WatchStopsAtEachChangeOfThatObjectInEitherTier) {
  for (const char* flag : {"-Xint", "-XX:CompileThreshold=200"}) {
    start({"-Xbatch", flag, source(stores)});
    run_all({"break 10", "continue", "delete", "watch box.count", "watch Main.total"});
    for (const char* change : {"0 to 1000", "1000 to 2000", "2000 to 3000"}) {
      EXPECT_THAT(explanation_after("continue"),
                  HasSubstr(format("from {}, in Main.main (Main.java:12)", change)))
          << flag;
    }
    EXPECT_THAT(explanation_after("continue"), HasSubstr("Main.total from 0 to 7"));
    EXPECT_EQ(stop_after("continue").at("kind"), "exit");
  }
}

TEST_F(MechanismsEndToEnd, ReverseContinueFindsWhoLastWroteAField) {
  start({"-Xbatch", "-XX:CompileThreshold=200", source(stores)});
  run_all({"break 17", "continue", "delete", "watch box.count"});
  for (const char* change : {"2000 to 3000", "1000 to 2000", "0 to 1000"}) {
    EXPECT_THAT(explanation_after("reverse-continue"), HasSubstr(change));
  }
  EXPECT_EQ(stop_after("reverse-continue").at("number"), 0);
}

TEST_F(MechanismsEndToEnd, ReverseContinueKeepsTheStopsIfTheHitIsOneAndAsksIfNot) {
  start({"-Xbatch", "-XX:CompileThreshold=200", source(stores)});
  run_all({"break 12", "continue", "continue"});
  const Json reply = run("rc");
  EXPECT_EQ(reply.at("position"), 1);
  EXPECT_EQ(reply.at("stop_count"), 3);
  run_all({"goto 2", "break 10"});
  EXPECT_EQ(session_->attempt("rc", false).at("would_replace"), 1);
  run_all({"rc", "rc"});
  EXPECT_EQ(local("i"), "1998");
}

// Its first argument says how many objects it makes before those that matter.
constexpr const char* three_boxes = R"(public class Main {
  static class Box { int count; }
  static Object waste;
  public static void main(String[] args) {
    for (int i = Integer.parseInt(args[0]); i > 0; i--) waste = new Object();
    Box brief = new Box(), first = new Box();
    first.count = 1;
    brief = null;
    Box second = new Box();
    System.out.println();
  }
})";

TEST_F(MechanismsEndToEnd, AnObjectKeepsItsNumberWhenStopsAreReplaced) {
  const auto number = [&](const std::string& name) {
    return run("object " + name).at("data").at("id");
  };
  // After a million objects the child no longer sees each one being made.
  for (const char* earlier_objects : {"5000", "1100000"}) {
    start({"-Xbatch", source(three_boxes), earlier_objects});
    run_all({"break 10", "continue", "delete", "watch first.count"});
    const Json first = number("first");
    const Json second = number("second");
    // At this new stop `brief` comes into sight for the first time, and before the others.
    run_all({"rc", "delete"});
    EXPECT_EQ(number("first"), first);
    const Json brief = number("brief");
    EXPECT_THAT(brief, Not(testing::AnyOf(first, second)));
    run_all({"goto 0", "break 8", "break 10", "continue"});
    EXPECT_EQ(number("brief"), brief);
    run("continue");
    EXPECT_EQ(number("first"), first);
    EXPECT_EQ(number("second"), second);
  }
}

TEST_F(MechanismsEndToEnd, WhatTheBootMadeKeepsItsNumberThoughItMovesAndCanBeWatched) {
  start({source(R"(public class Main {
    public static void main(String[] args) {
      Thread self = Thread.currentThread(); String version = System.getProperty("java.version");
      self.setName("other");
      System.gc();
      System.out.println();
    }
  })")});
  run_all({"break 6", "continue", "delete", "watch self.name"});
  const Json later = run("object version").at("data");
  EXPECT_THAT(explanation_after("rc"), HasSubstr(R"(from "main" to "other")"));
  const Json earlier = run("object #" + text_at(later, "id")).at("data");
  EXPECT_EQ(earlier.at("text"), later.at("text"));
  EXPECT_NE(earlier.at("address"), later.at("address"));
}

TEST_F(MechanismsEndToEnd, ABreakpointCostsNothingUntilItsLineIsReached) {
  const std::string program = source(R"(public class Main {
    public static void main(String[] args) {
      long sum = 0;
      for (int i = 0; i < 400000; i++)
        sum += i % 7;
      StringBuilder text = new StringBuilder("sum ");
      System.out.println(text.append(sum));
    }
  })");
  for (const char* flag : {"-Xint", "-Xbatch"}) {
    const auto steps_seen_with = [&](std::initializer_list<const char*> commands) {
      start({flag, program});
      run_all(commands);
      return number_at(session_->ask("steps"), "steps");
    };
    // The first million ticks are followed in any case, for `cards`.
    const int64_t usual = steps_seen_with({"continue"});
    EXPECT_LT(steps_seen_with({"break 7", "continue"}), usual + 10) << flag;
    EXPECT_EQ(local("sum"), "1199997");
    // A watchpoint does look at every step, which shows that they are counted.
    EXPECT_GT(steps_seen_with({"watch System.out", "continue"}), usual + 200'000) << flag;
  }
}

TEST_F(MechanismsEndToEnd, WatchAndCardsWorkLateInALongRun) {
  start({"-Xbatch", source(R"(public class Main {
    static Object[] old = new Object[1]; static Object waste;
    public static void main(String[] args) {
      for (int i = 0; i < 1100000; i++) waste = new Object();
      System.gc();
      int[] late = new int[2]; late[1] = 5;
      old[0] = late;
      System.out.println();
    }
  })")});
  run_all({"break 8", "continue", "delete"});
  EXPECT_THAT(text("cards"), AllOf(HasSubstr("aastore, by main in Main.main (Main.java:7)"),
                                   HasSubstr("run again")));
  run("watch late[1]");
  EXPECT_THAT(explanation_after("rc"), HasSubstr("from 0 to 5, in Main.main (Main.java:6)"));
}

TEST_F(MechanismsEndToEnd, ACardNamesItsStoreAndItsYoungObject) {
  start({"-Xbatch", "-XX:CompileThreshold=200", source(stores)});
  run_all({"break 16", "break 17", "continue"});
  EXPECT_THAT(text("cards"), Not(HasSubstr("item")));
  run("continue");
  const Json card = with(run("cards").at("data").at("cards").at("dirty"), "space", "old");
  EXPECT_EQ(card.at("store").at("line"), 16);
  EXPECT_EQ(with(card.at("references"), "name", "item").at("class"), "int[3]");
}

TEST_F(MechanismsEndToEnd, TheJdksCardsAreOnlyCountedUnlessAskedFor) {
  start({source(R"(public class Main {
    static Object kept;
    public static void main(String[] args) {
      kept = new int[3];
      System.out.println();
    }
  })")});
  run("break 5");
  const Json cards = stop_after("continue").at("heap").at("cards");
  EXPECT_EQ(cards.at("dirty_omitted"), 0);
  EXPECT_GT(cards.at("boot_omitted"), 0);
  ASSERT_EQ(cards.at("dirty").size(), 1);
  EXPECT_THAT(text("cards"), AllOf(HasSubstr("static Main.kept -->"), HasSubstr("cards --all")));
  EXPECT_EQ(run("cards --all").at("data").at("cards").at("dirty").size(),
            1 + number_at(cards, "boot_omitted"));
}

TEST_F(MechanismsEndToEnd, TheBarriersBufferHoldsWhatAStoreOverwrote) {
  start({"-Xint", "-XX:Collector=concurrent", "-XX:+ConcurrentGCALot", source(R"(public class Main {
    static class Node { Node next; }
    public static void main(String[] args) {
      Node list = null;
      for (int i = 0; i < 3000; i++) { Node node = new Node(); node.next = list; list = node; }
      for (Node node = list; node != null; node = node.next) {
        Node next = node.next;
        node.next = null;
        node.next = next;
        int[] waste = new int[200];
      }
    }
  })")});
  run("break 9");
  std::string shown;
  while (shown.find("Main$Node") == std::string::npos &&
         stop_after("continue").at("kind") != "exit")
    shown = text("cards");
  EXPECT_THAT(shown, AllOf(HasSubstr("The barrier is on"), HasSubstr("main has")));
}

TEST_F(MechanismsEndToEnd, AClassStopsThreeTimesInOrder) {
  start({source(R"(public class Main {
    static class Shape { static int made = 1; }
    static class Other {}
    public static void main(String[] args) { new Other(); new Shape(); }
  })")});
  run("break class Shape");
  for (const char* step : {"is loaded", "is linked", "is being initialized"}) {
    EXPECT_THAT(explanation_after("continue"), HasSubstr(format("Main$Shape {}", step)));
  }
  EXPECT_EQ(stop_after("continue").at("kind"), "exit");
}

TEST_F(MechanismsEndToEnd, AMonitorStopsAtContentionWaitAndNotify) {
  start({source(R"(public class Main {
    static final Object lock = new Object();
    public static void main(String[] args) throws Exception {
      synchronized (lock) {
        lock.notify();
        Thread other = new Thread(() -> { synchronized (lock) { lock.notifyAll(); } }, "other");
        other.start();
        Thread.sleep(10);
        lock.wait();
      }
    }
  })")});
  run("break monitor");
  EXPECT_THAT(explanation_after("continue"), HasSubstr("Nobody was waiting"));
  EXPECT_THAT(explanation_after("continue"), HasSubstr("which main holds"));
  EXPECT_THAT(text("locks"), AllOf(HasSubstr("static Main.lock"), HasSubstr("main holds it"),
                                   HasSubstr("other waits to lock it")));
  EXPECT_THAT(explanation_after("continue"), HasSubstr("wait for a notify"));
  EXPECT_THAT(explanation_after("continue"), HasSubstr("moved 1 thread"));
  EXPECT_THAT(text("locks"),
              AllOf(HasSubstr("other holds it"), HasSubstr("main waits to lock it")));
}

TEST_F(MechanismsEndToEnd, AReentrantLockHasAHolder) {
  start({source(R"(import java.util.concurrent.locks.*;
  public class Main {
    static final ReentrantLock wanted = new ReentrantLock(), quiet = new ReentrantLock();
    public static void main(String[] args) throws Exception {
      Lock alias = wanted; alias.lock(); wanted.lock(); quiet.lock();
      Thread other = new Thread(() -> wanted.lock(), "other");
      other.start();
      other.join();
    }
  })")});
  EXPECT_THAT(explanation_after("continue"), HasSubstr("which main holds"));
  const Json locks = run("locks").at("data");
  EXPECT_EQ(with(locks, "name", "static Main.wanted").at("count"), 2);
  EXPECT_EQ(with(locks, "name", "static Main.wanted").at("waiters").at(0).at("name"), "other");
  EXPECT_EQ(with(locks, "name", "static Main.quiet").at("holder_name"), "main");
}

constexpr const char* bets = R"(public class Main {
  static class Shape { int area(int n) { return n; } int sides() { return 0; } }
  static class Square extends Shape { int area(int n) { return n * n; } }
  static int abs(int x, String why) {
    if (x < 0)
      return -x;
    return x;
  }
  static int measure(Shape shape, int n) {
    int twice = n * 3 + n * 3;
    return shape.area(abs(twice, "size")) + shape.sides();
  }
  public static void main(String[] args) {
    Shape square = new Square();
    for (int i = 0; i < 300; i++) measure(square, i);
    for (int i = 0; i < 5; i++) measure(square, -7);
  }
})";

class CompilerViewsEndToEnd : public MechanismsEndToEnd {
 protected:
  void SetUp() override {
    start({"-Xbatch", "-XX:CompileThreshold=100", source(bets)});
    run_all({"break deopt", "continue"});
  }
};

TEST_F(CompilerViewsEndToEnd, ADeoptimizationShowsEachScopeBesideItsFrame) {
  const Json scopes = stop_after("where").at("deoptimization").at("scopes");
  ASSERT_EQ(scopes.size(), 2);
  EXPECT_EQ(describe(scopes[0]), "Main.abs:5 x=-42 why=size ");
  EXPECT_EQ(describe(scopes[1]), describe(run("frame 1").at("data")));
  EXPECT_THAT(text("where"), testing::ContainsRegex("twice +[a-z][a-z0-9+]+ +fp.16 +-42"));
}

TEST_F(CompilerViewsEndToEnd, ProfileHasReceiversInliningBetsAndDependencies) {
  const Json profile = run("profile measure").at("data");
  EXPECT_EQ(profile.at("sites").at(0).at("receivers").at(0).at("class"), "Main$Square");
  const Json code = profile.at("compilations").at(0);
  EXPECT_EQ(with(code.at("inlining"), "callee", "Main.abs").at("is_inlined"), true);
  EXPECT_EQ(with(code.at("bets"), "method", "Main.abs").at("line"), 5);
  EXPECT_THAT(code.at("dependencies").get<std::vector<std::string>>(),
              Contains("Main$Shape.sides"));
  EXPECT_THAT(text("profile Main.abs"), testing::ContainsRegex("ifge 7 +taken [0-9]+ of"));
  EXPECT_THAT(refusal("profile nothing"), HasSubstr("No class"));
}

TEST_F(CompilerViewsEndToEnd, GraphAndInstructionsLeadBackToTheBytecode) {
  run_all({"delete", "continue"});
  const Json listing = run("ir measure").at("data");
  const Json removed = with(listing.at("passes"), "name", "value numbering").at("removed");
  EXPECT_EQ(removed.at(0).at("at"), Json::array({0, 5}));
  EXPECT_THAT(text("ir measure value"), testing::ContainsRegex("- v[0-9]+:I = Mul"));
  const std::string code = text("asm measure");
  EXPECT_THAT(code, testing::ContainsRegex("return n . n[^@]*Square.area@2: imul\n[^;]*imul"));
  // This one was made by a pass.
  EXPECT_THAT(code, testing::ContainsRegex("imul [^@]*; @2: imul"));
  EXPECT_THAT(refusal("ir main"), HasSubstr("not been compiled"));
}

TEST_F(CompilerViewsEndToEnd, AsmLeavesOutWhatAFirstReadingDoesNotNeed) {
  run_all({"delete", "continue"});
  const auto stop_point = HasSubstr("cmp byte ptr [abs");
  const auto padding = HasSubstr("int3");
  EXPECT_THAT(text("asm measure"), AllOf(Not(stop_point), Not(padding), HasSubstr("safepoint poll"),
                                         HasSubstr("bet: "), HasSubstr("(asm --all)")));
  EXPECT_THAT(text("asm measure --all"), AllOf(stop_point, padding));
  // The program needs a move, even if it stands before a node of the stepper's.
  const Json instructions = run("asm measure").at("data").at("instructions");
  for (const Json& each : instructions) {
    if (text_at(each, "aside") == "stepper") {
      EXPECT_THAT(text_at(each, "text"), Not(testing::StartsWith("mov")));
    }
  }
}

constexpr const char* loops = R"(public class Main {
  static int add(int[] from, int[] to, int n) {
    int larger = 0;
    for (int i = 0; i < n; i++) to[i] = from[i] + 1;
    for (int i = 0; i < n; i++) larger = larger * 31 + (to[i] > larger ? 1 : 2);
    return larger;
  }
  public static void main(String[] args) {
    for (int i = 0; i < 3000; i++) Integer.toString(add(new int[50], new int[50], 50));
    System.out.println();
  }
})";

TEST_F(MechanismsEndToEnd, TheNodesThatLoopPassesMakeHaveABytecode) {
  start({"-Xbatch", "-XX:CompileThreshold=200", "-XX:-CompiledStopPoints", "-XX:+UseSuperWord",
         "-XX:LoopMaxUnroll=4", source(loops)});
  run("continue");
  const Json passes = run("ir add").at("data").at("passes");
  std::set<std::string> makers;
  for (const Json& pass : passes) {
    for (const Json& block : pass.at("blocks")) {
      for (const Json& node : block.at("nodes")) {
        const std::string text = node.at("text");
        if (text_at(node, "change") != "added") continue;
        makers.insert(text_at(pass, "name"));
        EXPECT_FALSE(node.at("at").is_null()) << text << ", from " << pass.at("name");
      }
    }
  }
  EXPECT_THAT(makers, testing::IsSupersetOf({"counted loops", "vectorization"}));
}

TEST_F(MechanismsEndToEnd, TheJdksMethodsHaveProfilesGraphsAndCodeToo) {
  start({"-Xbatch", "-XX:CompileThreshold=200", source(loops)});
  run_all({"break 10", "continue"});
  const std::string method = " Integer.toString(I)";
  const Json profile = run("profile" + method);
  EXPECT_FALSE(profile.contains("was_repeated"));
  EXPECT_FALSE(profile.at("data").at("compilations").at(0).at("inlining").empty());
  EXPECT_THAT(text("ir" + method), AllOf(HasSubstr("run again"), HasSubstr("Return")));
  EXPECT_THAT(text("asm" + method), AllOf(Not(HasSubstr("run again")), HasSubstr("  ret")));
  EXPECT_EQ(session_->stop_count(), 2);
}

TEST_F(CompilerViewsEndToEnd, ABreakpointFollowsOneNmethod) {
  const std::string id = text_at(stop_after("where"), "compile_id");
  run_all({"goto 0", "delete"});
  run("break nmethod " + id);
  std::vector<std::string> kinds;
  for (Json stop = stop_after("continue"); stop.at("kind") != "exit";
       stop = stop_after("continue")) {
    EXPECT_EQ(text_at(stop, "compile_id"), id);
    kinds.push_back(stop.at("kind"));
  }
  EXPECT_THAT(kinds, ElementsAre("compile", "deopt", "deopt", "sweep", "deopt"));
}

TEST_F(MechanismsEndToEnd, NoneOfItChangesTheRun) {
  const auto events_with = [&](std::initializer_list<const char*> first,
                               std::initializer_list<const char*> each) {
    start({"-XX:EventsFile=" + folder().path("events"), "-XX:CompileThreshold=200", "-Xmn64k",
           source(stores)});
    run_all(first);
    while (session_->is_live()) {
      for (const char* command : each) {
        if (session_->is_live()) session_->execute(command);
      }
    }
    return folder().read("events");
  };
  const std::string undisturbed = events_with({}, {"continue"});
  EXPECT_TRUE(undisturbed == events_with({"break 9", "continue", "delete", "break 12",
                                          "watch box.count", "break class", "break gc",
                                          "break deopt", "break monitor all", "break 15"},
                                         {"objects 500", "cards", "locks", "nmt", "profile main",
                                          "asm main", "step 20", "continue"}));
}

}  // namespace
}  // namespace cortado::lab
