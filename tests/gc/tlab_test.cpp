#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "gc/heap/tlab_list.hpp"
#include "tests/gc/test_heap.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

// Buffers of 1 KB, with a waste limit of 128 bytes.
Flags fixed_tlabs() {
  Flags flags = heap_flags();
  flags.TLABSize = kilobyte;
  flags.ResizeTLAB = false;
  flags.TLABRefillWasteFraction = 8;
  return flags;
}

TlabStatistics counters() { return heap_statistics().tlab; }
uint64_t allocated() { return vm().heap->allocated_bytes(JavaThread::current()); }

// Leaves a buffer with this much free.
void start_buffer(TestHeap& heap, size_t free) {
  heap.node();
  heap.bytes_of_size(kilobyte - free);
}

TEST(Tlab, IsRetiredWhenLittleIsLeft) {
  TestHeap heap(fixed_tlabs());
  start_buffer(heap, 128);
  heap.bytes_of_size(200);
  EXPECT_EQ(counters().refills, 2);
  EXPECT_EQ(counters().refill_waste, 128);
  EXPECT_EQ(counters().slow_allocations, 0);
}

TEST(Tlab, IsBypassedUntilTheWasteLimitCatchesUp) {
  TestHeap heap(fixed_tlabs());
  start_buffer(heap, 128 + 2 * 32);
  for (int i = 0; i < 3; i++) heap.bytes_of_size(200);
  EXPECT_EQ(counters().slow_allocations, 2);
  EXPECT_EQ(counters().eden_bytes, 400);
  EXPECT_EQ(counters().refills, 2);
}

TEST(Tlab, AZeroingStepIsNoRefill) {
  Flags flags = fixed_tlabs();
  flags.TLABSize = 32 * kilobyte;
  TestHeap heap(flags);
  for (int i = 0; i < 1000; i++) heap.node();
  EXPECT_EQ(counters().refills, 1);
}

TEST(Tlab, SizeSettlesAtFiftyRefills) {
  Flags flags = heap_flags(megabyte);
  flags.TLABSize = 100 * kilobyte;
  TestHeap heap(flags);
  int64_t refills_before = 0;
  for (int round = 1; round <= 3; round++) {
    refills_before = counters().refills;
    while (heap.collections() < round) {
      for (int i = 0; i < 100; i++) heap.node();
    }
  }
  EXPECT_NEAR(counters().refills - refills_before, Tlab::target_refills, 3);
}

TEST(Tlab, PretenuringAppliesEvenWhenTheBufferHasRoom) {
  Flags flags = fixed_tlabs();
  flags.PretenureSizeThreshold = 104;
  TestHeap heap(flags);
  heap.node();
  heap.bytes_of_size(96);
  heap.bytes_of_size(104);
  EXPECT_EQ(heap.old().used, 104);
}

TEST(Tlab, AWalkLeavesOutFillerAndSpoilsNoBuffer) {
  TestHeap heap(fixed_tlabs());
  start_buffer(heap, 8);
  heap.node();
  size_t walked = 0;
  vm().vm_thread->execute("Walk", [&] {
    vm().heap->for_each_object([&](const Object* object) { walked += object->size(); });
  });
  EXPECT_EQ(walked, allocated());
  EXPECT_EQ(heap.node()->get<Object*>(TestHeap::left), nullptr);
}

TEST(AllocatedBytes, EachObjectAddsExactlyItsSizeAndIsZero) {
  EXPECT_TRUE(rc::check([] {
    Flags flags = heap_flags(20 * kilobyte);
    flags.UseTLAB = *rc::gen::arbitrary<bool>();
    TestHeap heap(flags);
    const auto length = rc::gen::oneOf(rc::gen::inRange(0, 100), rc::gen::inRange(0, 40'000));
    for (const int32_t count : *rc::gen::container<std::vector<int32_t>>(length)) {
      const uint64_t before = allocated();
      const std::span<uint8_t> content = heap.bytes(count)->elements<uint8_t>();
      RC_ASSERT(allocated() - before == array_size(1, count));
      RC_ASSERT(std::count(content.data(), content.data() + count, 0) == count);
      std::fill_n(content.data(), count, 0xFF);
    }
    const TlabStatistics all = counters();
    RC_ASSERT(allocated() == all.tlab_bytes + all.eden_bytes + all.old_bytes + all.boot_bytes);
  }));
}

TEST(AllocatedBytes, TheTotalKeepsExitedThreadsInBoundedRows) {
  TestHeap heap;
  const uint64_t before = vm().heap->total_allocated_bytes();
  for (int batch = 0; batch < 30; batch++) {
    heap.on_threads(10, [&](int) {
      uint64_t last_total = 0;
      for (int i = 0; i < 10; i++) {
        heap.bytes_of_size(400);
        const uint64_t total = vm().heap->total_allocated_bytes();
        EXPECT_GT(total, std::exchange(last_total, total));
      }
    });
  }
  EXPECT_EQ(vm().heap->total_allocated_bytes() - before, 300 * 10 * 400);
  EXPECT_EQ(counters().allocated_bytes, vm().heap->total_allocated_bytes());
  EXPECT_EQ(heap_statistics().threads.size(), 1 + TlabList::max_exited_rows + 1);
}

}  // namespace
}  // namespace cortado
