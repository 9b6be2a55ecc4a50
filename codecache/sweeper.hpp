// The sweeper: a garbage collector for compiled code.
//
// An nmethod is the compiled code of one method. It becomes garbage when a bet that it made is
// lost, or when the program no longer calls it. But its memory cannot simply be freed, because
// three kinds of pointer may still lead into it:
//
//   the method's entry    one word, which we can change at once
//   return addresses      on any thread's stack, and readable only while that thread is stopped
//   inline caches         in any other nmethod, and nobody keeps a list of them
//
// So an nmethod dies in steps, and each step rules out one way of reaching it. Beside a state is
// what holds in it, and beside a line what allows the step:
//
//   in use
//     |   The method forgets it, and its entry is patched to send callers elsewhere.
//   not entrant                No new frame can begin. Old frames run on, perhaps for ever.
//     |   A scan of all stacks, begun after that, did not find it.
//   zombie                     No frame is left. An inline cache may still jump to its entry.
//     |   The rest of that traversal has cleaned the inline caches of all other nmethods.
//   marked for reclamation     No pointer is left in memory.
//     |   None is in a register: a safepoint has passed, and no thread stops within a call.
//   flushed                    Its block is a hole in the code heap.
//
// The invariant: no thread can reach an nmethod that is flushed. It holds because the last three
// steps are taken in three different traversals. A traversal is one scan and one pass over the
// cache. Only the scan stops the world; the pass is made in NmethodSweepFraction parts while the
// program runs. The sweeper has no thread of its own: the compiler's or a Java thread does that.
//
//   Java threads   ======|    |=================================|    |=========
//   VM thread            |scan|                                 |scan|
//   the pass                    part 1   part 2   part 3   part 4      part 1 ...
//                        |<----------- one traversal ---------->|
//
// That takes care of invalid code. Valid code that is cold (no longer called) is harder to
// recognize, since compiled code counts no calls, and a scan seldom catches a short method at work.
// So the sweeper makes a test. It disconnects the nmethod: the code stays intact, but calls go to
// the interpreter, which reports the first one.
//
//   in use  ---- looks cold, or the cache is full ---->  disconnected  -- no call -->  not entrant
//           <--- called again: reconnected ------------
//
// A wrong guess costs one trip through the interpreter instead of a compilation. The fuller the
// cache, the sooner code looks cold. If it fills up all the same, the compiler stops, the flush
// policy picks code to disconnect, and the sweeper hurries until there is room to restart.
//
// Code also dies with any class or object that it has built in, which a full collection finds out.
// That can skip the steps: the world is stopped, the collector has seen every stack, and all inline
// caches are cleaned on the spot. The nmethod goes straight from not entrant to flushed.
//
// The sweeper is paced by the number of calls that the interpreter reports, never by the clock. So
// it is busiest when the program most lacks code, and the same schedule gives the same sweeps.
//
// This is the design of JDK 7. JDK 17 has neither parts nor disconnection, and since JDK 20 the
// Java heap's collector frees code too. docs/internals/nmethods.md says why.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "codecache/flush_policy.hpp"
#include "codecache/statistics.hpp"
#include "vm/base/function_ref.hpp"
#include "vm/base/sync/mutex.hpp"

namespace cortado {

class CodeCache;
struct Object;

// Callers are JavaThreads in the VM, unless a function says otherwise.
class Sweeper {
 public:
  // Traversals for which disconnected code waits for a call.
  static constexpr int64_t grace_traversals = 2;

  Sweeper(CodeCache& cache, int64_t compile_threshold);

  // Counts `work` more interpreted calls, and says whether a step is now due. Never blocks,
  // and may be called at a safepoint.
  bool pass_time(int64_t work);
  // Does the next scan or part, if it is due and no other thread is sweeping.
  void step();
  // Finishes the traversal in progress, if any, and then makes a whole one.
  void traverse();
  // Called at every safepoint. If a collection stops the world anyway, the scan shares that pause.
  void scan_stacks_if_wanted();

  // For a full collection, after marking (vm/classfile/loading/unloading.hpp).
  void unload_code(FunctionRef<bool(const Object*)> is_live);
  void forget_dying_receivers();

  // Code of `asked` bytes did not fit.
  void handle_full_cache(size_t asked);
  bool is_compiler_stopped() const { return is_compiler_stopped_; }

  // The offset in the code heap that the traversal has got to, if one is under way.
  std::optional<size_t> cursor() const {
    return phase_ == Phase::Sweeping ? std::optional(current_.cursor) : std::nullopt;
  }

  SweeperStatistics statistics();
  void count_recompile();

 private:
  enum class Phase : uint8_t { Idle, AwaitingScan, Sweeping };

  struct Traversal {
    size_t cursor = 0;  // an offset in the code heap
    int64_t parts_done = 0;
    int64_t nmethods_at_scan = 0;
    int64_t tolerated_age = 0;  // code unused for more traversals than this looks cold
    event::SweepCodeCache counts{};
  };

  // The traversal (sweeper.cpp).
  void stop_being_busy();
  void advance();
  void sweep_fraction();
  bool sweep_next();
  void sweep(Nmethod& code);
  void end_traversal();
  bool is_on_stack(const Nmethod& code) const;
  void disconnect(Nmethod& code, std::string_view reason);
  void count_disconnect_time(int64_t duration);
  void evict(Nmethod& code, std::string_view reason);
  void flush(Nmethod& code, std::string_view reason);

  // How hard to try, and what to do when the cache is full (sweeper_pressure.cpp).
  bool has_work() const;
  int64_t work_per_step() const;
  bool is_aging() const;
  int64_t tolerated_age() const;
  void apply_flush_policy();
  void reconsider_full_cache();
  void restart_compiler();

  CodeCache& cache_;  // its lock guards all below that is not atomic
  FlushPolicy policy_;
  int64_t hurried_work_per_step_;

  std::atomic<int64_t> work_ = 0;      // interpreted calls since the last step
  std::atomic<bool> is_busy_ = false;  // a thread is sweeping
  Condition became_free_;
  std::atomic<Phase> phase_ = Phase::Idle;
  Traversal current_;

  std::atomic<bool> is_compiler_stopped_ = false;
  size_t asked_ = 0;                   // the size of the code that did not fit
  std::atomic<int> flush_rounds_ = 0;  // uses of the flush policy since the compiler stopped
  int64_t round_ends_in_ = 0;          // the traversal that flushes the latest round's victims

  SweeperStatistics statistics_;
};

}  // namespace cortado
