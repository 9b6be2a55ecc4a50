#include <gmock/gmock.h>

#include "services/common/user_cache.hpp"
#include "services/launcher/user_cache_file.hpp"
#include "tests/services/launcher/shell.hpp"

namespace cortado {
namespace {

using testing::HasSubstr;
using testing::Optional;

class UserCacheFileTest : public testing::Test {
 protected:
  UserCacheFileTest() {
    files.write("cortado", "");
    files.write("jdk/lib/modules", "");
    std::filesystem::create_directory(files.path("boot"));
  }

  UserCacheFile open(const std::string& jdk = "jdk") const {
    return {files.path("boot"), files.path("cortado"), files.path(jdk)};
  }
  std::vector<std::filesystem::path> stored() const { return sorted_files_in(files.path("boot")); }

  ScratchFolder files;
};

TEST_F(UserCacheFileTest, GivesBackWhatWasWritten) {
  EXPECT_EQ(open().read(), std::nullopt);
  open().write("image");
  EXPECT_THAT(open().read(), Optional(std::string("image")));
  EXPECT_EQ(open("another jdk").read(), std::nullopt);
}

TEST_F(UserCacheFileTest, AnyDamageCountsAsMissing) {
  open().write("image");
  const std::string path = stored().at(0);
  const std::string whole = read_whole_file(path).value();
  for (size_t i = 0; i < whole.size(); i++) {
    std::string changed = whole;
    changed[i] ^= 1;
    for (const std::string& damaged : {changed, whole.substr(0, i)}) {
      ASSERT_TRUE(write_whole_file(path, damaged));
      EXPECT_EQ(open().read(), std::nullopt) << i;
    }
  }
}

TEST_F(UserCacheFileTest, AnUpgradeReplacesTheFile) {
  for (const char* upgraded : {"cortado", "jdk/lib/modules"}) {
    open().write("image");
    // A file's time moves in steps of some milliseconds.
    const int64_t before = change_time(files.path(upgraded));
    while (change_time(files.path(upgraded)) == before) files.write(upgraded, "newer");
    EXPECT_EQ(open().read(), std::nullopt) << upgraded;
  }
  EXPECT_EQ(stored().size(), 1U);
}

TEST_F(UserCacheFileTest, TheFolderDoesNotGrowWithoutBound) {
  for (size_t i = 0; i < 2 * UserCacheFile::most_files; i++) open(format("jdk{}", i)).write("x");
  EXPECT_EQ(stored().size(), UserCacheFile::most_files);
}

// Prints the whole module graph, what hangs on it, and what belongs to this run alone.
constexpr std::string_view survey = R"java(
  var lines = new java.util.TreeSet<String>();
  var layer = ModuleLayer.boot();
  for (Module module : layer.modules()) {
    var loader = module.getClassLoader();
    lines.add(module.getDescriptor().toNameAndVersion() + (loader == null ? "" : loader.getName()));
    for (var required : module.getDescriptor().requires()) {
      var mandated = java.lang.module.ModuleDescriptor.Requires.Modifier.MANDATED;
      lines.add(module + required.name() + required.modifiers().contains(mandated));
    }
    for (Module other : layer.modules()) {
      if (module.canRead(other)) lines.add(module + " reads " + other);
      for (String name : module.getPackages()) {
        if (module.isExported(name, other)) lines.add(name + " for " + other);
      }
    }
  }
  java.util.ServiceLoader.load(java.util.spi.ToolProvider.class).forEach(t -> lines.add(t.name()));
  System.out.println(lines.size() + " " + lines.hashCode());
  System.out.println(layer.parents().get(0) == ModuleLayer.empty());
  System.out.println(Object.class.getModule().getName() == "java.base");
  System.out.println(java.sql.Date.class.getClassLoader() == ClassLoader.getPlatformClassLoader());
  System.out.println(String.class.getDeclaredField("value").trySetAccessible());
  System.out.println(System.getProperty("word") + " " + java.util.Locale.getDefault());
  System.out.println(ClassLoader.getSystemResource("marker") != null);
)java";

class BootImageEndToEnd : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    files_ = std::make_unique<ScratchFolder>();
    files_->write("Survey.java", program("class Survey", std::string(survey)));
    files_->write("Count.java", program("class Count",
                                        "System.out.print(java.lang.management.ManagementFactory"
                                        ".getClassLoadingMXBean().getLoadedClassCount());"));
    files_->write("extra/marker", "");
    ASSERT_EQ(run_in(*files_, "javac Survey.java Count.java").status, 0);
  }
  static void TearDownTestSuite() { files_.reset(); }
  void SetUp() override { std::filesystem::remove_all(files_->path(".cache")); }

  static std::string output_of(const std::string& command) {
    const Outcome outcome = run_in(*files_, command);
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    return outcome.out;
  }

  // Building the module graph takes classes that nothing else needs.
  static bool boots_from_image() {
    return std::stoi(output_of("$VM Count")) < std::stoi(output_of("$VM -Xshare:off Count"));
  }

  static inline std::unique_ptr<ScratchFolder> files_;
};

