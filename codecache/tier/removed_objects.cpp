#include "codecache/tier/removed_objects.hpp"

#include <algorithm>
#include <utility>

#include "codecache/code/runtime_functions.hpp"
#include "codecache/nmethod.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// Once the heap has been found full, it is not collected again for each object.
Object* allocate(const Klass* klass, int32_t length, bool& needs_reserve) {
  JavaThread& thread = JavaThread::current();
  const size_t size =
      klass->is_array() ? array_size(klass->element_size(), length) : klass->layout.instance_size();
  const auto install = [&](std::byte* memory) {
    return klass->is_array() ? install_array_header(memory, klass, length)
                             : install_header(memory, klass);
  };
  if (std::byte* memory = thread.tlab.try_allocate(size)) return install(memory);
  std::byte* memory = needs_reserve ? nullptr : vm().heap->allocate_slowly(thread, size);
  if (memory == nullptr) {
    needs_reserve = true;
    const bool was_raising = std::exchange(thread.is_raising_out_of_memory, true);
    memory = vm().heap->allocate_slowly(thread, size);
    thread.is_raising_out_of_memory = was_raising;
  }
  if (memory == nullptr)
    throw_out_of_memory("Java heap space: failed reallocation of scalar replaced objects");
  Object* object = install(memory);
  vm().heap->note_slow_allocation(thread, object);
  return object;
}

}  // namespace

bool RemovedObjects::make(Slot& result) {
  if (frame_.rebuild_steps().empty()) return true;
  // The frame's reference map knows neither of these.
  JavaThread& thread = JavaThread::current();
  const Handle exception = std::exchange(thread.pending_exception, nullptr);
  const PcRecord& record = frame_.record();
  const bool has_result =
      !exception && record.resume == Resume::After && record.result_is_reference;
  const Handle returned = has_result ? from_slot<Object*>(result) : nullptr;

  const bool has_failed = call_out(frame_.exit(), [&](JavaThread&) {
    allocate_all();
    set_fields();
    take_locks();
    return Slot{0};
  });
  if (has_failed) {
    release_locks();
    return false;
  }
  thread.pending_exception = exception.get();
  if (has_result) result = to_slot(returned.get());
  return true;
}

Slot RemovedObjects::read(ValueLocation location) const {
  return location.kind == ValueLocation::Kind::Virtual ? to_slot(objects_[location.index].get())
                                                       : frame_.read(location);
}

// All of them come before any field is set, since they may refer to each other in a cycle.
void RemovedObjects::allocate_all() {
  bool needs_reserve = false;
  for (const RebuildStep& step : frame_.rebuild_steps()) {
    if (step.kind != RebuildStep::Kind::Allocate) continue;
    objects_.emplace_back(frame_.is_removed(step) ? allocate(widen_pointer<Klass>(step.klass),
                                                             step.number, needs_reserve)
                                                  : from_slot<Object*>(frame_.read(step.value)));
  }
}

void RemovedObjects::set_fields() const {
  auto next = objects_.begin();
  Object* object = nullptr;
  for (const RebuildStep& step : frame_.rebuild_steps()) {
    if (step.kind == RebuildStep::Kind::Allocate) {
      object = frame_.is_removed(step) ? next->get() : nullptr;
      ++next;
    } else if (step.kind == RebuildStep::Kind::Set && object != nullptr) {
      object->set(step.number, step.storage, read(step.value));
    }
  }
}

// No other thread knows these objects, so nothing here can block. Each frame must find its own
// locks on top of the lock stack, so they go below the real locks of the scopes that it called.
void RemovedObjects::take_locks() const {
  const LockStack& locks = JavaThread::current().locks;
  for (const RebuildStep& step : frame_.rebuild_steps()) {
    if (step.kind != RebuildStep::Kind::Lock) continue;
    const void* holder = frame_.id_of({.depth = static_cast<uint8_t>(step.number)});
    vm().monitors->enter(from_slot<Object*>(read(step.value)), holder);
    const auto is_of_a_callee = [&](const HeldLock& lock) {
      return !frame_.for_each_scope([&](const ScopeRecord& scope) {
        return scope.depth <= step.number || frame_.id_of(scope) != lock.frame;
      });
    };
    const std::span<HeldLock> held =
        locks.newest_within(frame_.sp(), frame_.code().debug_info().frame_size);
    const auto place = std::find_if(held.begin(), held.end() - 1, is_of_a_callee);
    std::rotate(place, held.end() - 1, held.end());
  }
}

void RemovedObjects::release_locks() const {
  frame_.for_each_scope([&](const ScopeRecord& scope) {
    while (const HeldLock* lock = JavaThread::current().locks.newest_of(frame_.id_of(scope)))
      vm().monitors->exit(lock->object);
    return true;
  });
}

}  // namespace cortado
