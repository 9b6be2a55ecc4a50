#include "services/common/java/compile_cache.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <thread>

#include "tests/services/launcher/scratch_folder.hpp"

namespace cortado {
namespace {

namespace fs = std::filesystem;

class CompileCacheTest : public testing::Test {
 protected:
  void SetUp() override {
    files.write("src/Main.java", "main");
    files.write("src/Unused.java", "unused");
    files.write("lib.jar", "jar");
  }

  CompileCache cache() const { return CompileCache::open(files.path("cache"), limits).value(); }
  bool has(const std::string& request) const { return cache().find(request).has_value(); }

  // File times advance in ticks of up to 10 ms.
  static void let_a_tick_pass() { std::this_thread::sleep_for(std::chrono::milliseconds(12)); }

  // Leaves what SourceCompiler.java would.
  ProgramFolder compile() const {
    let_a_tick_pass();
    ProgramFolder folder = ProgramFolder::create_in(cache().folder()).value();
    const std::string inputs[] = {"S" + files.path("src/Main.java"), "P" + files.path("src"),
                                  "P" + files.path("lib.jar"), "P" + files.path("absent")};
    files.write(folder.path() / "started", "");
    files.write(folder.path() / "classes/Main.class", std::string(1000, 'x'));
    files.write(folder.path() / "inputs", join_text(inputs, std::string(1, '\0')));
    return folder;
  }

  ProgramFolder store(const std::string& request) const {
    ProgramFolder folder = compile();
    cache().store(request, folder);
    return folder;
  }

  ScratchFolder files;
  CompileCache::Limits limits;
};

TEST_F(CompileCacheTest, GoesByTheContentOfTheSourcesThatWereRead) {
  store("request");
  EXPECT_FALSE(has("another request"));
  files.write("src/Unused.java", "edited");
  files.write("src/notes.txt", "");
  EXPECT_TRUE(has("request"));
  files.write("src/Main.java", "mein");
  EXPECT_FALSE(has("request"));
  files.write("src/Main.java", "main");
  EXPECT_TRUE(has("request"));
}

TEST_F(CompileCacheTest, NoticesWhateverCouldChangeTheResult) {
  for (const char* name : {"src/String.java", "src/Old.class", "lib.jar", "absent/New.java"}) {
    store("request");
    ASSERT_TRUE(has("request"));
    files.write(name, "jar");
    EXPECT_FALSE(has("request")) << name;
  }
}

TEST_F(CompileCacheTest, KeepsNothingThatWasEditedWhileItCompiled) {
  {
    ProgramFolder folder = compile();
    files.write("src/Main.java", "saved meanwhile");
    cache().store("request", folder);
    EXPECT_TRUE(is_file(folder.path() / "classes/Main.class"));
  }
  EXPECT_TRUE(fs::is_empty(files.path("cache")));
}

TEST_F(CompileCacheTest, ReplacesADamagedEntry) {
  const std::function<void(const fs::path&)> damages[] = {
      [](const fs::path& path) { fs::remove(path); },
      [](const fs::path& path) { fs::resize_file(path, 7); },
      [](const fs::path& path) { write_whole_file(path, std::string(fs::file_size(path), 'y')); },
      [](const fs::path& path) { fs::rename(path, path.native() + "2"); },
  };
  for (const auto& damage : damages) {
    for (const char* name : {"classes/Main.class", "entry.seal"}) {
      const fs::path entry = store("request").path();
      ASSERT_TRUE(has("request"));
      damage(entry / name);
      EXPECT_FALSE(has("request")) << name;
    }
  }
}

TEST_F(CompileCacheTest, TheLoserOfARaceRunsItsOwnCopy) {
  const ProgramFolder winner = store("request");
  const ProgramFolder loser = store("request");
  EXPECT_TRUE(is_file(loser.path() / "classes/Main.class"));
  EXPECT_EQ(cache().find("request")->path(), winner.path());
}

TEST_F(CompileCacheTest, DropsWhatWasUnusedLongest) {
  limits.files = 4;
  store("first");
  store("second");
  let_a_tick_pass();
  ASSERT_TRUE(has("first"));
  store("third");
  EXPECT_TRUE(has("first"));
  EXPECT_FALSE(has("second"));
  EXPECT_EQ(sorted_files_in(files.path("cache")).size(), 4);
}

TEST_F(CompileCacheTest, NeverDropsTheClassesOfARunningProgram) {
  limits.bytes = 1;
  const ProgramFolder running = store("running");
  const fs::path ended = store("ended").path();
  store("last");
  EXPECT_TRUE(is_file(running.path() / "classes/Main.class"));
  EXPECT_FALSE(fs::exists(ended));
}

TEST_F(CompileCacheTest, DistrustsAFolderThatOthersCanEnter) {
  EXPECT_EQ(fs::status(cache().folder()).permissions(), fs::perms::owner_all);
  fs::permissions(files.path("cache"), fs::perms::others_write, fs::perm_options::add);
  EXPECT_FALSE(CompileCache::open(files.path("cache"), limits));
}

}  // namespace
}  // namespace cortado
