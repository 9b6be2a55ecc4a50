// Operations on fields, arrays, types and monitors.
#pragma once

#include "gc/support/store_site.hpp"
#include "interpreter/operations/values.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado::operations {

// A boolean is a byte of which a store keeps only the lowest bit.
template <typename T>
[[gnu::always_inline]] inline auto read(const Object* object, size_t offset) {
  return object->get<std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>>(offset);
}

[[gnu::always_inline]] inline void leave_store_site(const Registers& r) {
  if (barriers::kind == Barrier::Snapshot) [[unlikely]]
    store_site = StoreSite::of(r.frame().method(), r.ip->bci);
}

template <typename T>
[[gnu::always_inline]] inline void write(const Registers& r, Object* object, size_t offset,
                                         Slot value) {
  if constexpr (std::is_same_v<T, Object*>) leave_store_site(r);
  object->set<T>(offset, from_slot<T>(std::is_same_v<T, bool> ? value & 1 : value));
}

// a: the field's offset
template <typename T>
CORTADO_OPERATION get_field(Registers& r) {
  const auto* object = peek<Object*>(r);
  if (object == nullptr) [[unlikely]]
    return SlowPath::NullPointer;
  return produce(r, 1, read<T>(object, r.ip->a));
}

template <typename T>
CORTADO_OPERATION put_field(Registers& r) {
  auto* object = peek<Object*>(r, slots_of<T>);
  if (object == nullptr) [[unlikely]]
    return SlowPath::NullPointer;
  write<T>(r, object, r.ip->a, *r.sp);
  return consume(r, slots_of<T> + 1);
}

// b: the root of the mirror
template <typename T>
CORTADO_OPERATION get_static(Registers& r) {
  return produce(r, 0, read<T>(*r.ip->pointer_b<Object*>(), r.ip->a));
}

template <typename T>
CORTADO_OPERATION put_static(Registers& r) {
  write<T>(r, *r.ip->pointer_b<Object*>(), r.ip->a, *r.sp);
  return consume(r, slots_of<T>);
}

// a: the Field. x86 keeps loads and stores in order, except that a load may pass an earlier store.
// So of all volatile accesses only the write needs anything extra.
CORTADO_OPERATION put_volatile(Registers& r) {
  const Field& field = *r.ip->pointer_a<Field>();
  const int slots = info(field.type).slots;
  Object* object = field.is_static() ? field.holder->mirror() : peek<Object*>(r, slots);
  if (object == nullptr) [[unlikely]]
    return SlowPath::NullPointer;
  leave_store_site(r);
  object->set(field.offset, field.type, field.type == BasicType::Boolean ? *r.sp & 1 : *r.sp);
  std::atomic_thread_fence(std::memory_order_seq_cst);
  return consume(r, slots + (field.is_static() ? 0 : 1));
}

CORTADO_OPERATION check_index(const Array* array, uint32_t index) {
  if (array == nullptr) [[unlikely]]
    return SlowPath::NullPointer;
  // As unsigned, a negative index is a huge one.
  if (index >= static_cast<uint32_t>(array->length())) [[unlikely]]
    return SlowPath::IndexOutOfBounds;
  return SlowPath::None;
}

template <typename T>
CORTADO_OPERATION get_element(Registers& r) {
  const auto* array = peek<Array*>(r, 1);
  const auto index = peek<uint32_t>(r);
  if (const SlowPath path = check_index(array, index); path != SlowPath::None) return path;
  return produce(r, 2, read<T>(array, Array::offset_of<T>(index)));
}

