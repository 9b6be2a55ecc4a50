#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/monitors/identity_hash.hpp"

#include <rapidcheck.h>

#include <array>
#include <set>

#include "tests/vm/runtime/threaded_vm.hpp"
#include "vm/oops/metaspace.hpp"

namespace cortado {
namespace {

class MonitorsTest : public ThreadedVm {
 protected:
  // Waits until `count` threads have entered their `wait`, which is when the lock is free again.
  void await_waiters(int count) {
    await([&] { return waiters_ == count && lock_state() == LockState::Unlocked; });
  }

  LockState lock_state() const { return object_.mark().lock_state(); }

  Monitors& monitors_ = *vm_.monitors;
  Object object_{};
  std::atomic<int> waiters_ = 0;
};

TEST_F(MonitorsTest, ExcludesOtherThreadsAndEndsUnlocked) {
  int unguarded_count = 0;
  for (int i = 0; i < 4; i++) {
    spawn([&](JavaThread& /*thread*/) {
      for (int round = 0; round < 5000; round++) {
        const SynchronizedScope lock(&object_);
        const int seen = unguarded_count;
        if (round % 500 == 0) Parker::yield();
        unguarded_count = seen + 1;
      }
    });
  }
  join_all();
  EXPECT_EQ(unguarded_count, 20000);
  EXPECT_EQ(lock_state(), LockState::Unlocked);
}

TEST_F(MonitorsTest, AContenderInflatesTheLockAndIsCountedAsBlocked) {
  spawn([&](JavaThread& /*thread*/) {
    const SynchronizedScope lock(&object_);
    waiters_++;
    await([&] { return lock_state() == LockState::Inflated; });
  });
  await([&] { return waiters_ == 1; });
  spawn([&](JavaThread& thread) {
    const SynchronizedScope lock(&object_);
    EXPECT_EQ(thread.status.blocked.count, 1);
    EXPECT_EQ(thread.status.current, ThreadStatus::Runnable);
  });
  join_all();
  EXPECT_EQ(lock_state(), LockState::Unlocked);
}

TEST_F(MonitorsTest, WaitReleasesEveryLevelAndNotifyGoesInOrder) {
  std::vector<int> order;
  for (int i = 0; i < 3; i++) {
    spawn([&, i](JavaThread& thread) {
      const SynchronizedScope outer(&object_);
      const SynchronizedScope inner(&object_);
      waiters_++;
      monitors_.wait(&object_, 0);
      EXPECT_EQ(thread.locks.entries().size(), 2U);
      order.push_back(i);
      monitors_.notify(&object_);
    });
    await_waiters(i + 1);
  }
  spawn([&](JavaThread& /*thread*/) {
    const SynchronizedScope lock(&object_);
    monitors_.notify(&object_);
  });
  join_all();
  EXPECT_EQ(order, (std::vector{0, 1, 2}));
}

TEST_F(MonitorsTest, NotifyAllLeavesTheWaitersOfAnotherObjectInTheSameBucket) {
  Object neighbour{};
  neighbour.mark_bits = object_.mark_bits = MarkWord{}.with_hash(7).bits;
  std::atomic<bool> is_notified = false;
  spawn([&](JavaThread& /*thread*/) {
    const SynchronizedScope lock(&object_);
    waiters_++;
    monitors_.wait(&object_, 0);
    EXPECT_TRUE(is_notified);
  });
  await_waiters(1);
  spawn([&](JavaThread& /*thread*/) {
    const SynchronizedScope other(&neighbour);
    monitors_.notify_all(&neighbour);
    monitors_.wait(&neighbour, 10);
    const SynchronizedScope lock(&object_);
    is_notified = true;
    monitors_.notify_all(&object_);
  });
  join_all();
}

TEST_F(MonitorsTest, DetachingReleasesWhatIsStillLocked) {
  spawn([&](JavaThread& /*thread*/) {
    monitors_.enter(&object_);
    monitors_.enter(&object_);
  });
  join_all();
  EXPECT_EQ(lock_state(), LockState::Unlocked);
}

TEST_F(MonitorsTest, AnObjectIsLockedExactlyWhileEntersOutnumberExits) {
  JavaThread& thread = JavaThread::attach();
  EXPECT_TRUE(rc::check([&](const std::vector<std::pair<uint8_t, bool>>& steps) {
    std::array<Object, 3> objects{};
    std::array<int, 3> levels{};
    bool always_agreed = true;
    for (const auto& [choice, wants_exit] : steps) {
      const size_t i = choice % objects.size();
      const bool exits = wants_exit && levels[i] > 0;
      exits ? monitors_.exit(&objects[i]) : monitors_.enter(&objects[i]);
      levels[i] += exits ? -1 : 1;
      always_agreed &= (objects[i].mark().lock_state() == LockState::Locked) == (levels[i] > 0);
    }
    while (!thread.locks.entries().empty()) monitors_.exit(thread.locks.entries()[0].object);
    RC_ASSERT(always_agreed);
  }));
  thread.detach();
}

TEST_F(MonitorsTest, IdentityHashesAreStableSpreadAndLeaveTheLockAlone) {
  // A hash depends on the object's class, so these objects need one.
  static Klass plain;
  plain.name = intern("Plain");
  plain.layout = LayoutHelper::of_instance(sizeof(Object));
  object_.narrow_klass = narrow_pointer(&plain);
  spawn([&](JavaThread& /*thread*/) {
    const SynchronizedScope lock(&object_);
    const int32_t hash = identity_hash(&object_);
    EXPECT_GT(hash, 0);
    EXPECT_EQ(identity_hash(&object_), hash);
    EXPECT_EQ(lock_state(), LockState::Locked);

    std::set<int32_t> hashes;
    for (Object& fresh : std::vector<Object>(1000)) {
      fresh.narrow_klass = object_.narrow_klass;
      hashes.insert(identity_hash(&fresh));
    }
    EXPECT_GT(hashes.size(), 990U);
  });
  join_all();
}

}  // namespace
}  // namespace cortado
