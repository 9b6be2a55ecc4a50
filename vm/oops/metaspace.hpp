// Where the VM keeps what it knows about classes.
//
// All metadata lies in one range below 2 GB, so an object's header names its Klass in 32 bits with
// nothing to decode. The range is carved into chunks, and each class loader fills its own:
//
//   Metaspace  [ boot | boot | symbols | app | boot |   not yet committed   | plugin |   | plugin ]
//                carved for good -->                                                    <-- lent
//
// Classes that can be unloaded borrow their chunks at the far end (lent_space.hpp). Within a chunk
// nothing is freed singly, and no destructor runs. So metadata must not own memory from malloc,
// as a std::vector would: nothing would ever free it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "vm/base/memory/reservation.hpp"
#include "vm/base/sync/mutex.hpp"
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

enum class Lifespan : uint8_t { Permanent, Mortal };

class LentSpace;

class Metaspace {
 public:
  static constexpr size_t capacity = 640 * megabyte;

  Metaspace();
  ~Metaspace();

  // Zeroed memory. Throws std::bad_alloc when the range is used up.
  std::span<std::byte> carve(size_t size);
  // The same, for memory that will come back. `size` is a multiple of 8.
  std::span<std::byte> lend(size_t size);
  void take_back(std::span<std::byte> block);
  bool is_lent(const void* metadata) const;

  size_t lent() const;
  size_t used() const { return used_ + lent(); }
  size_t committed() const;
  size_t peak_used() const { return std::max<size_t>(peak_used_, used()); }

 private:
  Mutex mutex_;
  Reservation range_;
  std::atomic<size_t> used_ = 0;
  std::atomic<size_t> committed_ = 0;
  std::unique_ptr<LentSpace> lent_;
  std::atomic<size_t> peak_used_ = 0;
};

// Bump allocation in chunks of the Metaspace. Any thread may call it.
class MetadataArena {
 public:
  explicit MetadataArena(Metaspace& space, Lifespan lifespan = Lifespan::Permanent)
      : space_(space), lifespan_(lifespan) {}
  // A mortal one gives its chunks back.
  ~MetadataArena();

  size_t borrowed_size() const;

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
  std::span<std::byte> new_chunk(size_t size);

  Metaspace& space_;
  const Lifespan lifespan_;
  std::vector<std::span<std::byte>> borrowed_;
  Mutex mutex_;
  std::span<std::byte> free_;
  size_t next_chunk_size_ = 2 * kilobyte;  // many loaders hold a single small class
};

}  // namespace cortado
