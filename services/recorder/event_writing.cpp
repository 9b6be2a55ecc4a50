// Turns the event table's RECORD clauses into the code that writes them.
#include <algorithm>
#include <limits>

#include "services/leakprofiler/suspects.hpp"
#include "services/recorder/batch.hpp"
#include "services/recorder/event_types.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::jfr {
namespace {

// What a VALUE's expression may use, besides `e` and `now`. Readers show these two as "N/A".
constexpr int64_t no_timespan = std::numeric_limits<int64_t>::min();
constexpr int32_t no_int = std::numeric_limits<int32_t>::min();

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

  // One for each of value_types.
  // NOLINTBEGIN(readability-identifier-naming)
  void Bool(bool value) { out_.byte(value ? 1 : 0); }
  void Long(int64_t value) { out_.number(value); }
  void Int(int64_t value) { Long(value); }
  void Bytes(uint64_t value) { out_.number(value); }
  void Nanos(int64_t value) { Long(value); }
  void Time(int64_t value) { Long(value); }
  void Text(std::string_view value) { out_.text(value); }
  void Address(const void* address) { out_.number(reinterpret_cast<uintptr_t>(address)); }
  void Address(const Object* object) {
    out_.number(object == nullptr ? 0 : vm().heap->offset_of(object));
  }
  void Space(const VirtualSpace& space) {
    constexpr size_t start = 0;
    for (const size_t value :
         {start, space.committed, space.committed, space.reserved, space.reserved}) {
      out_.number(value);
    }
  }
  void Thread(const ThreadIdentity& thread) { out_.number(batch_.key_of(thread)); }
  void Class(const Klass* klass) { out_.number(batch_.key_of(klass)); }
  void Loader(const LoaderData* loader) { out_.number(batch_.key_of(loader)); }
  void Method(const cortado::Method* method) { out_.number(batch_.key_of(method)); }
  void Stack(const CapturedStack& stack) { out_.number(batch_.key_of(stack)); }
  void OldObject(const leaks::Path& path) { out_.number(batch_.key_of_target(path)); }
  void Root(const leaks::Path& path) { out_.number(batch_.key_of_root(path)); }
  // NOLINTEND(readability-identifier-naming)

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
#define VALUE(type, name, value) out.type(value);
#define INSTANT \
  if (!out.begin(type, now, 0)) return;
#define SPAN(start, duration)                    \
  if (!out.begin(type, start, duration)) return; \
  out.Nanos(duration);
#define LASTED(duration) SPAN(now - (duration), duration)
#define THREAD out.Thread(current_identity());
#define STACK out.Stack(current_stack());
#include "vm/base/tables/events.def"
#undef EVENT

}  // namespace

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
