// These run the cortado executable, with commands as a user would type them.

#include <gmock/gmock.h>

#include <memory>

#include "services/common/java/jdk_locator.hpp"
#include "tests/services/launcher/scratch_folder.hpp"
#include "tests/services/launcher/shell.hpp"
#include "vm/base/format.hpp"

namespace cortado {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string printing(const std::string& head, const std::string& expression) {
  return program(head, "System.out.print(" + expression + ");");
}

// One set of classes, jars and modules serves all these tests.
class LauncherEndToEnd : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    files_ = std::make_unique<ScratchFolder>();
    files_->write("src/Echo.java",
                  printing("package app; public class Echo", "java.util.List.of(args)"));
    files_->write("src/Property.java", printing("class Property", "System.getProperty(args[0])"));
    files_->write("src/Asserts.java",
                  printing("class Asserts", "Asserts.class.desiredAssertionStatus()"));
    files_->write(
        "src/Opens.java",
        printing("class Opens", R"(String.class.getDeclaredField("value").trySetAccessible())"));
    files_->write("src/Exits.java", program("class Exits", "System.exit(42);"));
    files_->write("src/Throws.java", program("class Throws", "throw new Error(\"oops\");"));
    files_->write("src/Others.java",
                  "class NoMain {} class Heir extends Exits {}"
                  "class BadStart extends Exits { static { Integer.parseInt(\"x\"); } }");
    files_->write("module-info.java", "module demo {}");
    const Outcome made =
        run_in(*files_,
               "javac -d out src/*.java && javac -d mods/demo module-info.java src/Echo.java && "
               "mkdir lib && jar cfe lib/app.jar app.Echo -C out .");
    ASSERT_EQ(made.status, 0) << made.error;
  }
  static void TearDownTestSuite() { files_.reset(); }

  // java must agree, which checks the expectation itself.
  static void expect_as_java(const std::string& command, const std::string& out, int status = 0,
                             const std::string& error_start = "") {
    for (const char* executable : {"java", "cortado"}) {
      SCOPED_TRACE(format("{} with VM={}", command, executable));
      const Outcome outcome = run_in(*files_, command, executable);
      EXPECT_EQ(outcome.status, status) << outcome.error;
      EXPECT_EQ(outcome.out, out);
      EXPECT_THAT(outcome.error, StartsWith(error_start));
    }
  }

  static void expect_advice(const std::string& command, const std::string& advice) {
    const Outcome outcome = run_in(*files_, command);
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_EQ(outcome.out, "") << command;
    EXPECT_THAT(outcome.error, HasSubstr(advice)) << command;
  }

  static inline std::unique_ptr<ScratchFolder> files_;
};

TEST_F(LauncherEndToEnd, EveryWayToNameAProgram) {
  expect_as_java("$VM -cp out app.Echo 'a b' '' é😀 '*'", "[a b, , é😀, *]");
  expect_as_java("cd out && $VM app/Echo", "[]");
  expect_as_java("CLASSPATH='lib/*' $VM Property java.class.path", "lib/app.jar");
  expect_as_java("cd out && $VM Property java.class.path", ".");
  expect_as_java("$VM -jar lib/app.jar -version", "[-version]");
  expect_as_java("$VM -p mods -m demo/app.Echo x", "[x]");
  expect_as_java("$VM -Xbootclasspath/a:out Property jdk.boot.class.path.append", "null");
  expect_as_java("cp -r out 'é ü' && $VM -cp 'é ü' Property java.class.path", "é ü");
  files_->write("args", "-cp out # classes\r\n-Dx=\"é b\"\r\nProperty\r\n");
  expect_as_java("$VM @args x", "é b");
}

TEST_F(LauncherEndToEnd, OptionsReachTheClassLibrary) {
  expect_as_java("$VM -cp out Asserts", "false");
  expect_as_java("$VM -cp out -ea Asserts", "true");
  expect_as_java("$VM -cp out -ea -da:Asserts Asserts", "false");
  expect_as_java("$VM -cp out Opens", "false");
  expect_as_java("$VM -cp out --add-opens java.base/java.lang=ALL-UNNAMED Opens", "true");
  expect_as_java("$VM -cp out Property sun.java.command", "Property sun.java.command");
  expect_as_java("JDK_JAVA_OPTIONS=-Dx=1 $VM -cp out Property x", "1", 0,
                 "NOTE: Picked up JDK_JAVA_OPTIONS: -Dx=1\n");
}

