#include "codecache/compilation_policy.hpp"

#include <algorithm>

#include "codecache/nmethod.hpp"
#include "interpreter/profile.hpp"
#include "vm/base/flags.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/oops/klass.hpp"

namespace cortado {
namespace {

using Target = CompilationRecord::Target;

constexpr int64_t sweep_a_lot_threshold = 20;
constexpr int64_t rounds_per_call = 10;
constexpr int64_t loop_threshold_factor = 6;
// Even under -Xcomp a loop goes round a few times first, so that its body has been linked.
constexpr int64_t least_loop_threshold = 60;
constexpr int64_t warm_fraction = 5;
constexpr int most_invalidations = 200;

int64_t threshold_of(const Flags& flags) {
  if (!flags.UseInterpreter) return 1;
  return flags.SweepALot ? std::min(flags.CompileThreshold, sweep_a_lot_threshold)
                         : flags.CompileThreshold;
}

// Small enough that a method reports several times before it is even warm.
int32_t batch_for(int64_t threshold, int64_t largest) {
  return static_cast<int32_t>(std::clamp<int64_t>(threshold / 20, 1, largest));
}

int64_t doubled(int64_t value, int times, int most_times) {
  return value << std::min(times, most_times);
}

// Code that lost a bet had proved its worth, so it only has to refresh its profile.
int64_t heat_needed(const Target& target, int64_t threshold) {
  const int64_t brief = std::max<int64_t>(threshold / warm_fraction, 2);
  const int64_t heat =
      target.invalidations == 0 ? threshold : doubled(brief, target.invalidations - 1, 6);
  return target.setbacks == 0 ? heat : doubled(std::max(heat, threshold + 8), target.setbacks, 24);
}

// No lock prefix: see the header on lost updates.
int64_t add_heat(Target& target, int64_t amount) {
  const int64_t heat = target.heat.load(std::memory_order_relaxed) + amount;
  target.heat.store(heat, std::memory_order_relaxed);
  return heat;
}

bool profile_and_decide(const Method& method, const Target& target, int64_t threshold) {
  if (target.is_hopeless) return false;
  const int64_t needed = heat_needed(target, threshold);
  if (target.heat >= needed / warm_fraction && !method.decoded.load()->is_profiling) {
    start_profiling(method);
  }
  return target.heat >= needed;
}

void start_over(Target& target, std::atomic<int16_t>& losses) {
  target.heat = 0;
  if (losses < INT16_MAX / 2) losses++;
}

}  // namespace

CompilationRecord& CompilationRecord::of(Method& method) {
  if (method.compilation == nullptr) {
    CompilationRecord* none = nullptr;
    method.compilation.compare_exchange_strong(
        none, cohort_of(method.holder).arena.make<CompilationRecord>());
  }
  return *method.compilation;
}

CompilationPolicy::CompilationPolicy(const Flags& flags)
    : threshold_(threshold_of(flags)),
      loop_threshold_(std::max(threshold_ * loop_threshold_factor, least_loop_threshold)),
      calls_per_report_(batch_for(threshold_, 32)),
      back_edges_per_report_(batch_for(threshold_ * loop_threshold_factor, 256)),
      tolerated_lost_bets_(flags.UseInterpreter ? 3 : 1) {}

// Loops that end this soon are better served by code for the whole method.
bool CompilationPolicy::add_calls(Method& method) const {
  CompilationRecord& record = CompilationRecord::of(method);
  if (!record.whole.is_hopeless) record.loops.heat.store(0, std::memory_order_relaxed);
  add_heat(record.whole, calls_per_report_);
  return profile_and_decide(method, record.whole, threshold_);
}

// The whole method is compiled only if it is called again: `main` never is.
bool CompilationPolicy::add_back_edges(Method& method) const {
  CompilationRecord& record = CompilationRecord::of(method);
  const int64_t rounds = add_heat(record.loops, back_edges_per_report_);
  add_heat(record.whole,
           rounds / rounds_per_call - (rounds - back_edges_per_report_) / rounds_per_call);
  if (profile_and_decide(method, record.whole, threshold_)) report_next_call(method);
  return profile_and_decide(method, record.loops, loop_threshold_);
}

// Afterwards the methods that are hot then win the room, not those that were hot meanwhile.
void CompilationPolicy::wait_for_compiler(Method& method) {
  CompilationRecord& record = CompilationRecord::of(method);
  record.whole.heat.store(0, std::memory_order_relaxed);
  record.loops.heat.store(0, std::memory_order_relaxed);
  if (method.decoded.load()->is_profiling) stop_profiling(method);
}

bool CompilationPolicy::should_invalidate(Nmethod& code) const {
  const Target& target = CompilationRecord::of(code.method()).target(code.osr_bci());
  return ++code.lost_bets >= doubled(tolerated_lost_bets_, target.invalidations, 7);
}

void CompilationPolicy::note_invalidated(Method& method, int osr_bci) {
  Target& target = CompilationRecord::of(method).target(osr_bci);
  start_over(target, target.invalidations);
  if (target.invalidations >= most_invalidations) note_failed(method, osr_bci, false);
}

void CompilationPolicy::note_evicted(Method& method, int osr_bci) {
  Target& target = CompilationRecord::of(method).target(osr_bci);
  start_over(target, target.setbacks);
  target.was_evicted = true;
  stop_profiling(method);
}

void CompilationPolicy::note_failed(Method& method, int osr_bci, bool may_succeed_later) {
  Target& target = CompilationRecord::of(method).target(osr_bci);
  start_over(target, target.setbacks);
  if (!may_succeed_later) target.is_hopeless = true;
  stop_profiling(method);
}

void report_next_call(const Method& method) {
  Instruction& first = method.decoded.load()->instructions.front();
  if (first.op == Op::CountCall) first.b = 1;
}

}  // namespace cortado
