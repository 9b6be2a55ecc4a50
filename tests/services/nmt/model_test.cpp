// The tracker against plain models of what it should add up to.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <mutex>
#include <random>
#include <thread>

#include "services/nmt/tracker.hpp"
#include "vm/base/units.hpp"

namespace cortado::nmt {
namespace {

constexpr size_t tag_count = 4;  // the tracker's own category is not among these

const void* as_pointer(uintptr_t address) { return reinterpret_cast<const void*>(address); }

// A malloc with so few addresses that threads keep reusing each other's.
class ModelHeap {
 public:
  void allocate_or_free(Tracker& tracker, Recorders::Slot& slot, std::mt19937& random) {
    const size_t index = random() % cells_.size();
    Cell& cell = cells_[index];
    const std::lock_guard lock(cell.mutex);
    cell.size = cell.size == 0 ? 1 + random() % 1000 : 0;
    cell.tag = static_cast<MemoryTag>(random() % tag_count);
    const MemoryAction action = cell.size == 0 ? MemoryAction::Free : MemoryAction::Malloc;
    tracker.record(slot, {action, cell.tag, as_pointer(16 * (index + 1)), cell.size}, nullptr);
  }

  BlockUsage usage(MemoryTag tag) const {
    BlockUsage usage;
    for (const Cell& cell : cells_) {
      if (cell.size != 0 && cell.tag == tag) usage.add(cell.size);
    }
    return usage;
  }

