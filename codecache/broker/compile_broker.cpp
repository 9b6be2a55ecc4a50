#include "codecache/broker/compile_broker.hpp"

#include <optional>
#include <utility>

#include "codecache/compiled_frames.hpp"
#include "codecache/compiler/compiler.hpp"
#include "interpreter/debug/omitted_root.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/roots/cohort.hpp"
#include "vm/runtime/safepoint.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado {
namespace {

constexpr std::string_view broken_dependency =
    "a class that was loaded meanwhile broke a dependency";

bool stays_interpreted(const Method& method) {
  return is_free_code(method) || omitted_root::is_in(method);
}

constexpr std::string_view compiler_name = "cortado";
constexpr const char* thread_name = "CompilerThread0";
constexpr size_t thread_stack_size = 2 * megabyte;

// The sweeper's time, in interpreted calls. Compiled code reports nothing, so collections and other
// safepoints stand in for it.
constexpr int64_t back_edges_per_unit_of_work = 8;
constexpr int64_t work_per_safepoint = 4096;

// For DeoptimizeALot. The gaps grow, so that a short run is hit often and a long one still ends.
constexpr int64_t first_deoptimization_gap = 100;
constexpr int64_t deoptimization_gap_growth = 20;
constexpr int64_t safepoints_per_deoptimization = 16;

void deoptimize_every_frame() {
  deoptimize_frames([](const Nmethod& /*code*/) { return true; });
}

void post_deoptimization(const Nmethod& code, const Method& where, int bci, std::string_view reason,
                         std::string_view action) {
  CORTADO_POST(Deoptimization, .compile_id = code.compile_id(), .compiler = compiler_name,
               .method = compiled_name(where), .line_number = where.line_at(bci), .bci = bci,
               .instruction = info(Bytecode(where.code, bci).opcode).name, .reason = reason,
               .action = action, .java_method = &where);
}

// Silence would leave the user to guess between a wrong name and a method that never got hot.
void warn_of_unused_print_commands(CompileCommands& commands) {
  for (const std::string& pattern : commands.unused_print_patterns()) {
    print(stderr,
          "cortado: warning: -XX:CompileCommand=print,{0} had nothing to show: no such method was "
          "compiled. Check its name, with the package. If it is seldom called, or only inlined, "
          "add -Xcomp -XX:CompileCommand=compileonly,{0}\n",
          pattern);
  }
}

}  // namespace

struct CompileBroker::Outcome {
  std::string_view failure;  // empty if the code is installed
  bool may_succeed_later = false;
  size_t code_size = 0;
  size_t inlined_bytes = 0;
  int64_t nodes = 0;
};

CompileBroker::CompileBroker(CodeCache& cache)
    : cache_(cache),
      commands_(vm().flags.CompileCommand),
      policy_(vm().flags),
      sweeper_(cache, policy_.threshold()),
      wants_thread_(vm().flags.BackgroundCompilation) {
  current_ = this;
}

CompileBroker::~CompileBroker() {
  shut_down();
  current_ = nullptr;
}

void CompileBroker::shut_down() {
  is_enabled_ = false;
  queue_.close();
  std::optional<BlockedScope> blocked;
  if (JavaThread::current_or_null() != nullptr) blocked.emplace();
  awaits_thread_ = &Parker::current();
  while (has_thread_) Parker::current().park();
}

void CompileBroker::enable() {
  vm().vm_thread->safepoint().add_cleanup_task("mark nmethods", [this] { at_safepoint(); });
  if (!commands_.unused_print_patterns().empty())
    at_vm_exit([this] { warn_of_unused_print_commands(commands_); });
  is_enabled_ = true;
}

void CompileBroker::count_calls(Method& method) {
  if (!admit_report(method, Nmethod::no_osr, calls_per_report())) return;
  if (policy_.add_calls(method)) request({&method, Nmethod::no_osr, "it is called often"});
}

void CompileBroker::count_back_edges(Method& method, int bci) {
  if (!admit_report(method, bci, back_edges_per_report() / back_edges_per_unit_of_work + 1)) return;
  if (policy_.add_back_edges(method) && vm().flags.UseOnStackReplacement) {
    request({&method, bci, "a loop has run for long"});
  }
}

// Says whether the report should count towards a compilation.
bool CompileBroker::admit_report(Method& method, int osr_bci, int64_t work) {
  if (!is_enabled_) return false;
  CompilationRecord& record = CompilationRecord::of(method);
  if (!record.has_reported && !record.has_reported.exchange(true)) {
    const MutexLock lock(statistics_mutex_);
    statistics_.methods_executed++;
  }
  const bool has_code = cache_.reconnect(method, osr_bci);
  if (vm().flags.DeoptimizeALot) deoptimize_a_lot(work);
  pass_time(work);
  if (has_code) return false;
  if (!sweeper_.is_compiler_stopped()) return true;
  CompilationPolicy::wait_for_compiler(method);
  return false;
}

