#include "services/nmt/recorders.hpp"

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>

namespace cortado::nmt {
namespace {

void push(Recorder*& list, Recorder* recorder) { recorder->next = std::exchange(list, recorder); }
Recorder* pop(Recorder*& list) { return std::exchange(list, list->next); }

}  // namespace

Recorders::Slot::Slot(Recorders& owner) : owner_(owner) {
  const std::lock_guard lock(owner.slots_lock_);
  next_ = std::exchange(owner.slots_, this);
  link_ = &owner.slots_;
  if (next_ != nullptr) next_->link_ = &next_;
}

Recorders::Slot::~Slot() {
  const std::lock_guard lock(owner_.slots_lock_);
  if (recorder_ != nullptr) owner_.enqueue(*this);
  *link_ = next_;
  if (next_ != nullptr) next_->link_ = link_;
}

Recorder* Recorders::take_empty_recorder() {
  {
    const std::lock_guard lock(lists_lock_);
    if (pool_ != nullptr) return pop(pool_);
    statistics_.recorders++;
  }
  // `new` would come back here to be recorded. Instead, a recorder's first record is of itself.
  void* memory = std::malloc(sizeof(Recorder));
  if (memory == nullptr) return nullptr;
  auto* recorder = new (memory) Recorder;
  append(*recorder, {MemoryAction::Malloc, MemoryTag::NMT, memory, sizeof(Recorder)}, unknown_site);
  return recorder;
}

void Recorders::enqueue(Slot& slot) {
  const std::lock_guard lock(lists_lock_);
  push(queue_, std::exchange(slot.recorder_, nullptr));
  queued_.store(queued() + 1, std::memory_order_relaxed);
  statistics_.most_queued = std::max(statistics_.most_queued, queued());
}

SyncResult Recorders::sync() {
  const std::lock_guard slots(slots_lock_);
  const uint64_t end = next_sequence_;
  SyncResult gathered;
  for (Slot* slot = slots_; slot != nullptr; slot = slot->next_) {
    const std::lock_guard lock(slot->lock_);
    if (slot->recorder_ == nullptr) continue;
    gathered.recorders++;
    gathered.records += slot->recorder_->count;
    enqueue(*slot);
  }
  const std::lock_guard lists(lists_lock_);
  generation_end_ = end;
  statistics_.generations++;
  return gathered;
}

void Recorders::drain(FunctionRef<void(std::span<const Record>)> consume) {
  std::unique_lock lock(lists_lock_);
  const uint64_t end = generation_end_;
  Recorder* const taken = std::exchange(queue_, nullptr);
  queued_ = 0;
  lock.unlock();

  Recorder* last = nullptr;
  for (Recorder* recorder = taken; recorder != nullptr; recorder = recorder->next) {
    put_in_order(*recorder);
    recorder->count = 0;
    last = recorder;
  }
  lock.lock();
  if (last != nullptr) last->next = std::exchange(pool_, taken);
  lock.unlock();

  const std::span ended = std::span(in_order_).first(end - drained_);
  consume(ended);
  // Later records wait for their generation, since earlier ones may still be in some slot.
  if (!ended.empty()) std::copy_n(ended.end(), placed_end_ - end, in_order_.begin());
  drained_ = end;
}

void Recorders::put_in_order(const Recorder& recorder) {
  placed_end_ = std::max(placed_end_, recorder.records[recorder.count - 1].sequence + 1);
  if (in_order_.size() < placed_end_ - drained_) in_order_.resize(placed_end_ - drained_);
  for (const Record& record : std::span(recorder.records).first(recorder.count)) {
    in_order_[record.sequence - drained_] = record;
  }
}

void Recorders::discard() {
  in_order_ = std::vector<Record>();
  const std::lock_guard lock(lists_lock_);
  while (queue_ != nullptr) std::free(pop(queue_));
  while (pool_ != nullptr) std::free(pop(pool_));
  queued_ = 0;
}

RecorderStatistics Recorders::statistics() {
  const std::lock_guard lock(lists_lock_);
  statistics_.records = next_sequence_;
  statistics_.queued = queued();
  return statistics_;
}

}  // namespace cortado::nmt
