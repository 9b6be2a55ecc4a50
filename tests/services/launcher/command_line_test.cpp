#include "services/launcher/options/command_line.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "services/common/java/jdk_locator.hpp"
#include "services/launcher/options/arguments.hpp"
#include "services/launcher/options/flag_options.hpp"
#include "tests/services/launcher/scratch_folder.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

CommandLine parse(const Words& words, const LaunchEnvironment& environment = {}) {
  return parse_command_line(words, environment);
}

template <typename Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const StartupError& error) {
    return error.message;
  }
  return "no error";
}

std::string refusal(const Words& words, const LaunchEnvironment& environment = {}) {
  return error_of([&] { parse(words, environment); });
}

std::string property(const CommandLine& line, const std::string& name) {
  std::string last = "unset";
  for (const auto& [key, value] : line.boot.properties) {
    if (key == name) last = value;
  }
  return last;
}

TEST(CommandLine, WhatFollowsTheProgramBelongsToIt) {
  const CommandLine line = parse({"-Xmx8m", "Main", "-Xmx1m", "@file", "", "--help"});
  EXPECT_EQ(line.target, "Main");
  EXPECT_EQ(line.flags.MaxHeapSize, 8 * megabyte);
  EXPECT_EQ(line.program_arguments, (Words{"-Xmx1m", "@file", "", "--help"}));
  EXPECT_EQ(parse({"--module=m/p.Main", "-ea"}).program_arguments, Words{"-ea"});
}

TEST(CommandLine, AListingWhoseSubjectIsOffNamesTheRemedy) {
  const std::pair<Words, std::string> cases[] = {
      {{"-XX:Seed=1", "-XX:+PrintEscapeAnalysis"}, "Add -XX:+DoEscapeAnalysis"},
      {{"-XX:Seed=1", "-XX:+PrintVectorization"}, "Add -XX:+UseSuperWord"},
      {{"-XX:-UseSuperWord", "-XX:+PrintVectorization"}, "-XX:-UseSuperWord is set"},
      {{"-XX:DisablePass=EscapeAnalysis", "-XX:+PrintEscapeAnalysis"}, "Remove escape_analysis"},
      {{"-Xint", "-XX:+PrintCompilation"}, "Remove -Xint"},
      {{"-Xint", "-XX:+PrintAssembly"}, "Remove -Xint"},
  };
  for (const auto& [words, remedy] : cases) {
    const CommandLine line = parse(words);
    EXPECT_THAT(line.notes, testing::ElementsAre(HasSubstr(remedy)));
    EXPECT_TRUE(line.flags.BackgroundCompilation) << "the listing has changed the run: " << remedy;
  }
  const CommandLine listed =
      parse({"-XX:Seed=1", "-XX:+PrintEscapeAnalysis", "-XX:+DoEscapeAnalysis"});
  EXPECT_EQ(listed.notes, Words{});
  EXPECT_FALSE(listed.flags.BackgroundCompilation);
}

TEST(CommandLine, AVectorHasOneOfTheProcessorsWidths) {
  for (const char* width : {"0", "16", "32", "64"})
    EXPECT_EQ(refusal({std::string("-XX:MaxVectorSize=") + width}), "no error");
  for (const char* width : {"8", "24", "48"})
    EXPECT_THAT(refusal({std::string("-XX:MaxVectorSize=") + width}), HasSubstr("16 for SSE"));
  EXPECT_THAT(refusal({"-xx:MaxVectorSize=16"}), HasSubstr("Did you mean -XX:MaxVectorSize=16?"));
}

TEST(CommandLine, TheLastClassPathWinsAndAJarBeatsThemAll) {
  const LaunchEnvironment environment{.class_path = "env"};
  EXPECT_EQ(parse({"Main"}, environment).class_path, "env");
  EXPECT_EQ(parse({"-cp", "", "Main"}, environment).class_path, ".");
  EXPECT_EQ(parse({"-m", "app"}).class_path, "");
  EXPECT_EQ(parse({"-cp", "a", "--class-path=b", "Main"}, environment).class_path, "b");
  EXPECT_EQ(parse({"-cp", "a", "-Djava.class.path=c", "Main"}).class_path, "c");
  EXPECT_EQ(parse({"-jar", "-cp", "a", "app.jar"}, environment).class_path, "app.jar");
}

TEST(CommandLine, AWildcardStandsForTheJarsOfOneFolder) {
  const ScratchFolder folder;
  for (const char* name : {"b.JAR", "a.jar", "c.zip", "sub/d.jar"}) folder.write(name, "");
  EXPECT_EQ(parse({"-cp", "x::" + folder.path("*") + ":none/*"}).class_path,
            "x::" + folder.path("a.jar") + ":" + folder.path("b.JAR") + ":none/*");
}