TEST_F(LauncherEndToEnd, ExitStatuses) {
  expect_as_java("$VM -cp out Heir", "", 42);
  expect_as_java("$VM -cp out --dry-run BadStart", "", 0);
  expect_as_java(
      "$VM -cp out Throws", "", 1,
      "Exception in thread \"main\" java.lang.Error: oops\n\tat Throws.main(Throws.java:3)\n");
  expect_as_java("$VM -cp out BadStart", "", 1,
                 "Exception in thread \"main\" java.lang.ExceptionInInitializerError\n");
  expect_as_java("$VM -cp out NoMain", "", 1, "Error: Main method not found in class NoMain");
  expect_as_java("$VM Nope", "", 1,
                 "Error: Could not find or load main class Nope\n"
                 "Caused by: java.lang.ClassNotFoundException: Nope\n");
  expect_as_java("$VM -jar nope.jar", "", 1, "Error: Unable to access jarfile nope.jar\n");
  expect_as_java("$VM", "", 1, "Usage: ");
}

TEST_F(LauncherEndToEnd, QuestionsAboutTheVm) {
  expect_as_java("$VM -version", "", 0, "openjdk version \"17");
  expect_as_java("$VM --version | cut -c1-10 | head -1", "openjdk 17\n");
  expect_as_java("$VM -showversion -cp out app.Echo", "[]", 0, "openjdk version \"17");
  expect_as_java("$VM --help | grep -c ^Usage", "1\n");
  expect_as_java("$VM --limit-modules java.logging --list-modules | cut -d@ -f1",
                 "java.base\njava.logging\n");
  expect_as_java("$VM -p mods -d demo | tail -1", "contains app\n");
  expect_as_java("$VM -Xss2m -XshowSettings:vm -version", "", 0,
                 "VM settings:\n    Stack Size: 2.00M\n");
  expect_as_java("$VM -Xmx31g -cp out Exits", "", 42);
  expect_as_java("$VM -Xmx32m -XX:+PrintFlagsFinal -version | grep ' MaxHeapSize'",
                 "   size_t MaxHeapSize                              = 33554432                 "
                 "                 {product} {command line}\n");
}

TEST_F(LauncherEndToEnd, AClassFileImpliesItsClassPath) {
  EXPECT_EQ(run_in(*files_, "$VM out/app/Echo.class a").out, "[a]");
  EXPECT_EQ(run_in(*files_, "cd out/app && $VM Echo.class b").out, "[b]");
  EXPECT_EQ(run_in(*files_, "$VM \"$PWD/out/Heir.class\"").status, 42);
  expect_advice("mkdir flat && cp out/app/Echo.class flat && $VM flat/Echo.class",
                "must end in app/Echo.class");
}

TEST_F(LauncherEndToEnd, APrintCommandThatShowsNothingGetsARemedy) {
  const std::string command = "$VM -cp out -XX:CompileCommand=print,app.Echo::main ";
  const std::string remedy = "-Xcomp -XX:CompileCommand=compileonly,app.Echo::main";
  EXPECT_THAT(run_in(*files_, command + "app.Echo").error, HasSubstr("add " + remedy));
  const Outcome mended = run_in(*files_, command + remedy + " app.Echo");
  EXPECT_THAT(mended.out, HasSubstr("Echo.main line 3"));
  EXPECT_EQ(mended.error, "");
}

TEST_F(LauncherEndToEnd, AProgramThatCannotBeLoadedGetsARemedy) {
  std::string bytes = files_->read("out/Exits.class");
  files_->write("cut/Exits.class", bytes.substr(0, bytes.size() - 9));
  files_->write("stub/Exits.class", bytes.substr(0, 20));
  bytes[7] = 65;
  files_->write("new/Exits.class", bytes);
  files_->write("alone/Heir.class", files_->read("out/Heir.class"));
  files_->write("cut.jar", files_->read("lib/app.jar").substr(0, 500));

  expect_advice("$VM -cp cut Exits", "cut short or damaged. Compile it again");
  expect_advice("$VM stub/Exits.class", "cut short or damaged. Compile it again");
  expect_advice("$VM -cp new Exits", "javac --release 17");
  expect_advice("$VM new/Exits.class", "javac --release 17");
  expect_advice("$VM -cp alone Heir", "Add its folder or jar");
  expect_advice("cd out/app && $VM Echo", "Try: cortado Echo.class");
  expect_advice("$VM -cp out echo", "Try: cortado out/app/Echo.class");
  expect_advice("$VM Echo.java", "Try: cortado src/Echo.java");
  expect_advice("cp src/Echo.java ECHO.JAVA && $VM ECHO.JAVA", "must end in .java");
  expect_advice("$VM lib/app.jar", "cortado -jar lib/app.jar");
  expect_advice("$VM -jar cut.jar", "Invalid or corrupt jarfile");
  expect_advice("JAVA_HOME=out $VM Main", "needs JDK 17, 21 or 25");
}

