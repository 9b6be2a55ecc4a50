#include "gc/collectors/generational/parallel_marking.hpp"

#include <array>
#include <atomic>
#include <unordered_set>
#include <utility>
#include <vector>

#include "vm/base/sync/mutex.hpp"

namespace cortado {
namespace {

// An array of references is scanned this many elements at a time, so that threads can share it.
constexpr size_t slice_length = 256;

struct Grey {
  Object* object;
  size_t first_element;
};

class Pool {
 public:
  bool is_wanted() const { return is_wanted_.load(std::memory_order_relaxed); }

  void give(std::span<const Grey> work) {
    const MutexLock lock(mutex_);
    batches_.emplace_back(work.begin(), work.end());
    is_wanted_ = false;
    changed_.notify_all();
  }

  // Waits for work, and gives none if marking has ended.
  std::vector<Grey> take(bool was_busy) {
    const MutexLock lock(mutex_);
    if (was_busy && --busy_ == 0) changed_.notify_all();
    while (batches_.empty()) {
      if (busy_ == 0) return {};
      is_wanted_ = true;
      changed_.wait(mutex_);
    }
    busy_++;
    std::vector<Grey> work = std::move(batches_.back());
    batches_.pop_back();
    return work;
  }

 private:
  std::atomic<bool> is_wanted_ = false;
  Mutex mutex_;  // guards the rest
  Condition changed_;
  std::vector<std::vector<Grey>> batches_;
  int busy_ = 0;
};

// What the threads have in common. A cache line of its own keeps it from their private data.
struct alignas(64) Shared {
  Collection& collection;
  CompactionBitmap& bitmap;
  Pool pool;
  alignas(64) Mutex collection_mutex;  // a Collection is for one thread at a time
};

class Worker final : public Tracer {
 public:
  explicit Worker(Shared& shared) : shared_(shared), bitmap_(shared.bitmap) {}

  // To mark an object takes its size and its bits, and neither is likely to be in the cache. So it
  // waits in a queue while the processor fetches both, and its first fields, wherever they end.
  Object* visit(Object* object) override {
    __builtin_prefetch(object);
    __builtin_prefetch(address_of(object) + 3 * object_alignment);
    bitmap_.prefetch(object);
    if (added_ - taken_ == queue_.size()) mark_next();
    queue_[added_++ % queue_.size()] = object;
    return object;
  }

  void scan_reached() override { scan(/*shares=*/false); }

  Object* survivor_of(Object* object) override {
    return bitmap_.is_marked(object) ? object : nullptr;
  }

  void give_all() {
    while (taken_ < added_) mark_next();
    if (!stack_.empty()) shared_.pool.give(std::exchange(stack_, {}));
  }

  void work_until_the_end() {
    for (stack_ = shared_.pool.take(false); !stack_.empty(); stack_ = shared_.pool.take(true)) {
      scan(/*shares=*/true);
    }
  }

 private:
  [[gnu::flatten]] void scan(bool shares) {
    // To wake a thread costs as much as to scan some hundreds of objects.
    constexpr size_t least_to_share = 32;
    for (;;) {
      while (stack_.empty()) {
        if (taken_ == added_) return;
        mark_next();
      }
      if (shared_.pool.is_wanted() && shares && stack_.size() >= least_to_share) give_half();
      const Grey grey = stack_.back();
      stack_.pop_back();
      scan_object(grey.object, grey.first_element);
    }
  }

  void mark_next() {
    Object* object = queue_[taken_++ % queue_.size()];
    if (bitmap_.is_marked(object)) return;
    if (is_reference_object(object) && !bitmap_.claim(object)) return;
    bitmap_.mark_all_words(object, object->size());
    const KlassKind kind = object->klass()->kind;
    if (kind == KlassKind::PrimitiveArray) return;
    stack_.push_back({object, 0});
    if (kind == KlassKind::ReferenceArray) push_later_slices(object->as_array());
  }

  void push_later_slices(Array* array) {
    for (size_t first = slice_length; std::cmp_less(first, array->length());
         first += slice_length) {
      stack_.push_back({array, first});
    }
  }

  void scan_object(Object* object, size_t first_element) {
    const auto visit_field = [&](const NarrowRef* field) {
      if (*field != 0) visit(decode(*field));
    };
    if (needs_collection(object)) [[unlikely]] {
      scan_with_collection(object);
    }
    if (object->klass()->kind != KlassKind::ReferenceArray) {
      return object->for_each_reference(visit_field);
    }
    const std::span rest = object->as_array()->elements<NarrowRef>().subspan(first_element);
    for (const NarrowRef& element : rest.first(std::min(rest.size(), slice_length))) {
      visit_field(&element);
    }
  }

  // Weak references, and the classes that an object keeps alive, are the Collection's business.
  bool needs_collection(const Object* object) {
    bool has_new_cohort = false;
    for_each_cohort_of(object, [&](const Cohort& cohort) { has_new_cohort |= is_new(cohort); });
    return has_new_cohort || is_reference_object(object);
  }

  [[gnu::noinline]] bool is_new(const Cohort& cohort) { return cohorts_.insert(&cohort).second; }

  [[gnu::noinline]] void scan_with_collection(Object* object) {
    const MutexLock lock(shared_.collection_mutex);
    if (object->klass()->kind == KlassKind::ReferenceArray) {
      shared_.collection.visit_elements(object->as_array(), 0, 0, *this);
    } else {
      shared_.collection.visit_fields(object, *this);
    }
  }

  [[gnu::noinline]] void give_half() {
    const auto middle = stack_.begin() + std::ssize(stack_) / 2;
    shared_.pool.give({stack_.begin(), middle});
    stack_.erase(stack_.begin(), middle);
  }

  Shared& shared_;
  CompactionBitmap& bitmap_;
  std::array<Object*, 32> queue_{};  // reached, and not yet marked
  size_t added_ = 0;
  size_t taken_ = 0;
  std::vector<Grey> stack_;
  std::unordered_set<const Cohort*> cohorts_;  // that this thread has met
};

}  // namespace

void mark_in_parallel(Collection& collection, CompactionBitmap& bitmap, const Crew& crew) {
  Shared shared{collection, bitmap};
  Worker leader(shared);
  collection.visit_roots(leader);
  leader.give_all();
  bitmap.is_shared = true;
  crew.run([&] { Worker(shared).work_until_the_end(); });
  bitmap.is_shared = false;
  collection.finish(leader);
}

}  // namespace cortado
