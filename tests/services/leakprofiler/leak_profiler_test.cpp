#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <map>
#include <vector>

#include "services/leakprofiler/path_finder.hpp"
#include "services/leakprofiler/sample_set.hpp"
#include "services/leakprofiler/suspects.hpp"
#include "tests/gc/test_heap.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado::leaks {
namespace {

Flags roomy_heap() { return heap_flags(16 * megabyte, megabyte); }

// Nothing is collected in these tests until they ask, so plain pointers stay good.
std::vector<Path> paths_to(const std::vector<Object*>& targets) {
  std::vector<Path> paths;
  vm().vm_thread->execute("test", [&] { paths = find_paths(targets); });
  return paths;
}

RC_GTEST_PROP(PathFinder, FindsTheShortestPathInAnyGraph, ()) {
  TestHeap heap(heap_flags());
  const int count = *rc::gen::inRange(1, 60);
  std::vector<Object*> nodes(count);
  for (Object*& node : nodes) node = heap.node();
  std::vector<std::pair<int, int>> edges;
  for (int from = 0; from < count; from++) {
    for (const uint32_t field : {TestHeap::left, TestHeap::right}) {
      edges.emplace_back(from, *rc::gen::inRange(0, count));
      nodes[from]->set<Object*>(field, nodes[edges.back().second]);
    }
  }
  std::vector<int> distance(count, count);
  distance[0] = 0;
  for (int round = 0; round < count; round++) {
    for (const auto& [from, to] : edges) distance[to] = std::min(distance[to], distance[from] + 1);
  }

  vm().strong_roots->add(nodes[0]);
  const std::vector<Path> paths = paths_to(nodes);
  for (int i = 0; i < count; i++) {
    RC_ASSERT(paths[i].root.has_value() == (distance[i] < count));
    if (!paths[i].root) continue;
    RC_ASSERT(paths[i].length() == distance[i]);
    size_t at = vm().heap->offset_of(nodes[0]);
    for (const Hop& hop : paths[i].hops)
      RC_ASSERT(hop.from.address == std::exchange(at, hop.to.address));
    RC_ASSERT(at == vm().heap->offset_of(nodes[i]));
  }
}

TEST(PathFinder, KeepsBothEndsOfALongChain) {
  TestHeap heap(roomy_heap());
  std::vector<Object*> list(300'000);
  for (Object*& node : list) node = heap.node();
  for (size_t i = 1; i < list.size(); i++) list[i - 1]->set<Object*>(TestHeap::left, list[i]);
  vm().strong_roots->add(list[0], /*is_for_jni=*/true);

  for (const int depth : {0, 100, 200, 201, 1124, 299'999}) {
    const Path path = paths_to({list.back(), list[depth]})[1];
    EXPECT_EQ(path.root.value().holder, "a JNI global reference");
    EXPECT_EQ(path.length(), depth);
    EXPECT_EQ(path.skipped, std::max(depth - 200, 0));
    if (path.skipped == 0) continue;
    EXPECT_EQ(path.hops[99].to.address, vm().heap->offset_of(list[100]));
    EXPECT_EQ(path.hops[100].from.address, vm().heap->offset_of(list[depth - 100]));
  }
}

// Each node also has a branch that leads a little way on, so paths leave runs at every step.
RC_GTEST_PROP(PathFinder, FindsTheShortestPathFarFromTheRoot, ()) {
  TestHeap heap(roomy_heap());
  constexpr int count = 1500;
  std::vector<Object*> nodes(count);
  for (Object*& node : nodes) node = heap.node();
  const auto jumps = *rc::gen::container<std::map<int, int>>(rc::gen::inRange(0, count - 9),
                                                             rc::gen::inRange(2, 9));
  std::vector<int> distance(count, count);
  distance[0] = 0;
  for (int from = 0; from + 1 < count; from++) {
    const auto link = [&](uint32_t field, int to) {
      nodes[from]->set<Object*>(field, nodes[to]);
      distance[to] = std::min(distance[to], distance[from] + 1);
    };
    link(TestHeap::left, from + 1);
    if (jumps.contains(from)) link(TestHeap::right, from + jumps.at(from));
  }

  vm().strong_roots->add(nodes[0]);
  const auto picked =
      *rc::gen::container<std::vector<int>>(5, rc::gen::resize(100, rc::gen::inRange(1, count)));
  std::vector<Object*> targets(picked.size());
  std::ranges::transform(picked, targets.begin(), [&](int index) { return nodes[index]; });
  const std::vector<Path> paths = paths_to(targets);
  for (size_t i = 0; i < picked.size(); i++) {
    const Path& path = paths[i];
    RC_ASSERT(path.length() == distance[picked[i]]);
    RC_ASSERT(path.hops.back().to.address == vm().heap->offset_of(targets[i]));
    for (size_t hop = 1; hop < path.hops.size(); hop++) {
      if (path.skipped > 0 && hop == Path::hops_at_each_end) continue;
      RC_ASSERT(path.hops[hop].from.address == path.hops[hop - 1].to.address);
    }
  }
}

TEST(PathFinder, BlamesALastingRootBeforeANearerOne) {
  TestHeap heap;
  Array* table = heap.objects(5);
  const Handle nearer = heap.node();
  table->put(3, nearer.get());
  vm().strong_roots->add(table, /*is_for_jni=*/true);
  const Path path = paths_to({nearer.get()})[0];
  ASSERT_EQ(path.length(), 1);
  EXPECT_EQ(path.hops[0].index, 3);
  EXPECT_EQ(path.hops[0].from.length, 5);
}

TEST(Suspects, TheExampleIsOfTheHeaviestClass) {
  const auto finding = [](uintptr_t klass, uint64_t weight, int64_t length) {
    Path path{.target = {reinterpret_cast<const Klass*>(klass)},
              .root = RootName{.holder = "cache"}};
    path.skipped = length;
    return Finding{{.weight = weight, .site = "put"}, path};
  };
  const Finding findings[] = {finding(8, 500, 9), finding(16, 400, 2), finding(16, 400, 3)};
  const std::vector<Suspect> suspects = rank_suspects(findings);
  ASSERT_EQ(suspects.size(), 1U);
  EXPECT_EQ(suspects[0].estimated_size, 1300U);
  EXPECT_EQ(suspects[0].example, 2U);
}

std::map<std::string, uint64_t> old_weights(const SampleSet& samples, size_t expected_count) {
  std::map<std::string, uint64_t> weights;
  size_t count = 0;
  samples.for_each_old([&](Object* /*object*/, const Sample& sample) {
    weights[sample.site] += sample.weight;
    count++;
  });
  EXPECT_EQ(count, expected_count);
  return weights;
}

TEST(SampleSet, StaysBoundedAndKeepsEachSitesShare) {
  TestHeap heap;
  const Handle object = heap.node();
  SampleSet samples(256);
  for (int i = 0; i < 40'000; i++) {
    samples.add(object.get(), {.weight = 100, .site = i % 4 == 0 ? "rare" : "common"});
    if (i % 1000 == 999) samples.after_collection();
  }
  auto weights = old_weights(samples, 256);
  EXPECT_EQ(weights["rare"] + weights["common"], 4'000'000U);
  EXPECT_NEAR(weights["rare"], 1'000'000, 300'000);
}

TEST(SampleSet, KeepsNothingAlive) {
  TestHeap heap;
  const Handle survivor = heap.node();
  SampleSet samples(8);
  samples.add(survivor.get(), {.weight = 1, .site = "live"});
  samples.add(heap.node(), {.weight = 1, .site = "dead"});
  TestHeap::collect_full();
  samples.after_collection();
  EXPECT_TRUE(old_weights(samples, 1).contains("live"));
}

}  // namespace
}  // namespace cortado::leaks
