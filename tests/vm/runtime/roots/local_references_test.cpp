#include "vm/runtime/roots/local_references.hpp"

#include <gtest/gtest.h>

#include <utility>

#include "vm/oops/object.hpp"

namespace cortado {
namespace {

class LocalReferencesTest : public testing::Test {
 protected:
  int count_roots() {
    int count = 0;
    references.visit_roots([&](Object**) { count++; });
    return count;
  }

  LocalReferences references;
  Object kept{};
  Object other{};
};

TEST_F(LocalReferencesTest, SlotsStayPutWhileTheFrameGrows) {
  Object** first = references.add(&kept);
  for (int i = 0; i < 10'000; i++) references.add(&other);
  EXPECT_TRUE(references.contains(first));
  EXPECT_EQ(*first, &kept);
  EXPECT_EQ(count_roots(), 10'001);
}

TEST_F(LocalReferencesTest, DeletingInALoopTakesConstantSpace) {
  Object** first = references.add(&kept);
  Object** previous = references.add(&other);
  for (int i = 0; i < 10'000; i++) {
    references.remove(std::exchange(previous, references.add(&other)));
  }
  EXPECT_LT(references.capacity(), 100U);
  EXPECT_EQ(*first, &kept);
  EXPECT_EQ(count_roots(), 2);
}

TEST_F(LocalReferencesTest, ACallClosesTheFramesThatItLeftOpen) {
  references.add(&kept);
  {
    const LocalReferences::CallScope call(references);
    references.add(&other);
    references.push_frame();
    references.add(&other);
  }
  EXPECT_EQ(count_roots(), 1);
}

TEST_F(LocalReferencesTest, ACallCannotPopItsCallersFrame) {
  references.push_frame();
  references.add(&kept);
  const LocalReferences::CallScope call(references);
  references.add(&other);
  references.pop_frame();
  EXPECT_EQ(count_roots(), 2);
}

}  // namespace
}  // namespace cortado
