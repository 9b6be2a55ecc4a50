#include "codecache/code_heap.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "vm/base/units.hpp"

namespace cortado {
namespace {

constexpr size_t segment = CodeHeap::segment_size;

// The heap never looks at an owner, so any distinct addresses will do.
Nmethod* owner(size_t number) {
  static char owners[4096];
  return reinterpret_cast<Nmethod*>(&owners[number % sizeof owners]);
}

// "r-x", for example.
std::string permissions_at(const void* address) {
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    const uintptr_t start = std::stoull(line, nullptr, 16);
    const uintptr_t end = std::stoull(line.substr(line.find('-') + 1), nullptr, 16);
    const auto wanted = reinterpret_cast<uintptr_t>(address);
    if (start <= wanted && wanted < end) return line.substr(line.find(' ') + 1, 3);
  }
  return "unmapped";
}

TEST(CodeHeap, MapsNothingUntilItIsUsed) {
  const CodeHeap heap(64 * kilobyte);
  EXPECT_EQ(heap.start(), nullptr);
  EXPECT_EQ(heap.owner_of(&heap), nullptr);
  EXPECT_EQ(heap.largest_hole(), 64 * kilobyte);
}

TEST(CodeHeap, IsNeverWritableAndExecutableAtOneAddress) {
  CodeHeap heap(64 * kilobyte);
  const std::byte* code = heap.allocate(segment, owner(1));
  *heap.writable(code) = std::byte{42};
  EXPECT_EQ(*code, std::byte{42});
  EXPECT_EQ(permissions_at(code), "r-x");
  EXPECT_EQ(permissions_at(heap.writable(code)), "rw-");
}

TEST(CodeHeap, CanBeTooFragmentedForWhatIsFree) {
  constexpr size_t quarter = 16 * kilobyte;
  CodeHeap heap(4 * quarter);
  std::vector<const std::byte*> blocks(4);
  for (const std::byte*& block : blocks) block = heap.allocate(quarter, owner(1));
  heap.release(blocks[0], quarter);
  heap.release(blocks[2], quarter);
  EXPECT_EQ(heap.free(), 2 * quarter);
  EXPECT_EQ(heap.allocate(2 * quarter, owner(2)), nullptr);

  heap.release(blocks[1], quarter);
  EXPECT_EQ(heap.allocate(3 * quarter, owner(2)), blocks[0]);
}

// The owner of each segment, searched in the slowest way.
struct Model {
  std::vector<Nmethod*> owners;

  std::optional<size_t> first_fit(size_t count) {
    const auto found = std::search_n(owners.begin(), owners.end(), count, nullptr);
    if (found == owners.end()) return std::nullopt;
    return found - owners.begin();
  }

  size_t longest_free_run() const {
    size_t longest = 0;
    size_t run = 0;
    for (const Nmethod* code : owners) {
      run = code == nullptr ? run + 1 : 0;
      longest = std::max(longest, run);
    }
    return longest;
  }
};

RC_GTEST_PROP(CodeHeap, AgreesWithAModel, (const std::vector<uint16_t>& choices)) {
  struct Block {
    size_t first;
    size_t count;
  };
  CodeHeap heap(128 * kilobyte);
  Model model{std::vector<Nmethod*>(heap.capacity() / segment)};
  std::vector<Block> live;
  size_t allocations = 0;

  for (const size_t choice : choices) {
    if (choice % 3 == 0 && !live.empty()) {
      std::swap(live[choice / 3 % live.size()], live.back());
      const Block block = live.back();
      live.pop_back();
      heap.release(heap.start() + block.first * segment, block.count * segment);
      std::fill_n(&model.owners[block.first], block.count, nullptr);
    } else {
      const size_t count = choice % 300 + 1;
      Nmethod* code = owner(++allocations);
      const std::optional<size_t> first = model.first_fit(count);
      const std::byte* block = heap.allocate(count * segment, code);
      RC_ASSERT((block == (first ? heap.start() + *first * segment : nullptr)));
      if (!first) continue;
      std::fill_n(&model.owners[*first], count, code);
      live.push_back({*first, count});
    }
    RC_ASSERT(heap.free() == std::ranges::count(model.owners, nullptr) * segment);
    RC_ASSERT(heap.largest_hole() == model.longest_free_run() * segment);
  }

  RC_PRE(allocations > 0U);
  std::vector<Nmethod*> found(model.owners.size());
  for (size_t i = 0; i < found.size(); i++) {
    found[i] = heap.owner_of(heap.start() + i * segment + i % segment);
  }
  RC_ASSERT((found == model.owners));
}

}  // namespace
}  // namespace cortado
