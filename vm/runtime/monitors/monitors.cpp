#include "vm/runtime/monitors/monitors.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <utility>

#include "vm/base/events.hpp"
#include "vm/base/host.hpp"
#include "vm/base/linked_queue.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/monitors/identity_hash.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/waiting.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

constexpr size_t bucket_count = 256;

// Returns false if the state is not `from`. A new hash may change the rest of the mark at any time.
bool change_lock_state(Object* object, LockState from, LockState to) {
  for (MarkWord mark = object->mark(); mark.lock_state() == from;) {
    if (object->compare_and_set_mark(mark, mark.with_lock_state(to))) return true;
  }
  return false;
}

// Most locks are held for less time than it takes to fall asleep and be woken.
bool spin_to_lock(Object* object, LockState locked) {
  // The owner could not unlock while this thread spins.
  if (host_traits().runs_one_thread_at_a_time)
    return change_lock_state(object, LockState::Unlocked, locked);
  constexpr int attempts = 6;
  for (int attempt = 0; attempt < attempts; attempt++) {
    if (change_lock_state(object, LockState::Unlocked, locked)) return true;
    // Each look takes the mark's cache line away from the owner, so look less and less often.
    for (int pause = 0; pause < 4 << attempt; pause++) __builtin_ia32_pause();
  }
  return false;
}

// Makes sure that the owner will look in the table when it unlocks. False if there is no owner.
bool inflate(Object* object) {
  return change_lock_state(object, LockState::Locked, LockState::Inflated) ||
         object->mark().lock_state() == LockState::Inflated;
}

HeldLock* require_owner(const Object* object) {
  HeldLock* entry = JavaThread::current().locks.find(object);
  if (entry == nullptr) throw_new(errors::illegal_monitor_state, "current thread is not owner");
  return entry;
}

// After entries have moved or gone: of those that hold an object, all but the oldest are recursive.
void mark_recursive_entries(std::span<HeldLock> entries, const Object* object) {
  bool has_older = false;
  for (HeldLock& entry : entries) {
    if (entry.object == object) entry.is_recursive = std::exchange(has_older, true);
  }
}

void post_action(std::string_view action, const Object* monitor, size_t woken = 0) {
  CORTADO_POST(MonitorAction, .action = action, .monitor_class = monitor->klass()->name->view(),
               .woken = static_cast<int64_t>(woken), .monitor = monitor);
}

}  // namespace

// A thread that cannot go on without a monitor. It changes place only under its bucket's Mutex.
struct Monitors::Waiter {
  enum class Place : uint8_t { Outside, WaitSet, EntryQueue, Woken };

  explicit Waiter(Object* object) { thread.awaited_monitor = object; }
  ~Waiter() { thread.awaited_monitor = nullptr; }
  Waiter(const Waiter&) = delete;
  Waiter& operator=(const Waiter&) = delete;

  // Kept in the thread, where the collector updates it and a thread dump finds it.
  Object* object() const { return thread.awaited_monitor; }

  JavaThread& thread = JavaThread::current();
  std::atomic<Place> place = Place::Outside;
  Waiter* previous = nullptr;
  Waiter* next = nullptr;
};

// The waiters for all the objects that hash to one place, oldest first.
struct Monitors::Bucket {
  Mutex mutex;
  LinkedQueue<Waiter> wait_set;
  LinkedQueue<Waiter> entry_queue;

  static Waiter* find(Waiter* from, const Object* object) {
    while (from != nullptr && from->object() != object) from = from->next;
    return from;
  }
};

Monitors::Monitors() : buckets_(std::make_unique<Bucket[]>(bucket_count)) {}
Monitors::~Monitors() = default;

Monitors::Bucket& Monitors::bucket_of(Object* object) {
  return buckets_[identity_hash_for_vm(object) % bucket_count];
}