void CompileBroker::note_lost_bet(Nmethod& code, const Method& where, int bci, Bet bet) {
  {
    const MutexLock lock(statistics_mutex_);
    statistics_.lost_bets++;
    statistics_.lost_bets_by_kind[name_of(bet)]++;
  }
  const MutexLock lock(cache_.mutex());
  const bool gives_up = code.is_entrant() && policy_.should_invalidate(code);
  post_deoptimization(code, where, bci, name_of(bet), gives_up ? "make_not_entrant" : "none");
  if (!gives_up) return;
  cache_.invalidate(
      code, format("it lost a bet ({}) at {} @ {}", name_of(bet), compiled_name(where), bci));
}

void CompileBroker::note_deoptimized(const Nmethod& code, const Method& where, int bci) {
  post_deoptimization(code, where, bci, "forced", "reinterpret");
  const MutexLock lock(statistics_mutex_);
  statistics_.forced_deoptimizations++;
}

bool CompileBroker::compile_now(Method& method) {
  if (cache_.reconnect(method, Nmethod::no_osr)) return true;
  if (!sweeper_.is_compiler_stopped()) run({&method, Nmethod::no_osr, "the program asked for it"});
  return cache_.code_for(method) != nullptr;
}

CompilerStatistics CompileBroker::statistics() {
  const MutexLock lock(statistics_mutex_);
  return statistics_;
}

void CompileBroker::pass_time(int64_t work) {
  if (!sweeper_.pass_time(work)) return;
  if (has_background_thread()) {
    queue_.wake();
  } else {
    sweeper_.step();
  }
}

void CompileBroker::deoptimize_a_lot(int64_t work) {
  if (cache_.heap().used() == 0 || (work_until_deoptimization_ -= work) > 0) return;
  work_until_deoptimization_ =
      first_deoptimization_gap + deoptimization_gap_growth * deoptimization_rounds_++;
  vm().vm_thread->execute("Deoptimize", [] { deoptimize_every_frame(); });
}

void CompileBroker::at_safepoint() {
  sweeper_.scan_stacks_if_wanted();
  if (sweeper_.pass_time(work_per_safepoint) && has_thread_) queue_.wake();
  if (vm().flags.DeoptimizeALot && ++safepoints_ % safepoints_per_deoptimization == 0) {
    deoptimize_every_frame();
  }
}

void CompileBroker::request(const CompileTask& task) {
  CompilationRecord::Target& target = CompilationRecord::of(*task.method).target(task.osr_bci);
  if (target.is_queued || target.is_queued.exchange(true)) return;
  if (has_background_thread()) {
    queue_.add(task);
  } else {
    serve(task);
  }
}

// The first call starts the thread. If the system has no room for it, we go on as under -Xbatch.
bool CompileBroker::has_background_thread() {
  if (wants_thread_ && wants_thread_.exchange(false)) {
    const auto prepare = [&](JavaThread& thread) {
      thread.name_without_object = thread_name;
      has_thread_ = true;
    };
    JavaThread::start(
        thread_stack_size, prepare, [&] { has_thread_ = false; }, [this] { run_in_background(); });
  }
  return has_thread_;
}

void CompileBroker::run_in_background() {
  os_thread::set_current_name(thread_name);
  while (queue_.wait()) {
    sweeper_.step();
    if (const std::optional<CompileTask> task = queue_.take_hottest()) serve(*task);
  }
  JavaThread::current().detach();
  has_thread_ = false;
  if (Parker* parker = awaits_thread_) parker->unpark();
}

// While the task waited, the cache may have filled up, or the method may have got its code.
void CompileBroker::serve(const CompileTask& task) {
  const PinnedClasses pinned(task.method->holder);
  if (!sweeper_.is_compiler_stopped() && !cache_.reconnect(*task.method, task.osr_bci)) run(task);
  CompilationRecord::of(*task.method).target(task.osr_bci).is_queued = false;
}

