// Runs random programs against the heap and against a model of it, and compares the two graphs.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>

#include "tests/gc/test_heap.hpp"

#include "gc/collector.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

// An object is known by its identity hash, so each comparison also shows that marks survive.
using Id = uint32_t;

struct ModelObject {
  size_t size = 0;
  std::vector<Id> fields;
};

std::vector<NarrowRef*> fields_of(const Object* object) {
  std::vector<NarrowRef*> fields;
  object->for_each_reference([&](NarrowRef* field) { fields.push_back(field); });
  return fields;
}

Id id_of(const Object* object) { return object == nullptr ? 0 : object->mark().hash(); }

size_t bytes_in_objects() {
  size_t bytes = 0;
  vm().vm_thread->execute("Count", [&] {
    vm().heap->for_each_object([&](const Object* object) { bytes += object->size(); });
  });
  return bytes;
}

class RandomProgram {
 public:
  RandomProgram(const Flags& flags, uint32_t seed)
      : heap_(flags, TestHeap::Start::Booting), random_(seed) {}

  void run() {
    for (int i = 0; i < 40; i++) mutate();
    vm().heap->end_boot();
    for (int i = 0; i < 600; i++) {
      const int64_t collections = TestHeap::collections();
      step();
      if (TestHeap::collections() != collections) compare();
    }
    TestHeap::collect_full();
    const size_t clock_holder = TestHeap::node_size;
    RC_ASSERT(bytes_in_objects() == compare() + clock_holder);
    const GcStatistics after = TestHeap::statistics();
    if (heap_collector_type().traces_boot_space) {
      RC_ASSERT(after.used_bytes + after.boot_space_bytes == bytes_in_objects());
    }
  }

 private:
  static constexpr size_t root_count = 12;

  size_t below(size_t limit) { return random_() % limit; }

  void step() {
    switch (below(100)) {
      case 0: return TestHeap::collect_full();
      case 1:
      case 2: return heap_.fill_eden();
      case 3: return replace_table_root();
      default: return mutate();
    }
  }

  void mutate() {
    Handle& root = roots_[below(root_count)];
    const size_t choice = below(10);
    if (choice < 4) return allocate_into(root);
    const Handle& holder = roots_[below(root_count)];
    const std::vector<NarrowRef*> fields = holder ? fields_of(holder.get()) : no_fields_;
    if (fields.empty()) return;
    const size_t index = below(fields.size());
    if (choice < 9) {
      store_reference(fields[index], root.get());
      model_[id_of(holder.get())].fields[index] = id_of(root.get());
    } else {
      root = load_reference(fields[index]);
    }
    note_roots();
  }

  Object* allocate_something() {
    const auto length = static_cast<int32_t>(below(below(8) == 0 ? 1500 : 20));
    switch (below(5)) {
      case 0: return heap_.bytes(length);
      case 1: return heap_.objects(length);
      case 2: return heap_.mirror(length);
      default: return heap_.node();
    }
  }

  void allocate_into(Handle& root) {
    Object* object = allocate_something();
    if (object == nullptr) return;
    const Id id = model_.size() + 1;
    const auto lock = static_cast<LockState>(id % 3);
    object->mark_bits = object->mark().with_hash(id).with_lock_state(lock).bits;
    const std::vector<NarrowRef*> fields = fields_of(object);
    RC_ASSERT(std::all_of(fields.begin(), fields.end(), [](auto* field) { return *field == 0; }));
    model_[id] = {object->size(), std::vector<Id>(fields.size())};
    if (object->klass()->kind == KlassKind::PrimitiveArray) {
      std::ranges::fill(object->as_array()->elements<uint8_t>(), id);
    } else if (!fields.empty()) {
      store_reference(fields[0], root.get());
      model_[id].fields[0] = id_of(root.get());
    }
    root = object;
    note_roots();
  }

  void replace_table_root() {
    if (table_root_ != nullptr) vm().strong_roots->remove(table_root_);
    table_root_ = vm().strong_roots->add(roots_[below(root_count)].get());
    table_root_id_ = id_of(*table_root_);
  }

