#include "vm/oops/metaspace.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "vm/base/random_stream.hpp"
#include "vm/oops/symbol_table.hpp"

namespace cortado {
namespace {

TEST(Metaspace, LentBlocksAreZeroedDoNotOverlapAndAllComeBack) {
  Metaspace space;
  RandomStream random(1);
  std::vector<std::span<std::byte>> blocks;
  const auto give_back_one = [&] {
    std::swap(blocks[random.below(std::ssize(blocks))], blocks.back());
    const std::span<std::byte> block = blocks.back();
    ASSERT_EQ(std::ranges::count(block, std::byte{1}), std::ssize(block));
    space.take_back(block);
    blocks.pop_back();
  };
  for (int i = 0; i < 2000; i++) {
    const size_t size = 8 * (1 + random.below(i % 100 == 0 ? 30'000 : 300));
    const std::span<std::byte> block = blocks.emplace_back(space.lend(size));
    ASSERT_EQ(std::ranges::count(block, std::byte{0}), std::ssize(block));
    std::ranges::fill(block, std::byte{1});
    if (random.below(3) == 0) give_back_one();
  }
  const size_t peak = space.used();
  while (!blocks.empty()) give_back_one();
  EXPECT_EQ(space.used(), 0U);
  EXPECT_EQ(space.committed(), 0U);
  EXPECT_GE(space.peak_used(), peak);
}

TEST(Metaspace, NeighbouringHolesServeOneLargeBlock) {
  Metaspace space;
  const std::span<std::byte> blocks[] = {space.lend(64), space.lend(64), space.lend(64)};
  space.lend(8);
  for (const int index : {0, 2, 1}) space.take_back(blocks[index]);
  EXPECT_EQ(space.lend(192).data(), blocks[2].data());
}

TEST(Metaspace, ItsTwoEndsNeverMeet) {
  Metaspace space;
  space.lend(Metaspace::capacity - 8 * megabyte);
  EXPECT_THROW(space.carve(8 * megabyte + 8), std::bad_alloc);
  space.carve(8 * megabyte);
  EXPECT_THROW(space.lend(8), std::bad_alloc);
}

TEST(SymbolTable, AMortalSymbolGoesWithItsLastHolder) {
  Metaspace space;
  SymbolTable table(space);
  HeldSymbols first;
  HeldSymbols second;
  const Symbol* shared = table.intern("shared", first);
  table.intern("shared", first);
  EXPECT_EQ(table.intern("shared", second), shared);
  const Symbol* adopted = table.intern("adopted", first);
  EXPECT_EQ(table.intern("adopted"), adopted);

  table.release(first);
  EXPECT_EQ(table.find("shared"), shared);
  table.release(second);
  EXPECT_EQ(table.find("shared"), nullptr);
  EXPECT_EQ(table.find("adopted"), adopted);
}

TEST(SymbolTable, RemovingSymbolsHidesNoOthers) {
  constexpr int count = 16'000;
  Metaspace space;
  SymbolTable table(space);
  HeldSymbols halves[2];
  for (int i = 0; i < count; i++) table.intern(std::to_string(i), halves[i % 2]);
  table.release(halves[0]);
  for (int i = 0; i < count; i++) ASSERT_EQ(table.find(std::to_string(i)) != nullptr, i % 2 == 1);
  table.release(halves[1]);
  EXPECT_EQ(space.lent(), 0U);
}

}  // namespace
}  // namespace cortado