void CompileBroker::run(const CompileTask& task) {
  const MemoryTagScope tag(MemoryTag::Compiler);
  Method& method = *task.method;
  if (!commands_.may_compile(method)) return count(task, {"excluded by CompileCommand"}, 0);
  if (stays_interpreted(method)) return count(task, {"excluded by FreeJdkCode or OmitRoot"}, 0);

  commands_.note_compiling(method);
  const int compile_id = ++last_compile_id_;
  CORTADO_POST(CompilationStart, .compile_id = compile_id, .method = compiled_name(method),
               .osr_bci = task.osr_bci, .attributes = compile_attributes(method, task.osr_bci),
               .bytecode_size = method.code.size(), .cause = task.cause);
  const int64_t start_time = clock::now();
  const Outcome outcome = compile_and_install(task, compile_id);
  const int64_t duration = clock::now() - start_time;
  count(task, outcome, duration);
  CORTADO_POST(
      Compilation, .compile_id = compile_id, .compiler = compiler_name,
      .method = compiled_name(method), .compile_level = 1, .succeeded = outcome.failure.empty(),
      .is_osr = task.osr_bci != Nmethod::no_osr, .code_size = outcome.code_size,
      .inlined_bytes = outcome.inlined_bytes, .duration = duration, .osr_bci = task.osr_bci,
      .attributes = compile_attributes(method, task.osr_bci), .bytecode_size = method.code.size(),
      .outcome = outcome.failure.empty() ? "installed" : outcome.failure, .java_method = &method);
}

CompileBroker::Outcome CompileBroker::compile_and_install(const CompileTask& task, int compile_id) {
  const Flags& flags = vm().flags;
  const auto may_inline = [&](const Method& callee) {
    return commands_.may_inline(callee) && !stays_interpreted(callee);
  };
  const auto code_size_of = [](const Method& callee) {
    const CompilationRecord* record = callee.compilation;
    return record == nullptr ? 0 : record->code_size.load();
  };
  const CompileResult result =
      compile({.method = task.method,
               .compile_id = compile_id,
               .osr_bci = task.osr_bci,
               .may_inline = may_inline,
               .code_size_of = code_size_of,
               .print_inlining = flags.PrintInlining,
               .print_ir = flags.PrintIR,
               .print_assembly = flags.PrintAssembly || commands_.should_print(*task.method)});
  if (!result.listing.empty()) write_text(stdout, result.listing);
  if (!result.code) return {result.bail_out};

  const MemoryTagScope tag(MemoryTag::Code);
  Outcome outcome =
      install(std::make_unique<Nmethod>(*task.method, compile_id, task.osr_bci, *result.code));
  outcome.code_size = result.code->bytes.size();
  outcome.nodes = result.nodes;
  outcome.inlined_bytes = result.code->inlined_bytes;
  return outcome;
}

CompileBroker::Outcome CompileBroker::install(std::unique_ptr<Nmethod> code) {
  const size_t size = code->size();
  // Making room for it would cost more than it could bring.
  if (size > cache_.heap().capacity() / 2) return {"larger than half the code cache"};
  switch (cache_.install(std::move(code))) {
    case CodeCache::Installation::Done: break;
    case CodeCache::Installation::DependencyBroken: return {broken_dependency, true};
    case CodeCache::Installation::NoMemory: return {"the system refused memory for code", true};
    case CodeCache::Installation::NoRoom:
      sweeper_.handle_full_cache(size);
      return {"code cache is full", true};
  }
  return {};
}

void CompileBroker::count(const CompileTask& task, const Outcome& outcome, int64_t duration) {
  CompilationRecord& record = CompilationRecord::of(*task.method);
  const bool is_osr = task.osr_bci != Nmethod::no_osr;
  if (!outcome.failure.empty()) {
    CompilationPolicy::note_failed(*task.method, task.osr_bci, outcome.may_succeed_later);
  } else {
    if (!is_osr) record.code_size = outcome.code_size;
    if (is_osr) record.loops.heat = 0;  // the method's next loop has to earn its own code
    if (record.target(task.osr_bci).was_evicted.exchange(false)) sweeper_.count_recompile();
  }

  const MutexLock lock(statistics_mutex_);
  statistics_.compile_time += duration;
  statistics_.longest_compile_time = std::max(statistics_.longest_compile_time, duration);
  if (!outcome.failure.empty()) {
    statistics_.bail_outs++;
    if (outcome.failure == broken_dependency) statistics_.overtaken++;
    statistics_.bail_outs_by_reason[outcome.failure]++;
    return;
  }
  statistics_.compilations++;
  statistics_.nodes += outcome.nodes;
  if (is_osr) statistics_.osr_compilations++;
  const size_t bytecode_size = task.method->code.size() + outcome.inlined_bytes;
  statistics_.bytecode_bytes += bytecode_size;
  if (is_osr) statistics_.osr_bytecode_bytes += bytecode_size;
  statistics_.code_bytes += outcome.code_size;
  if (!record.has_reported.exchange(true)) statistics_.methods_executed++;
  if (!record.was_compiled.exchange(true)) statistics_.methods_compiled++;
}

void enable_compilation() {
  if (CompileBroker* broker = CompileBroker::current()) broker->enable();
}

}  // namespace cortado