// From the cheapest case to the dearest: the lock is free, we hold it already, it is freed while we
// spin, or we must sleep.
void Monitors::enter(const Handle& object, const void* frame) {
  JavaThread& thread = JavaThread::current();
  // First, so that nothing can fail once the mark says that the object is locked.
  thread.locks.make_room();
  if (thread.locks.try_enter(object.get(), frame)) return;
  if (thread.locks.holds(object.get())) return thread.locks.push({object.get(), frame, true});
  if (spin_to_lock(object.get(), LockState::Locked)) {
    return thread.locks.push({object.get(), frame, false});
  }

  const StatusScope blocked(ThreadStatus::BlockedOnMonitor);
  Waiter self(object.get());
  post_action("contend", object.get());
  contend(self);
  thread.locks.push({object.get(), frame, false});
  CORTADO_POST(MonitorContended, .thread = thread.name(),
               .monitor_class = object->klass()->external_name(), .duration = blocked.duration(),
               .monitor = object.get());
}

// Returns with the mark locked.
void Monitors::contend(Waiter& self) {
  using Place = Waiter::Place;
  Bucket& bucket = bucket_of(self.object());
  while (true) {
    // Returns at once unless we are queued. The object may move during the sleep, so it is always
    // read through `self`.
    self.thread.block_until([&] { return self.place != Place::EntryQueue; }, clock::forever);
    // Whoever was woken answers for the contenders that may be queued behind it.
    const bool was_woken = self.place == Place::Woken;
    if (spin_to_lock(self.object(), was_woken ? LockState::Inflated : LockState::Locked)) return;

    const MutexLock lock(bucket.mutex);
    // If the owner has just left, nobody would ever wake us, so try again.
    if (!inflate(self.object())) continue;
    self.place = Place::EntryQueue;
    if (was_woken) {
      bucket.entry_queue.push_front(self);  // it lost the race, but keeps its place in the queue
    } else {
      bucket.entry_queue.push_back(self);
    }
  }
}

void Monitors::exit(Object* object) {
  HeldLock* entry = require_owner(object);
  const bool is_last_level = !entry->is_recursive;
  JavaThread::current().locks.erase(entry);
  if (is_last_level) release(object);
}

// The entry goes to the bottom of the stack, so that each frame still finds its own on top.
void Monitors::enter_for_jni(const Handle& object) {
  enter(object);
  const std::span<HeldLock> held = JavaThread::current().locks.entries();
  std::rotate(held.begin(), held.end() - 1, held.end());
  mark_recursive_entries(held, object.get());
}

void Monitors::exit_for_jni(Object* object) {
  require_owner(object);
  LockStack& locks = JavaThread::current().locks;
  HeldLock& oldest = *std::ranges::find(locks.entries(), object, &HeldLock::object);
  if (oldest.frame != nullptr) {
    throw_new(errors::illegal_monitor_state,
              "MonitorExit cannot unlock what `synchronized` has locked");
  }
  locks.erase(&oldest);
  mark_recursive_entries(locks.entries(), object);
  if (!locks.holds(object)) release(object);
}

// Changes only the mark. The caller sees to the lock stack.
void Monitors::release(Object* object) {
  if (change_lock_state(object, LockState::Locked, LockState::Unlocked)) return;
  change_lock_state(object, LockState::Inflated, LockState::Unlocked);
  // A contender inflates and queues under the bucket's Mutex, so this cannot miss it.
  wake_next_contender(object);
}

void Monitors::wake_next_contender(Object* object) {
  Bucket& bucket = bucket_of(object);
  Parker* parker = nullptr;
  {
    const MutexLock lock(bucket.mutex);
    Waiter* next = Bucket::find(bucket.entry_queue.first(), object);
    if (next == nullptr) return;
    bucket.entry_queue.remove(*next);
    parker = next->thread.parker;
    next->place = Waiter::Place::Woken;  // from here on `next` may be gone
  }
  // After the Mutex is given up, or the woken thread might run straight into it.
  parker->unpark();
}

