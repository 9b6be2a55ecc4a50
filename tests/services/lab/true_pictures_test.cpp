// What a stop shows is the program's, and is of that stop.
#include "tests/services/lab/stepping.hpp"

namespace cortado::lab {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class TruePicturesEndToEnd : public Stepping {};

constexpr const char* dead_locals = R"(public class Main {
  public static void main(String[] args) {
    int answer = 42;
    String name = "Ada";
    double rate = 1.5;
    char letter = 'x'; boolean is_so = true;
    long sum = 0;
    for (int i = 0; i < 100000; i++)
      sum += i;
    System.out.println(sum);
  }
})";

TEST_F(TruePicturesEndToEnd, NamedLocalsOutliveCompiledCode) {
  start({"-Xbatch", source(dead_locals)});
  run_all({"break 10", "continue"});
  EXPECT_THAT(describe(run("frame").at("data")),
              HasSubstr("answer=42 name=Ada rate=1.5 letter='x' is_so=true sum=4999950000"));
}

TEST_F(TruePicturesEndToEnd, ALocalThatWasDroppedSaysSo) {
  start({"-Xbatch", "-XX:-KeepNamedLocals", source(dead_locals)});
  run_all({"break compile", "continue", "break 9", "continue", "continue"});
  EXPECT_EQ(run("frame").at("data").at("tier"), "compiled");
  EXPECT_EQ(local("answer"), "optimized away");
  run_all({"delete", "break 10", "continue", "step"});
  EXPECT_EQ(run("frame").at("data").at("tier"), "interpreted");
  for (const char* name : {"answer", "name", "rate"}) EXPECT_EQ(local(name), "optimized away");
  EXPECT_EQ(local("sum"), "4999950000");
}