TEST_F(BootImageEndToEnd, ChangesNothingThatAProgramSees) {
  for (const char* options : {"-Dword=cold", "-Dword=warm -Duser.language=de -cp .:extra",
                              "--add-opens java.base/java.lang=ALL-UNNAMED", "-Dword=again"}) {
    // JDK 17's own archive has second copies of the enum values, which the survey would notice.
    EXPECT_EQ(output_of(format("cortado {} Survey", options)),
              output_of(format("java -Xshare:off {} Survey", options)))
        << options;
  }
  EXPECT_TRUE(boots_from_image());
}

TEST_F(BootImageEndToEnd, IsRebuiltWhenDamaged) {
  EXPECT_FALSE(boots_from_image());
  output_of("truncate -s 1000 .cache/cortado/boot/*");
  EXPECT_FALSE(boots_from_image());
  EXPECT_TRUE(boots_from_image());
}

TEST_F(BootImageEndToEnd, IsNotTakenFromAFolderThatOthersCanWrite) {
  EXPECT_EQ(output_of("$VM Count >/dev/null && stat -c %a .cache/cortado/boot"), "700\n");
  output_of("chmod 777 .cache/cortado/boot");
  EXPECT_FALSE(boots_from_image());
}

TEST_F(BootImageEndToEnd, AClassThatIsReadAheadInVainIsNotLoaded) {
  if (output_of("nproc") == "1\n") GTEST_SKIP() << "read-ahead needs a second processor";
  files_->write("Either.java", program("class Either", R"java(
      if (args.length > 0) System.out.printf("%tF%n", java.sql.Date.valueOf("2025-01-01"));)java"));
  const std::string light = "$VM -Xlog:class+load Either | grep -o '[^ ]* source' | sort";
  const std::string without_list = output_of("javac Either.java && " + light);
  EXPECT_THAT(without_list, testing::Not(HasSubstr("java.util.Formatter")));

  for (int run = 0; run < 2; run++) EXPECT_EQ(output_of("$VM Either date"), "2025-01-01\n");
  const std::string is_listed = "cat .cache/cortado/read-ahead/* | grep -c java/util/Formatter; :";
  EXPECT_NE(output_of(is_listed), "0\n");
  EXPECT_EQ(output_of(light), without_list);
  EXPECT_EQ(output_of(is_listed), "0\n");
}

TEST_F(BootImageEndToEnd, ReadsAheadUnderEachFlagThatTheDecoderAsks) {
  const std::string expected = output_of("$VM Survey");
  for (const char* flag : {"-Xverify:none", "-Xverify:all", "-Xint", "-XX:-UseSuperinstructions"})
    EXPECT_EQ(output_of(format("$VM {} Survey", flag)), expected) << flag;
}

TEST_F(BootImageEndToEnd, LeavesTheClassLogAsItIs) {
  // Threads start during boot, so the order varies.
  const std::string command = "$VM -Xlog:class+load Count | grep -o '[^ ]* source' | sort";
  const std::string cold = output_of(command);
  output_of("$VM Count");
  EXPECT_THAT(cold, HasSubstr("SystemModules"));
  EXPECT_EQ(output_of(command), cold);
}

}  // namespace
}  // namespace cortado