TEST(CommandLine, ModuleOptionsBecomeNumberedProperties) {
  const CommandLine line = parse({"--add-opens", "a/b=c", "--add-opens=d/e=f", "-p", "mods",
                                  "--add-modules", "x,y", "-m", "app/p.Main"});
  EXPECT_EQ(property(line, "jdk.module.addopens.0"), "a/b=c");
  EXPECT_EQ(property(line, "jdk.module.addopens.1"), "d/e=f");
  EXPECT_EQ(property(line, "jdk.module.addmods.0"), "x,y");
  EXPECT_EQ(property(line, "jdk.module.main"), "app");
  EXPECT_EQ(line.boot.vm_arguments, (Words{"--add-opens=a/b=c", "--add-opens=d/e=f",
                                           "--module-path=mods", "--add-modules=x,y"}));
}

TEST(CommandLine, Properties) {
  const CommandLine line =
      parse({"-Da=b=c", "-Dempty", "-Xbootclasspath/a:x", "-Xbootclasspath/a:y"});
  EXPECT_EQ(property(line, "a"), "b=c");
  EXPECT_EQ(property(line, "empty"), "");
  EXPECT_EQ(property(line, "jdk.boot.class.path.append"), "x:y");
  EXPECT_EQ(property(line, "sun.nio.MaxDirectMemorySize"), "unset");
}

TEST(CommandLine, AssertionsKeepTheirOrder) {
  const BootOptions boot = parse({"-ea", "-da:p.q...", "-enableassertions:p.Main", "-ea:..."}).boot;
  EXPECT_TRUE(boot.user_assertions);
  EXPECT_FALSE(boot.system_assertions);
  Words seen;
  for (const AssertionOption& option : boot.assertions) {
    seen.push_back((option.enabled ? "+" : "-") + option.name + (option.is_package ? "/" : ""));
  }
  EXPECT_EQ(seen, (Words{"-p.q/", "+p.Main", "+/"}));
}

TEST(CommandLine, VariablesApplyInJavasOrder) {
  const LaunchEnvironment environment{.java_tool_options = "-Da=1 -Db=1 -Dc=1 -Dd=1",
                                      .jdk_java_options = "-Db='2 2' -Dc=2 -Dd=2",
                                      .final_java_options = "-Dd=4"};
  const CommandLine line = parse({"-Dc=3", "-Dd=3", "Main"}, environment);
  EXPECT_EQ(property(line, "a") + property(line, "b") + property(line, "c") + property(line, "d"),
            "12 234");
  EXPECT_EQ(line.notes.size(), 3);
}

TEST(CommandLine, AVariableCannotSayWhatToRun) {
  for (const char* value : {"-jar x.jar", "Main", "--version", "-Da='open", "-Xmx1q"}) {
    EXPECT_THAT(refusal({"Main"}, {.jdk_java_options = value}), HasSubstr("JDK_JAVA_OPTIONS"));
  }
}

TEST(CommandLine, StackSizes) {
  EXPECT_EQ(parse({"-Xss2m"}).flags.ThreadStackSize, 2048);
  EXPECT_EQ(parse({"-Xss200000"}).flags.ThreadStackSize, 196);
  EXPECT_EQ(parse({"-Xss1k", "-Xss0"}).flags.ThreadStackSize, 1024);
  EXPECT_THAT(refusal({"-Xss135k"}), HasSubstr("Specify at least 136k"));
  EXPECT_THAT(refusal({"-Xss2g"}), HasSubstr("Invalid thread stack size: -Xss2g"));
}

