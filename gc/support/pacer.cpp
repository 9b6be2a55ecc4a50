#include "gc/support/pacer.hpp"

#include <algorithm>

#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

void Pacer::set_goal(size_t live, size_t used) {
  has_asked_for_cycle_ = false;
  // Some holes will be too small to use, and marking may be late. So a quarter is kept spare.
  const auto most_room_above = [&](size_t level) { return (memory_.max_size - level) / 4 * 3; };
  if (const int64_t percent = vm().flags.InitiatingHeapOccupancyPercent) {
    const size_t trigger = memory_.max_size * percent / 100;
    runway_ = most_room_above(trigger);
    goal_ = trigger + runway_;
    return;
  }
  const size_t wanted = std::max({capacity_for(live), 2 * live, memory_.initial_size}) - live;
  const size_t room = std::min(wanted, most_room_above(used));
  goal_ = used + room;
  runway_ = std::clamp(2 * last_allocated_, room / 4, room / 2);
}

bool Pacer::wants_cycle(size_t used) {
  const size_t trigger = goal_ - runway_;
  if (used < trigger || has_asked_for_cycle_) return false;
  has_asked_for_cycle_ = true;
  CORTADO_POST(CycleWanted, .used = used, .threshold = trigger,
               .reason = vm().flags.InitiatingHeapOccupancyPercent != 0
                             ? "of -XX:InitiatingHeapOccupancyPercent"
                             : "marking should end before the heap reaches its goal");
  return true;
}

// A late cycle costs less than a stopped world. But there has to be a limit, or a program that
// outruns the marker would take all of -Xmx for its garbage.
bool Pacer::allows_growth_to(size_t used) const { return used <= 2 * goal_ + 64 * megabyte; }

void Pacer::start_marking(size_t used) { used_at_start_ = used; }

size_t Pacer::marking_owed(size_t block_size, size_t allocated, size_t work_done) const {
  // The marker's thread needs a moment to get going.
  const size_t head_start = runway_ / 8;
  if (allocated <= head_start) return 0;
  const double runway_used =
      static_cast<double>(allocated - head_start) / static_cast<double>(runway_ - head_start + 1);

  // There is likely to be about as much work as last time. If there is more, assume the worst.
  const size_t likely_work = last_work_ + last_work_ / 8;
  const size_t work = work_done < likely_work ? likely_work : used_at_start_;
  const double behind = runway_used * static_cast<double>(work) - static_cast<double>(work_done);

  // A share is a pause for its thread, so a large debt is paid over many blocks.
  const size_t most = std::max(std::min(16 * block_size, 256 * kilobyte), 2 * block_size);
  return static_cast<size_t>(std::clamp(behind, 0.0, static_cast<double>(most)));
}

void Pacer::end_marking(size_t allocated, size_t work_done) {
  last_allocated_ = allocated;
  last_work_ = work_done;
}

}  // namespace cortado
