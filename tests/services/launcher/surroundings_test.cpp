// What a run may and may not take from its surroundings: the caches, the open streams, the JDK.

#include <gmock/gmock.h>

#include "tests/services/launcher/scratch_folder.hpp"
#include "tests/services/launcher/shell.hpp"

namespace cortado {
namespace {

using testing::HasSubstr;
using testing::Not;

class SurroundingsEndToEnd : public testing::Test {
 protected:
  std::string output_of(const std::string& command) const {
    const Outcome outcome = run_in(files, command);
    EXPECT_EQ(outcome.status, 0) << command << "\n" << outcome.error;
    return outcome.out;
  }

  ScratchFolder files;
};

TEST_F(SurroundingsEndToEnd, IdentityHashesAreTheSameInEveryRun) {
  files.write("Main.java", program("class Main", R"(
      Runnable show = () -> System.out.println(new Object().hashCode());
      show.run();
      System.out.println(Main.class.hashCode() + " " + Thread.State.NEW.hashCode());
      System.out.println(Object.class.getModule().hashCode() + " " + String.class.hashCode());
      java.lang.reflect.Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (p, m, a) -> 0);
      for (int i = 0; i < 2; i++) {
        Thread thread = new Thread(show);
        thread.start();
        // Only a join that has to wait makes the VM hash the thread.
        while (args.length > 0 && thread.isAlive()) Thread.yield();
        thread.join();
      }
      show.run();)"));
  const std::string with_empty_caches = output_of("$VM Main.java");
  EXPECT_EQ(output_of("$VM Main.java"), with_empty_caches);
  EXPECT_EQ(output_of("$VM -Xshare:off Main.java"), with_empty_caches);
  EXPECT_EQ(output_of("$VM Main.java without-waiting"), with_empty_caches);
  EXPECT_EQ(output_of("$VM Main.java | sort -u | wc -l"), "6\n");
}

TEST_F(SurroundingsEndToEnd, NoFileTakesThePlaceOfAClosedStream) {
  files.write("Main.java", program("class Main", R"(
      System.out.println("from the program");
      System.err.println("from the program");
      if (System.in.read() != -1) System.exit(3);
      System.gc();)"));
  for (const char* closed : {">&-", "2>&-", "<&-", "<&- >&- 2>&-"}) {
    SCOPED_TRACE(closed);
    for (const char* option : {"-XX:EventsFile=", "-XX:StatisticsFile=", "-Xlog:gc:file=",
                               "-XX:StartFlightRecording=filename="}) {
      output_of(format("rm -f written; $VM {}written Main.java {}", option, closed));
      EXPECT_NE(files.read("written"), "") << option;
      EXPECT_THAT(files.read("written"), Not(HasSubstr("from the program"))) << option;
    }
  }
}

TEST_F(SurroundingsEndToEnd, TheLibraryPathIsThatOfTheJdk) {
  files.write(
      "Main.java",
      program("class Main", R"(System.out.print(System.getProperty("java.library.path"));)"));
  output_of("javac Main.java");
  EXPECT_EQ(output_of("LD_LIBRARY_PATH=/mine $VM Main"),
            output_of("LD_LIBRARY_PATH=/mine java Main"));

  // The same JDK, as if someone else had built it.
  const auto path_with_builder = [&](const std::string& builder) {
    return output_of(
        format("mkdir {0} && ln -s \"$JAVA_HOME\"/lib \"$JAVA_HOME\"/conf {0} && "
               "sed '/^IMPLEMENTOR=/s/=.*/=\"{0}\"/' \"$JAVA_HOME\"/release >{0}/release && "
               "env -u LD_LIBRARY_PATH JAVA_HOME={0} $VM Main",
               builder));
  };
  EXPECT_EQ(path_with_builder("Other"), "/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib");
  EXPECT_THAT(path_with_builder("Ubuntu"), HasSubstr(":/usr/lib/x86_64-linux-gnu/jni:"));
}

}  // namespace
}  // namespace cortado
