// When is a method worth compiling?
//
// Most methods run too seldom to repay it, so each has to earn its code. Its heat is the number of
// its calls, plus a tenth of the rounds of its loops:
//
//   0             a fifth                                CompileThreshold
//   | interpreted | interpreted, and profiled            | compiled
//
// A loop that runs for long within one call cannot wait for the next one. It is compiled by itself,
// and the running frame moves into that code: on-stack replacement, or OSR.
//
// Code can be lost again, to bets that fail or to a full cache, and the heat then starts from zero.
// Each loss doubles what the method must earn, so a method that is called n times is compiled only
// about log n times, however unlucky it is. That is what rules out thrashing.
//
// Threads update a record without locking: a lost update only shifts a decision a little.
#pragma once

#include <atomic>
#include <cstdint>

namespace cortado {

class Nmethod;
struct Flags;
struct Method;

struct CompilationRecord {
  // The method as a whole, and its loops, are compiled and given up on separately.
  struct Target {
    std::atomic<int64_t> heat = 0;  // for loops: rounds since calls were last reported
    std::atomic<bool> is_queued = false;
    std::atomic<bool> is_hopeless = false;
    std::atomic<bool> was_evicted = false;  // and not compiled since
    std::atomic<int16_t> invalidations = 0;
    std::atomic<int16_t> setbacks = 0;  // evictions, and compilations that came to nothing
    // In use or disconnected; for loops, the head of a list. Written under the code cache's lock.
    std::atomic<Nmethod*> code = nullptr;
  };

  // Made on first use, in the arena of the method's loader.
  static CompilationRecord& of(Method& method);
  Target& target(int osr_bci) { return osr_bci < 0 ? whole : loops; }

  Target whole;
  Target loops;
  std::atomic<bool> has_reported = false;
  std::atomic<bool> was_compiled = false;
  std::atomic<uint32_t> code_size = 0;  // of its newest whole code
  int newest_compile_id = 0;            // of installed code; under the code cache's lock
};

class CompilationPolicy {
 public:
  explicit CompilationPolicy(const Flags& flags);

  int64_t threshold() const { return threshold_; }
  int32_t calls_per_report() const { return calls_per_report_; }
  int32_t back_edges_per_report() const { return back_edges_per_report_; }

  // Each takes one report, and says whether to compile now.
  bool add_calls(Method& method) const;
  bool add_back_edges(Method& method) const;
  // Takes a report while nothing can be compiled.
  static void wait_for_compiler(Method& method);

  // Counts a lost bet, and says whether the code has now lost too many.
  bool should_invalidate(Nmethod& code) const;

  static void note_invalidated(Method& method, int osr_bci);
  static void note_evicted(Method& method, int osr_bci);
  static void note_failed(Method& method, int osr_bci, bool may_succeed_later);

 private:
  int64_t threshold_;
  int64_t loop_threshold_;
  int32_t calls_per_report_;
  int32_t back_edges_per_report_;
  int32_t tolerated_lost_bets_;
};

// Makes the interpreter report the method's very next call, without waiting for a full batch.
void report_next_call(const Method& method);

}  // namespace cortado
