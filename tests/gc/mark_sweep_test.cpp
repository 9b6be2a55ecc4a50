// The two collectors that move nothing, and the pacer.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "gc/collector.hpp"
#include "gc/support/concurrent_marking.hpp"
#include "gc/support/pacer.hpp"
#include "tests/gc/test_heap.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

// Without TLABs, objects lie exactly where the collector puts them. No cycle starts unasked.
Flags exact_flags(std::string_view collector, size_t max_heap_size = megabyte) {
  Flags flags = collector_flags(collector, max_heap_size);
  flags.UseTLAB = false;
  flags.InitiatingHeapOccupancyPercent = 100;
  return flags;
}

std::vector<size_t> hole_sizes() {
  std::vector<size_t> sizes;
  heap_collector().for_each_hole([&](std::span<std::byte> hole) { sizes.push_back(hole.size()); });
  return sizes;
}

// Leaves a hole of each size, with a live node after each. Returns the list of those nodes.
Object* make_holes(TestHeap& heap, std::initializer_list<size_t> sizes) {
  Handle list;
  for (const size_t size : sizes) {
    heap.bytes_of_size(size);
    Object* node = heap.node();
    node->set<Object*>(TestHeap::left, list.get());
    list = node;
  }
  TestHeap::collect_full();
  return list.get();
}

TEST(MarkSweep, JoinsDeadNeighboursAndOldHolesIntoOneHole) {
  TestHeap heap(exact_flags("mark-sweep"));
  heap.bytes_of_size(1000);
  heap.bytes_of_size(200);
  Handle middle = heap.node();
  heap.bytes_of_size(16);
  const Handle last = heap.node(7);
  const Object* address = last.get();
  heap.bytes_of_size(5000);

  TestHeap::collect_full();
  EXPECT_THAT(hole_sizes(), UnorderedElementsAre(1200, 16));
  middle = nullptr;
  TestHeap::collect_full();
  EXPECT_THAT(hole_sizes(), ElementsAre(1216 + TestHeap::node_size));
  EXPECT_EQ(last.get(), address);
  EXPECT_EQ(heap_spaces().front().top, address_of(address) + TestHeap::node_size);
  EXPECT_EQ(TestHeap::statistics().used_bytes, TestHeap::node_size);
}

TEST(MarkSweep, TakesTheSmallestHoleThatFitsAndKeepsItsRest) {
  TestHeap heap(exact_flags("mark-sweep"));
  const Handle list = make_holes(heap, {4000, 16, 600, 104});
  heap.bytes_of_size(504);
  EXPECT_THAT(hole_sizes(), UnorderedElementsAre(4000, 16, 96, 104));
  heap.bytes_of_size(16);
  heap.bytes_of_size(88);  // one word is left, which no list can hold
  EXPECT_THAT(hole_sizes(), UnorderedElementsAre(4000, 104));
  TestHeap::collect_full();
  EXPECT_THAT(hole_sizes(), UnorderedElementsAre(4000, 16, 600, 104));
}

TEST(MarkSweep, FindsTheOneHoleThatFitsBeforeItGivesUp) {
  constexpr size_t heap_size = 1144 + 6 * 1024 + 7 * TestHeap::node_size;
  TestHeap heap(exact_flags("mark-sweep", heap_size));
  const Handle list = make_holes(heap, {1144, 1024, 1024, 1024, 1024, 1024, 1024});
  const Handle fitting = heap.bytes_of_size(1144);
  EXPECT_TRUE(fitting);
  EXPECT_EQ(heap.bytes_of_size(1032), nullptr);
  EXPECT_EQ(TestHeap::statistics().hole_bytes, 6 * 1024);
}

TEST(MarkSweep, FragmentationIsTheFreeMemoryOutsideTheLargestPiece) {
  TestHeap heap(exact_flags("mark-sweep", 8000 + 3 * TestHeap::node_size));
  Handle list = make_holes(heap, {800, 6000, 1200});
  EXPECT_EQ(TestHeap::statistics().fragmentation_percent, 25);
  list = nullptr;
  TestHeap::collect_full();
  EXPECT_EQ(TestHeap::statistics().fragmentation_percent, 25);
}