class SourceEndToEnd : public testing::Test {
 protected:
  std::string output_of(const std::string& command) const {
    const Outcome outcome = run_in(files, command);
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    return outcome.out;
  }

  ScratchFolder files;
};

TEST_F(SourceEndToEnd, FilesAsStudentsSaveThem) {
  files.write("src/a/b/my lab é.java",
              "\xEF\xBB\xBF/* class Not {} */\r\npackage a.b;\r\n" +
                  printing("public class Lab", "Near.NAME + far.Far.NAME + args[0]") +
                  "class Second {}");
  files.write("src/a/b/Near.java",
              "\xEF\xBB\xBFpackage a.b; class Near { static String NAME = \"é\"; }");
  files.write("src/a/b/Unrelated.java", "this does not compile");
  files.write("src/far/Far.java", "package far; public class Far { public static int NAME = 1; }");
  files.write("src/module-info.java", "module lab {}");
  EXPECT_EQ(output_of("$VM src/a/b/my*.java x"), "é1x");
  EXPECT_EQ(output_of("cd src/a/b && $VM my*.java y"), "é1y");
  EXPECT_EQ(output_of("find src -name '*.class'"), "");
}

TEST_F(SourceEndToEnd, ErrorsAreJavacs) {
  files.write("src/Main.java", printing("class Main", "Helper.f(1) + nope"));
  files.write("src/Helper.java", "class Helper { static int f(int a) { return f(\"a\"); } }");
  const Outcome outcome = run_in(files, "$VM src/Main.java");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.error, run_in(files, "javac -sourcepath src src/Main.java").error +
                               "error: compilation failed\n");
  EXPECT_EQ(output_of("ls .cache/cortado/classes"), "");
}

TEST_F(SourceEndToEnd, AFirstClassWithoutMainGivesWayToTheOneNamedLikeTheFile) {
  files.write("Main.java", "class First {}" + printing("public class Main", "1"));
  EXPECT_EQ(output_of("$VM Main.java"), "1");
}

TEST_F(SourceEndToEnd, TheFirstClassRuns) {
  files.write("Main.java", "class First {}" + printing("class Second", "1"));
  EXPECT_THAT(run_in(files, "$VM Main.java").error,
              HasSubstr("can't find main(String[]) method in class: First"));
}

TEST_F(SourceEndToEnd, TheCacheIsUsedButNeverStale) {
  // javac remarks on the raw List, which shows whether it ran.
  files.write("Main.java",
              printing("class Main", "new java.util.ArrayList().add(1) ? Math.max(K.V, 0) : 0"));
  files.write("lib/K.java", "class K { static final int V = 1; }");
  output_of("javac lib/K.java");
  EXPECT_THAT(run_in(files, "$VM -cp lib Main.java").error, HasSubstr("unchecked"));
  const Outcome cached = run_in(files, "$VM -cp lib Main.java");
  EXPECT_EQ(cached.out + cached.error, "1");

  files.write("lib/K.java", "class K { static final int V = 2; }");
  EXPECT_EQ(output_of("javac lib/K.java && $VM -cp lib Main.java"), "2");
  files.write("K.java", "class K { static final int V = 3; }");
  EXPECT_EQ(output_of("$VM -cp lib Main.java"), "3");
  files.write("K.java", "class K { static final int V = 4; }");
  EXPECT_EQ(output_of("$VM -cp lib Main.java"), "4");
  files.write("Math.java", "class Math { static int max(int a, int b) { return 5; } }");
  EXPECT_EQ(output_of("$VM -cp lib Main.java"), "5");
}

TEST_F(SourceEndToEnd, ADamagedClassIsCompiledAgain) {
  files.write("src/Main.java",
              printing("class Main", "Other.n") + "class Other { static int n = 7; }");
  EXPECT_EQ(output_of("$VM src/Main.java"), "7");
  for (const std::string damage : {"rm $entry/classes/Other.class", "echo Other >$entry/main-class",
                                   "truncate -s 99 $entry/classes/Main.class"}) {
    EXPECT_EQ(output_of("entry=$(echo .cache/cortado/classes/*/) && " + damage +
                        " && $VM src/Main.java && find .cache -name Other.class | wc -l"),
              "71\n");
  }
}

