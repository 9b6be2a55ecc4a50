#include <gtest/gtest.h>

#include <atomic>
#include <latch>

#include "gc/support/space.hpp"
#include "tests/gc/test_heap.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/base/sync/parker.hpp"

namespace cortado {
namespace {

int64_t number_in(const Object* node) { return node->get<int64_t>(TestHeap::number); }

// Returns how many nodes there was room for. They are numbered from 0, the last one first.
int64_t grow_list(TestHeap& heap, Handle& list, int64_t length = INT64_MAX) {
  for (int64_t i = 0; i < length; i++) {
    Object* node = heap.node(i);
    if (node == nullptr) return i;
    node->set<Object*>(TestHeap::left, list.get());
    list = node;
  }
  return length;
}

void expect_list(const Handle& list, int64_t length) {
  for (const Object* node = list.get(); node != nullptr;) {
    ASSERT_EQ(number_in(node), --length);
    node = node->get<Object*>(TestHeap::left);
  }
  EXPECT_EQ(length, 0);
}

TEST(YoungCollection, PromotesAtTheTenuringThreshold) {
  Flags flags = heap_flags();
  flags.MaxTenuringThreshold = 3;
  TestHeap heap(flags);
  const Handle node = heap.node(7);
  for (uint32_t age = 1; age <= 3; age++) {
    heap.fill_eden();
    EXPECT_EQ(node->mark().age(), age);
    EXPECT_EQ(heap.survivor().used, TestHeap::node_size);
  }
  heap.fill_eden();
  EXPECT_EQ(heap.survivor().used, 0);
  EXPECT_EQ(heap.old().used, TestHeap::node_size);
  EXPECT_EQ(number_in(node.get()), 7);
}

TEST(YoungCollection, PromotesEarlyWhenTheSurvivorSpaceIsCrowded) {
  TestHeap heap;
  const Handle crowd = heap.bytes_of_size(5 * kilobyte);
  heap.fill_eden();
  EXPECT_EQ(heap.survivor().used, 5 * kilobyte);
  heap.fill_eden();
  EXPECT_EQ(heap.old().used, 5 * kilobyte);
}

TEST(YoungCollection, ReadsOnlyTheDirtyCardOfALargeOldArray) {
  TestHeap heap;
  const ArrayHandle array = heap.objects(40'000);
  heap.fill_eden();
  array.put(31'000, heap.node(7));
  heap.fill_eden();
  EXPECT_EQ(heap.statistics().dirty_cards, 1);
  EXPECT_EQ(number_in(array->at(31'000)), 7);
}

TEST(YoungCollection, SurvivesPromotionFailure) {
  TestHeap heap(heap_flags(80 * kilobyte, 16 * kilobyte));
  Handle list;
  grow_list(heap, list, 2000);
  heap.fill_eden();
  EXPECT_EQ(heap.statistics().promotion_failures, 1);
  EXPECT_EQ(heap.statistics().full_collections, 1);
  expect_list(list, 2000);

  list = nullptr;
  heap.fill_eden();
  const int64_t young_collections = heap.statistics().young_collections;
  for (int i = 0; i < 4; i++) heap.fill_eden();
  EXPECT_GT(heap.statistics().young_collections, young_collections);
}

TEST(FullCollection, HandlesAChainTooLongToRecurseOn) {
  TestHeap heap(heap_flags(megabyte, 31 * megabyte));
  Handle list;
  grow_list(heap, list, 200'000);
  heap.collect_full();
  expect_list(list, 200'000);
}

TEST(FullCollection, LetsNoDeadBootObjectKeepAnything) {
  TestHeap heap(heap_flags(), TestHeap::Start::Booting);
  Handle boot_object = heap.node();
  vm().heap->end_boot();
  EXPECT_EQ(vm().heap->usage().used, 0);
  boot_object.set<Object*>(TestHeap::left, heap.node());
  heap.collect_full();
  EXPECT_EQ(vm().heap->usage().used, TestHeap::node_size);
  boot_object = nullptr;
  heap.collect_full();
  EXPECT_EQ(vm().heap->usage().used, 0);
}

TEST(Exhaustion, ComesOnlyWhenTheHeapIsFullAndCanBeRecoveredFrom) {
  TestHeap heap;
  for (int round = 0; round < 2; round++) {
    Handle list;
    const int64_t length = grow_list(heap, list);
    EXPECT_GE(length * TestHeap::node_size, vm().heap->usage().max - 9 * kilobyte);
    expect_list(list, length);
  }
}

TEST(Exhaustion, EndsCollectionsThatFreeAlmostNothing) {
  TestHeap heap;
  Handle list;
  grow_list(heap, list);
  for (int i = 0; i < 20; i++) list = list->get<Object*>(TestHeap::left);
  int allocations = 0;
  while (allocations < 10'000 && heap.node() != nullptr) allocations++;
  EXPECT_GT(allocations, 20);
  EXPECT_LT(allocations, 10'000);
}

TEST(Stress, MovesEveryObjectAndPoisonsWhatItLeaves) {
  Flags flags = heap_flags();
  flags.GCALotInterval = 1;
  TestHeap heap(flags);
  const Handle node = heap.node(7);
  for (int64_t full = 0; full < 6;) {
    const Object* before = node.get();
    const bool was_young = heap.old().used == 0;
    heap.node();
    const bool was_full = heap.statistics().full_collections > full;
    if (was_young || was_full) {
      ASSERT_NE(node.get(), before);
      ASSERT_EQ(before->narrow_klass, Space::poison);
    }
    full = heap.statistics().full_collections;
  }
  EXPECT_EQ(number_in(node.get()), 7);
}

TEST(Verification, FindsAStoreWithoutItsCardMark) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto store_unmarked = [] {
    TestHeap heap;
    const Handle holder = heap.node();
    heap.collect_full();
    *holder->address_of<NarrowRef>(TestHeap::left) = encode(heap.node());
    heap.fill_eden();
  };
  EXPECT_DEATH(store_unmarked(), "refers to a young object from a clean card");
}

TEST(Sizing, GrowsWithTheLiveDataAndShrinksAgain) {
  Flags flags;
  flags.MaxHeapSize = 512 * megabyte;
  TestHeap heap(flags);
  const MemoryUsage start = vm().heap->usage();
  ArrayHandle hoard = heap.objects(400);
  for (int i = 0; i < 400; i++) hoard.put(i, heap.bytes(100'000));
  EXPECT_GT(heap.eden().committed, heap.eden().initial);
  heap.collect_full();
  EXPECT_GT(heap.old().committed, heap.old().used * 3 / 2);

  hoard = nullptr;
  heap.collect_full();
  for (int i = 0; i < 40; i++) heap.fill_eden();
  EXPECT_EQ(vm().heap->usage().committed, start.committed);
}

TEST(Sizing, TakesBackALeapThatWasNotNeeded) {
  Flags flags;
  flags.MaxHeapSize = 512 * megabyte;
  TestHeap heap(flags);
  ArrayHandle hoard = heap.objects(50);
  for (int i = 0; i < 50; i++) hoard.put(i, heap.bytes(100'000));
  EXPECT_EQ(heap.eden().committed, 64 * megabyte);

  hoard = nullptr;
  heap.collect_full();
  heap.fill_eden();
  EXPECT_EQ(heap.eden().committed, 16 * megabyte);
}

TEST(Sizing, SettlesTheFlags) {
  Flags flags;
  flags.MaxHeapSize = 64 * megabyte;
  flags.InitialHeapSize = 16 * megabyte;
  flags.NewRatio = 3;
  const TestHeap heap(flags);
  EXPECT_EQ(vm().flags.NewSize, 4 * megabyte);
  EXPECT_EQ(vm().flags.MaxNewSize, 16 * megabyte);
  EXPECT_EQ(TestHeap::old().committed, 12 * megabyte);
  EXPECT_EQ(TestHeap::old().max, 48 * megabyte);
}

TEST(Sizing, RefusesWhatIsImpossible) {
  for (const Flags& flags :
       {Flags{.MaxHeapSize = kilobyte},
        Flags{.MaxHeapSize = megabyte, .InitialHeapSize = 2 * megabyte},
        Flags{.MaxHeapSize = megabyte, .NewSize = megabyte}, Flags{.NewSize = 100},
        Flags{.NewSize = 2 * megabyte, .MaxNewSize = megabyte}}) {
    const Vm machine(flags);
    EXPECT_THROW(make_heap(), StartupError);
  }
}

TEST(Gate, ThreadsThatFailTogetherShareOneCollection) {
  TestHeap heap;
  heap.bytes_of_size(64 * kilobyte);
  std::latch ready(16);
  heap.on_threads(16, [&](int) {
    {
      const BlockedScope blocked;
      ready.arrive_and_wait();
    }
    heap.node();
  });
  EXPECT_EQ(heap.collections(), 1);
}

TEST(Gate, NothingMovesDuringACriticalRegion) {
  TestHeap heap;
  heap.on_threads(4, [&](int index) {
    JavaThread& thread = JavaThread::current();
    for (int i = 0; i < 300; i++) {
      const Handle array = heap.bytes(2000);
      ASSERT_TRUE(array);
      if (index % 2 == 0) continue;
      vm().heap->enter_critical(thread);
      const Object* address = array.get();
      {
        const NativeScope native;
        Parker::yield();
      }
      EXPECT_EQ(array.get(), address);
      vm().heap->exit_critical(thread);
    }
  });
  EXPECT_GT(heap.collections(), 10);
}

TEST(Gate, ACriticalRegionMayWaitForAThreadThatAllocates) {
  TestHeap heap;
  vm().heap->enter_critical(JavaThread::current());
  heap.on_threads(1, [&](int) {
    for (int i = 0; i < 100; i++) ASSERT_NE(heap.bytes(1000), nullptr);
  });
  EXPECT_NE(heap.bytes(1000), nullptr);
  EXPECT_EQ(heap.collections(), 0);
  vm().heap->exit_critical(JavaThread::current());
  heap.collect_full();
  EXPECT_EQ(vm().heap->usage().used, 0);
}

}  // namespace
}  // namespace cortado
