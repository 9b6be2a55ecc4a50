#include "services/logging/log.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "services/logging/event_text.hpp"
#include "services/logging/log_configuration.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;
using Words = std::vector<std::string>;

constexpr const char* load_line = "A source: here";
constexpr const char* init_line = "Initializing 'A'";
constexpr const char* debug_line = "Synced 1 recorders (2 records)";

void post_samples() {
  CORTADO_POST(ClassLoad, .name = "A", .source = "here");
  CORTADO_POST(ClassInitialize, .name = "A");
  CORTADO_POST(NativeMemorySync, .recorders = 1, .records = 2);
}

class LogTest : public testing::Test {
 protected:
  LogTest() {
    std::filesystem::create_directories(folder_);
    std::filesystem::current_path(folder_);
  }
  ~LogTest() override {
    std::filesystem::current_path(home_);
    std::filesystem::remove_all(folder_);
  }

  static Words lines_of(const std::string& path) {
    Words lines;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) lines.push_back(line);
    return lines;
  }

  static Words logged(const Words& options, const std::string& path = "out") {
    const Log log(options);
    post_samples();
    return lines_of(path);
  }

  static Words selected(const std::string& selections) {
    return logged({"-Xlog:" + selections + ":out:none"});
  }

  static std::string error_of(const std::string& option) {
    try {
      const Log log(Words{option});
    } catch (const StartupError& error) {
      return error.message;
    }
    return "accepted";
  }

 private:
  std::filesystem::path home_ = std::filesystem::current_path();
  std::filesystem::path folder_ = testing::TempDir() + format("cortado log {}", getpid());
};

TEST_F(LogTest, SelectsByTagsAndLevel) {
  EXPECT_THAT(selected("class+load"), ElementsAre(load_line));
  EXPECT_THAT(selected("LOAD+Class=Info"), ElementsAre(load_line));
  EXPECT_THAT(selected("class*"), ElementsAre(load_line, init_line));
  EXPECT_THAT(selected("class*,class+load=off"), ElementsAre(init_line));
  EXPECT_THAT(selected("nmt"), IsEmpty());
  EXPECT_THAT(selected("nmt=trace"), ElementsAre(debug_line));
  EXPECT_THAT(selected(""), ElementsAre(load_line, init_line));
  EXPECT_THAT(selected("all=debug,class*=warning"), ElementsAre(debug_line));
  EXPECT_THAT(selected("cds=off"), IsEmpty());
}

TEST_F(LogTest, ATagAloneDoesNotSelectLargerSetsAndSaysSo) {
  testing::internal::CaptureStderr();
  EXPECT_THAT(selected("class"), IsEmpty());
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("Put * after them"));
}

TEST_F(LogTest, OptionsAddUpUntilDisabled) {
  EXPECT_THAT(logged({"-Xlog:class+load:out", "-Xlog:nmt=debug:file=\"out\":none"}),
              ElementsAre(load_line, debug_line));
  EXPECT_THAT(logged({"-Xlog:class+load:out", "-Xlog:disable", "-Xlog:class+init:out:none"}),
              ElementsAre(init_line));
}

TEST_F(LogTest, OnlyWarningsAreOnByDefault) {
  {
    const Log log(Words{});
    EXPECT_TRUE(is_enabled(EventId::SafepointTimeout));
    EXPECT_FALSE(is_enabled(EventId::ClassLoad));
  }
  const Log log(Words{"-Xlog:disable"});
  EXPECT_FALSE(is_enabled(EventId::SafepointTimeout));
}

TEST_F(LogTest, DecoratorsComeInAFixedOrderAndArePadded) {
  EXPECT_THAT(logged({"-Xlog:class+init,nmt=debug:out:tags,l"}),
              ElementsAre("[info][class,init] Initializing 'A'",
                          "[debug][nmt       ] Synced 1 recorders (2 records)"));
  EXPECT_THAT(logged({"-Xlog:class+init:out:t,utc,u,tm,um,tn,un,hn,p,ti"}),
              ElementsAre(MatchesRegex(
                  R"((\[[0-9-]{10}T[0-9:]{8}\.[0-9]{3}[+-][0-9]{4}\]){2}\[[0-9]+\.[0-9]{3}s\])"
                  R"((\[[0-9]+ms\]){2}(\[[0-9]+ns\]){2}\[[^]]+\](\[[0-9]+\]){2} Init.*)")));
}

TEST_F(LogTest, EveryLineOfAnEventIsDecoratedAndTextStaysText) {
  const Log log(Words{"-Xlog:class+init:out:level"});
  CORTADO_POST(ClassInitialize, .name = "{}%s\n\xed\xa0\xbd\xed\xb8\x80");
  EXPECT_THAT(lines_of("out"), ElementsAre("[info] Initializing '{}%s", "[info] \U0001f600'"));
}

TEST_F(LogTest, FileNamesMayBeQuotedAndHaveThePid) {
  EXPECT_THAT(logged({"-Xlog:class+load:file=\"a:b %p\":none"}, format("a:b {}", getpid())),
              ElementsAre(load_line));
  EXPECT_THAT(expand_file_name("%t%"), MatchesRegex("[0-9-]{10}_[0-9-]{8}%"));
}

