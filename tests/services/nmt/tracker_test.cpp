// The tracker, watching this process's real allocations.

#include "services/nmt/tracker.hpp"

#include <gmock/gmock.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "services/nmt/report/command.hpp"
#include "vm/base/memory/arena.hpp"
#include "vm/base/memory/reservation.hpp"

namespace cortado::nmt {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class TrackerTest : public testing::Test, public MemoryObserver {
 protected:
  TrackerTest() { memory_observer = this; }
  ~TrackerTest() override { memory_observer = nullptr; }

  void observe(const MemoryChange& change, const void* caller_stack) override {
    tracker.record(slot, change, caller_stack);
  }

  MemoryReport report() { return tracker.report(Level::Summary); }
  Usage usage(MemoryTag tag) { return report().totals.categories.of(tag); }

  std::string refusal(std::string_view arguments) {
    try {
      ADD_FAILURE() << "It was accepted: " << command.run(arguments);
    } catch (const attach::CommandError& error) {
      return error.message;
    }
    return "";
  }

  Tracker tracker;
  Recorders::Slot slot{tracker.recorders()};
  Command command{tracker};
};

using OwnedBlock = std::unique_ptr<void, void (*)(void*)>;

OwnedBlock allocate_buffer(size_t size) {
  return {allocate_native(size, MemoryTag::Other), free_native};
}

TEST_F(TrackerTest, CountsWhatWasAllocatedBeforeItStarted) {
  const OwnedBlock early = allocate_buffer(100);
  tracker.start(Level::Summary);
  report_memory(MemoryAction::StartOfMain, nullptr);
  const OwnedBlock late = allocate_buffer(20);
  EXPECT_EQ(usage(MemoryTag::Other).committed(), 120U);
  EXPECT_EQ(usage(MemoryTag::Other).committed_at_main, 100U);
}

TEST_F(TrackerTest, FollowsReallocArenasAndForeignMappings) {
  {
    const OwnedBlock block(
        reallocate_native(allocate_buffer(10).release(), 500'000, MemoryTag::Other), free_native);
    Arena arena(MemoryTag::Compiler);
    arena.make_array<char>(100'000);
    const ForeignMapping mapping(block.get(), page_size, MemoryTag::Code);
    EXPECT_EQ(usage(MemoryTag::Other).malloc.bytes, 500'000U);
    EXPECT_EQ(usage(MemoryTag::Compiler).arena.bytes, arena.footprint());
    EXPECT_EQ(usage(MemoryTag::Code).mmap.committed, page_size);
  }
  for (const MemoryTag tag : {MemoryTag::Other, MemoryTag::Compiler, MemoryTag::Code}) {
    EXPECT_EQ(usage(tag).reserved(), 0U);
  }
  EXPECT_EQ(usage(MemoryTag::Other).peak, 500'000U);
}

TEST_F(TrackerTest, OnlyWrittenPagesAreResident) {
  Reservation range = Reservation::anywhere(100 * page_size, MemoryTag::GC);
  ASSERT_TRUE(range.commit(range.start(), 10 * page_size));
  std::memset(range.start(), 1, 3 * page_size);
  EXPECT_EQ(range.start()[5 * page_size], std::byte{0});
  EXPECT_EQ(usage(MemoryTag::GC).reserved(), 100 * page_size);
  EXPECT_EQ(usage(MemoryTag::GC).committed(), 10 * page_size);
  EXPECT_EQ(report().footprint->categories.of(MemoryTag::GC), 3 * page_size);

  range.uncommit(range.start(), page_size);
  EXPECT_EQ(report().footprint->categories.of(MemoryTag::GC), 2 * page_size);
}

TEST_F(TrackerTest, TheQueueStaysBoundedWithNoSafepointAndNoWorker) {
  for (int i = 0; i < 100'000; i++) free_native(allocate_arena_chunk(8, MemoryTag::Other));
  const TrackerStatistics statistics = tracker.statistics();
  EXPECT_GE(statistics.records, 200'000U);
  EXPECT_LE(statistics.most_queued, Tracker::queue_limit + 2);
  EXPECT_EQ(usage(MemoryTag::Other).peak, 8U);
}

TEST_F(TrackerTest, BlocksThatDieYoungLeaveOnlyTheirPeak) {
  for (int i = 0; i < 100'000; i++) {
    const OwnedBlock outer = allocate_buffer(8);
    allocate_buffer(i % 100);
  }
  EXPECT_LT(tracker.statistics().records, 100U);
  const Usage other = usage(MemoryTag::Other);
  EXPECT_EQ(other.committed(), 0U);
  EXPECT_EQ(other.peak, 8U + 99);
  EXPECT_EQ(other.malloc.count_at_peak, 2U);
}

TEST_F(TrackerTest, ABurstOfBlocksLeavesNoLargeTableBehind) {
  const size_t before = usage(MemoryTag::NMT).committed();
  {
    std::vector<OwnedBlock> blocks;
    blocks.reserve(100'000);
    while (blocks.size() < blocks.capacity()) blocks.push_back(allocate_buffer(8));
    EXPECT_GT(usage(MemoryTag::NMT).committed(), before + 2 * megabyte);
  }
  EXPECT_LT(usage(MemoryTag::NMT).committed(), before + megabyte / 2);
}

TEST_F(TrackerTest, TheOverviewNamesWhatIsLargeAndWhatGrew) {
  const OwnedBlock early(allocate_native(8 * megabyte, MemoryTag::Symbol), free_native);
  std::memset(early.get(), 1, 8 * megabyte);
  report_memory(MemoryAction::StartOfMain, nullptr);
  const OwnedBlock untouched = allocate_buffer(48 * megabyte);
  const std::string text = overview_text(report());
  EXPECT_THAT(text, ContainsRegex("Largest[^\n]*Symbol 8.0 MB"));
  EXPECT_THAT(text, ContainsRegex("since main[^\n]*: +Other \\+48.0 MB"));
  EXPECT_THAT(text, Not(HasSubstr("Symbol +")));
}

#ifndef __SANITIZE_ADDRESS__  // which replaces glibc's malloc
void expect_to_find_a_librarys_blocks(Tracker& tracker) {
  constexpr size_t block_size = 10'000;
  constexpr double tolerance = 200'000;
  const auto measure = [&] { return tracker.report(Level::Summary).footprint->malloc; };
  const MallocResidency before = measure();
  std::array<void*, 1000> blocks{};
  for (void*& block : blocks) block = std::memset(std::malloc(block_size), 1, block_size);
  const MallocResidency full = measure();
  for (size_t i = 0; i < blocks.size(); i += 2) std::free(blocks[i]);
  const MallocResidency holed = measure();
  for (size_t i = 1; i < blocks.size(); i += 2) std::free(blocks[i]);

  EXPECT_NEAR(full.libraries - before.libraries, 1000 * block_size, tolerance);
  EXPECT_NEAR(full.libraries - holed.libraries, 500 * block_size, tolerance);
  EXPECT_NEAR(holed.unused - full.unused, 500 * block_size, tolerance);
}

TEST_F(TrackerTest, FindsBlocksThatALibraryAllocatedAndFreed) {
  expect_to_find_a_librarys_blocks(tracker);
}

// Linux puts the [heap] at random, so in some runs a range of the VM's lies just behind it.
TEST_F(TrackerTest, FindsThemWhenMallocsHeapHasNoRoomToGrow) {
  malloc_trim(0);
  const uintptr_t end_of_heap = align_up(reinterpret_cast<uintptr_t>(sbrk(0)), page_size);
  void* obstacle = mmap(reinterpret_cast<void*>(end_of_heap), page_size, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
  ASSERT_TRUE(obstacle != MAP_FAILED || errno == EEXIST);
  expect_to_find_a_librarys_blocks(tracker);
  if (obstacle != MAP_FAILED) munmap(obstacle, page_size);
}
#endif

TEST_F(TrackerTest, ADiffShowsANewBufferAndWhereItCameFrom) {
  tracker.start(Level::Detail);
  EXPECT_THAT(refusal("summary.diff"), HasSubstr("No baseline"));
  EXPECT_EQ(command.run("baseline"), "Baseline taken\n");
  const OwnedBlock buffer = allocate_buffer(48 * megabyte);

  EXPECT_THAT(command.run("summary.diff"),
              HasSubstr("-                     Other "
                        "(reserved=49152KB +49152KB, committed=49152KB +49152KB)\n"));
  EXPECT_THAT(command.run(" scale=MB\tsummary=true "), HasSubstr("(malloc=48MB #1) (at peak)"));
  EXPECT_THAT(
      command.run("detail.diff"),
      ContainsRegex("allocate_buffer\\+0x[0-9a-f]+ \\(tracker_test.cpp:[0-9]+\\)\n"
                    "(\\[[^\n]*\n){3} +\\(malloc=49152KB type=Other \\+49152KB #1 \\+1\\)"));
}

TEST_F(TrackerTest, DetailHasTheMapOfVirtualMemory) {
  tracker.start(Level::Detail);
  Reservation range = Reservation::anywhere(megabyte, MemoryTag::GC);
  ASSERT_TRUE(range.commit(range.start(), page_size));
  ASSERT_TRUE(range.commit(range.start() + 2 * page_size, 2 * page_size));
  EXPECT_THAT(command.run("detail"),
              ContainsRegex("reserved 1024KB for GC from.*committed 4KB from.*committed 8KB from"));
}

TEST_F(TrackerTest, ShutdownKeepsTheLastFigures) {
  tracker.start(Level::Summary);
  const OwnedBlock before = allocate_buffer(megabyte);
  EXPECT_THAT(command.run("shutdown"), HasSubstr("by the user"));
  const OwnedBlock after = allocate_buffer(megabyte);
  tracker.shut_down(ShutdownReason::Exit);
  EXPECT_THAT(command.run(""), ContainsRegex("by the user.*Other \\(reserved=1024KB.*rss="));
  EXPECT_THAT(refusal("baseline"), HasSubstr("No baseline taken"));
}

TEST_F(TrackerTest, MistakesInACommandAreExplained) {
  tracker.start(Level::Summary);
  EXPECT_THAT(refusal("detail"), HasSubstr("-XX:NativeMemoryTracking=detail"));
  EXPECT_THAT(refusal("sumary"), HasSubstr("Unknown argument 'sumary'"));
  EXPECT_THAT(refusal("summary baseline"), HasSubstr("At most one"));
  EXPECT_THAT(refusal("scale=TB"), HasSubstr("Use B, KB, MB or GB"));
  EXPECT_THAT(command.run("statistics"), HasSubstr("State: summary"));
  EXPECT_THAT(command.run("baseline=false"), Not(HasSubstr("Baseline taken")));
}

// Some of these frames have a fixed size, and the one at depth 2 varies.
// NOLINTBEGIN(clang-diagnostic-unknown-attributes)
template <int Depth>
[[gnu::noinline, gnu::optimize("O2", "omit-frame-pointer")]] void nest(CallSites& sites,
                                                                       CallStack& walked,
                                                                       CallStack& actual,
                                                                       size_t extra) {
  volatile char fixed[1 + 40 * Depth];
  volatile char* padding = Depth == 2 ? static_cast<char*>(alloca(extra)) : fixed;
  if constexpr (Depth == 0) {
    walked = sites.walk(__builtin_dwarf_cfa());
  } else {
    nest<Depth - 1>(sites, walked, actual, extra);
  }
  actual[Depth] = __builtin_return_address(0);
  padding[0] = 0;
}
// NOLINTEND(clang-diagnostic-unknown-attributes)

TEST(CallSites, RememberedFrameSizesGiveTheSameStackAsTheUnwinder) {
  const auto sites = std::make_unique<CallSites>();
  for (const size_t extra : {16, 16, 400, 400, 32, 16}) {
    CallStack walked{};
    CallStack actual{};
    nest<3>(*sites, walked, actual, extra);
    EXPECT_EQ(walked, actual);
    EXPECT_EQ(sites->stack_of(sites->number(walked)), actual);
  }
  EXPECT_EQ(sites->size(), 1U);
}

TEST(CallSites, AFullTableGivesTheUnknownSite) {
  const auto sites = std::make_unique<CallSites>();
  const auto stack = [](size_t n) { return CallStack{reinterpret_cast<const void*>(n)}; };
  for (size_t n = 1; n < CallSites::capacity; n++) ASSERT_EQ(sites->number(stack(n)), n);
  EXPECT_EQ(sites->number(stack(CallSites::capacity)), unknown_site);
  EXPECT_EQ(sites->number(stack(7)), 7);
}

}  // namespace
}  // namespace cortado::nmt
