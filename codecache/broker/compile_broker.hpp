// The compile broker: from the interpreter's counts to installed code.
//
//   interpreter --reports--> policy --hot--> queue --hottest first--> compiler --> code cache
//                    |                                                                 |
//                    +-----------------------> sweeper <-------------------------- full?
//
// One background thread compiles and, between two methods, sweeps, as the compiler threads of
// JDK 7 did. The program goes on in the interpreter meanwhile. Under -Xbatch and -Xcomp there is no
// such thread, and whoever reports does the work at once.
//
// Callers are JavaThreads in the VM.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string_view>

#include "codecache/broker/compile_commands.hpp"
#include "codecache/broker/compile_queue.hpp"
#include "codecache/code_cache.hpp"
#include "codecache/compilation_policy.hpp"
#include "codecache/statistics.hpp"
#include "codecache/sweeper.hpp"

namespace cortado {

class Parker;

class CompileBroker {
 public:
  explicit CompileBroker(CodeCache& cache);
  ~CompileBroker();

  // Null under -Xint.
  static CompileBroker* current() { return current_; }
  void enable();
  // Takes no more reports, and waits for the background thread to finish what it is doing.
  void shut_down();

  // The interpreter reports after this many. A report may stop for a safepoint.
  int32_t calls_per_report() const { return policy_.calls_per_report(); }
  int32_t back_edges_per_report() const { return policy_.back_edges_per_report(); }
  void count_calls(Method& method);
  void count_back_edges(Method& method, int bci);

  // A frame of `code` is going back to the interpreter, at `bci` of `where`, which may have been
  // inlined. These never stop for a safepoint.
  void note_lost_bet(Nmethod& code, const Method& where, int bci, Bet bet);
  void note_deoptimized(const Nmethod& code, const Method& where, int bci);

  // Compiles a decoded method on the calling thread, hot or not. Says whether it has code now.
  bool compile_now(Method& method);

  CodeCache& code_cache() { return cache_; }
  Sweeper& sweeper() { return sweeper_; }
  CompileQueue& queue() { return queue_; }
  CompilerStatistics statistics();

 private:
  struct Outcome;

  bool admit_report(Method& method, int osr_bci, int64_t work);
  void pass_time(int64_t work);
  void deoptimize_a_lot(int64_t work);
  void at_safepoint();
  void request(const CompileTask& task);
  bool has_background_thread();
  void run_in_background();
  void serve(const CompileTask& task);
  void run(const CompileTask& task);
  Outcome compile_and_install(const CompileTask& task, int compile_id);
  Outcome install(std::unique_ptr<Nmethod> code);
  void count(const CompileTask& task, const Outcome& outcome, int64_t duration);

  static inline CompileBroker* current_ = nullptr;

  CodeCache& cache_;
  CompileCommands commands_;
  CompilationPolicy policy_;
  CompileQueue queue_;
  Sweeper sweeper_;

  std::atomic<bool> is_enabled_ = false;
  std::atomic<bool> wants_thread_;
  std::atomic<bool> has_thread_ = false;
  std::atomic<Parker*> awaits_thread_ = nullptr;
  std::atomic<int> last_compile_id_ = 0;
  std::atomic<int64_t> work_until_deoptimization_ = 0;
  std::atomic<int64_t> deoptimization_rounds_ = 0;
  int64_t safepoints_ = 0;

  Mutex statistics_mutex_;
  CompilerStatistics statistics_;
};

// Until the launcher calls this, just before the main class is initialized, nothing is profiled or
// compiled: boot runs once, and would only fill the cache with code that is never used again.
void enable_compilation();

}  // namespace cortado
