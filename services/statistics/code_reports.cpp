#include "services/statistics/code_reports.hpp"

#include "codecache/broker/compile_broker.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/utf8.hpp"
#include "vm/oops/members.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

constexpr const char* no_compiler =
    "There is no compiled code: the compiler is off. Remove -Xint.\n";

std::string line(std::string_view label, std::string_view value) {
  return format("  {:<33}{}\n", label, value);
}

std::string line(std::string_view label, int64_t count) { return line(label, format("{}", count)); }

std::string millis(int64_t nanos) {
  return format("{:.3f} ms", static_cast<double>(nanos) / nanos_per_milli);
}

std::string methods_and_bytes(int64_t methods, size_t bytes) {
  return format("{} methods, {} bytes", methods, bytes);
}

std::string why_nothing_was_flushed(const CodeCacheStatistics& cache) {
  if (cache.compiled_methods == 0) {
    return "No method was compiled, so there was nothing to sweep. A method has to be called often "
           "first.";
  }
  const int64_t dying = cache.live_methods - cache.in_use;
  if (dying > 0) {
    return format(
        "Nothing was flushed: {} of {} nmethods were on their way out, but that takes three "
        "traversals or more, and the program ended first.",
        dying, cache.live_methods);
  }
  return format(
      "Nothing was flushed: all {} nmethods were still valid and in use, in {} kB of the code "
      "cache's {} kB.",
      cache.live_methods, cache.used / kilobyte, cache.capacity / kilobyte);
}

std::string advice() {
  if (vm().flags.SweepALot)
    return "Try a program that calls more methods, such as samples/Sweep.java.";
  return "Try -XX:+SweepALot, or -XX:ReservedCodeCacheSize=64k with samples/Sweep.java.";
}

std::string describe_code(const Method& method, int osr_bci) {
  const std::string loop = osr_bci == Nmethod::no_osr ? "" : format(" @ {}", osr_bci);
  return to_standard_utf8(
      format("{}{}{}", method.qualified_name(), method.descriptor->view(), loop));
}

// HotSpot's numbers, which have none of their own for the two states that JDK 17 lacks.
int hotspot_state(NmethodState state) {
  constexpr int in_use = 0;
  constexpr int not_entrant = 2;
  constexpr int zombie = 4;
  if (state < NmethodState::NotEntrant) return in_use;
  return state == NmethodState::NotEntrant ? not_entrant : zombie;
}

std::string address(const std::byte* pointer) {
  return format("{:#018x}", reinterpret_cast<uintptr_t>(pointer));
}

}  // namespace

std::string sweeper_report() {
  std::string text = "Code cache sweeper statistics:\n";
  CompileBroker* broker = CompileBroker::current();
  if (broker == nullptr) return format("{}  {}", text, no_compiler);
  const SweeperStatistics sweeper = broker->sweeper().statistics();
  const CodeCacheStatistics cache = broker->code_cache().statistics();
  text +=
      line("Total sweep time:", millis(sweeper.total_sweep_time)) +
      line("Total number of full sweeps:", sweeper.traversals) +
      line("Total number of flushed methods:", cache.flushed_methods) +
      line("Total size of flushed methods:", format("{} kB", cache.flushed_bytes / kilobyte)) +
      line("Traversals:", format("{}, in {} fractions", sweeper.traversals, sweeper.fractions)) +
      line("Peak sweep time:", millis(sweeper.peak_sweep_time)) +
      line("Peak fraction time:", millis(sweeper.peak_fraction_time)) +
      line("Inline caches cleaned:", sweeper.inline_caches_cleaned) +
      line("Compiler stops (cache full):", sweeper.full_count) +
      line("Flushes forced by a full cache:", sweeper.forced_flushes) +
      line("Compiler restarts:", sweeper.compiler_restarts) +
      line("Disconnects:", sweeper.disconnects) +
      line("Total disconnect time:", millis(sweeper.total_disconnect_time)) +
      line("Peak disconnect time:", millis(sweeper.peak_disconnect_time)) +
      line("Reconnects:", sweeper.reconnects) + line("Recompiles:", sweeper.recompiles) +
      line("Compiled:", methods_and_bytes(cache.compiled_methods, cache.compiled_bytes)) +
      line("  still live:", methods_and_bytes(cache.live_methods, cache.live_bytes)) +
      line("  reclaimed:", methods_and_bytes(cache.flushed_methods, cache.flushed_bytes));
  if (cache.flushed_methods > 0) return text;
  return format("{}\n  {}\n  {}\n", text, why_nothing_was_flushed(cache), advice());
}

std::string code_cache_report() {
  CompileBroker* broker = CompileBroker::current();
  if (broker == nullptr) return no_compiler;
  const SweeperStatistics sweeper = broker->sweeper().statistics();
  const CodeCacheStatistics cache = broker->code_cache().statistics();
  const CodeHeap& heap = broker->code_cache().heap();
  std::string text =
      format("CodeCache: size={}Kb used={}Kb max_used={}Kb free={}Kb\n", cache.capacity / kilobyte,
             cache.used / kilobyte, cache.peak_used / kilobyte, cache.free / kilobyte);
  if (heap.committed() > 0) {
    text +=
        format(" bounds [{}, {}, {}]\n", address(heap.start()),
               address(heap.start() + heap.committed()), address(heap.start() + cache.capacity));
  }
  return text + format(
                    " total_blobs={0} nmethods={0} adapters=0\n"
                    " compilation: {1}\n"
                    "              stopped_count={2}, restarted_count={3}\n"
                    " full_count={2}\n"
                    " largest_hole={4} bytes\n"
                    " in_use={5} disconnected={6} not_entrant={7} zombie={8} marked={9}\n",
                    cache.live_methods,
                    broker->sweeper().is_compiler_stopped()
                        ? "disabled (not enough contiguous free space left)"
                        : "enabled",
                    sweeper.full_count, sweeper.compiler_restarts, cache.largest_hole, cache.in_use,
                    cache.disconnected, cache.not_entrant, cache.zombie, cache.marked);
}

std::string code_list_report() {
  CompileBroker* broker = CompileBroker::current();
  if (broker == nullptr) return no_compiler;
  std::string text;
  const MutexLock lock(broker->code_cache().mutex());
  broker->code_cache().for_each([&](const Nmethod& code) {
    text += format("{} 1 {} {} [{}, {} - {}] {}\n", code.compile_id(), hotspot_state(code.state()),
                   describe_code(code.method(), code.osr_bci()), address(code.code_start()),
                   address(code.entry()), address(code.code_start() + code.size()),
                   name_of(code.state()));
  });
  return text.empty() ? "The code cache is empty.\n" : text;
}

std::string compile_queue_report() {
  CompileBroker* broker = CompileBroker::current();
  if (broker == nullptr) return no_compiler;
  std::string text;
  for (const CompileTask& task : broker->queue().tasks()) {
    text += format("heat {:>8}  {}\n", task.heat(), describe_code(*task.method, task.osr_bci));
  }
  return "Compile queue, hottest first:\n" + (text.empty() ? "Empty\n" : text);
}

}  // namespace cortado
