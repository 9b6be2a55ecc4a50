// The sink that writes events to the outputs that -Xlog options describe.
//
// Selections are resolved once, into one bit for each event and output. So an event that no output
// wants is never posted, and one that is wanted is formatted once and written with one call, under
// the output's lock: lines from several threads never interleave.
#pragma once

#include <bitset>
#include <list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "services/logging/log_decorators.hpp"
#include "services/logging/log_file.hpp"
#include "vm/base/events.hpp"
#include "vm/base/sync/mutex.hpp"

namespace cortado {

class Log final : public EventSink {
 public:
  // Each option is a whole "-Xlog..." argument. No file is touched unless all of them are valid.
  // Throws StartupError.
  explicit Log(std::span<const std::string> options);

  void receive(const PostedEvent& event) override;

 private:
  struct Output {
    std::string name;  // "stdout", "stderr" or "file=gc.log"
    std::bitset<event_count> wants;
    Rotation rotation;
    Mutex mutex;  // for the two below
    LinePrefix prefix;
    std::optional<LogFile> file;

    void select(std::string_view selection_text);
    void write(const EventDescription& event, std::string_view text);
  };

  void apply(std::string_view option);
  Output& output_named(const std::string& name);

  std::list<Output> outputs_;
};

}  // namespace cortado
