// A range of address space.
//
//   reserved    the addresses are ours; touching them faults; they cost no memory
//   committed   they may be touched, and read as zero at first
//   resident    they have been touched, so the OS has backed them with memory
//
// A space that reserves its maximum up front can grow without ever moving.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/base/memory/native_memory.hpp"

namespace cortado {

class Reservation {
 public:
  Reservation() = default;
  Reservation(Reservation&& other) noexcept;
  Reservation& operator=(Reservation&& other) noexcept;
  ~Reservation();

  // Sizes round up to whole pages. The result is empty when there is no room.
  static Reservation anywhere(size_t size, MemoryTag tag);
  // Lies wholly below the address `limit`, so that pointers into it fit in fewer bits.
  static Reservation below(uintptr_t limit, size_t size, MemoryTag tag);

  // Both take whole pages. Uncommitting gives them back to the OS and forgets their content.
  [[nodiscard]] bool commit(std::byte* start, size_t size);
  void uncommit(std::byte* start, size_t size);

  explicit operator bool() const { return start_ != nullptr; }
  std::byte* start() const { return start_; }
  std::byte* end() const { return start_ + size_; }
  size_t size() const { return size_; }
  bool contains(const void* address) const {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(start_) < size_;
  }

 private:
  Reservation(void* start, size_t size, MemoryTag tag);

  std::byte* start_ = nullptr;
  size_t size_ = 0;
  MemoryTag tag_ = MemoryTag::Internal;
};

}  // namespace cortado