// Object.wait: give the lock up, sleep, and take it back before returning, even to throw.
void Monitors::wait(const Handle& object, int64_t millis) {
  JavaThread& thread = JavaThread::current();
  if (millis < 0) throw_new(errors::illegal_argument, "timeout value is negative");
  require_owner(object.get());
  thread.throw_if_interrupted();
  post_action("wait", object.get());

  bool was_notified = false;
  {
    const StatusScope waiting(millis == 0 ? ThreadStatus::InObjectWait
                                          : ThreadStatus::InObjectWaitTimed);
    Waiter self(object.get());
    was_notified =
        sleep_in_wait_set(self, millis == 0 ? clock::forever : deadline_in_millis(millis));
    contend(self);
    CORTADO_POST(MonitorWait, .thread = thread.name(),
                 .monitor_class = object->klass()->external_name(), .duration = waiting.duration(),
                 .outcome = was_notified ? "notified" : why_woken_early(thread),
                 .monitor = object.get(), .timeout = to_nanos(millis, nanos_per_milli));
  }
  // A thread that used up a notification must act on it, so its interrupt stays pending.
  if (was_notified) return thread.throw_if_stopped();
  thread.throw_if_interrupted();
}

// Gives the monitor up and sleeps. Returns true if the thread was notified, in which case the
// notifier has moved it to the entry queue.
bool Monitors::sleep_in_wait_set(Waiter& self, int64_t deadline) {
  using Place = Waiter::Place;
  Bucket& bucket = bucket_of(self.object());
  {
    const MutexLock lock(bucket.mutex);
    // Join the wait set before unlocking. The other way round, a notify in between would be lost.
    self.place = Place::WaitSet;
    bucket.wait_set.push_back(self);
  }
  // The mark does not count levels of recursion, so this releases them all.
  release(self.object());
  self.thread.block_until(
      [&] { return self.place != Place::WaitSet || self.thread.is_interrupted(); }, deadline);

  const MutexLock lock(bucket.mutex);
  // A timeout or an interrupt can race with a notify. What we find under the Mutex decides.
  if (self.place != Place::WaitSet) return true;
  bucket.wait_set.remove(self);
  self.place = Place::Outside;
  self.thread.set_status(ThreadStatus::BlockedOnMonitor);
  return false;
}

void Monitors::release_during(const Handle& object, FunctionRef<void()> block) {
  const StatusScope blocked(ThreadStatus::BlockedOnMonitor);
  Waiter self(object.get());
  release(self.object());
  block();
  contend(self);
}

void Monitors::notify(Object* object) { post_action("notify", object, notify_up_to(object, 1)); }
void Monitors::notify_all(Object* object) {
  post_action("notifyAll", object, notify_up_to(object, std::numeric_limits<size_t>::max()));
}

// Nobody is woken yet: the caller has the lock, so they could only go back to sleep.
size_t Monitors::notify_up_to(Object* object, size_t limit) {
  require_owner(object);
  if (object->mark().hash() == 0) return 0;  // waiting on it would have given it a hash
  Bucket& bucket = bucket_of(object);
  const MutexLock lock(bucket.mutex);
  size_t count = 0;
  for (Waiter* from = bucket.wait_set.first(); count < limit; count++) {
    Waiter* waiter = Bucket::find(from, object);
    if (waiter == nullptr) break;
    from = waiter->next;
    bucket.wait_set.remove(*waiter);
    bucket.entry_queue.push_back(*waiter);
    waiter->thread.set_status(ThreadStatus::BlockedOnMonitor);
    waiter->place = Waiter::Place::EntryQueue;
    // Keeps the invariant: a contender is queued now, so our own exit must wake it.
    inflate(object);
  }
  return count;
}

void exit_monitor_of_frame(Object* object, const void* frame) {
  const std::span<HeldLock> held = JavaThread::current().locks.entries();
  const auto is_this_lock = [&](const HeldLock& lock) {
    return lock.object == object && lock.frame == frame;
  };
  if (std::none_of(held.rbegin(), held.rend(), is_this_lock))
    throw_new(errors::illegal_monitor_state);
  vm().monitors->exit(object);
}

SynchronizedScope::SynchronizedScope(const Handle& object) : object_(object) {
  vm().monitors->enter(object_);
}

SynchronizedScope::~SynchronizedScope() {
  // Native code that ran in the scope may have unlocked the object, and a destructor cannot throw.
  const HeldLock* newest = JavaThread::current().locks.find(object_.get());
  if (newest != nullptr && newest->frame == nullptr) vm().monitors->exit(object_.get());
}

}  // namespace cortado
