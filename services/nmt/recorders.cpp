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

constexpr auto comes_later = [](const Recorder* a, const Recorder* b) {
  return a->next_to_drain() > b->next_to_drain();
};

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

bool Recorders::give_empty_recorder(Slot& slot) {
  slot.sequence_ = ++latest_sequence_;
  {
    const std::lock_guard lock(lists_lock_);
    if (pool_ != nullptr) {
      slot.recorder_ = pop(pool_);
      return true;
    }
    statistics_.recorders++;
  }
  // `new` would come back here to be recorded. Instead, a recorder's first record is of itself.
  void* memory = std::malloc(sizeof(Recorder));
  if (memory == nullptr) return false;
  slot.recorder_ = new (memory) Recorder;
  append(slot, {MemoryAction::Malloc, MemoryTag::NMT, memory, sizeof(Recorder)}, unknown_site);
  return true;
}

void Recorders::enqueue(Slot& slot) {
  slot.recorder_->end_streak();
  const std::lock_guard lock(lists_lock_);
  statistics_.records += slot.recorder_->count;
  push(queue_, std::exchange(slot.recorder_, nullptr));
  queued_.store(queued() + 1, std::memory_order_relaxed);
  statistics_.most_queued = std::max(statistics_.most_queued, queued());
}

SyncResult Recorders::sync() {
  const std::lock_guard slots(slots_lock_);
  const uint64_t end = ++latest_sequence_;
  SyncResult gathered;
  for (Slot* slot = slots_; slot != nullptr; slot = slot->next_) {
    const std::lock_guard lock(slot->lock_);
    if (slot->recorder_ == nullptr) continue;
    slot->recorder_->end_streak();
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
  Recorder* taken = std::exchange(queue_, nullptr);
  queued_ = 0;
  lock.unlock();

  while (taken != nullptr) draining_.push_back(pop(taken));
  std::ranges::make_heap(draining_, comes_later);
  // Later records wait for their generation, since earlier ones may still be in some slot.
  while (!draining_.empty() && draining_.front()->next_to_drain() < end) {
    std::ranges::pop_heap(draining_, comes_later);
    Recorder& first = *draining_.back();
    const uint64_t limit =
        draining_.size() == 1 ? end : std::min(end, draining_.front()->next_to_drain());
    const size_t start = first.drained;
    while (first.drained < first.count && first.next_to_drain() < limit) first.drained++;
    consume(std::span(first.records).subspan(start, first.drained - start));

    if (first.drained < first.count) {
      std::ranges::push_heap(draining_, comes_later);
    } else {
      draining_.pop_back();
      put_in_pool(&first);
    }
  }
}

void Recorders::put_in_pool(Recorder* recorder) {
  recorder->count = recorder->drained = 0;
  const std::lock_guard lock(lists_lock_);
  push(pool_, recorder);
}

std::vector<Record> Recorders::peek() {
  std::vector<Record> records;
  const auto add = [&](const Recorder* recorder) {
    if (recorder != nullptr)
      records.insert(records.end(), recorder->records.data() + recorder->drained,
                     recorder->records.data() + recorder->count);
  };
  std::ranges::for_each(draining_, add);
  const std::lock_guard slots(slots_lock_);
  for (const Slot* slot = slots_; slot != nullptr; slot = slot->next_) add(slot->recorder_);
  const std::lock_guard lists(lists_lock_);
  for (const Recorder* recorder = queue_; recorder != nullptr; recorder = recorder->next)
    add(recorder);
  // Records of one recorder may share a number.
  std::ranges::stable_sort(records, {}, [](const Record& record) { return record.sequence; });
  return records;
}

void Recorders::discard() {
  for (Recorder* recorder : std::exchange(draining_, {})) std::free(recorder);
  const std::lock_guard lock(lists_lock_);
  while (queue_ != nullptr) std::free(pop(queue_));
  while (pool_ != nullptr) std::free(pop(pool_));
  queued_ = 0;
}

RecorderStatistics Recorders::statistics() {
  const std::lock_guard lock(lists_lock_);
  statistics_.queued = queued();
  return statistics_;
}

}  // namespace cortado::nmt
