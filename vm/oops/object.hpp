// What a Java object looks like in memory.
//
// Every object starts with an 8-byte header, and its size is a multiple of 8:
//
//              0      4       8
//   instance   [ mark | Klass | fields, the superclass's first ...  ]
//
// An array adds its length. Elements of 8 bytes leave a gap, to stay aligned:
//
//              0      4       8        12       16
//   int[]      [ mark | Klass | length | [0]    | [1] ...  ]
//   long[]     [ mark | Klass | length | unused | [0] ...  ]
//
// A java.lang.Class object, the "mirror" of a Klass, also carries that class's static fields, so
// mirrors differ in size. Statics in the heap need no special care from the collector.
//
//              0        8          12     16
//   mirror     [ header | mirrored | size | static reference count | Class's fields
//                | static references | other statics ]
//
// An Object* is valid only until the next point at which a collection can run. See handles.hpp.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "vm/oops/basic_type.hpp"
#include "vm/oops/klass.hpp"
#include "vm/oops/mark_word.hpp"
#include "vm/oops/reference.hpp"

namespace cortado {

// For generated code and Unsafe, as well as for the structs below.
namespace object_offsets {
inline constexpr int mark = 0;
inline constexpr int klass = 4;
inline constexpr int header_size = 8;
inline constexpr int array_length = 8;
inline constexpr int mirrored_klass = 8;
inline constexpr int mirror_size = 12;
inline constexpr int mirror_static_reference_count = 16;
inline constexpr int mirror_fields = 20;

constexpr int array_elements(size_t element_size) { return element_size == 8 ? 16 : 12; }
}  // namespace object_offsets

constexpr size_t array_size(size_t element_size, size_t length) {
  return align_up(object_offsets::array_elements(element_size) + element_size * length,
                  object_alignment);
}

struct Array;

struct Object {
  uint32_t mark_bits;
  uint32_t narrow_klass;

  Klass* klass() const { return reinterpret_cast<Klass*>(uintptr_t{narrow_klass}); }
  bool is_instance_of(const Klass* type) const { return klass()->is_subtype_of(type); }
  Array* as_array() const;
  size_t size() const;

  MarkWord mark() const { return {atomic_mark().load(std::memory_order_relaxed)}; }
  // On failure `expected` becomes the mark that was found.
  bool compare_and_set_mark(MarkWord& expected, MarkWord value) {
    return atomic_mark().compare_exchange_strong(expected.bits, value.bits);
  }

  template <typename T>
  T* address_of(size_t offset) const {
    return reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(this) + offset);
  }

  // T is a primitive's C++ type, or Object*. Each is a single access, and the compiler keeps them
  // in order, which on x86 is all that Java's memory model asks short of a volatile write.
  template <typename T>
  T get(size_t offset) const {
    if constexpr (std::is_pointer_v<T>) {
      return static_cast<T>(load_reference(address_of<NarrowRef>(offset)));
    } else {
      return *address_of<volatile T>(offset);
    }
  }

  template <typename T>
  void set(size_t offset, std::type_identity_t<T> value) {
    if constexpr (std::is_pointer_v<T>) {
      store_reference(address_of<NarrowRef>(offset), value);
    } else {
      *address_of<volatile T>(offset) = value;
    }
  }

  // The same, for a type known only at run time.
  Slot get(size_t offset, BasicType type) const;
  void set(size_t offset, BasicType type, Slot value);

  // Calls `action` with the address (NarrowRef*) of each reference in this object. The referent of
  // a java.lang.ref.Reference is left out: it is up to the collector.
  template <typename Action>
  void for_each_reference(Action&& action) const;

 private:
  std::atomic_ref<uint32_t> atomic_mark() const {
    return std::atomic_ref(const_cast<uint32_t&>(mark_bits));
  }
};

static_assert(offsetof(Object, mark_bits) == object_offsets::mark);
static_assert(offsetof(Object, narrow_klass) == object_offsets::klass);
static_assert(sizeof(Object) == object_offsets::header_size);

struct Array : Object {
  // Leaves room for the header, so that a size in words fits in an int. HotSpot 17 has the same.
  static constexpr int32_t max_length = INT32_MAX - 2;

  int32_t length() const { return *address_of<int32_t>(object_offsets::array_length); }

  template <typename T>
  static constexpr size_t offset_of(size_t index) {
    constexpr size_t size = std::is_pointer_v<T> ? sizeof(NarrowRef) : sizeof(T);  // NOLINT
    return object_offsets::array_elements(size) + index * size;
  }

  // Whoever writes NarrowRefs through these must call the barriers itself.
  template <typename T>
  std::span<T> elements() const {
    return {address_of<T>(offset_of<T>(0)), static_cast<size_t>(length())};
  }
  std::byte* data() const {
    return address_of<std::byte>(object_offsets::array_elements(klass()->element_size()));
  }

  // For arrays of references. Neither the index nor the type is checked.
  Object* at(size_t index) const { return get<Object*>(offset_of<Object*>(index)); }
  void put(size_t index, Object* value) { set<Object*>(offset_of<Object*>(index), value); }
};

// The Klass that a java.lang.Class object stands for. Primitive types have one too.
inline Klass* klass_of_mirror(const Object* mirror) {
  return reinterpret_cast<Klass*>(
      uintptr_t{*mirror->address_of<uint32_t>(object_offsets::mirrored_klass)});
}

// For Unsafe and JNI, which can read any field, even the referent of a weak reference.
inline Object* after_read_from(const Object* holder, Object* value) {
  const bool may_be_weak = barriers::is_marking && holder != nullptr &&
                           holder->klass()->reference_kind != ReferenceKind::None;
  return may_be_weak ? barriers::after_weak_read(value) : value;
}

inline Array* Object::as_array() const { return address_of<Array>(0); }

inline size_t Object::size() const {
  const LayoutHelper layout = klass()->layout;
  if (layout.is_instance()) return layout.instance_size();
  if (layout.is_array()) return array_size(layout.element_size(), as_array()->length());
  return *address_of<uint32_t>(object_offsets::mirror_size);
}

template <typename Action>
void Object::for_each_reference(Action&& action) const {
  const Klass* type = klass();
  if (type->kind == KlassKind::ReferenceArray) {
    for (NarrowRef& element : as_array()->elements<NarrowRef>()) action(&element);
    return;
  }
  for (const uint32_t offset : type->reference_offsets) action(address_of<NarrowRef>(offset));
  if (type->layout.is_mirror()) {
    const uint32_t count = *address_of<uint32_t>(object_offsets::mirror_static_reference_count);
    auto* statics = address_of<NarrowRef>(align_up(type->fields_end, object_alignment));
    for (uint32_t i = 0; i < count; i++) action(statics + i);
  }
}

}  // namespace cortado
