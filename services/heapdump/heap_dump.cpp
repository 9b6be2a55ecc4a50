#include "services/heapdump/heap_dump.hpp"

#include <atomic>
#include <filesystem>
#include <new>
#include <optional>
#include <utility>

#include "services/heapdump/hprof_writer.hpp"
#include "services/logging/log_file.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/memory/native_memory.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/units.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado::hprof {
namespace {

void (*earlier_handler)() = nullptr;

std::string path_from_flag() {
  std::string own_name = expand_file_name("java_pid%p.hprof");
  const std::filesystem::path given = expand_file_name(vm().flags.HeapDumpPath);
  if (given.empty()) return own_name;
  std::error_code ignored;
  return std::filesystem::is_directory(given, ignored) ? given / own_name : given;
}

// The heap has just been collected, in vain, so that is not done again.
void dump_and_tell() {
  const std::string path = path_from_flag();
  print(stdout, "java.lang.OutOfMemoryError: {}\nDumping heap to {} ...\n", out_of_memory_reason(),
        path);
  try {
    write_text(stdout, dump_heap({.path = path}));
  } catch (const DumpError& error) {
    print(stdout, "{}\n", error.message);
  }
}

// As on HotSpot, only the first error counts, and not one about a thread that could not be started.
void handle_out_of_memory() {
  static std::atomic<bool> has_come = false;
  constexpr int exit_status = 3;
  if (earlier_handler != nullptr) earlier_handler();
  if (out_of_memory_reason().starts_with("unable to create") || has_come.exchange(true)) return;
  if (vm().flags.HeapDumpOnOutOfMemoryError) dump_and_tell();
  if (!vm().flags.ExitOnOutOfMemoryError) return;
  print(stdout, "Terminating due to java.lang.OutOfMemoryError: {}\n", out_of_memory_reason());
  halt_vm(exit_status);
}

}  // namespace

std::string dump_heap(const DumpRequest& request) {
  const int64_t start = clock::now();
  if (request.collects_first) vm().heap->collect(GcCause::HeapInspection);
  uint64_t size = 0;
  std::optional<DumpError> failure;
  // The file's whole life is within the safepoint, so no thread can end the VM and leave half of
  // it.
  vm().vm_thread->execute("HeapDumper", [&] {
    const MemoryTagScope tag(MemoryTag::Serviceability);
    try {
      DumpFile file(request.path, request.may_replace);
      write_heap(file);
      file.finish();
      size = file.size();
    } catch (DumpError& error) {
      failure = std::move(error);
    } catch (const std::bad_alloc&) {
      failure = {"There is too little native memory to dump the heap. Raise `ulimit -v`."};
    }
  });
  if (failure) throw DumpError(*failure);
  return format("Heap dump file created [{} bytes in {:.3f} secs]\n", size,
                static_cast<double>(clock::now() - start) / nanos_per_second);
}

void join_vm() {
  if (!vm().flags.HeapDumpOnOutOfMemoryError && !vm().flags.ExitOnOutOfMemoryError) return;
  earlier_handler = std::exchange(before_out_of_memory, handle_out_of_memory);
}

}  // namespace cortado::hprof
