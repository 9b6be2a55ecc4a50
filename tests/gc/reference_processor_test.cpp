#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/gc/test_heap.hpp"

#include "vm/base/flags.hpp"

namespace cortado {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr const ReferenceLayout& layout = TestHeap::reference_layout;

Object* referent_of(const Handle& reference) { return reference->get<Object*>(layout.referent); }

// Does what the Reference Handler thread does.
std::vector<Object*> take_pending() {
  std::vector<Object*> pending;
  for (Object* next = vm().pending_references->take_all(); next != nullptr;) {
    pending.push_back(next);
    next = next->get<Object*>(layout.discovered);
    pending.back()->set<Object*>(layout.discovered, nullptr);
  }
  return pending;
}

// The parameter is a kind of collection of the default collector, or the name of another collector.
class References : public testing::TestWithParam<std::string> {
 protected:
  static Flags flags() {
    if (GetParam() == "semispace") return collector_flags("semispace", 8 * megabyte);
    return heap_flags(80 * kilobyte, 4 * megabyte);
  }

  void collect() {
    if (GetParam() == "young") return heap.fill_eden();
    TestHeap::collect_full();
  }

  TestHeap heap{flags()};
};

TEST_P(References, WeakFollowsALiveReferentAndLosesADeadOne) {
  Handle referent = heap.node();
  const Handle weak = heap.reference(ReferenceKind::Weak, referent);
  Object** weak_root = vm().weak_roots->add(referent.get());
  collect();
  EXPECT_EQ(referent_of(weak), referent.get());
  EXPECT_EQ(*weak_root, referent.get());
  EXPECT_THAT(take_pending(), IsEmpty());

  referent = nullptr;
  collect();
  collect();  // the pending list is a root
  EXPECT_EQ(referent_of(weak), nullptr);
  EXPECT_EQ(*weak_root, nullptr);
  EXPECT_FALSE(vm().pending_references->is_empty());
  EXPECT_THAT(take_pending(), UnorderedElementsAre(weak.get()));
}

TEST_P(References, ADeadReferenceIsNotMadePending) {
  heap.reference(ReferenceKind::Weak, heap.node());
  collect();
  EXPECT_THAT(take_pending(), IsEmpty());
}

TEST_P(References, WeakIsClearedBeforeFinalizationAndPhantomAfter) {
  Handle object = heap.node(7);
  const Handle weak = heap.reference(ReferenceKind::Weak, object);
  Handle final = heap.reference(ReferenceKind::Final, object);
  const Handle phantom = heap.reference(ReferenceKind::Phantom, object);
  object = nullptr;
  collect();
  EXPECT_THAT(take_pending(), UnorderedElementsAre(weak.get(), final.get()));
  EXPECT_EQ(referent_of(final)->get<int64_t>(TestHeap::number), 7);
  EXPECT_EQ(referent_of(phantom), referent_of(final));

  collect();
  EXPECT_THAT(take_pending(), IsEmpty());
  final = nullptr;
  collect();
  EXPECT_THAT(take_pending(), UnorderedElementsAre(phantom.get()));
  EXPECT_EQ(referent_of(phantom), nullptr);
}

TEST_P(References, ObjectsThatReferToEachOtherAreFinalizedTogether) {
  const Handle first = heap.reference(ReferenceKind::Final, heap.node());
  const Handle second = heap.reference(ReferenceKind::Final, heap.node());
  referent_of(first)->set<Object*>(TestHeap::left, referent_of(second));
  referent_of(second)->set<Object*>(TestHeap::left, referent_of(first));
  collect();
  EXPECT_THAT(take_pending(), UnorderedElementsAre(first.get(), second.get()));
}

TEST_P(References, SoftLastsUntilItHasGoneUnusedForLong) {
  const Handle soft = heap.reference(ReferenceKind::Soft, heap.node());
  collect();
  EXPECT_NE(referent_of(soft), nullptr);
  soft.set<int64_t>(layout.soft_timestamp, -10'000);
  collect();
  EXPECT_EQ(referent_of(soft), nullptr);
}

TEST_P(References, SoftGivesWayBeforeTheHeapIsExhausted) {
  vm().flags.SoftRefLRUPolicyMSPerMB = 1 << 30;
  const Handle soft = heap.reference(ReferenceKind::Soft, heap.bytes(2 * megabyte));
  collect();
  EXPECT_NE(referent_of(soft), nullptr);
  EXPECT_NE(heap.bytes(3 * megabyte), nullptr);
  EXPECT_EQ(referent_of(soft), nullptr);
}

INSTANTIATE_TEST_SUITE_P(Collections, References, testing::Values("young", "full", "semispace"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace cortado