TEST_F(TruePicturesEndToEnd, WhatIsLeftOfALongIsNobodysValue) {
  start({"-Xint", source(R"(public class Main {
    public static void main(String[] args) {
      { long old = 77; }
      int young = 5;
      System.out.println();
    }
  })")});
  run_all({"break 5", "continue"});
  EXPECT_EQ(describe(run("frame").at("data")), "Main.main:5 args=String[0] young=5 ");
}

TEST_F(TruePicturesEndToEnd, AnOutOfMemoryErrorInCompiledCodeStops) {
  start({"-Xmx16m", "-Xbatch", source(R"(public class Main {
    static java.util.List<int[]> kept = new java.util.ArrayList<>();
    public static void main(String[] args) {
      while (true) kept.add(new int[100]);
    }
  })")});
  run("break exception");
  EXPECT_THAT(text("continue"), AllOf(HasSubstr("OutOfMemoryError"), HasSubstr("Main.java:4")));
}

TEST_F(TruePicturesEndToEnd, EachThrowOfOneObjectStopsButNoFinallyDoes) {
  start({source(R"(public class Main {
    public static void main(String[] args) {
      RuntimeException one = new RuntimeException();
      for (int i = 0; i < 3; i++) {
        try { try { throw one; } finally { System.gc(); } } catch (RuntimeException e) {}
      }
    }
  })")});
  run("break exception");
  for (const char* round : {"0", "1", "2"}) {
    ASSERT_EQ(stop_after("continue").at("kind"), "exception");
    EXPECT_EQ(local("i"), round);
  }
  EXPECT_EQ(stop_after("continue").at("kind"), "exit");
}

TEST_F(TruePicturesEndToEnd, ABreakpointStopsInCodeThatCostsNoTicks) {
  start({"-XX:+FreeJdkCode", source(program("public class Main", "Integer.toOctalString(8);"))});
  run("break Integer.toOctalString");
  EXPECT_THAT(text("continue"), HasSubstr("in Integer.toOctalString"));
}

TEST_F(TruePicturesEndToEnd, NativeMemoryIsThatOfTheStop) {
  start({source(R"(public class Main {
    public static void main(String[] args) {
      Object buffer = java.nio.ByteBuffer.allocateDirect(50_000_000);
      System.out.println();
    }
  })")});
  run_all({"break 4", "continue"});
  EXPECT_GE(with(run("nmt").at("data").at("categories"), "name", "Other").at("committed"),
            50'000'000);
}

TEST_F(TruePicturesEndToEnd, OnlyWhatNoRootReachesIsGarbage) {
  start({source(R"(public class Main {
    static class Kept {}
    static class Lost {}
    static final ThreadLocal<Kept> mine = new ThreadLocal<>();
    public static void main(String[] args) {
      Kept kept = new Kept(); Lost lost = new Lost(); mine.set(kept);
      kept = null; lost = null;
      System.out.println();
    }
  })")});
  run_all({"break 7", "break 8", "continue", "continue"});
  const Json objects = run("heap").at("data").at("objects");
  EXPECT_EQ(with(objects, "class", "Main$Lost").at("is_reachable"), false);
  EXPECT_EQ(with(objects, "class", "Main$Kept").at("is_reachable"), true);
  EXPECT_THAT(text_at(with(objects, "class", "Main$Kept"), "root"), HasSubstr("thread \"main\""));
}

// An exported file is made of stops, and is handed to others.
TEST_F(TruePicturesEndToEnd, NoStopNamesAFolderEvenInsideAClassLoader) {
  start({source(R"(public class Main {
    static class Late {}
    public static void main(String[] args) { new Late(); }
  })")});
  run_all({"break class Late", "break java.io.File.<init>", "break java.io.FileInputStream.open"});
  while (session_->is_live()) run("continue");
  std::string all;
  for (size_t i = 0; i < session_->stop_count(); i++) all += session_->stop_text(i);
  EXPECT_THAT(all, HasSubstr(R"("text":"/proc/self/fd/)"));
  EXPECT_THAT(all, testing::Not(HasSubstr(folder().path(".cache"))));
  EXPECT_THAT(all, testing::Not(HasSubstr(folder().path("Main.java"))));
}

TEST_F(TruePicturesEndToEnd, TheLaneOfMainKeepsItsName) {
  start({source(program("public class Main", "new Thread(() -> {}).start();"))});
  EXPECT_EQ(stop_after("continue").at("timeline").at("names").at("1"), "main");
}

TEST_F(TruePicturesEndToEnd, TwoFilesOfOneNameAreToldApart) {
  folder().write("two/a/Util.java",
                 "package a;\npublic class Util { public static int f() { return 1; } }");
  folder().write("two/b/Util.java",
                 "package b;\npublic class Util { public static int f() { return 2; } }");
  start({folder().write("two/Main.java",
                        program("public class Main", "a.Util.f(); b.Util.f(); a.Util.f();"))});
  run("break b/Util.java:2");
  EXPECT_THAT(text("continue"), HasSubstr("return 2"));
  EXPECT_EQ(run("frame").at("data").at("source"), "b/Util.java");
  run("break Util.java:2");
  EXPECT_THAT(text("continue"), HasSubstr("return 1"));
}

constexpr const char* deep = R"(public class Main {
  static class Node { Node next; int[] data; }
  static int down(int n) {
    if (n == 0)
      return 0;
    int rest = down(n - 1);
    return rest + 1;
  }
  public static void main(String[] args) {
    Node list = null;
    for (int i = 0; i < 300; i++) { Node node = new Node(); node.next = list; list = node; }
    int[] table = new int[5000]; table[4321] = 7;
    down(1500);
    list = null;
    System.out.println();
  }
})";

TEST_F(TruePicturesEndToEnd, WhatAStopLeavesOutIsFetchedEvenAfterGoingBack) {
  start({"-Xint", source(deep)});
  run_all({"break 5", "continue", "continue", "back"});
  const Json reply = run("frame main 1501");
  EXPECT_EQ(reply.at("was_repeated"), true);
  EXPECT_EQ(reply.at("stop_count"), 3);
  EXPECT_EQ(run("object table 4321").at("data").at("fields").at(0).at("value"), "7");
  EXPECT_EQ(run("stack --all").at("data").at("frames").size(), 1502);
  EXPECT_EQ(run("objects 1000").at("data").at("objects").size(), 302);
}

TEST_F(TruePicturesEndToEnd, WhyIsAboutTheStopOnShow) {
  start({"-Xint", source(deep)});
  run_all({"break 14", "continue"});
  const std::string why = "why #" + text_at(run("object list").at("data"), "id");
  run_all({"next", "back"});
  EXPECT_THAT(text(why), HasSubstr("local variable list"));
  run("step 2");
  EXPECT_THAT(text(why), Not(HasSubstr("local variable list")));
}

TEST_F(TruePicturesEndToEnd, CommandsObeyTheChosenFrame) {
  start({"-Xint", source(deep)});
  run_all({"break 5", "continue", "delete", "select 3"});
  EXPECT_EQ(local("n"), "3");
  run("finish");
  EXPECT_EQ(local("n"), "4");
  run_all({"frame 2", "line"});
  EXPECT_THAT(describe(run("frame").at("data")), HasSubstr("Main.down:7 n=6 rest=5"));
}

TEST_F(TruePicturesEndToEnd, CommandsObeyTheChosenThread) {
  start({"-Xint", sample("Race.java")});
  run_all({"break Race.java:14", "continue", "delete", "run worker-1", "run worker-2",
           "select worker-1"});
  EXPECT_THAT(text("frame"), HasSubstr("worker-1, frame"));
  EXPECT_THAT(text("line"), HasSubstr("worker-1 is about to"));
}

}  // namespace
}  // namespace cortado::lab
