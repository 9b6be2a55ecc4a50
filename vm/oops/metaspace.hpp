// Where the VM keeps what it knows about classes.
//
// All metadata lies in one range below 2 GB, so an object's header names its Klass in 32 bits with
// nothing to decode. The range is carved into chunks, and each class loader fills its own:
//
//   Metaspace  [ boot | boot | symbols | app | boot | plugin |     not yet committed     ]
//
// Nothing is freed singly, and no destructor runs. Metadata holds no pointer into malloc's memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>

#include "vm/base/mutex.hpp"
#include "vm/base/reservation.hpp"
#include "vm/base/units.hpp"

namespace cortado {

// An x86 instruction can hold an address below this as a constant.
inline constexpr uintptr_t narrow_pointer_limit = 2 * gigabyte;

// A pointer to metadata, or to a slot of a RootTable, in 32 bits.
inline uint32_t narrow_pointer(const void* pointer) {
  return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer));
}

template <typename T>
T* widen_pointer(uint32_t narrow) {
  return reinterpret_cast<T*>(uintptr_t{narrow});
}

class Metaspace {
 public:
  static constexpr size_t capacity = 640 * megabyte;

  Metaspace();

  // Zeroed memory. Throws std::bad_alloc when the range is used up.
  std::span<std::byte> carve(size_t size);

  size_t used() const { return used_; }
  size_t committed() const { return committed_; }

 private:
  Mutex mutex_;
  Reservation range_;
  std::atomic<size_t> used_ = 0;
  std::atomic<size_t> committed_ = 0;
};

// Bump allocation in chunks of the Metaspace. Any thread may call it.
class MetadataArena {
 public:
  explicit MetadataArena(Metaspace& space) : space_(space) {}

  // Zeroed, and aligned to 8 bytes.
  void* allocate(size_t size);

  template <typename T>
  std::span<T> make_array(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    T* elements =
        static_cast<T*>(allocate(count * sizeof(T)));  // NOLINT(bugprone-sizeof-expression)
    std::uninitialized_default_construct_n(elements, count);
    return {elements, count};
  }

  template <typename T>
  T* make() {
    return make_array<T>(1).data();
  }

  template <typename Range>
  auto copy(const Range& source) {
    auto copied = make_array<std::remove_cvref_t<decltype(*source.data())>>(source.size());
    std::uninitialized_copy(source.begin(), source.end(), copied.begin());
    return copied;
  }

 private:
  Metaspace& space_;
  Mutex mutex_;
  std::span<std::byte> free_;
  size_t next_chunk_size_ = 2 * kilobyte;  // many loaders hold a single small class
};

}  // namespace cortado
