// The parts of a stop that show memory: TLABs, the code cache and native memory.
//
// They take no lock. Nobody else runs, and the thread that has stopped may be holding it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "gc/tlab.hpp"
#include "services/logging/json_writer.hpp"
#include "vm/base/events.hpp"

namespace cortado {
struct ScheduledThread;
}  // namespace cortado

namespace cortado::stepper {

// Remembers from events what the VM itself forgets.
class MemoryPicture {
 public:
  // The TLABs count from 0 again: `main` begins, or the program has marked a start.
  void restart();
  void note(const PostedEvent& event);
  // The VM is about to run on, so the change of state that was announced will have been made.
  void resume() { changing_.reset(); }

  // Members of the stop's "heap".
  void write_cycle_and_tlabs(JsonWriter& json) const;
  void write_code_cache(JsonWriter& json, size_t most_blocks) const;
  static void write_nmt(JsonWriter& json);

 private:
  struct Buffer {
    int thread;
    std::string owner;
    size_t start;
    size_t size;
    size_t used;
  };
  struct StateChange {
    int64_t compile_id;
    std::string state;
  };

  static std::optional<Buffer> buffer_of(const ScheduledThread& thread);
  static void write_buffer(JsonWriter& json, const Buffer& buffer, bool is_current);
  void write_current_tlab(JsonWriter& json, const ScheduledThread& thread) const;
  void retire_running_threads_buffer();
  void write_blocks(JsonWriter& json, size_t most_blocks) const;

  int64_t collections_ = 0;
  bool is_in_cycle_ = false;
  std::map<int, TlabStatistics> counters_at_start_;  // by thread
  std::deque<Buffer> retired_;
  std::map<int64_t, std::string> reasons_;  // for each nmethod's state, by compile id
  std::optional<StateChange> changing_;
};

}  // namespace cortado::stepper
