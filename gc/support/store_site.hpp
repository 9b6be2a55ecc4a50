// Which bytecode is storing a reference, for a tool that watches the snapshot barrier.
//
// A thread's frames cannot be read while it runs Java code: the interpreter has its place in a
// register, and compiled code knows it only where it can stop. So both leave it here, on their way
// to that barrier. A store that the VM makes has readable frames, and leaves nothing.
#pragma once

#include <bit>
#include <cstdint>

#include "vm/oops/members.hpp"
#include "vm/oops/metaspace.hpp"

namespace cortado {

// It fits in a register.
struct StoreSite {
  uint32_t method = 0;  // a narrow pointer; 0 if the compiler has added the store
  int32_t bci = 0;

  static StoreSite of(const Method* method, int bci) { return {narrow_pointer(method), bci}; }
  int64_t bits() const { return std::bit_cast<int64_t>(*this); }
};

inline constinit thread_local StoreSite store_site;

inline void set_store_site(int64_t bits) { store_site = std::bit_cast<StoreSite>(bits); }

}  // namespace cortado
