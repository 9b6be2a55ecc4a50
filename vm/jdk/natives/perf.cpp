// jdk.internal.perf.Perf, where the class library keeps counters such as the time spent opening
// jars. HotSpot shares them with tools through a file. Here each is private memory, never freed.
#include "vm/base/os/clock.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/jdk/jni/function_table.hpp"
#include "vm/runtime/library/builtins.hpp"

namespace cortado {
namespace {

Object* new_counter(std::span<const std::byte> initial, size_t size) {
  void* memory = LoaderData::boot()->arena.allocate(size);
  std::memcpy(memory, initial.data(), std::min(initial.size(), size));
  return jni::new_direct_buffer(memory, static_cast<jlong>(size));
}

Object* create_long(Object* /*perf*/, Object* /*name*/, int32_t /*variability*/, int32_t /*units*/,
                    int64_t value) {
  return new_counter(std::as_bytes(std::span(&value, 1)), sizeof(value));
}

Object* create_bytes(Object* /*perf*/, Object* /*name*/, int32_t /*variability*/, int32_t /*units*/,
                     Array* value, int32_t max_length) {
  if (max_length < 0) throw_new(errors::illegal_argument, "negative length {}", max_length);
  return new_counter(require_non_null(value)->elements<std::byte>(), max_length);
}

// The library takes this exception to mean that the VM shares no counters.
void attach() { throw_new(errors::illegal_argument, "Perf.attach: cortado maps no counter files"); }

int64_t ticks_per_second() { return nanos_per_second; }

const BuiltinTable perf_builtins{
    "jdk/internal/perf/Perf",
    {
        builtin<do_nothing>("registerNatives", "()V"),
        builtin<create_long>("createLong", "(Ljava/lang/String;IIJ)Ljava/nio/ByteBuffer;"),
        builtin<create_bytes>("createByteArray", "(Ljava/lang/String;II[BI)Ljava/nio/ByteBuffer;"),
        builtin<attach>("attach", "(Ljava/lang/String;II)Ljava/nio/ByteBuffer;"),
        builtin<clock::uptime>("highResCounter", "()J"),
        builtin<ticks_per_second>("highResFrequency", "()J"),
    }};

}  // namespace
}  // namespace cortado
