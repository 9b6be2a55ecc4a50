// Native methods that every release has, with parameters that differ.
//
// A C function has one parameter list, so StackWalker's are builtins, one pair for each release.
#include "vm/jdk/entry.hpp"
#include "vm/jdk/natives/stack_walker.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/library/release.hpp"
#include "vm/runtime/threads/waiting.hpp"

namespace cortado::release {
namespace {

Object* walk(const Handle& traverser, int64_t mode, int32_t skipped, int32_t count, int32_t start,
             Array* buffer) {
  return start_stack_walk(traverser, mode, skipped, {buffer, start, count});
}

int32_t fetch(Object* /*traverser*/, int64_t /*mode*/, int64_t walk, int32_t count, int32_t start,
              Array* buffer) {
  return start + continue_stack_walk(walk, {buffer, start, count});
}

// No thread of cortado is in a continuation.
Object* walk_past_continuations(const Handle& traverser, int64_t mode, int32_t skipped,
                                Object* /*scope*/, Object* /*continuation*/, int32_t count,
                                int32_t start, Array* buffer) {
  return walk(traverser, mode, skipped, count, start, buffer);
}

Object* walk_until_full(const Handle& traverser, int32_t mode, int32_t skipped, Object* /*scope*/,
                        Object* /*continuation*/, int32_t size, int32_t start, Array* buffer) {
  return walk(traverser, mode, skipped, size - start, start, buffer);
}

int32_t fetch_until_full(Object* /*traverser*/, int32_t /*mode*/, int64_t walk,
                         int32_t /*last_count*/, int32_t size, int32_t start, Array* buffer) {
  return continue_stack_walk(walk, {buffer, start, size - start});
}

template <Walker Kind>
bool walker_is() {
  return stack_walker() == Kind;
}

constexpr BuiltinMethod fetch_method =
    builtin<fetch>("fetchStackFrames", "(JJII[Ljava/lang/Object;)I");

const BuiltinTable plain_walker{
    stack_traverser_class,
    {builtin<walk>("callStackWalk", "(JIII[Ljava/lang/Object;)Ljava/lang/Object;"), fetch_method},
    walker_is<Walker::Plain>};

const BuiltinTable walker_with_continuations{
    stack_traverser_class,
    {builtin<walk_past_continuations>(
         "callStackWalk",
         "(JILjdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;"
         "II[Ljava/lang/Object;)Ljava/lang/Object;"),
     fetch_method},
    walker_is<Walker::WithContinuations>};

const BuiltinTable walker_with_buffer_sizes{
    stack_traverser_class,
    {builtin<walk_until_full>("callStackWalk",
                              "(IILjdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;"
                              "II[Ljava/lang/Object;)Ljava/lang/Object;"),
     builtin<fetch_until_full>("fetchStackFrames", "(IJIII[Ljava/lang/Object;)I")},
    walker_is<Walker::WithBufferSizes>};

}  // namespace

// libjava links against these two, although calls go to the builtins above.
CORTADO_ENTRY void JVM_CallStackWalk() { refuse_entry("a builtin takes its place"); }
CORTADO_ENTRY void JVM_MoreStackWalk() { refuse_entry("a builtin takes its place"); }

CORTADO_ENTRY void JVM_Sleep(JNIEnv*, jclass, jlong duration) {
  enter_vm([&] { sleep_for(duration, sleep_unit()); });
}

CORTADO_ENTRY void JVM_SleepNanos(JNIEnv*, jclass, jlong nanos) {
  enter_vm([&] { sleep_for(nanos, 1); });
}

}  // namespace cortado::release