TEST_F(SourceEndToEnd, RunsHoweverLittleRoomTheCacheHas) {
  if (run_in(files, "mkdir small tmp && unshare -rm mount -t tmpfs none small").status != 0) {
    GTEST_SKIP() << "A small disk is made in a user namespace, and this machine allows none.";
  }
  files.write("src/Main.java", printing("class Main", "new java.util.ArrayList().add(1)"));
  // Each of its four files takes a page, so each size runs out at another one.
  for (const int pages : {1, 2, 3, 4}) {
    const Outcome outcome = run_in(
        files, format("unshare -rm sh -c 'mount -t tmpfs -o nr_blocks={} none small && "
                      "XDG_CACHE_HOME=$PWD/small TMPDIR=tmp cortado src/Main.java' && ls tmp",
                      pages));
    EXPECT_EQ(outcome.out, "true") << outcome.error;
    EXPECT_EQ(std::ranges::count(outcome.error, '\n'), 2) << "javac's two notes: " << outcome.error;
  }
}

TEST_F(SourceEndToEnd, NeedsNothingOfHotSpot) {
  files.write("Main.java", printing("class Main", "cortado.VM.class.getName()"));
  EXPECT_EQ(output_of("mkdir -p jdk/lib && ln -s $JAVA_HOME/release $JAVA_HOME/conf jdk && "
                      "ln -s $JAVA_HOME/lib/* jdk/lib && rm jdk/lib/server && "
                      "JAVA_HOME=jdk $VM Main.java"),
            "cortado.VM");
}

TEST_F(SourceEndToEnd, TheClassesAreThoseOfJavacWhereverItRuns) {
  output_of(
      format("cp {}/samples/Lambda.java . && mkdir far && cp Lambda.java far && "
             "javac -g -d expected Lambda.java && $VM Lambda.java && cd far && "
             "LC_ALL=C TZ=Asia/Tokyo $VM \"$PWD/Lambda.java\"",
             shell_word(CORTADO_SOURCE_DIR)));
  EXPECT_EQ(output_of("for c in .cache/cortado/classes/*/classes; do diff -r expected $c && "
                      "echo same; done"),
            "same\nsame\n");
}

TEST_F(SourceEndToEnd, ConcurrentRunsShareOneEntry) {
  files.write("src/Main.java", printing("class Main", "7"));
  EXPECT_EQ(output_of("for i in 1 2 3; do $VM src/Main.java & done; wait"), "777");
  EXPECT_EQ(output_of("find .cache -name Main.class | wc -l"), "1\n");
}

TEST_F(SourceEndToEnd, RunsWithoutACacheAndLeavesNothingBehind) {
  files.write(".cache", "a file, so that no folder can be made here");
  files.write("Main.java", printing("class Main", "(char) System.in.read()"));
  EXPECT_EQ(output_of("mkdir tmp && echo x | TMPDIR=tmp JAVA_TOOL_OPTIONS=-XX:GCALotInterval=0 $VM "
                      "Main.java; ls tmp"),
            "x");
}

TEST_F(SourceEndToEnd, PathsThatTheLocaleCannotSpell) {
  files.write("Main.java", printing("class Main", "\"é\".length()"));
  EXPECT_EQ(output_of("LC_ALL=C XDG_CACHE_HOME=\"$PWD/josé\" $VM Main.java"), "1");
  EXPECT_THAT(run_in(files, "cp Main.java é.java && LC_ALL=C $VM é.java").error,
              HasSubstr("export LC_ALL=C.UTF-8"));
  files.write("Imports.java", "import é.*; class Imports {}");
  EXPECT_THAT(run_in(files, "rm é.java && LC_ALL=C $VM Imports.java").error,
              HasSubstr("export LC_ALL=C.UTF-8"));
}

TEST_F(SourceEndToEnd, AScriptWithPreviewFeatures) {
  files.write("script",
              "#!/usr/bin/env -S cortado --source 17 --enable-preview\n" +
                  printing("class Script",
                           "1 * switch ((Object) 1) { case Integer i -> i; default -> 0; }"));
  EXPECT_EQ(output_of("chmod +x script && ./script"), "1");
}

}  // namespace
}  // namespace cortado
