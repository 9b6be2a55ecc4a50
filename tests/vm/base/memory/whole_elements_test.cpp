#include "vm/base/memory/whole_elements.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstring>

namespace cortado {
namespace {

TEST(MoveWholeElements, AgreesWithMemmoveForEveryOverlap) {
  constexpr size_t from = 40;
  std::array<std::byte, 160> original{};
  for (size_t i = 0; i < original.size(); i++) original[i] = static_cast<std::byte>(i);
  for (size_t to = 0; to <= 2 * from; to++) {
    for (size_t size = 0; size <= 2 * from; size++) {
      auto expected = original;
      auto actual = original;
      std::memmove(&expected[to], &expected[from], size);
      move_whole_elements(&actual[to], &actual[from], size);
      ASSERT_EQ(actual, expected) << size << " bytes to " << to;
    }
  }
}

}  // namespace
}  // namespace cortado
