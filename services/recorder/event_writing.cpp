// Turns the event table's RECORD clauses, and the rows of facts.def, into the code that writes
// them.
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <concepts>
#include <limits>

#include "gc/heap/java_heap.hpp"
#include "services/common/text.hpp"
#include "services/leakprofiler/suspects.hpp"
#include "services/recorder/batch.hpp"
#include "services/recorder/event_types.hpp"
#include "services/recorder/facts.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/modules.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/boot_options.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::jfr {
namespace {

// What a VALUE's expression may use, besides `e` and `now`. Readers show these two as "N/A".
constexpr int64_t no_timespan = std::numeric_limits<int64_t>::min();
constexpr int32_t no_int = std::numeric_limits<int32_t>::min();

// For a field of HotSpot's that the VM does not keep track of.
const ThreadIdentity unknown_thread;
const CapturedStack unknown_stack;

struct VirtualSpace {
  size_t committed;
  size_t reserved;
};

VirtualSpace heap_space(size_t committed) { return {committed, vm().heap->address_range().size()}; }

struct RecordedType {
  explicit RecordedType(std::string_view name)
      : type(*std::ranges::find(event_types(), name, &EventType::name)), id(id_of(type)) {}

  const EventType& type;
  uint64_t id;
};

class Writer {
 public:
  Writer(Settings settings, Batch& batch)
      : settings_(settings), batch_(batch), out_(batch.events) {}

  // Returns false if the settings leave this event out.
  bool begin(const RecordedType& recorded, int64_t start, int64_t duration) {
    const int threshold = recorded.type.threshold(settings_);
    if (threshold == EventType::never || duration < threshold * nanos_per_milli) return false;
    record_ = out_.begin_record();
    out_.number(recorded.id);
    out_.number(start);
    return true;
  }
  void end() { out_.end_record(record_); }

  void put(const ValueType& /*type*/, std::integral auto value) { out_.number(value); }
  void put(const ValueType& /*type*/, float value) {
    out_.big_endian(std::bit_cast<uint32_t>(value), sizeof value);
  }
  void put(const ValueType& type, std::string_view text) {
    type.id == TypeId::String ? out_.text(text) : out_.number(batch_.key_of_word(type.id, text));
  }
  void put(const ValueType& /*type*/, const std::byte* address) {
    out_.number(reinterpret_cast<uintptr_t>(address));
  }
  void put(const ValueType& /*type*/, const Object* object) {
    out_.number(object == nullptr ? 0 : vm().heap->offset_of(object));
  }
  void put(const ValueType& /*type*/, const VirtualSpace& space) {
    constexpr size_t start = 0;
    for (const size_t value :
         {start, space.committed, space.committed, space.reserved, space.reserved}) {
      out_.number(value);
    }
  }
  void put(const ValueType& type, const leaks::Path& path) {
    out_.number(type.id == TypeId::Root ? batch_.key_of_root(path) : batch_.key_of_target(path));
  }
  // A thread, a class, a loader, a module, a method or a stack.
  template <typename Constant>
  requires requires(Batch batch, Constant constant) { batch.key_of(constant); }
  void put(const ValueType& /*type*/, const Constant& constant) {
    out_.number(batch_.key_of(constant));
  }

 private:
  Settings settings_;
  Batch& batch_;
  Encoder& out_;
  size_t record_ = 0;
};

#define EVENT(name, tags, level, help, line, clauses)                             \
  void write([[maybe_unused]] const event::name& e, [[maybe_unused]] int64_t now, \
             [[maybe_unused]] Writer& out) {                                      \
    clauses                                                                       \
  }
#define FIELD(type, name)
#define RAW(type, name)
#define RECORD(name, usual, profile, help, values) \
  [&] {                                            \
    static const RecordedType type(#name);         \
    values out.end();                              \
  }();
#define VALUE(type, name, value) out.put(value_types::type, value);
#define ONLY_IF(condition) \
  if (!(condition)) return;
#define INSTANT \
  if (!out.begin(type, now, 0)) return;
#define SPAN(start, duration)                    \
  if (!out.begin(type, start, duration)) return; \
  out.put(value_types::Duration, duration);
#define LASTED(duration) SPAN(now - (duration), duration)
#define THREAD out.put(value_types::Thread, current_identity());
#define STACK out.put(value_types::Stack, current_stack());
#include "vm/base/tables/events.def"
#undef EVENT

}  // namespace

void write_facts(Occasion occasion, const Recording& recording, Batch& batch) {
  using namespace facts;
  Writer out(recording.options.settings, batch);
  const int64_t now = clock::now();
#define FACT(name, when, help, items, values)                                   \
  if (Occasion::when != Occasion::Never && occasion == Occasion::when) {        \
    const auto all = items;                                                     \
    for ([[maybe_unused]] const auto& e : all) RECORD(name, 0, 0, help, values) \
  }
#include "services/recorder/facts.def"
}

void write_event(const PostedEvent& event, Settings settings, Batch& batch) {
  Writer out(settings, batch);
  switch (event.description.id) {
#define EVENT(name, ...) \
  case EventId::name:    \
    return write(*static_cast<const event::name*>(event.data), clock::now(), out);
#include "vm/base/tables/events.def"
    case EventId::Count: break;
  }
}

}  // namespace cortado::jfr
