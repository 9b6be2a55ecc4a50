#include "vm/runtime/safepoint.hpp"

#include "tests/vm/runtime/threaded_vm.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

class SafepointTest : public ThreadedVm {
 protected:
  void execute(FunctionRef<void()> operation) { vm_.vm_thread->execute("Test", operation); }

  std::atomic<int> ready_ = 0;
  std::atomic<bool> done_ = false;
};

TEST_F(SafepointTest, NoThreadIsInTheHeapDuringAnOperation) {
  std::atomic<int> in_heap = 0;
  const auto touch_heap = [&] {
    in_heap++;
    Parker::yield();
    in_heap--;
  };
  // These poll, cross to native code and back, and come and go.
  spawn([&](JavaThread& thread) {
    for (ready_++; !done_; thread.answer_poll()) touch_heap();
  });
  spawn([&](JavaThread& /*thread*/) {
    for (ready_++; !done_; touch_heap()) const NativeScope native;
  });
  spawn([&](JavaThread& /*thread*/) {
    const BlockedScope blocked;
    for (ready_++; !done_;) {
      std::thread([&] {
        JavaThread& visitor = JavaThread::attach();
        touch_heap();
        visitor.detach();
      }).join();
    }
  });
  await([&] { return ready_ == 3; });

  int intruders = 0;
  for (int round = 0; round < 200; round++) {
    execute([&] {
      intruders += in_heap;
      Parker::yield();
      intruders += in_heap;
    });
  }
  done_ = true;
  join_all();
  EXPECT_EQ(intruders, 0);
}

TEST_F(SafepointTest, ANativeThreadIsNotWaitedForButStopsOnItsWayBack) {
  std::atomic<JavaThread*> native_thread = nullptr;
  std::atomic<bool> has_returned = false;
  spawn([&](JavaThread& thread) {
    {
      const NativeScope native;
      native_thread = &thread;
      await([&] { return done_.load(); });
    }
    has_returned = true;
  });
  await([&] { return native_thread != nullptr; });

  execute([&] {
    done_ = true;
    await([&] { return has_returned || native_thread.load()->attendance.is_stopped; });
    EXPECT_FALSE(has_returned);
  });
  join_all();
  EXPECT_EQ(safepoint_statistics().total.threads_waited_for, 0);
  EXPECT_EQ(safepoint_statistics().total.threads_already_safe, 1);
}

TEST_F(SafepointTest, RequestsFromManyThreadsRunOneAtATime) {
  int unguarded_count = 0;
  for (int i = 0; i < 4; i++) {
    spawn([&](JavaThread& /*thread*/) {
      for (int round = 0; round < 50; round++) execute([&] { unguarded_count++; });
    });
  }
  join_all();
  EXPECT_EQ(unguarded_count, 200);
  EXPECT_EQ(safepoint_statistics().total.count, 200);
}

TEST_F(SafepointTest, CleanupComesBeforeTheOperationAndANestedOneSharesTheSafepoint) {
  std::string order;
  vm_.vm_thread->safepoint().add_cleanup_task("note", [&] { order += "cleanup "; });
  execute([&] {
    order += vm_.vm_thread->is_at_safepoint() ? "outer " : "running ";
    execute([&] { order += "inner"; });
  });
  EXPECT_EQ(order, "cleanup outer inner");
  EXPECT_FALSE(vm_.vm_thread->is_at_safepoint());
}

TEST_F(SafepointTest, StatisticsAreKeptForEachOperation) {
  for (const char* name : {"First", "Second", "First"}) vm_.vm_thread->execute(name, [] {});
  const SafepointReport report = safepoint_statistics();
  ASSERT_EQ(report.operations.size(), 2U);
  EXPECT_EQ(report.operations[0].name, "First");
  EXPECT_EQ(report.operations[0].statistics.count, 2);
  EXPECT_EQ(report.total.total_time, report.operations[0].statistics.total_time +
                                         report.operations[1].statistics.total_time);
}

TEST_F(SafepointTest, RunningOutOfMemoryInAnOperationReachesTheRequester) {
  EXPECT_THROW(execute([] { throw std::bad_alloc(); }), std::bad_alloc);
  EXPECT_FALSE(vm_.vm_thread->is_at_safepoint());
}

struct TimeoutCounter final : EventSink {
  void receive(const PostedEvent& /*event*/) override { count++; }
  std::atomic<int> count = 0;
};

TEST_F(SafepointTest, ATimeoutNamesOnlyTheLateThread) {
  vm_.flags.SafepointTimeout = true;
  vm_.flags.SafepointTimeoutDelay = 1;
  TimeoutCounter timeouts;
  timeouts.subscribe(EventId::SafepointTimeout);
  spawn([&](JavaThread& /*thread*/) {
    ready_++;
    await([&] { return timeouts.count > 0; });
  });
  spawn([&](JavaThread& /*thread*/) {
    const BlockedScope blocked;
    ready_++;
    await([&] { return done_.load(); });
  });
  await([&] { return ready_ == 2; });

  execute([&] { done_ = true; });
  join_all();
  EXPECT_EQ(timeouts.count, 1);
  EXPECT_EQ(safepoint_statistics().total.timeouts, 1);
}

TEST_F(SafepointTest, SafepointALotStopsTheWorldUnasked) {
  vm_.flags.SafepointALot = true;
  vm_.vm_thread->start();
  await([] { return safepoint_statistics().total.count >= 3; });
  EXPECT_EQ(safepoint_statistics().operations.at(0).name, "SafepointALot");
}

TEST_F(SafepointTest, AnOperationCanMoveEveryRootOfAThread) {
  spawn([&](JavaThread& thread) {
    Object from{};
    Object to{};
    const Handle handle = &from;
    thread.locks.push({&from, nullptr, false});
    thread.pending_exception = &from;
    execute([&] {
      vm_.threads->for_each(
          [&](JavaThread& stopped) { stopped.visit_roots([&](Object** root) { *root = &to; }); });
    });
    EXPECT_EQ(handle.get(), &to);
    EXPECT_EQ(thread.take_exception(), &to);
    ASSERT_TRUE(thread.locks.holds(&to));
    thread.locks.erase(thread.locks.find(&to));
  });
  join_all();
}

}  // namespace
}  // namespace cortado