TEST_F(LogTest, AnEarlierRunsFileIsKeptUnlessFilecountIsZero) {
  selected("class+load");
  selected("class+init");
  logged({"-Xlog:nmt=debug:out:none:filecount=0"});
  EXPECT_THAT(lines_of("out.0"), ElementsAre(load_line));
  EXPECT_THAT(lines_of("out"), ElementsAre(debug_line));
  EXPECT_FALSE(std::filesystem::exists("out.1"));
}

TEST_F(LogTest, AFullFileRotates) {
  EXPECT_THAT(logged({"-Xlog:all=debug:out:none:filecount=2,filesize=10"}), IsEmpty());
  EXPECT_THAT(lines_of("out.0"), ElementsAre(debug_line));
  EXPECT_THAT(lines_of("out.1"), ElementsAre(init_line));
  EXPECT_EQ(Rotation::parse("filesize=3M").file_size, 3 * megabyte);
}

TEST_F(LogTest, AFullDiskIsReportedOnce) {
  testing::internal::CaptureStderr();
  logged({"-Xlog:all=debug:/dev/full"});
  EXPECT_THAT(testing::internal::GetCapturedStderr(), MatchesRegex("[^\n]*No space left[^\n]*\n"));
}

TEST_F(LogTest, MistakesAreExplained) {
  EXPECT_THAT(error_of("-Xlog:safepont"), HasSubstr("'safepoint'"));
  EXPECT_THAT(error_of("-Xlog:nmt=debg"), HasSubstr("'debug'"));
  EXPECT_THAT(error_of("-Xlog:nmt::uptim"), HasSubstr("'uptime'"));
  EXPECT_THAT(error_of("-Xlog:nmt:out::filecont=1"), HasSubstr("'filecount'"));
  EXPECT_THAT(error_of("-Xlog:nmt:out::filesize=99999999999g"), HasSubstr("not valid"));
  EXPECT_THAT(error_of("-Xlog:nmt:out::filecount=-1"), HasSubstr("not valid"));
  EXPECT_THAT(error_of("-Xlog:nmt+"), HasSubstr("tag is missing"));
  EXPECT_THAT(error_of("-Xlog:nmt:file="), HasSubstr("name is missing"));
  EXPECT_THAT(error_of("-Xlog:nmt:\"out"), HasSubstr("closing quote"));
  EXPECT_THAT(error_of("-Xlog:nmt:path=out"), HasSubstr("no output"));
  EXPECT_THAT(error_of("-Xlog:::::"), HasSubstr("four parts"));
  EXPECT_THAT(error_of("-Xlog:nmt:no/folder"), HasSubstr("No such file"));
  EXPECT_FALSE(std::filesystem::exists("out"));
}

TEST_F(LogTest, LinesOfSeveralThreadsNeverInterleave) {
  const Log log(Words{"-Xlog:class+init:out:none"});
  std::vector<std::jthread> threads;
  for (const char letter : std::string("abcd")) {
    threads.emplace_back([letter] {
      const std::string name = std::string(100, letter) + "\n" + letter;
      for (int i = 0; i < 200; i++) CORTADO_POST(ClassInitialize, .name = name);
    });
  }
  threads.clear();
  const Words lines = lines_of("out");
  ASSERT_EQ(lines.size(), 1600U);
  for (size_t i = 0; i < lines.size(); i += 2) {
    ASSERT_EQ(lines[i], "Initializing '" + std::string(100, lines[i + 1][0]));
  }
}

TEST(EventText, ScalesSizesAndTimes) {
  struct Data {
    event::Bytes size = 3 * megabyte / 2;
    event::Nanos time = 1'234'567;
  } const data;
  const FieldDescription fields[] = {{"size", FieldType::Bytes, offsetof(Data, size)},
                                     {"time", FieldType::Nanos, offsetof(Data, time)}};
  const EventDescription description{
      .line = "{size} {size:K} {size:M:>3} {size:M:.1f} {size:#x} {time} {time:ms} {time:s:.4f}",
      .fields = fields};
  std::string text;
  append_event_text(text, {description, &data});
  EXPECT_EQ(text, "1572864 1536   1 1.5 0x180000 1234567 1.235 0.0012");
}

TEST(EventText, GivesANameItsArticle) {
  const FieldDescription fields[] = {{"name", FieldType::Text, 0}};
  const EventDescription description{.line = "{name:article}", .fields = fields};
  for (const std::string_view expected : {"a Point", "an Account", "an int[]", "a User",
                                          "an LRUCache", "a URL", "a java.util.List"}) {
    const event::Text name = expected.substr(expected.find(' ') + 1);
    std::string text;
    append_event_text(text, {description, &name});
    EXPECT_EQ(text, expected);
  }
}

// A wrong field name or specification would otherwise show only when that event is first logged.
TEST(EventText, EveryRowOfTheTableCanBeFormatted) {
  const std::array<uint64_t, 64> zeros{};
  for (const EventDescription& description : event_descriptions()) {
    std::string text;
    EXPECT_NO_THROW(append_event_text(text, {description, zeros.data()})) << description.name;
    EXPECT_EQ(text.find_first_of("{}"), std::string::npos) << description.name;
  }
}

TEST(LogHelp, ListsEveryEvent) {
  testing::internal::CaptureStdout();
  EXPECT_FALSE(configure_logging(Words{"-Xlog:help"}));
  const std::string help = testing::internal::GetCapturedStdout();
  for (const EventDescription& event : event_descriptions()) {
    EXPECT_THAT(help, HasSubstr(std::string(event.help)));
  }
}

}  // namespace
}  // namespace cortado
