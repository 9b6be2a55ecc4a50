// cortado-lab as a user starts it.

#include "services/common/text.hpp"
#include "tests/services/lab/stepping.hpp"

namespace cortado::lab {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class LabEndToEnd : public Stepping {
 protected:
  static Outcome lab(const std::string& command) {
    return run_in(folder(), command, "cortado-lab");
  }

  static Json explore(const std::string& sample_name) {
    const Outcome outcome = lab("$VM explore --seeds 24 --json " + shell_word(sample(sample_name)));
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    return Json::parse(outcome.out).at("outcomes");
  }
};

TEST_F(LabEndToEnd, AScriptGivesOneObjectForEachCommandAndLeavesInputToTheProgram) {
  source(program("public class Main",
                 "System.out.println(new java.util.Scanner(System.in).nextLine() + args[0]);"));
  folder().write("commands",
                 "\xEF\xBB\xBFstep\r\n\r\n# a comment\r\ncontinue\r\nback\r\nnext 9\r\n");
  const Outcome outcome =
      lab("echo typed | $VM step --json -Xint --script commands Main.java --seed");
  EXPECT_EQ(outcome.status, 0) << outcome.error;
  EXPECT_THAT(outcome.error, HasSubstr("Seed 1."));
  const std::vector<std::string> replies = split_lines(outcome.out);
  ASSERT_EQ(replies.size(), 4);
  EXPECT_EQ(Json::parse(replies[1]).at("stop").at("output").at(0).at("text"), "typed--seed\n");
  EXPECT_THAT(replies[3], AllOf(HasSubstr("replayed_from"), HasSubstr("out| typed--seed")));
}

TEST_F(LabEndToEnd, ATerminalIsAskedForInputBeforeMainAndAfterIt) {
  source(R"(public class Main {
    static final java.util.Scanner IN = new java.util.Scanner(System.in);
    static final String FIRST = IN.nextLine();
    public static void main(String[] args) { System.out.println(FIRST + "+" + IN.nextLine()); }
  })");
  folder().write("go", "continue\n");
  // Each line is typed only once its prompt is on the screen.
  folder().write("typist", R"sh(for count in 1 2; do
    until [ "$(grep -c 'waits for input' screen)" = $count ]; do sleep 0.1; done
    echo line$count
  done)sh");
  const Outcome outcome = lab(
      ": >screen; timeout 60 sh typist | script -qfec \"$VM step --script go Main.java\" screen");
  EXPECT_THAT(outcome.out, HasSubstr("out| line1+line2"));
}

TEST_F(LabEndToEnd, WithoutDebugTablesItUsesIndexesAndSlots) {
  source(program("public class Main", "int n = 7; n++;"));
  const Outcome outcome =
      lab("javac -g:none -d bare Main.java && printf 'step 2\\nframe\\nbreak 3\\n' | $VM step -cp "
          "bare Main");
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("Main.main@3"), testing::ContainsRegex("local 1 +int +7"),
                    HasSubstr("no line numbers")));
  EXPECT_EQ(outcome.status, 1);
}

