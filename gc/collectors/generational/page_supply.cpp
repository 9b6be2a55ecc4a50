#include "gc/collectors/generational/page_supply.hpp"

#include <utility>

#include "gc/collectors/generational/crew.hpp"
#include "vm/base/memory/page_hints.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/base/units.hpp"

namespace cortado {

void PageSupply::accompany(FunctionRef<void()> copy) {
  std::atomic<int> arrivals = 0;
  std::atomic<bool> is_done = false;
  Crew::largest().run([&] {
    const int arrival = arrivals++;
    if (arrival == 1) supply(is_done);
    if (arrival != 0) return;
    copy();
    is_done = true;
  });
}

// The OS ignores a request for a page beyond the space's end.
void PageSupply::supply(const std::atomic<bool>& is_done) const {
  constexpr size_t huge_page = 2 * megabyte;
  for (uintptr_t last = 0; !is_done;) {
    const auto place = reinterpret_cast<uintptr_t>(place_.load(std::memory_order_relaxed));
    const uintptr_t page = align_down(place, huge_page) + 2 * huge_page;
    if (place != 0 && std::exchange(last, page) != page) {
      prefault(reinterpret_cast<std::byte*>(page), huge_page);
    } else {
      Parker::current().park(clock::deadline_in(nanos_per_milli / 20));
    }
  }
}

}  // namespace cortado
