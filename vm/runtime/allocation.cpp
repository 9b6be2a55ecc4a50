#include "vm/runtime/allocation.hpp"

#include <algorithm>

#include "vm/base/memory/whole_elements.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/from_above.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/roots/cohort.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

const JdkMethod finalizer_register{"java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V"};

void check_length(int32_t length) {
  if (length < 0) throw_new(errors::negative_array_size, "{}", length);
}

// `install` turns the memory into an object.
template <typename Install>
auto* allocate_object(const Klass* klass, size_t size, Install install) {
  JavaThread& thread = JavaThread::current();
  if (std::byte* memory = thread.tlab.try_allocate(size)) return install(memory);
  const PinnedClasses pinned(klass);  // this may be its only instance, and its mirror forgotten
  auto* object = install(allocate_in_heap(size));
  vm().heap->note_slow_allocation(thread, object);
  return object;
}

// Cloneable was loaded with the first array class, so this loads nothing.
bool is_cloneable(const Klass* klass) {
  if (klass->is_array()) return true;
  return klass->reference_kind == ReferenceKind::None &&
         klass->itable_entry(jdk::cloneable.get()) != nullptr;
}

Object* install_copy(std::byte* memory, const Object* original) {
  constexpr size_t start = object_offsets::header_size;
  const size_t size = original->size();
  const std::byte* fields = original->address_of<std::byte>(start);
  // Another thread may be writing to the original, and only a byte cannot be torn.
  if (original->klass()->is_array() && original->klass()->element_size() == 1) {
    std::memcpy(memory + start, fields, size - start);
  } else {
    move_whole_elements(memory + start, fields, size - start);
  }
  // Nothing is overwritten, but a large object is born in the old generation.
  if (original->klass()->kind != KlassKind::PrimitiveArray)
    barriers::after_copy(reinterpret_cast<NarrowRef*>(memory), size / sizeof(NarrowRef));
  return install_header(memory, original->klass());
}

}  // namespace

std::byte* allocate_in_heap(size_t size) {
  JavaThread& thread = JavaThread::current();
  std::byte* memory = thread.tlab.try_allocate(size);
  if (memory == nullptr) memory = vm().heap->allocate_slowly(thread, size);
  if (memory == nullptr) throw_out_of_memory("Java heap space");
  return memory;
}

Object* new_instance(Klass* klass) {
  return allocate_object(klass, klass->layout.instance_size(),
                         [&](std::byte* memory) { return install_header(memory, klass); });
}

void check_instantiable(const Klass* klass, bool as_error) {
  if (klass->access.is_abstract() || klass->is_interface()) {
    throw_new(as_error ? "java/lang/InstantiationError" : "java/lang/InstantiationException",
              klass->external_name());
  }
  if (klass->layout.is_mirror()) {
    throw_new(as_error ? errors::illegal_access : "java/lang/IllegalAccessException",
              klass->external_name());
  }
}

Array* new_array(Klass* array_klass, int32_t length) {
  check_length(length);
  if (length > Array::max_length) throw_out_of_memory("Requested array size exceeds VM limit");
  return allocate_object(
      array_klass, array_size(array_klass->element_size(), length),
      [&](std::byte* memory) { return install_array_header(memory, array_klass, length); });
}

Array* new_array_of(Klass* element, int32_t length) { return new_array(array_of(element), length); }

Array* new_array_of(BasicType primitive, int32_t length) {
  return new_array_of(primitive_klass(primitive), length);
}

Array* new_multi_array(Klass* array_klass, std::span<const int32_t> lengths) {
  std::ranges::for_each(lengths, check_length);
  const ArrayHandle array = new_array(array_klass, lengths[0]);
  for (int32_t i = 0; lengths.size() > 1 && i < lengths[0]; i++) {
    array.put(i, new_multi_array(array_klass->element, lengths.subspan(1)));
  }
  return array.get();
}

Array* new_byte_array(Bytes content) {
  Array* array = new_array_of(BasicType::Byte, static_cast<int32_t>(content.size()));
  std::ranges::copy(content, array->elements<uint8_t>().begin());
  return array;
}

Object* clone_object(const Handle& original) {
  const Klass* klass = original->klass();
  if (!is_cloneable(klass))
    throw_new("java/lang/CloneNotSupportedException", klass->external_name());
  const Handle copy = allocate_object(klass, original->size(), [&](std::byte* memory) {
    return install_copy(memory, original.get());
  });
  if (klass->has_finalizer) register_finalizer(copy);
  return copy.get();
}

Array* try_new_array(Klass* array_klass, int32_t length) {
  if (length < 0) return nullptr;
  std::byte* memory =
      JavaThread::current().tlab.try_allocate(array_size(array_klass->element_size(), length));
  return memory == nullptr ? nullptr : install_array_header(memory, array_klass, length);
}

Object* try_clone(const Object* original) {
  if (original->klass()->has_finalizer || !is_cloneable(original->klass())) return nullptr;
  std::byte* memory = JavaThread::current().tlab.try_allocate(original->size());
  return memory == nullptr ? nullptr : install_copy(memory, original);
}

void register_finalizer(const Handle& object) { finalizer_register.call(object); }

}  // namespace cortado
