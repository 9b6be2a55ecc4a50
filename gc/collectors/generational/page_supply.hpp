// Gets the old generation's pages ready just before promotion fills them.
//
// The OS can take longer to supply a fresh page than the collector takes to fill it. So while one
// thread of a crew copies, another asks for the page after the next. If the copier catches up, it
// asks for the next one itself, and the two wait for different pages.
#pragma once

#include <atomic>
#include <cstddef>

#include "vm/base/function_ref.hpp"

namespace cortado {

class PageSupply {
 public:
  void note_promotion(std::byte* place) { place_.store(place, std::memory_order_relaxed); }
  // Runs `copy`, with a helper beside it if there can be one.
  void accompany(FunctionRef<void()> copy);

 private:
  void supply(const std::atomic<bool>& is_done) const;

  std::atomic<std::byte*> place_ = nullptr;
};

}  // namespace cortado
