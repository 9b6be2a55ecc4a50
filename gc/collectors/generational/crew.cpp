#include "gc/collectors/generational/crew.hpp"

#include <algorithm>
#include <atomic>

#include "gc/support/heap_observer.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/host.hpp"
#include "vm/base/memory/native_memory.hpp"
#include "vm/base/os/machine.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

Crew Crew::largest() {
  constexpr int64_t most_threads = 4;
  if (host_traits().runs_one_thread_at_a_time || HeapObserver::any()) return of_one();
  if (const int64_t asked = vm().flags.ParallelGCThreads) return Crew(static_cast<int>(asked));
  static const int processors = machine::processor_count();
  const int64_t chosen = vm().flags.ActiveProcessorCount;
  return Crew(static_cast<int>(std::min(chosen > 0 ? chosen : processors, most_threads)));
}

// To start a thread takes some tens of microseconds, so none is kept between jobs.
void Crew::run(FunctionRef<void()> job) const {
  constexpr size_t stack_size = 256 * kilobyte;
  std::atomic<int> helping = 0;
  for (int i = 1; i < size_; i++) {
    helping++;
    const auto help = [&, leader = &Parker::current()] {
      const MemoryTagScope tag(MemoryTag::GC);
      job();
      helping--;
      leader->unpark();
    };
    if (!os_thread::start(stack_size, help)) helping--;
  }
  job();
  while (helping > 0) Parker::current().park();
}

void Crew::for_each(size_t first, size_t end, FunctionRef<void(size_t)> action) const {
  if (first >= end) return;
  std::atomic<size_t> next = first;
  run([&] {
    for (size_t number = next++; number < end; number = next++) action(number);
  });
}

}  // namespace cortado
