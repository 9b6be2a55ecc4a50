#include "services/logging/compilation_log.hpp"

#include "codecache/nmethod.hpp"
#include "vm/base/events.hpp"
#include "vm/base/format.hpp"
#include "vm/base/memory/native_memory.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/units.hpp"
#include "vm/base/utf8.hpp"

namespace cortado {
namespace {

template <typename Event>
void print_line(const Event& event, std::string_view remark) {
  const std::string loop = event.osr_bci < 0 ? "" : format(" @ {}", event.osr_bci);
  print(stdout, "{:7} {:4} {}       {}{} ({} bytes){}{}\n", clock::uptime() / nanos_per_milli,
        event.compile_id, event.attributes, to_standard_utf8(event.method), loop,
        event.bytecode_size, remark.empty() ? "" : "   ", remark);
}

class CompilationLog final : public EventSink {
 public:
  CompilationLog() {
    subscribe(EventId::CompilationStart);
    subscribe(EventId::Compilation);
    subscribe(EventId::NmethodStateChange);
  }

  void receive(const PostedEvent& posted) override {
    if (const auto* start = posted.as<event::CompilationStart>()) {
      print_line(*start, "");
    } else if (const auto* end = posted.as<event::Compilation>()) {
      if (!end->succeeded) print_line(*end, format("COMPILE SKIPPED: {}", end->outcome));
    } else if (const auto* change = posted.as<event::NmethodStateChange>()) {
      if (change->state == name_of(NmethodState::NotEntrant) ||
          change->state == name_of(NmethodState::Zombie)) {
        print_line(*change, format("made {}", change->state));
      }
    }
  }
};

}  // namespace

void start_compilation_log() {
  const MemoryTagScope tag(MemoryTag::Logging);
  // Never destroyed: the compiler's thread may post until the process ends.
  [[maybe_unused]] static const CompilationLog* const log = new CompilationLog;
}

}  // namespace cortado