TEST(CommandLine, EachRefusalNamesTheRemedy) {
  const std::pair<const char*, const char*> cases[] = {
      {"-XX:+TraceBytecode", "Did you mean -XX:+TraceBytecodes?"},
      {"-XX:maxheapsize=1m", "Did you mean -XX:MaxHeapSize=SIZE?"},
      {"-XX:TraceBytecodes", "Write it as -XX:+TraceBytecodes"},
      {"-XX:TraceBytecodes=true", "Write it as -XX:+TraceBytecodes"},
      {"-XX:+MaxHeapSize", "Write it as -XX:MaxHeapSize=SIZE"},
      {"-XX:ActiveProcessorCount=-2", "from -1 to 65536"},
      {"-XX:+UseG1GC", "-XX:Collector=generational"},
      {"-XX:+UseZGC", "-XX:Collector=concurrent"},
      {"-XX:Collector=cheney", "none, semispace"},
      {"-XX:-UseSerialGC", "Choose another with -XX:Collector=NAME"},
      {"-XX:+HeapDumpBeforeFullGC", "GC.heap_dump"},
      {"-XX:MaxRAMPercentage=75%", "from 0 to 100"},
      {"-XX:MaxRAMPercentage=100.5", "from 0 to 100"},
      {"-XX:MaxRAMPercentage=nan", "from 0 to 100"},
      {"-XX:OnOutOfMemoryError=kill -9 %p", "Use -XX:+ExitOnOutOfMemoryError"},
      {"-Xshare:dump", "-Xshare:dump is not supported"},
      {"-agentlib:jdwp=transport=dt_socket", "debuggers"},
      {"-Xmx1.5g", "Invalid maximum heap size: -Xmx1.5g\nGive a whole number"},
      {"-Xmx0", "Invalid maximum heap size"},
      {"-xmx64m", "Did you mean -Xmx?"},
      {"--classpath", "Did you mean -classpath?"},
      {"-verison", "Did you mean -version?"},
      {"--add-open=a/b=c", "Did you mean --add-opens?"},
      {"-cp", "-cp requires a value"},
      {"--add-opens=", "requires a value"},
      {"-jar", "requires jar file"},
      {"-javaagent:x.jar", "loads no agents"},
      {"--patch-module=a=b", "-Xbootclasspath/a"},
      {"@missing", "could not open `missing'"},
  };
  for (const auto& [argument, remedy] : cases) EXPECT_THAT(refusal({argument}), HasSubstr(remedy));
  EXPECT_THAT(refusal({"-cp", "-version"}), HasSubstr("-cp requires a value"));
  EXPECT_THAT(refusal({"-z"}), Not(HasSubstr("Did you mean")));
  EXPECT_THAT(refusal({"-XX:+NothingLikeAnyFlag"}), Not(HasSubstr("Did you mean")));
}

TEST(CommandLine, TheLastCollectorNamedWinsAndRefusesTheFlagsOfOthers) {
  EXPECT_EQ(parse({"Main"}).flags.Collector, "generational");
  EXPECT_EQ(parse({"-XX:+UseEpsilonGC", "Main"}).flags.Collector, "none");
  EXPECT_FALSE(parse({"-XX:+UseSerialGC", "-XX:Collector=semispace", "Main"}).flags.UseSerialGC);
  EXPECT_THAT(refusal({"-XX:Collector=semispace", "-Xmn1m", "Main"}),
              HasSubstr("(-Xmn) does not apply to the collector 'semispace'"));
  EXPECT_THAT(refusal({"-XX:+UseEpsilonGC", "-XX:GCALotInterval=9", "Main"}),
              HasSubstr("does not apply to the collector 'none'"));
  EXPECT_EQ(refusal({"-XX:Collector=semispace", "-XX:Seed=1", "Main"}), "no error");
}

TEST(CommandLine, HarmlessOptionsOfToolsAreAccepted) {
  EXPECT_EQ(refusal({"-server", "-Xshare:off", "-Xverify:none", "-XX:TieredStopAtLevel=1", "-Xint",
                     "-XX:-UseG1GC", "--illegal-access=permit", "-XX:-HeapDumpOnOutOfMemoryError",
                     "-XX:+EnableDynamicAgentLoading", "-XX:GCTimeRatio=4", "-Xnoagent", "Main"}),
            "no error");
}

TEST(CommandLine, IgnoringUnknownFlagsWorksBackwardsButHidesNoOtherFault) {
  const std::string ignore = "-XX:+IgnoreUnrecognizedVMOptions";
  EXPECT_EQ(refusal({"-XX:+Nope", "-Xnope", ignore}), "no error");
  EXPECT_THAT(refusal({ignore, "-Xmx1q"}), HasSubstr("Invalid maximum heap size"));
}

