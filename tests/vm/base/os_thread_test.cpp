#include "vm/base/os/os_thread.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <fstream>
#include <string>

#include "vm/base/startup_error.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

constexpr size_t impossible_size = size_t{1} << 60;

int count_mappings() {
  std::ifstream maps("/proc/self/maps");
  int count = 0;
  for (std::string line; std::getline(maps, line);) count++;
  return count;
}

TEST(OsThread, RunsOnAStackOfTheSizeAskedFor) {
  size_t room = 0;
  run_on_new_stack(20 * megabyte, [&] {
    room = static_cast<std::byte*>(__builtin_frame_address(0)) - os_thread::stack_bottom();
  });
  EXPECT_GT(room, 19 * megabyte);
  EXPECT_LT(room, 20 * megabyte);
}

TEST(OsThread, RefusesAStackThatCannotBeHad) {
  EXPECT_FALSE(os_thread::start(impossible_size, [] {}));
  EXPECT_THROW(run_on_new_stack(impossible_size, [] {}), StartupError);
}

TEST(OsThread, TheStacksOfEndedThreadsAreFreed) {
  const int before = count_mappings();
  std::atomic<int> ended = 0;
  for (int started = 1; started <= 200; started++) {
    ASSERT_TRUE(os_thread::start(megabyte, [&] { ended++; }));
    while (ended < started) Parker::yield();
  }
  EXPECT_LT(count_mappings(), before + 100);  // a stack and its guard are two mappings
}

TEST(OsThread, CpuTimeAdvancesAndIsUnknownOnceTheThreadIsGone) {
  int id = 0;
  run_on_new_stack(megabyte, [&] {
    id = os_thread::current_id();
    const int64_t start = os_thread::cpu_time(id);
    ASSERT_GE(start, 0);
    while (os_thread::cpu_time(id) == start) Parker::yield();
  });
  while (os_thread::cpu_time(id) >= 0) Parker::yield();
  EXPECT_EQ(os_thread::user_time(id), -1);
}

}  // namespace
}  // namespace cortado
