#include "vm/runtime/threads/waiting.hpp"

#include <algorithm>

#include "vm/base/events.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/thread_fields.hpp"

namespace cortado {
namespace {

const Object* park_blocker(const JavaThread& thread) {
  const Object* object = thread.thread_object;
  return object == nullptr ? nullptr : jdk::thread_park_blocker.get(object);
}

std::string describe_park_blocker(const JavaThread& thread) {
  const Object* blocker = park_blocker(thread);
  return blocker == nullptr ? "nothing" : blocker->klass()->external_name();
}

}  // namespace

int64_t to_nanos(int64_t count, int64_t unit) {
  return std::min(count, clock::forever / unit) * unit;
}

int64_t deadline_in_millis(int64_t millis) {
  return clock::deadline_in(to_nanos(millis, nanos_per_milli));
}

void sleep_for(int64_t count, int64_t unit) {
  JavaThread& thread = JavaThread::current();
  if (count < 0) throw_new(errors::illegal_argument, "timeout value is negative");
  if (count > 0) {
    const int64_t nanos = to_nanos(count, unit);
    const StatusScope sleeping(ThreadStatus::Sleeping);
    thread.block_until([&] { return thread.is_interrupted(); }, clock::deadline_in(nanos));
    CORTADO_POST(ThreadSleep, .thread = thread.name(), .timeout = nanos,
                 .duration = sleeping.duration());
  } else {
    const BlockedScope blocked;
    Parker::yield();
  }
  thread.throw_if_interrupted("sleep interrupted");
}

void park_until(std::optional<int64_t> deadline) {
  JavaThread& thread = JavaThread::current();
  if (thread.has_park_permit.exchange(false)) return;
  {
    const StatusScope parked(deadline ? ThreadStatus::ParkedTimed : ThreadStatus::Parked);
    thread.block_until([&] { return thread.has_park_permit || thread.is_interrupted(); },
                       deadline.value_or(clock::forever));
    const bool was_unparked = thread.has_park_permit.exchange(false) && !thread.is_interrupted();
    CORTADO_POST(
        ThreadPark, .thread = thread.name(), .blocker_class = describe_park_blocker(thread),
        .duration = parked.duration(),
        .outcome = was_unparked ? "unparked" : why_woken_early(thread),
        .blocker = park_blocker(thread),
        .timeout = deadline ? *deadline - (clock::now() - parked.duration()) : clock::forever);
  }
  thread.throw_if_stopped();
}

}  // namespace cortado