TEST(ArgumentFile, Syntax) {
  EXPECT_EQ(split_argument_file("\xEF\xBB\xBF-a\r\n# note\r\n\t-b # note\r-c"),
            (Words{"-a", "-b", "-c"}));
  EXPECT_EQ(split_argument_file(R"(-D"a b"=' # "' c:\d "" "\t\\\"")"),
            (Words{"-Da b= # \"", "c:\\d", "", "\t\\\""}));
  EXPECT_EQ(split_argument_file("\"a:\\\r\n    b\" \"open \nnext"),
            (Words{"a:b", "open ", "next"}));
}

TEST(ArgumentFile, QuotingKeepsAnyWords) {
  EXPECT_TRUE(rc::check([](const Words& words) {
    std::string text;
    for (const std::string& word : words) {
      text += '"';
      for (const char character : word) {
        if (character == '\n' || character == '\r') {
          text += character == '\n' ? "\\n" : "\\r";
          continue;
        }
        if (character == '"' || character == '\\') text += '\\';
        text += character;
      }
      text += "\"\r\n";
    }
    RC_ASSERT(split_argument_file(text) == words);
  }));
}

TEST(ArgumentFile, IsExpandedOnceAndOnlyBeforeTheProgram) {
  const ScratchFolder folder;
  const std::string file = "@" + folder.write("args", "-cp lib Main @nested");
  const std::string empty = "@" + folder.write("empty", "");
  EXPECT_EQ(parse({empty, file, file}).program_arguments, (Words{"@nested", file}));
  EXPECT_EQ(parse({"-cp", "@@lib"}).class_path, "@lib");
  EXPECT_EQ(parse({"--disable-@files", file}).target, file);
  EXPECT_THAT(refusal({"@" + folder.write("wide", std::string("-\0e\0a\0", 6))}),
              HasSubstr("UTF-16"));
}

class JdkLocator : public testing::Test {
 protected:
  std::string install(const std::string& name, const std::string& version) const {
    machine.write("jvm/" + name + "/release", "OS=\"x\"\nJAVA_VERSION=\"" + version + "\"\n");
    machine.write("jvm/" + name + "/lib/modules", "");
    std::filesystem::permissions(machine.write("jvm/" + name + "/bin/java", ""),
                                 std::filesystem::perms::owner_all);
    return machine.path("jvm/" + name);
  }

  std::string refusal_of(const std::string& java_home, const std::string& path) const {
    return error_of([&] { find_jdk({java_home, path, {machine.path("jvm")}}); });
  }

  ScratchFolder machine;
};

TEST_F(JdkLocator, JavaHomeComesBeforeThePathWhoseLinksAreFollowed) {
  const std::string first = install("first", "17.0.1");
  const std::string second = install("second", "17");
  std::filesystem::create_symlink(second + "/bin/java", machine.path("java"));
  EXPECT_EQ(find_jdk({first, machine.path()}).home, first);
  EXPECT_EQ(find_jdk({"", "/nowhere:" + machine.path()}).home, second);
}

TEST_F(JdkLocator, TakesTheLongTermReleasesAndNoneBetweenOrAfter) {
  EXPECT_EQ(find_jdk({install("middle", "21.0.10"), ""}).release, 21);
  EXPECT_EQ(find_jdk({install("newest", "25"), ""}).release, 25);
  EXPECT_THAT(refusal_of(install("between", "22.0.2"), ""), HasSubstr("needs JDK 17, 21 or 25"));
  EXPECT_THAT(refusal_of(install("after", "26"), ""),
              AllOf(HasSubstr("JDK 26,"), HasSubstr("21.0.10")));
}

TEST_F(JdkLocator, AnotherReleaseIsRefusedWithTheWayToChoose) {
  const std::string old = install("old", "1.8.0_392");
  EXPECT_THAT(refusal_of(old, ""), AllOf(HasSubstr("JDK 8,"), HasSubstr("apt install")));
  const std::string good = install("good", "17.0.9");
  const std::string remedy = "export JAVA_HOME='" + good + "'";
  EXPECT_THAT(refusal_of("", old + "/bin"), AllOf(HasSubstr("1.8.0_392"), HasSubstr(remedy)));
  EXPECT_THAT(refusal_of(good + "/bin", ""), AllOf(HasSubstr("not a JDK"), HasSubstr(remedy)));
  EXPECT_THAT(refusal_of("", "/nowhere"), AllOf(HasSubstr("no java on PATH"), HasSubstr(remedy)));
}

TEST(FlagDocs, AreCurrent) {
  const std::filesystem::path docs =
      std::filesystem::path(CORTADO_SOURCE_DIR) / "docs/reference/flags.md";
  EXPECT_TRUE(read_whole_file(docs) == flag_manual())
      << "Run: build/bin/cortado --help-extra > docs/reference/flags.md";
}

// Whether direct links, the boot image and shortcuts are on.
std::array<bool, 3> accelerators(Words options) {
  options.emplace_back("Main");
  const Flags flags = parse(options).flags;
  return {flags.UseDirectLinks, flags.UseSharedSpaces, flags.UseShortcuts};
}

TEST(Accelerators, OneFlagTurnsAllOffAndSoDoesASeed) {
  EXPECT_EQ(accelerators({}), (std::array{true, true, true}));
  EXPECT_EQ(accelerators({"-XX:-UseAccelerators"}), (std::array{false, false, false}));
  EXPECT_EQ(accelerators({"-XX:Seed=1"}), (std::array{false, false, false}));
  EXPECT_EQ(accelerators({"-XX:Seed=1", "-XX:+UseAccelerators"}), (std::array{true, true, true}));
}

TEST(Accelerators, AFlagOfItsOwnWinsWhereverItStands) {
  EXPECT_EQ(accelerators({"-XX:-UseDirectLinks"}), (std::array{false, true, true}));
  EXPECT_EQ(accelerators({"-XX:+UseShortcuts", "-XX:-UseAccelerators"}),
            (std::array{false, false, true}));
  EXPECT_EQ(accelerators({"-XX:Seed=1", "-Xshare:auto"}), (std::array{false, true, false}));
}

}  // namespace
}  // namespace cortado