TEST(MarkSweep, UsesAHoleAsATlab) {
  TestHeap heap(collector_flags("mark-sweep", megabyte));
  const Handle list = make_holes(heap, {10 * TestHeap::node_size});
  const int64_t refills = heap_statistics().tlab.refills;
  for (int i = 0; i < 10; i++) EXPECT_LT(heap.node(), list.get());
  EXPECT_EQ(heap_statistics().tlab.refills, refills + 1);
}

TEST(MarkSweep, BothCollectorsGrowToTheLimitAndShrinkAgain) {
  for (const char* collector : {"mark-sweep", "concurrent"}) {
    Flags flags = collector_flags(collector, 4 * megabyte);
    flags.InitialHeapSize = 64 * kilobyte;
    flags.VerifyBeforeGC = flags.VerifyAfterGC = false;
    TestHeap heap(flags);
    Handle list;
    size_t count = 0;
    for (; Object* node = heap.node(); count++) {
      node->set<Object*>(TestHeap::left, list.get());
      list = node;
    }
    EXPECT_GT(count * TestHeap::node_size, 4 * megabyte * 98 / 100) << collector;
    list = nullptr;
    TestHeap::collect_full();
    EXPECT_EQ(TestHeap::statistics().peak_committed_bytes, 4 * megabyte) << collector;
    EXPECT_EQ(TestHeap::statistics().committed_bytes, 64 * kilobyte) << collector;
  }
}

// The test takes the steps of one cycle itself, in place of the marker's thread.
class ConcurrentCycle : public testing::Test {
 protected:
  ConcurrentCycle() { buffers.add(buffer); }

  void start() {
    vm().vm_thread->execute("Start", [&] { collector.start_marking(collection); });
  }
  size_t step(size_t budget) { return collector.mark_step(collection, buffers, budget); }
  bool finish(bool may_decline = false) {
    bool is_done = false;
    vm().vm_thread->execute(
        "Finish", [&] { is_done = collector.finish_marking(collection, buffers, may_decline); });
    return is_done;
  }

  Object* chain(int64_t length) {
    Handle list;
    for (int64_t number = 1; number <= length; number++) {
      Object* node = heap.node(number);
      node->set<Object*>(TestHeap::left, list.get());
      list = node;
    }
    return list.get();
  }

  // The numbers of the nodes that a walk of the heap meets.
  static std::multiset<int64_t> nodes() {
    std::multiset<int64_t> numbers;
    heap_collector().for_each_object([&](const Object* object) {
      if (!is_filler(object)) numbers.insert(object->get<int64_t>(TestHeap::number));
    });
    return numbers;
  }

  TestHeap heap{exact_flags("concurrent", 8 * megabyte)};
  ConcurrentMarking& collector = *const_cast<Collector&>(heap_collector()).concurrent_marking();
  Collection collection{0, {CollectionKind::MarkStart, GcCause::Occupancy}, 0, nullptr};
  BarrierBuffers buffers;
  BarrierBuffer buffer{buffers};
};

TEST_F(ConcurrentCycle, KeepsTheSnapshotAndWhatIsNewButNoOlderGarbage) {
  const Handle holder = chain(3);
  heap.node(40);
  start();
  Object* second = holder->get<Object*>(TestHeap::left);
  collector.before_store(buffer, second, nullptr);
  holder.set<Object*>(TestHeap::left, nullptr);
  heap.node(50);
  EXPECT_TRUE(finish());
  EXPECT_THAT(nodes(), ElementsAre(1, 2, 3, 50));
  EXPECT_EQ(buffers.entries(), 1);
}

