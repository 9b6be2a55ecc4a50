// The last few events, kept for the crash report: a flight recorder in miniature.
//
// It is always on, so it formats nothing and takes no lock. An event's fields are copied into the
// next slot of a ring, with as much of its text as fits, and become a line only after a crash.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "vm/base/events.hpp"
#include "vm/base/function_ref.hpp"

namespace cortado {

class RecentEvents final : public EventSink {
 public:
  static constexpr size_t capacity = 32;

  // Subscribes to the events at the level Info and above. The sweeper posts so many that they would
  // crowd out the rest, so they go to a ring of their own.
  enum class Topic : uint8_t { General, Sweeper };
  explicit RecentEvents(Topic topic = Topic::General);

  void receive(const PostedEvent& event) override;

  // Oldest first. An event that is being written meanwhile is left out.
  void for_each_line(FunctionRef<void(std::string_view)> action);

 private:
  struct Slot {
    std::atomic<bool> is_busy = false;
    const EventDescription* description = nullptr;
    int64_t uptime = 0;
    alignas(8) std::array<char, 360> data{};  // the event's struct, then the text it points to

    void fill(const PostedEvent& event);
  };

  std::atomic<size_t> posted_ = 0;
  std::array<Slot, capacity> slots_;
};

}  // namespace cortado
