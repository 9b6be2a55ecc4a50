#include "gc/heap/collection_gate.hpp"

#include <utility>

#include "vm/base/events.hpp"
#include "vm/base/units.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {
namespace {

constexpr int64_t patience = 500 * nanos_per_milli;

}  // namespace

template <typename Attempt>
bool CollectionGate::await(Attempt attempt, int64_t deadline) {
  {
    const MutexLock lock(mutex_);
    if (attempt()) return true;
  }
  const BlockedScope blocked;
  const MutexLock lock(mutex_);
  while (!attempt()) {
    if (!changed_.wait(mutex_, deadline)) return attempt();
  }
  return true;
}

CollectionGate::Permit::Permit(CollectionGate& gate) : gate_(gate) {
  gate_.await([&] { return !std::exchange(gate_.is_permit_taken_, true); });
}

CollectionGate::Permit::~Permit() {
  const MutexLock lock(gate_.mutex_);
  gate_.is_permit_taken_ = false;
  gate_.is_closed_ = false;
  gate_.changed_.notify_all();
}

bool CollectionGate::Permit::try_close() { return gate_.close(clock::deadline_in(patience)); }

void CollectionGate::Permit::close() { gate_.close(clock::forever); }

bool CollectionGate::close(int64_t deadline) {
  {
    const MutexLock lock(mutex_);
    is_closed_ = true;
    if (critical_threads_ == 0) return true;
    if (is_overdue_ && deadline != clock::forever) return false;
    CORTADO_POST(CollectionHeldOff, .threads = critical_threads_);
  }
  await([&] { return critical_threads_ == 0; }, deadline);
  const MutexLock lock(mutex_);
  is_overdue_ = critical_threads_ > 0;
  return !is_overdue_;
}

void CollectionGate::enter_critical() {
  await([&] {
    if (!is_closed_) critical_threads_++;
    return !is_closed_;
  });
}

void CollectionGate::exit_critical() {
  const MutexLock lock(mutex_);
  if (--critical_threads_ > 0) return;
  is_overdue_ = false;
  if (is_closed_) changed_.notify_all();
}

}  // namespace cortado
