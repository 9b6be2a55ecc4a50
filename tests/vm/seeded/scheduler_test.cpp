// The scheduler without a JDK. Each test has a process of its own, since a run stays seeded.

#include "vm/seeded/scheduler.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>

#include "interpreter/frame_layout.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/units.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado {
namespace {

void expect_in_seeded_run(FunctionRef<bool()> scenario) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run = [&] {
    Scheduler::start(1, [] { exit_process(2); });
    const Vm machine;
    Scheduler::get().running().is_housekeeper = false;
    exit_process(scenario() ? 0 : 1);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
}

// As the interpreter does before each bytecode.
void take_tick() {
  JavaThread& thread = JavaThread::current();
  if (thread.ticks_left <= 0)
    return take_tick_for_bytecode({.thread = &thread}, [] { return false; });
  thread.ticks_left--;
}

constexpr int bytecodes_each = 100'000;

// Runs threads a, b and c from a fresh start, and gives a letter for each of their bytecodes.
std::string interleaving() {
  Scheduler& scheduler = Scheduler::get();
  std::string order;
  for (const char letter : {'a', 'b', 'c'}) {
    run_on_helper_thread({letter}, [&order, letter] {
      for (int i = 0; i < bytecodes_each; i++) {
        take_tick();
        order += letter;
      }
    });
  }
  scheduler.restart();
  while (scheduler.threads().size() > 1)
    Parker::current().park(clock::deadline_in(nanos_per_second));
  return order;
}

struct Stepper final : ScheduleObserver {
  void before_bytecode(const Registers& /*registers*/) override {
    bytecodes++;
    const auto threads = Scheduler::get().threads();
    const auto found = std::ranges::find(threads, favourite, &ScheduledThread::name);
    if (found != threads.end()) Scheduler::get().run_next(**found);
  }

  std::string interleaving_when_stepped() {
    Scheduler::get().set_observer(this);
    Scheduler::get().watch_bytecodes(true);
    return interleaving();
  }

  std::string favourite = "nobody";
  int bytecodes = 0;
};

TEST(SchedulerDeathTest, WatchingSeesEveryBytecodeAndChangesNothing) {
  expect_in_seeded_run([] {
    const std::string free = interleaving();
    const bool is_mixed = free.rfind('c') > free.find('a') && free.rfind('a') > free.find('c');
    Stepper stepper;
    return is_mixed && stepper.interleaving_when_stepped() == free &&
           stepper.bytecodes == 3 * bytecodes_each && Scheduler::get().tick() == stepper.bytecodes;
  });
}

TEST(SchedulerDeathTest, TheObserverChoosesWhoRuns) {
  expect_in_seeded_run([] {
    Stepper stepper;
    stepper.favourite = "b";
    return stepper.interleaving_when_stepped().starts_with(std::string(bytecodes_each, 'b'));
  });
}

TEST(SchedulerDeathTest, WhenNobodyIsReadyTheClockJumpsToTheDeadline) {
  expect_in_seeded_run([] {
    const int64_t tick = Scheduler::get().tick();
    const int64_t tomorrow = clock::deadline_in(nanos_per_second * 3600 * 24);
    while (Parker::current().park(tomorrow)) {
    }
    return clock::now() == tomorrow && Scheduler::get().tick() == tick;
  });
}

TEST(SchedulerDeathTest, OthersRunWhileAThreadIsOutside) {
  expect_in_seeded_run([] {
    std::atomic<bool> has_run = false;
    run_on_helper_thread("other", [&] {
      has_run = true;
      has_run.notify_one();
    });
    const bool ran_without_turn = has_run;
    {
      const OutsideScope outside(OutsideReason::Other);
      has_run.wait(false);  // blocks in Linux, where the scheduler cannot see it
    }
    return !ran_without_turn && Scheduler::caller() != nullptr;
  });
}

TEST(SchedulerDeathTest, ANativeCallLastsItsTicks) {
  expect_in_seeded_run([] {
    JavaThread::attach();
    const int64_t start = Scheduler::get().tick();
    stay_in_native(1'234'567);
    return Scheduler::get().tick() - start == 1'234'567;
  });
}

}  // namespace
}  // namespace cortado