TEST_F(LabEndToEnd, BadCommandLinesNameTheirFault) {
  const std::pair<const char*, const char*> cases[] = {
      {"stepp", "no subcommand 'stepp'"},       {"step", "no program"},
      {"step --seed x Main", "--seed needs"},   {"step --script none Main", "Cannot read none"},
      {"step -XX:Nonsense Main", "Nonsense"},   {"explore --seeds 0 Main", "--seeds needs"},
      {"explore Missing.java", "Missing.java"}, {"step --input none Main", "Cannot read none"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = lab(format("$VM {}", arguments));
    EXPECT_NE(outcome.status, 0) << arguments;
    EXPECT_THAT(outcome.error, HasSubstr(message));
  }
}

TEST_F(LabEndToEnd, TheChildEndsWhenTheToolIsKilled) {
  source(program("public class Main", R"(
    java.nio.file.Files.writeString(java.nio.file.Path.of("pid"), new java.io.File("/proc/self").getCanonicalPath());
    while (true) {})"));
  const Outcome outcome =
      lab("echo continue >go; $VM step --script go Main.java & "
          "timeout 60 sh -c 'until [ -s pid ]; do sleep 0.1; done' && kill -KILL $! && "
          "timeout 60 sh -c 'while [ -e $(cat pid)/exe ]; do sleep 0.1; done'");
  EXPECT_EQ(outcome.status, 0) << outcome.error;
}

TEST_F(LabEndToEnd, ExploreFindsALostUpdate) {
  const Json outcomes = explore("Race.java");
  EXPECT_EQ(number_at(with(outcomes, "output", "Updates were lost.\n"), "count") +
                number_at(with(outcomes, "output", "Every update was kept.\n"), "count"),
            24);
}

TEST_F(LabEndToEnd, ExploreFindsADeadlockThatStepThenShows) {
  const Json deadlock = with(explore("LockOrder.java"), "kind", "deadlock");
  start({sample("LockOrder.java")}, deadlock.at("seed"));
  EXPECT_THAT(text("continue"),
              AllOf(HasSubstr("Deadlock"), HasSubstr("which ada-pays-bob holds")));
  EXPECT_EQ(stop_after("continue").at("exit_status"), 2);
}

TEST_F(LabEndToEnd, ASeedFromExploreGivesTheSameRunWithoutTheLab) {
  folder().write("chat/Chat.java", program("class Chat", R"(
      for (String name : "a b c".split(" ")) {
        new Thread(() -> { for (int i = 0; i < 9; i++) System.out.print(name + i); }).start();
      })"));
  const Json outcomes =
      from_text(lab("$VM explore --seeds 6 --json chat/Chat.java").out)["outcomes"];
  ASSERT_GT(outcomes.size(), 1);
  for (const Json& outcome : outcomes) {
    EXPECT_EQ(lab(format("cortado -XX:Seed={} chat/Chat.java", number_at(outcome, "seed"))).out,
              text_at(outcome, "output"));
  }
}

TEST_F(LabEndToEnd, ASteppedRunHasTheEventsOfAPlainOne) {
  folder().write("stops", "step 5\nbreak gc\ncontinue\nheap\nnmt\ndelete 1\ncontinue\n");
  source(program("public class Main", R"(
    Runnable work = () -> {
      var names = new java.util.ArrayList<String>();
      for (int i = 0; i < 20_000; i++) {
        names.add("n" + i);
        if (names.size() > 100) names.clear();
      }
    };
    new Thread(work).start();
    work.run();)"));
  const auto events_of = [&](const std::string& command) {
    return lab(command +
               " -XX:Seed=3 -Xmn256k -XX:NativeMemoryTracking=summary -XX:EventsFile=events "
               "Main.java >/dev/null && sed -n '/\"type\":\"StartMark\"/,$p' events")
        .out;
  };
  const std::vector<std::string> plain = split_lines(events_of("cortado"));
  const std::vector<std::string> stepped = split_lines(events_of("$VM step --script stops"));
  EXPECT_THAT(plain, testing::Contains(HasSubstr("DirtyCards")));
  ASSERT_EQ(plain.size(), stepped.size());
  for (size_t i = 0; i < plain.size(); i++) ASSERT_EQ(plain[i], stepped[i]);
}

TEST_F(LabEndToEnd, ExploreFindsAMissedNotify) {
  EXPECT_THAT(text_at(with(explore("MissedNotify.java"), "kind", "deadlock"), "detail"),
              HasSubstr("to be notified"));
}

TEST_F(LabEndToEnd, ExploreGivesUpOnAnEndlessRun) {
  source(program("public class Main", "while (true) {}"));
  EXPECT_THAT(lab("$VM explore --seeds 1 --timeout 1 Main.java").out, HasSubstr("seed 1: timeout"));
}

}  // namespace
}  // namespace cortado::lab
