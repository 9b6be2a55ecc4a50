#include "vm/base/memory/arena.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace cortado {
namespace {

TEST(Arena, BlocksAreAlignedAndDoNotOverlap) {
  Arena arena(MemoryTag::Compiler);
  std::vector<std::span<uint8_t>> blocks;
  for (size_t i = 0; i < 1000; i++) {
    const size_t size = i % 100 == 1 ? 100'000 : i * 7 % 300;
    const size_t alignment = size_t{1} << i % 8;
    auto* block = static_cast<uint8_t*>(arena.allocate(size, alignment));
    ASSERT_NE(block, nullptr);
    ASSERT_EQ(reinterpret_cast<uintptr_t>(block) % alignment, 0U);
    std::ranges::fill(blocks.emplace_back(block, size), static_cast<uint8_t>(i));
  }
  size_t total = 0;
  for (size_t i = 0; i < blocks.size(); i++) {
    ASSERT_EQ(std::ranges::count(blocks[i], static_cast<uint8_t>(i)), std::ssize(blocks[i]));
    total += blocks[i].size();
  }
  EXPECT_LT(arena.footprint(), total + 80 * kilobyte);
}

TEST(Arena, ConstructsObjectsAndZeroesArrays) {
  Arena arena(MemoryTag::Compiler);
  EXPECT_EQ((arena.make<std::pair<int, double>>(1, 2.5)->second), 2.5);
  EXPECT_EQ(std::ranges::count(arena.make_array<int>(5000), 0), 5000);
}

TEST(Arena, RefusesSizesThatOverflow) {
  Arena arena(MemoryTag::Compiler);
  EXPECT_THROW(arena.allocate(SIZE_MAX - 4), std::bad_alloc);
  EXPECT_THROW(arena.make_array<int64_t>(SIZE_MAX / 4), std::bad_alloc);
}

}  // namespace
}  // namespace cortado
