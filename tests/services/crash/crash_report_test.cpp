#include "services/crash/crash_report.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "services/crash/recent_events.hpp"
#include "vm/base/check.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

using testing::HasSubstr;
using testing::KilledBySignal;

int* volatile bad_address = reinterpret_cast<int*>(16);

void touch_bad_address() { *bad_address = 1; }

int recurse(int depth) { return bad_address == nullptr ? 0 : recurse(depth + 1) + depth; }

void expect_report(void (*crash)(), const char* pattern) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT((install_crash_handler(), crash()), KilledBySignal(SIGABRT), pattern);
}

TEST(CrashReport, NamesTheFaultTheFunctionAndTheRecentEvents) {
  expect_report(
      [] {
        CORTADO_POST(ClassInitialize, .name = std::string("a/name/that/is/freed/at/once"));
        touch_bad_address();
      },
      "SIGSEGV at address 0x10.*touch_bad_address.*crash_report_test.cpp:[0-9]+.*"
      "Recent events:.*Initializing 'a/name/that/is/freed/at/once'");
}

TEST(CrashReport, FollowsAFailedCheck) {
  expect_report([] { fatal("broken"); }, "broken.*SIGABRT raised by the process.*cortado::fatal");
}

TEST(CrashReport, SurvivesAnOverflowOfTheStack) {
  expect_report([] { run_on_new_stack(256 * kilobyte, [] { recurse(0); }); }, "SIGSEGV.*recurse");
}

TEST(CrashReport, AbandonsSectionsThatFaultOrHang) {
  expect_report(
      [] {
        add_crash_section("Faults", touch_bad_address);
        add_crash_section("Hangs", [] { sleep(100); });
        add_crash_section("Works", [] { write_crash_line("the end"); });
        std::raise(SIGFPE);
      },
      "Faults:\n[^\n]*not be read.*Hangs:\n[^\n]*not be read.*Works:\n  the end\n$");
}

TEST(CrashReport, IsWrittenOnceWhenSeveralThreadsCrash) {
  expect_report(
      [] {
        add_crash_section("Another", [] {
          std::thread(touch_bad_address).detach();
          usleep(100'000);
          write_crash_line("the end");
        });
        touch_bad_address();
      },
      "Another:\n  the end\n$");
}

TEST(RecentEvents, KeepsTheNewestAndCutsLongText) {
  RecentEvents events;
  for (int i = 0; i < 100; i++) CORTADO_POST(ClassInitialize, .name = std::to_string(i));
  CORTADO_POST(NativeMemorySync, .recorders = 1);  // only at the level Debug
  CORTADO_POST(ClassLoad, .name = std::string(5000, 'x'), .source = "lost");

  std::vector<std::string> lines;
  events.for_each_line([&](std::string_view line) { lines.emplace_back(line); });
  ASSERT_EQ(lines.size(), RecentEvents::capacity);
  EXPECT_THAT(lines.front(), HasSubstr("'69'"));
  EXPECT_THAT(lines.back(), testing::EndsWith("xxx source: "));
}

}  // namespace
}  // namespace cortado
