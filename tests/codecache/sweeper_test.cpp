// These run samples/Sweep.java in a small code cache, and read what the VM says about it.

#include <gmock/gmock.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "tests/services/launcher/shell.hpp"

namespace cortado {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class SweeperEndToEnd : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    files_ = std::make_unique<ScratchFolder>();
    files_->write("Quiet.java", program("class Quiet", ""));
    const Outcome made =
        run_in(*files_, format("javac -d . Quiet.java {} && java Sweep",
                               shell_word(CORTADO_SOURCE_DIR "/samples/Sweep.java")));
    ASSERT_EQ(made.status, 0) << made.error;
    result_on_java_ = made.out;
  }
  static void TearDownTestSuite() { files_.reset(); }

  static std::string output_of(const std::string& arguments) {
    const Outcome outcome = run_in(*files_, "$VM " + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    return outcome.out;
  }

  // Whatever the flags, the result is right and the books balance.
  static nlohmann::json statistics_with(const std::string& flags) {
    EXPECT_EQ(output_of(flags + " -XX:ReservedCodeCacheSize=64k -XX:StatisticsFile=s.json Sweep"),
              result_on_java_);
    nlohmann::json all = nlohmann::json::parse(files_->read("s.json"));
    const auto cache = [&](const char* key) { return all.at("codecache").at(key).get<int64_t>(); };
    EXPECT_EQ(cache("compiled_methods"), cache("live_methods") + cache("flushed_methods"));
    EXPECT_EQ(cache("compiled_bytes"), cache("live_bytes") + cache("flushed_bytes"));
    EXPECT_EQ(cache("live_bytes"), cache("used"));
    EXPECT_EQ(cache("live_methods"), cache("in_use") + cache("disconnected") +
                                         cache("not_entrant") + cache("zombie") + cache("marked"));
    EXPECT_EQ(cache("flushed_bytes"), all["sweeper"]["bytes_reclaimed"]);
    EXPECT_EQ(cache("compiled_methods"), all["compiler"]["compilations"]);
    return all;
  }

  static inline std::unique_ptr<ScratchFolder> files_;
  static inline std::string result_on_java_;
};

TEST_F(SweeperEndToEnd, DisconnectingPoliciesKeepTheCompilerGoing) {
  for (const std::string policy : {"oldest", "coldest", "learning"}) {
    nlohmann::json all = statistics_with("-Xbatch -XX:CodeCacheFlushPolicy=" + policy);
    EXPECT_GT(all["sweeper"]["compiler_restarts"], 1) << policy;
    EXPECT_GT(all["sweeper"]["reconnects"], 0) << policy;
    EXPECT_GT(all["compiler"]["methods_compiled"], 450) << policy;
  }
}

TEST_F(SweeperEndToEnd, FlushingEverythingCostsRecompiles) {
  nlohmann::json all = statistics_with("-Xbatch -XX:-UseCodeAging -XX:CodeCacheFlushPolicy=all");
  nlohmann::json oldest = statistics_with("-Xbatch -XX:-UseCodeAging");
  EXPECT_EQ(all["sweeper"]["disconnects"], 0);
  EXPECT_GT(all["sweeper"]["recompiles"], oldest["sweeper"]["recompiles"]);
}

TEST_F(SweeperEndToEnd, WithoutFlushingTheCompilerStaysOff) {
  nlohmann::json all = statistics_with("-Xbatch -XX:-UseCodeCacheFlushing");
  EXPECT_EQ(all["sweeper"]["forced_flushes"], 0);
  EXPECT_EQ(all["sweeper"]["full_count"], all["sweeper"]["compiler_restarts"].get<int>() + 1);
  EXPECT_LT(all["compiler"]["methods_compiled"], 300);
}

TEST_F(SweeperEndToEnd, TheBooksBalanceInEveryMode) {
  for (const char* flags : {"", "-Xcomp", "-XX:+SweepALot", "-XX:NmethodSweepFraction=1"}) {
    EXPECT_GT(statistics_with(flags)["compiler"]["compilations"], 0) << flags;
  }
}

TEST_F(SweeperEndToEnd, AFullCacheIsExplained) {
  EXPECT_THAT(
      output_of("-Xbatch -XX:ReservedCodeCacheSize=64k -XX:+PrintMethodFlushing Sweep"),
      AllOf(ContainsRegex("asked for [0-9]+ bytes, [0-9]+ are free, the largest hole has [0-9]+"),
            HasSubstr("disconnected -> in use, because it was called again"),
            HasSubstr("stays disconnected, because"), HasSubstr("The compiler restarts")));
}

TEST_F(SweeperEndToEnd, AReportOfZerosSaysWhatToTry) {
  const std::string report = "-XX:+PrintMethodFlushingStatistics ";
  EXPECT_THAT(output_of(report + "Quiet"), AllOf(HasSubstr("Total number of flushed methods: 0\n"),
                                                 HasSubstr("Try -XX:+SweepALot")));
  EXPECT_THAT(output_of(report + "-Xint Quiet"), HasSubstr("Remove -Xint"));
  EXPECT_THAT(output_of(report + "-XX:+SweepALot Sweep 1"), Not(HasSubstr("flushed methods: 0")));
}

TEST_F(SweeperEndToEnd, PrintCompilationHasHotSpotsColumns) {
  EXPECT_THAT(
      output_of("-Xbatch -XX:+PrintCompilation Sweep 20"),
      ContainsRegex("\n[ 0-9]{7} [ 0-9]{4} % !b        Sweep::main @ [0-9]+ \\([0-9]+ bytes\\)\n"));
}

TEST_F(SweeperEndToEnd, BadOrdersAreRefused) {
  for (const char* flag : {"CompileCommand=exclud,A::b", "CompileCommand=exclude,A",
                           "CodeCacheFlushPolicy=newest", "ReservedCodeCacheSize=63k"}) {
    const Outcome outcome = run_in(*files_, format("$VM -XX:{} Quiet", flag));
    EXPECT_EQ(outcome.status, 1) << flag;
    EXPECT_THAT(outcome.error, AllOf(HasSubstr(flag), HasSubstr("Give ")));
  }
}

}  // namespace
}  // namespace cortado