TEST_F(ConcurrentCycle, LosesWhatIsHiddenWithoutTheBarrier) {
  const Handle holder = chain(3);
  start();
  holder.set<Object*>(TestHeap::left, nullptr);
  EXPECT_TRUE(finish());
  EXPECT_THAT(nodes(), ElementsAre(3));
}

TEST_F(ConcurrentCycle, TheBarrierSavesOnlyWhiteObjects) {
  const Handle grey = heap.node(1);
  Object* weakly_held = heap.node(2);
  start();
  collector.before_store(buffer, nullptr, weakly_held);
  collector.before_store(buffer, grey.get(), nullptr);
  collector.before_store(buffer, heap.node(3), nullptr);
  EXPECT_THAT(buffer.entries(), IsEmpty());
  collector.after_weak_read(buffer, weakly_held);
  EXPECT_TRUE(finish());
  EXPECT_THAT(nodes(), ElementsAre(1, 2, 3));
}

TEST_F(ConcurrentCycle, DeclinesToDoMuchMarkingInThePause) {
  Object* list = chain(20'000);
  start();
  collector.after_weak_read(buffer, list);
  EXPECT_FALSE(finish(/*may_decline=*/true));
  while (const size_t work = step(kilobyte)) EXPECT_LT(work, 2 * kilobyte);
  EXPECT_TRUE(finish(/*may_decline=*/true));
  EXPECT_EQ(nodes().size(), 20'000);
}

TEST_F(ConcurrentCycle, TheHeapCanBeWalkedAndAllocatedFromAtEachStepOfTheSweep) {
  Handle list;
  for (int i = 0; i < 600; i++) {
    Object* node = heap.node(1);
    node->set<Object*>(TestHeap::left, list.get());
    list = node;
    if (i % 3 == 0) heap.node(2);
  }
  start();
  EXPECT_TRUE(finish());
  size_t new_nodes = 0;
  // This budget makes steps end in the middle of objects.
  for (int steps = 0; collector.sweep_step(28) > 0; steps++) {
    if (steps % 8 == 0) new_nodes += heap.node(3) != nullptr ? 1 : 0;
    const std::multiset<int64_t> met = nodes();
    ASSERT_EQ(met.count(1), 600);
    ASSERT_EQ(met.count(2), 0);
    ASSERT_EQ(met.count(3), new_nodes);
  }
  EXPECT_GT(new_nodes, 5);
  EXPECT_EQ(hole_sizes().size(), 200 - new_nodes);
}

TEST(Pacer, StartsEarlierAfterABusyMarkingAndAsksForHelpOnlyWhenBehind) {
  const TestHeap heap;
  // The pacer reads only the sizes, and under ASan there is no room to reserve a gigabyte more.
  const HeapMemory memory(megabyte, megabyte, gigabyte);
  Pacer pacer(memory);
  const auto after_cycle_that_allocated = [&](size_t allocated) {
    pacer.end_marking(allocated, /*work_done=*/8 * megabyte);
    pacer.set_goal(200 * megabyte, 200 * megabyte);
  };
  after_cycle_that_allocated(megabyte);
  EXPECT_EQ(pacer.goal(), 400 * megabyte);
  EXPECT_FALSE(pacer.wants_cycle(349 * megabyte));
  after_cycle_that_allocated(40 * megabyte);
  EXPECT_FALSE(pacer.wants_cycle(319 * megabyte));
  EXPECT_TRUE(pacer.wants_cycle(320 * megabyte));

  pacer.start_marking(320 * megabyte);
  EXPECT_EQ(pacer.marking_owed(kilobyte, megabyte, 0), 0);
  EXPECT_EQ(pacer.marking_owed(kilobyte, 40 * megabyte, 5 * megabyte), 0);
  EXPECT_EQ(pacer.marking_owed(kilobyte, 40 * megabyte, megabyte), 16 * kilobyte);
  // More work than last time: it no longer trusts its guess.
  EXPECT_GT(pacer.marking_owed(kilobyte, 40 * megabyte, 20 * megabyte), 0);
}

}  // namespace
}  // namespace cortado