 private:
  struct Cell {
    std::mutex mutex;
    size_t size = 0;
    MemoryTag tag{};
  };
  std::array<Cell, 64> cells_;
};

// Odd threads share a slot, as threads that are not attached do.
void run_threads(Tracker& tracker, ModelHeap& heap, unsigned seed, int count, int sync_interval) {
  Recorders::Slot shared(tracker.recorders());
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (int number = 0; number < count; number++) {
    threads.emplace_back([&, number] {
      Recorders::Slot own(tracker.recorders());
      std::mt19937 random(seed + number);
      for (int step = 0; step < 600; step++) {
        heap.allocate_or_free(tracker, number % 2 == 0 ? own : shared, random);
        if (random() % sync_interval == 0) tracker.sync_at_safepoint();
      }
    });
  }
}

RC_GTEST_PROP(TrackerModel, ManyThreadsGiveTheModelsTotals, (unsigned seed, bool has_worker)) {
  const int thread_count = *rc::gen::inRange(1, 13);
  const int sync_interval = *rc::gen::element(5, 200, 100'000);
  Tracker tracker;
  tracker.start(Level::Summary);
  std::jthread worker([&] {
    if (has_worker) tracker.run_worker();
  });
  ModelHeap heap;
  run_threads(tracker, heap, seed, thread_count, sync_interval);
  const TrackerStatistics statistics = tracker.statistics();
  tracker.shut_down(ShutdownReason::Exit);

  RC_ASSERT(statistics.unmatched_frees == 0U);
  for (size_t tag = 0; tag < tag_count; tag++) {
    const Usage& usage = tracker.latest_totals().categories[tag];
    const BlockUsage expected = heap.usage(static_cast<MemoryTag>(tag));
    RC_ASSERT(usage.malloc.bytes == expected.bytes);
    RC_ASSERT(usage.malloc.count == expected.count);
    RC_ASSERT(usage.peak >= usage.committed());
  }
}

// One thread plays two, so the true order is known. Streaks end seldom or often, for every reason.
RC_GTEST_PROP(TrackerModel, CancellingKeepsEveryFigureAndPeak, (unsigned seed)) {
  const unsigned calm = *rc::gen::element(3U, 30U, 1000U);
  std::vector<MemoryChange> cells(*rc::gen::element(2, 10, 100, 400));
  std::mt19937 random(seed);
  Tracker tracker;
  tracker.start(Level::Summary);
  Recorders::Slot slots[] = {Recorders::Slot(tracker.recorders()),
                             Recorders::Slot(tracker.recorders())};
  std::array<BlockUsage, tag_count> model;
  size_t slot = 0;
  size_t tag = 0;
  for (int step = 0; step < 2000; step++) {
    if (random() % calm == 0) slot = 1 - slot;
    if (random() % calm == 0) tag = random() % tag_count;
    if (random() % calm == 0) tracker.sync_at_safepoint();
    const size_t index = random() % cells.size();
    MemoryChange& cell = cells[index];
    if (cell.address == nullptr) {
      // The addresses are scattered, so that some share a chain.
      cell = {MemoryAction::Malloc, static_cast<MemoryTag>(tag),
              as_pointer(16 * (1 + index + cells.size() * (random() % 8))), random() % 20};
      tracker.record(slots[slot], cell, nullptr);
      model[tag].add(cell.size);
    } else {
      tracker.record(slots[slot], {MemoryAction::Free, {}, cell.address, 0}, nullptr);
      model[static_cast<size_t>(cell.tag)].remove(cell.size);
      cell = {};
    }
  }
  RC_ASSERT(tracker.statistics().unmatched_frees == 0U);
  for (size_t i = 0; i < tag_count; i++) {
    const Usage& usage = tracker.latest_totals().categories[i];
    RC_ASSERT(usage.malloc.bytes == model[i].bytes);
    RC_ASSERT(usage.malloc.count == model[i].count);
    RC_ASSERT(usage.malloc.peak_bytes == model[i].peak_bytes);
    RC_ASSERT(usage.malloc.count_at_peak == model[i].count_at_peak);
    RC_ASSERT(usage.peak == model[i].peak_bytes);
  }
}

// Knows the state of every page.
class ModelSpace {
 public:
  static constexpr size_t page_count = 24;

  void apply(MemoryAction action, MemoryTag tag, size_t first, size_t count) {
    for (Page& page : std::span(pages_).subspan(first, count)) {
      if (action == MemoryAction::Reserve) page = {.is_reserved = true, .tag = tag};
      if (action == MemoryAction::Release) page = {};
      if (action == MemoryAction::Commit) page.is_committed = page.is_reserved;
      if (action == MemoryAction::Uncommit) page.is_committed = false;
      if (action == MemoryAction::Retag) page.tag = tag;
    }
    for (Usage& usage : usages_) usage.mmap = {};
    for (const Page& page : pages_) {
      Usage& usage = usages_[static_cast<size_t>(page.tag)];
      usage.mmap.reserved += page.is_reserved ? page_size : 0;
      usage.mmap.committed += page.is_committed ? page_size : 0;
      usage.note_peak();
    }
  }

  const Usage& usage(size_t tag) const { return usages_[tag]; }

 private:
  struct Page {
    bool is_reserved = false;
    bool is_committed = false;
    MemoryTag tag{};
  };
  std::array<Page, page_count> pages_;
  std::array<Usage, tag_count> usages_;
};

RC_GTEST_PROP(SnapshotModel, PartialRangesGiveTheModelsTotalsAndPeaks, (unsigned seed)) {
  constexpr MemoryAction actions[] = {MemoryAction::Reserve, MemoryAction::Commit,
                                      MemoryAction::Uncommit, MemoryAction::Retag,
                                      MemoryAction::Release};
  std::mt19937 random(seed);
  Snapshot snapshot;
  ModelSpace model;
  for (int step = 0; step < 100; step++) {
    const MemoryAction action = actions[random() % std::size(actions)];
    const auto tag = static_cast<MemoryTag>(random() % tag_count);
    const size_t first = random() % ModelSpace::page_count;
    const size_t count = random() % (ModelSpace::page_count - first + 1);
    const Record record{0, (first + 1) * page_size, count * page_size, action, unknown_site, tag};
    snapshot.merge({&record, 1});
    model.apply(action, tag, first, count);
    for (size_t i = 0; i < tag_count; i++) {
      const Usage& usage = snapshot.totals().categories[i];
      RC_ASSERT(usage.reserved() == model.usage(i).reserved());
      RC_ASSERT(usage.committed() == model.usage(i).committed());
      RC_ASSERT(usage.peak == model.usage(i).peak);
    }
  }
}

TEST(BlockTableModel, AgreesWithAMapAsItGrowsAndShrinks) {
  std::mt19937 random(1);
  BlockTable table;
  std::map<uintptr_t, size_t> model;
  for (size_t step = 0; step < 50'000; step++) {
    const uintptr_t address = 16 * (1 + random() % 5000);
    const Block removed = table.remove(address);
    ASSERT_EQ(!removed.is_empty(), model.contains(address));
    if (!removed.is_empty()) {
      ASSERT_EQ(removed.size, model.extract(address).mapped());
    } else {
      table.insert({.address = address, .size = model[address] = step});
    }
  }
  EXPECT_EQ(table.size(), model.size());
}

}  // namespace
}  // namespace cortado::nmt
