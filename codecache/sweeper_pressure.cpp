// How hard the sweeper tries, which depends on how full the code cache is.
//
//   used     0 ........ 1/4 .............. 1/2 ................ full
//   sweeps   slowly, and only for a reason  eight times as fast  as fast as methods get hot
//   ageing   none       code is disconnected after 32 traversals ... after 2
#include <algorithm>
#include <utility>
#include <vector>

#include "codecache/code_cache.hpp"
#include "codecache/sweeper.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

using enum NmethodState;

// Interpreted calls between two steps.
constexpr int64_t relaxed_work_per_step = 65536;
constexpr int64_t brisk_work_per_step = relaxed_work_per_step / 8;
constexpr int64_t least_hurried_work_per_step = 256;
constexpr int64_t sweep_a_lot_work_per_step = 16;

// In traversals.
constexpr int64_t least_tolerated_age = 2;
constexpr int64_t extra_age_in_empty_cache = 40;
constexpr int64_t not_entrant_to_flushed = 3;

bool is_fuller_than(const CodeHeap& heap, size_t numerator, size_t denominator) {
  return heap.used() * denominator > heap.capacity() * numerator;
}

}  // namespace

Sweeper::Sweeper(CodeCache& cache, int64_t compile_threshold)
    : cache_(cache),
      policy_(flush_policy_of(vm().flags)),
      hurried_work_per_step_(
          std::clamp(compile_threshold, least_hurried_work_per_step, brisk_work_per_step)) {}

bool Sweeper::pass_time(int64_t work) { return has_work() && (work_ += work) >= work_per_step(); }

bool Sweeper::has_work() const {
  const int64_t on_the_way_out = cache_.count(Disconnected) + cache_.count(NotEntrant) +
                                 cache_.count(Zombie) + cache_.count(MarkedForReclamation);
  const bool awaits_room = is_compiler_stopped_ && policy_ != FlushPolicy::None;
  return on_the_way_out > 0 || phase_ != Phase::Idle || awaits_room || is_aging();
}

int64_t Sweeper::work_per_step() const {
  // Slowing down lets a large program finish under SweepALot too.
  if (vm().flags.SweepALot) return sweep_a_lot_work_per_step + cache_.traversal / 4;
  if (is_compiler_stopped_ && policy_ != FlushPolicy::None) {
    // If rounds keep freeing nothing, all the code is wanted, and asking only costs time.
    const int doublings = std::min(flush_rounds_ - 1, 8);
    return std::min(hurried_work_per_step_ << std::max(doublings, 0), relaxed_work_per_step);
  }
  return is_fuller_than(cache_.heap(), 1, 2) ? brisk_work_per_step : relaxed_work_per_step;
}

// While the compiler is stopped, the flush policy alone chooses.
bool Sweeper::is_aging() const {
  const Flags& flags = vm().flags;
  if (policy_ == FlushPolicy::None || !flags.UseCodeAging || is_compiler_stopped_) return false;
  return is_fuller_than(cache_.heap(), flags.SweepALot ? 0 : 1, 4);
}

int64_t Sweeper::tolerated_age() const {
  if (!is_aging()) return INT64_MAX;
  if (vm().flags.SweepALot) return least_tolerated_age;
  const CodeHeap& heap = cache_.heap();
  return least_tolerated_age +
         static_cast<int64_t>(extra_age_in_empty_cache * heap.free() / heap.capacity());
}

void Sweeper::handle_full_cache(size_t asked) {
  const MutexLock lock(cache_.mutex());
  if (is_compiler_stopped_.exchange(true)) return;
  asked_ = asked;
  flush_rounds_ = 0;
  statistics_.full_count++;
  const CodeHeap& heap = cache_.heap();
  CORTADO_POST(CodeCacheFull, .asked = asked, .unallocated_capacity = heap.free(),
               .largest_hole = heap.largest_hole(), .policy = name_of(policy_),
               .method_count = cache_.size(), .full_count = statistics_.full_count,
               .code_cache_max_capacity = heap.capacity(), .start = heap.start());
  apply_flush_policy();
}

// JDK 7 does this at a safepoint. Here it needs none, since each change is one store: a thread that
// misses it merely runs valid code once more.
void Sweeper::apply_flush_policy() {
  if (policy_ == FlushPolicy::None) return;
  const int64_t start_time = clock::now();
  std::vector<Nmethod*> victims;
  cache_.for_each([&](Nmethod& code) {
    if (code.is_in_use()) victims.push_back(&code);
  });
  // If the policy's choice was all still wanted, everything has to answer.
  if (++flush_rounds_ == 1) victims = choose_victims(policy_, std::move(victims));

  const bool gives_second_chance = policy_ != FlushPolicy::All;
  size_t size = 0;
  for (Nmethod* code : victims) {
    size += code->size();
    if (gives_second_chance) {
      disconnect(*code, "the cache is full");
    } else {
      evict(*code, "the cache is full");
    }
  }
  // A call through an inline cache would get past the interpreter, and we would not hear of it.
  cache_.for_each([&](const Nmethod& code) {
    statistics_.inline_caches_cleaned += cache_.clean_inline_caches(code);
  });
  round_ends_in_ =
      cache_.traversal + (gives_second_chance ? grace_traversals : 0) + not_entrant_to_flushed;

  const int64_t duration = clock::now() - start_time;
  statistics_.forced_flushes++;
  count_disconnect_time(duration);
  CORTADO_POST(CodeCacheEviction, .policy = name_of(policy_),
               .chosen = static_cast<int64_t>(victims.size()), .nmethods = cache_.size(),
               .size = size, .duration = duration);
}

// Restarting for the first hole would only stop the compiler again at the next method. At the end
// of a round we settle for less, even if the code that did not fit still does not.
void Sweeper::reconsider_full_cache() {
  const CodeHeap& heap = cache_.heap();
  const bool is_round_over = cache_.traversal >= round_ends_in_;
  const bool has_plenty = !is_fuller_than(heap, 3, 4) && heap.largest_hole() >= asked_;
  const bool has_some = !is_fuller_than(heap, 7, 8) &&
                        (heap.largest_hole() >= asked_ || policy_ != FlushPolicy::None);
  if (has_plenty || (is_round_over && has_some)) {
    restart_compiler();
  } else if (is_round_over) {
    apply_flush_policy();
  }
}

void Sweeper::restart_compiler() {
  is_compiler_stopped_ = false;
  statistics_.compiler_restarts++;
  CORTADO_POST(CompilerRestart, .unallocated_capacity = cache_.heap().free(),
               .largest_hole = cache_.heap().largest_hole());
}

}  // namespace cortado
