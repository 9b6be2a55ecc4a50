// Unsafe's blocks of memory outside the heap, which direct buffers are made of. The Java side has
// checked the arguments, and throws OutOfMemoryError for a null address.
#include <algorithm>
#include <cstring>
#include <thread>
#include <vector>

#include "vm/base/memory/memory_reserve.hpp"
#include "vm/base/memory/native_memory.hpp"
#include "vm/base/memory/whole_elements.hpp"
#include "vm/base/seeded.hpp"
#include "vm/jdk/natives/unsafe.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

void* allocate(Object* /*unsafe*/, int64_t size) {
  if (!memory_reserve::refill()) return nullptr;
  return host().allocate_for_java(size);
}

void* reallocate(Object* /*unsafe*/, int64_t address, int64_t size) {
  if (!memory_reserve::refill()) return nullptr;
  return host().reallocate_for_java(reinterpret_cast<void*>(address), size);
}

void release(Object* /*unsafe*/, int64_t address) {
  host().free_for_java(reinterpret_cast<void*>(address));
}

void fill(Object* /*unsafe*/, Object* base, int64_t offset, int64_t size, int8_t value) {
  take_time_for_bytes(size);
  std::memset(unsafe_address<void>(base, offset), value, size);
}

void copy(Object* /*unsafe*/, Object* source, int64_t source_offset, Object* target,
          int64_t target_offset, int64_t size) {
  take_time_for_bytes(size);
  move_whole_elements(unsafe_address<std::byte>(target, target_offset),
                      unsafe_address<std::byte>(source, source_offset), size);
}

void copy_swapping_bytes(Object* unsafe, Object* source, int64_t source_offset, Object* target,
                         int64_t target_offset, int64_t size, int64_t element_size) {
  copy(unsafe, source, source_offset, target, target_offset, size);
  auto* bytes = unsafe_address<std::byte>(target, target_offset);
  for (int64_t at = 0; at < size; at += element_size) {
    std::reverse(bytes + at, bytes + at + element_size);
  }
}

const BuiltinTable memory_builtins{
    unsafe_class,
    {
        builtin<allocate>("allocateMemory0", "(J)J"),
        builtin<reallocate>("reallocateMemory0", "(JJ)J"),
        builtin<release>("freeMemory0", "(J)V"),
        builtin<fill>("setMemory0", "(Ljava/lang/Object;JJB)V"),
        builtin<copy>("copyMemory0", "(Ljava/lang/Object;JLjava/lang/Object;JJ)V"),
        builtin<copy_swapping_bytes>("copySwapMemory0",
                                     "(Ljava/lang/Object;JLjava/lang/Object;JJJ)V"),
    }};

constexpr std::string_view scoped_access_class = "jdk/internal/misc/ScopedMemoryAccess";
const JdkClass scoped_access{scoped_access_class};

bool is_accessing_scoped_memory(const JavaThread& thread) {
  bool found = false;
  vm().engine->walk_stack(thread, [&](const JavaFrame& frame) {
    found = scoped_access.is_exactly(frame.method->holder) &&
            frame.method->name->view().ends_with("Internal");
    return !found;
  });
  return found;
}

std::vector<const JavaThread*> threads_accessing_scoped_memory() {
  std::vector<const JavaThread*> threads;
  vm().vm_thread->execute("CloseScopedMemory", [&] {
    vm().threads->for_each([&](const JavaThread& thread) {
      if (is_accessing_scoped_memory(thread)) threads.push_back(&thread);
    });
  });
  return threads;
}

// A shared memory segment is about to be freed. New accesses already fail, but another thread may
// be between its check and its access, so wait until each has been seen elsewhere.
bool close_scope() {
  std::vector<const JavaThread*> suspects = threads_accessing_scoped_memory();
  while (!suspects.empty()) {
    std::this_thread::yield();
    const auto busy = threads_accessing_scoped_memory();
    std::erase_if(suspects, [&](auto* thread) { return std::ranges::count(busy, thread) == 0; });
  }
  return true;
}

const BuiltinTable scoped_access_builtins{
    scoped_access_class,
    {
        builtin<do_nothing>("registerNatives", "()V"),
        builtin<close_scope>("closeScope0",
                             "(Ljdk/internal/misc/ScopedMemoryAccess$Scope;"
                             "Ljdk/internal/misc/ScopedMemoryAccess$Scope$ScopedAccessError;)Z"),
    }};

}  // namespace
}  // namespace cortado