template <typename T>
CORTADO_OPERATION put_element(Registers& r) {
  auto* array = peek<Array*>(r, slots_of<T> + 1);
  const auto index = peek<uint32_t>(r, slots_of<T>);
  if (const SlowPath path = check_index(array, index); path != SlowPath::None) return path;
  Slot value = *r.sp;
  if constexpr (std::is_same_v<T, Object*>) {
    const auto* object = from_slot<Object*>(value);
    if (object != nullptr && !object->is_instance_of(array->klass()->element)) [[unlikely]]
      return SlowPath::ArrayStore;
  } else if constexpr (std::is_same_v<T, int8_t>) {
    if (array->klass()->element->type == BasicType::Boolean) value &= 1;  // bastore serves both
  }
  write<T>(r, array, Array::offset_of<T>(index), value);
  return consume(r, slots_of<T> + 2);
}

CORTADO_OPERATION array_length(Registers& r) {
  const auto* array = peek<Array*>(r);
  if (array == nullptr) [[unlikely]]
    return SlowPath::NullPointer;
  return produce(r, 1, array->length());
}

// a: the Klass. b: an instance's size.
CORTADO_OPERATION new_object(Registers& r) {
  std::byte* memory = r.thread->tlab.try_allocate(r.ip->b);
  if (memory == nullptr) [[unlikely]]
    return SlowPath::New;
  return produce(r, 0, install_header(memory, r.ip->pointer_a<Klass>()));
}

// a: the array's Klass. b: an element's size.
CORTADO_OPERATION new_flat_array(Registers& r) {
  const auto length = peek<int32_t>(r);
  std::byte* memory =
      length < 0 ? nullptr : r.thread->tlab.try_allocate(array_size(r.ip->b, length));
  if (memory == nullptr) [[unlikely]]
    return SlowPath::NewArray;
  return produce(r, 1, install_array_header(memory, r.ip->pointer_a<Klass>(), length));
}

// a: the Klass
CORTADO_OPERATION check_cast(Registers& r) {
  const auto* object = peek<Object*>(r);
  if (object != nullptr && !object->is_instance_of(r.ip->pointer_a<Klass>())) [[unlikely]]
    return SlowPath::ClassCast;
  return consume(r, 0);
}

CORTADO_OPERATION instance_of(Registers& r) {
  const auto* object = peek<Object*>(r);
  return produce(r, 1, object != nullptr && object->is_instance_of(r.ip->pointer_a<Klass>()));
}

CORTADO_OPERATION monitor_enter(Registers& r) {
  auto* object = peek<Object*>(r);
  if (object == nullptr) [[unlikely]]
    return SlowPath::NullPointer;
  return r.thread->locks.try_enter(object, r.fp) ? consume(r, 1) : SlowPath::MonitorEnter;
}

CORTADO_OPERATION monitor_exit(Registers& r) {
  auto* object = peek<Object*>(r);
  if (object == nullptr) [[unlikely]]
    return SlowPath::NullPointer;
  LockStack& locks = r.thread->locks;
  return locks.newest_of(r.fp) != nullptr && locks.try_exit(object) ? consume(r, 1)
                                                                    : SlowPath::MonitorExit;
}

// What a synchronized method locks, while its frame still holds its arguments.
[[gnu::always_inline]] inline Object* monitor_of(InterpretedFrame frame) {
  const Method* method = frame.method();
  return method->is_static() ? method->holder->mirror() : from_slot<Object*>(*frame.local(0));
}

CORTADO_OPERATION lock_method(Registers& r) {
  return r.thread->locks.try_enter(monitor_of(r.frame()), r.fp) ? consume(r, 0)
                                                                : SlowPath::LockMethod;
}

// Comes before each return of a method that locks. a: how many locks the frame should still hold.
CORTADO_OPERATION unlock_method(Registers& r) {
  LockStack& locks = r.thread->locks;
  HeldLock* newest = locks.newest_of(r.fp);
  if (newest == nullptr) return r.ip->a == 0 ? consume(r, 0) : SlowPath::UnlockMethod;
  const bool is_only_lock = newest == locks.entries().data() || newest[-1].frame != r.fp;
  return r.ip->a == 1 && is_only_lock && locks.try_exit(newest->object) ? consume(r, 0)
                                                                        : SlowPath::UnlockMethod;
}

}  // namespace cortado::operations
