// A Vm with a heap and hand-made classes, but no JDK. The creating thread is attached to it.
#pragma once

#include <initializer_list>
#include <thread>
#include <vector>

#include "gc/heap/java_heap.hpp"
#include "gc/support/heap_statistics.hpp"
#include "vm/base/flags.hpp"
#include "vm/oops/symbol_table.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/roots/pending_references.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

// With the default ratio, 80 KB of young generation give an eden of 64 KB and survivors of 8 KB.
inline Flags heap_flags(size_t young = 80 * kilobyte, size_t old = 256 * kilobyte) {
  Flags flags;
  flags.NewSize = young;
  flags.MaxHeapSize = young + old;
  flags.VerifyBeforeGC = true;
  flags.VerifyAfterGC = true;
  return flags;
}

inline Flags collector_flags(std::string_view collector, size_t max_heap_size) {
  Flags flags = heap_flags();
  flags.Collector = collector;
  flags.NewSize = 0;
  flags.MaxHeapSize = max_heap_size;
  return flags;
}

class TestHeap {
 public:
  // A node has two references and a number.
  static constexpr uint32_t left = 8;
  static constexpr uint32_t right = 12;
  static constexpr uint32_t number = 16;
  static constexpr size_t node_size = 24;
  static constexpr ReferenceLayout reference_layout{
      .referent = 8, .next = 12, .discovered = 16, .soft_timestamp = 24, .soft_clock = number};

  enum class Start : uint8_t { Booting, Booted };

  explicit TestHeap(const Flags& flags = heap_flags(), Start start = Start::Booted)
      : vm_(flags), arena_(*vm_.metaspace) {
    vm_.heap = make_heap();
    JavaThread::attach();
    vm_.pending_references->layout = reference_layout;
    vm_.pending_references->layout.soft_reference_mirror = vm_.strong_roots->add(node());
    if (start == Start::Booted) vm_.heap->end_boot();
  }
  ~TestHeap() {
    stop_collector_thread();
    JavaThread::current().detach();
  }

  // These give null when the heap is exhausted.
  Object* node(int64_t value = 0) {
    Object* object = instance(node_klass_);
    if (object != nullptr) object->set<int64_t>(number, value);
    return object;
  }
  Array* bytes(int32_t length) { return array(bytes_klass_, length); }
  Array* objects(int32_t length) { return array(objects_klass_, length); }
  Array* bytes_of_size(size_t size) {
    return bytes(static_cast<int32_t>(size) - object_offsets::array_elements(1));
  }

  Object* reference(ReferenceKind kind, const Handle& referent) {
    Klass* klass = instance_klass(32, {reference_layout.next, reference_layout.discovered});
    klass->reference_kind = kind;
    Object* object = instance(klass);
    object->set<Object*>(reference_layout.referent, referent.get());
    return object;
  }

  // Its static references start at `first_static`.
  static constexpr uint32_t first_static = 24;
  Object* mirror(uint32_t statics) {
    const size_t size = align_up(first_static + statics * sizeof(NarrowRef), object_alignment);
    std::byte* memory = allocate(size);
    if (memory == nullptr) return nullptr;
    Object* object = install_header(memory, mirror_klass_);
    object->set<uint32_t>(object_offsets::mirror_size, size);
    object->set<uint32_t>(object_offsets::mirror_static_reference_count, statics);
    return object;
  }

  static GcStatistics statistics() { return heap_statistics().gc; }
  static int64_t collections() { return statistics().collections; }

  // Allocates garbage until eden is full, which normally brings on a young collection.
  void fill_eden() {
    const auto length = static_cast<int32_t>(pool(0).committed / 16);
    for (const int64_t before = collections(); collections() == before;) bytes(length);
  }
  static void collect_full() { vm().heap->collect(GcCause::SystemGc); }

  static MemoryUsage eden() { return pool(0); }
  static MemoryUsage survivor() { return pool(1); }
  static MemoryUsage old() { return pool(2); }

  // Runs `body` on this many attached threads, while the caller is blocked.
  template <typename Body>
  static void on_threads(int count, Body body) {
    const BlockedScope blocked;
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (int i = 0; i < count; i++) {
      threads.emplace_back([&, i] {
        JavaThread& thread = JavaThread::attach();
        body(i);
        thread.detach();
      });
    }
  }

 private:
  static MemoryUsage pool(size_t index) { return vm().heap->pools()[index].now; }

  static std::byte* allocate(size_t size) {
    JavaThread& thread = JavaThread::current();
    if (thread.has_poll_request()) thread.answer_poll();
    std::byte* memory = thread.tlab.try_allocate(size);
    return memory != nullptr ? memory : vm().heap->allocate_slowly(thread, size);
  }

  static Object* instance(const Klass* klass) {
    std::byte* memory = allocate(klass->layout.instance_size());
    return memory == nullptr ? nullptr : install_header(memory, klass);
  }

  static Array* array(const Klass* klass, int32_t length) {
    std::byte* memory = allocate(array_size(klass->element_size(), length));
    return memory == nullptr ? nullptr : install_array_header(memory, klass, length);
  }

  Klass* make_klass(KlassKind kind, LayoutHelper layout) {
    auto* klass = arena_.make<Klass>();
    klass->name = vm_.symbols->intern("Test");
    klass->kind = kind;
    klass->layout = layout;
    klass->fields_end = first_static;
    return klass;
  }

  Klass* instance_klass(size_t size, const std::vector<uint32_t>& references) {
    Klass* klass = make_klass(KlassKind::Instance, LayoutHelper::of_instance(size));
    klass->reference_offsets = arena_.copy(references);
    return klass;
  }

  Vm vm_;
  MetadataArena arena_;
  Klass* node_klass_ = instance_klass(node_size, {left, right});
  Klass* mirror_klass_ = make_klass(KlassKind::Instance, {});
  Klass* bytes_klass_ = make_klass(KlassKind::PrimitiveArray, LayoutHelper::of_array(1));
  Klass* objects_klass_ =
      make_klass(KlassKind::ReferenceArray, LayoutHelper::of_array(sizeof(NarrowRef)));
};

}  // namespace cortado
