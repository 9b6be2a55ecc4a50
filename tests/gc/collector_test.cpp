// What the VM does for any collector, shown with the two simplest ones.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "gc/collector.hpp"
#include "gc/observe/pause_histogram.hpp"
#include "tests/gc/test_heap.hpp"

namespace cortado {
namespace {

TEST(None, GrowsToTheLimitAndNeverCollects) {
  Flags flags = collector_flags("none", megabyte);
  flags.InitialHeapSize = 4 * kilobyte;
  TestHeap heap(flags);
  size_t allocated = 0;
  while (heap.bytes_of_size(kilobyte) != nullptr) allocated += kilobyte;
  TestHeap::collect_full();
  EXPECT_GT(allocated, 900 * kilobyte);
  EXPECT_LE(allocated, megabyte);
  EXPECT_EQ(TestHeap::collections(), 0);
}

TEST(Semispace, CopiesASharedObjectOnceAndLeavesTheGarbage) {
  TestHeap heap(collector_flags("semispace", 64 * kilobyte));
  const Handle pair = heap.node();
  Object* shared = heap.node(7);
  pair.set<Object*>(TestHeap::left, shared);
  pair.set<Object*>(TestHeap::right, shared);
  heap.bytes(1000);
  TestHeap::collect_full();
  Object* copy = pair->get<Object*>(TestHeap::left);
  EXPECT_NE(copy, shared);
  EXPECT_EQ(copy, pair->get<Object*>(TestHeap::right));
  EXPECT_EQ(copy->get<int64_t>(TestHeap::number), 7);
  EXPECT_EQ(TestHeap::statistics().copied_bytes, 2 * TestHeap::node_size);
  EXPECT_EQ(TestHeap::statistics().used_bytes, 2 * TestHeap::node_size);
}

TEST(Semispace, KeepsBothHalvesWithinTheLimit) {
  Flags flags = collector_flags("semispace", megabyte);
  flags.InitialHeapSize = 4 * kilobyte;
  TestHeap heap(flags);
  EXPECT_NE(heap.bytes(500 * kilobyte), nullptr);
  EXPECT_EQ(heap.bytes(520 * kilobyte), nullptr);
  EXPECT_LE(TestHeap::statistics().peak_committed_bytes, megabyte);
}

TEST(BootSpace, KeepsAnObjectAliveOnlyWhileItsOwnObjectIsAlive) {
  TestHeap heap(collector_flags("semispace", 64 * kilobyte), TestHeap::Start::Booting);
  Handle holder = heap.node();
  const Object* address = holder.get();
  vm().heap->end_boot();
  Object* held = heap.node(7);
  holder.set<Object*>(TestHeap::left, held);
  TestHeap::collect_full();
  EXPECT_EQ(holder.get(), address);
  EXPECT_EQ(holder->get<Object*>(TestHeap::left)->get<int64_t>(TestHeap::number), 7);

  Object** weak_root = vm().weak_roots->add(holder.get());
  holder = nullptr;
  TestHeap::collect_full();
  EXPECT_EQ(*weak_root, nullptr);
  EXPECT_EQ(TestHeap::statistics().used_bytes, 0);
}

TEST(PauseHistogram, GivesPercentilesThatAreAtMostASixteenthTooHigh) {
  PauseHistogram pauses;
  EXPECT_EQ(pauses.percentile(50), 0);
  for (int64_t millis = 1; millis <= 100; millis++) pauses.add(millis * nanos_per_milli);
  for (const int64_t percent : {1, 50, 90, 99}) {
    const int64_t exact = percent * nanos_per_milli;
    EXPECT_THAT(pauses.percentile(percent),
                testing::AllOf(testing::Ge(exact), testing::Le(exact + exact / 16)));
  }
  EXPECT_EQ(pauses.percentile(100), 100 * nanos_per_milli);
}

}  // namespace
}  // namespace cortado