  void note_roots() {
    for (size_t i = 0; i < root_count; i++) root_ids_[i] = id_of(roots_[i].get());
  }

  // Returns the bytes that are reachable.
  size_t compare() {
    std::vector<std::pair<const Object*, Id>> unchecked;
    for (size_t i = 0; i < root_count; i++) unchecked.emplace_back(roots_[i].get(), root_ids_[i]);
    if (table_root_ != nullptr) unchecked.emplace_back(*table_root_, table_root_id_);
    std::map<Id, const Object*> seen;
    size_t bytes = 0;
    while (!unchecked.empty()) {
      const Object* object = unchecked.back().first;
      const Id id = unchecked.back().second;
      unchecked.pop_back();
      RC_ASSERT(id_of(object) == id);
      if (object == nullptr) continue;
      if (!seen.emplace(id, object).second) {
        RC_ASSERT(seen[id] == object);
        continue;
      }
      compare_content(object, id);
      bytes += object->size();
      size_t index = 0;
      object->for_each_reference([&](const NarrowRef* field) {
        const Id expected = model_[id].fields[index++];
        if (*field != 0 || expected != 0) unchecked.emplace_back(decode(*field), expected);
      });
    }
    return bytes;
  }

  void compare_content(const Object* object, Id id) {
    RC_ASSERT(object->size() == model_[id].size);
    RC_ASSERT(static_cast<Id>(object->mark().lock_state()) == id % 3);
    if (object->klass()->kind != KlassKind::PrimitiveArray) return;
    const std::span<uint8_t> content = object->as_array()->elements<uint8_t>();
    RC_ASSERT(std::ranges::count(content, static_cast<uint8_t>(id)) == std::ssize(content));
  }

  TestHeap heap_;
  std::mt19937 random_;
  std::map<Id, ModelObject> model_;
  std::array<Handle, root_count> roots_;
  std::array<Id, root_count> root_ids_{};
  Object** table_root_ = nullptr;
  Id table_root_id_ = 0;
  const std::vector<NarrowRef*> no_fields_;
};

// Heaps this small are often full, so promotion fails and full collections overflow into eden.
Flags random_flags() {
  Flags flags = heap_flags(*rc::gen::element(1, 3, 8, 40) * kilobyte,
                           *rc::gen::element(3, 8, 24, 200) * kilobyte);
  if (*rc::gen::arbitrary<bool>()) flags.MaxNewSize = std::exchange(flags.NewSize, kilobyte);
  flags.InitialHeapSize = 4 * kilobyte;
  flags.SurvivorRatio = *rc::gen::element(1, 8);
  flags.MaxTenuringThreshold = *rc::gen::element(0, 2, 15);
  flags.PretenureSizeThreshold = *rc::gen::element(0, 0, 64);
  flags.GCALotInterval = *rc::gen::element(0, 0, 7);
  flags.UseTLAB = *rc::gen::element(true, true, false);
  return flags;
}

TEST(RandomGraph, IsIntactAfterEveryCollection) {
  GcStatistics seen;
  EXPECT_TRUE(rc::check([&] {
    RandomProgram program(random_flags(), *rc::gen::noShrink(rc::gen::arbitrary<uint32_t>()));
    program.run();
    seen.promotion_failures += TestHeap::statistics().promotion_failures;
    seen.dirty_cards += TestHeap::statistics().dirty_cards;
  }));
  EXPECT_GT(seen.promotion_failures, 0);
  EXPECT_GT(seen.dirty_cards, 0);
}

TEST(RandomGraph, IsIntactUnderTheOtherCollectors) {
  for (const char* collector : {"semispace"}) {
    EXPECT_TRUE(rc::check(collector, [&] {
      Flags flags = collector_flags(collector, *rc::gen::element(8, 24, 200) * kilobyte);
      flags.InitialHeapSize = 4 * kilobyte;
      flags.GCALotInterval = *rc::gen::element(0, 0, 7);
      flags.UseTLAB = *rc::gen::element(true, true, false);
      RandomProgram(flags, *rc::gen::noShrink(rc::gen::arbitrary<uint32_t>())).run();
    }));
  }
}

}  // namespace
}  // namespace cortado
