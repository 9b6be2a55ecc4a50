#include "services/stepper/witness.hpp"

#include <algorithm>
#include <utility>

#include "gc/observe/allocation_sampler.hpp"
#include "services/stepper/explanations.hpp"
#include "services/stepper/pictures/lock_picture.hpp"
#include "services/stepper/pictures/space_picture.hpp"
#include "services/stepper/untracked.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::stepper {
namespace {

// Threads may share a name, but the one that asked is waiting inside the VM.
const ScheduledThread* find_requester(std::string_view name) {
  const ScheduledThread* found = nullptr;
  for (const ScheduledThread* thread : Scheduler::get().threads()) {
    const JavaThread* java = thread->java;
    if (java == nullptr || java->name() != name) continue;
    const bool waits_in_vm =
        java->state == ThreadState::Blocked && java->status.current == ThreadStatus::Runnable;
    if (found == nullptr || waits_in_vm) found = thread;
  }
  return found;
}

// For completion, which would otherwise know only the methods that have been on a stack.
void write_program_methods(JsonWriter& json) {
  json.array("program_methods", [&] {
    for (const Klass* klass : program_classes()) {
      for (const Method& method : klass->methods) json.field("", short_name(method));
    }
  });
}

void write_statics(JsonWriter& json, ObjectCatalog& objects) {
  constexpr size_t most_statics = 100;
  const std::vector<Word> fields = static_fields();
  const size_t count = std::min(fields.size(), most_statics);
  json.array("statics", [&] {
    for (const Word& field : std::span(fields).first(count)) {
      json.object("", [&] {
        json.field("name", field.name);
        objects.write_value(json, field.value);
      });
    }
  });
  json.field("statics_omitted", fields.size() - count);
}

}  // namespace

int64_t Witness::tick() const { return ticks_before_mark_ + Scheduler::get().tick(); }

void Witness::count_allocations_afresh() {
  memory_.restart();
  leaks_.restart();
  if (births_.count() == 0) {
    cards_.start_afresh(0, "it was dirty before main began");
    // The boot is the same in every run, and so is the order in which it has left its objects.
    vm().heap->for_each_object([&](const Object* object) { births_.add(object); });
  }
  AllocationSampler::see_every_object = [this](const Object* object) {
    const Untracked untracked;
    leaks_.count(object);
    births_.add(object);
  };
  for (const ScheduledThread* thread : Scheduler::get().threads()) {
    if (thread->java != nullptr) thread->java->tlab.end = thread->java->tlab.top;
  }
}

std::optional<Moment> Witness::note(const PostedEvent& event) {
  last_tick_ = tick();
  history_.note(last_tick_, event);
  memory_.note(event);
  leaks_.note(event);
  compilations_.note(event);
  follow_safepoint(event);
  follow_memory(event);
  return narrator_.hear(event, safepoint());
}

void Witness::note(const ScheduledThread& thread) {
  last_tick_ = tick();
  history_.note(last_tick_, thread);
}

void Witness::follow_safepoint(const PostedEvent& event) {
  if (const auto* begin = event.as<event::SafepointBegin>()) return begin_safepoint(*begin);
  if (safepoint_ && safepoint_->ended_at) safepoint_.reset();
  has_just_collected_ = false;
  if (!safepoint_) return;
  switch (event.description.id) {
    case EventId::SafepointCleanup: safepoint_->phase = "cleanup"; break;
    case EventId::CycleCutShort:
    case EventId::CollectionStart: safepoint_->phase = "operation"; break;
    case EventId::YoungPhaseEnd:
    case EventId::FullPhaseEnd: is_collecting_ = true; break;
    case EventId::CollectionEnd:
      is_collecting_ = false;
      has_just_collected_ = true;
      break;
    case EventId::SafepointEnd:
      safepoint_->phase = "release";
      safepoint_->ended_at = tick();
      history_.note(*safepoint_);
      break;
    default: break;
  }
}

void Witness::follow_memory(const PostedEvent& event) {
  if (const auto* load = event.as<event::ClassLoad>()) watchpoints_.note_loaded(*load->klass);
  if (event.as<event::ClassesUnloaded>() != nullptr) footsteps_.clear();
  if (event.as<event::SlowAllocation>() != nullptr) cards_.note_slow_allocation();
  // The hook cannot remove itself while it runs.
  if (event.as<event::AllocationSample>() != nullptr && !leaks_.is_counting() &&
      !births_.is_counting())
    AllocationSampler::see_every_object = nullptr;
}

void Witness::before_collection(CollectionKind kind) {
  is_collecting_ = true;
  tracing_.begin(kind);
}

void Witness::after_collection() {
  tracing_.end();
  births_.forget_dead();
  watchpoints_.after_collection();
  cards_.start_afresh(tick(), "the last collection left it dirty");
}

void Witness::look_for_stores() {
  if (!follows_steps_ || is_collecting_ || !footsteps_.may_have_stored()) return;
  watchpoints_.compare();
  if (cards_.is_following()) cards_.compare(tick());
}

void Witness::note_step(const Frame& top) {
  steps_seen_++;
  if (follows_steps_) footsteps_.add(top);
}

bool Witness::decide_to_follow_steps() {
  const bool follows_cards =
      is_collecting_ ? cards_.is_following() : cards_.decide_to_follow(tick());
  const bool should = follows_cards || !watchpoints_.is_empty();
  if (std::exchange(follows_steps_, should) != should) footsteps_.clear();
  return should;
}

void Witness::begin_safepoint(const event::SafepointBegin& begin) {
  const ScheduledThread* requester = find_requester(begin.requester);
  safepoint_ = {.id = begin.id,
                .operation = std::string(begin.operation),
                .requester = requester ? thread_name(*requester) : std::string(begin.requester),
                .requester_id = requester ? std::optional(requester->id) : std::nullopt,
                .requested_at = tick()};
  safepoint_->find_awaited();
  // Their names are in the heap, and cannot be read once the world has stopped.
  for (const ScheduledThread* thread : Scheduler::get().threads()) thread_name(*thread);
  history_.note(*safepoint_);
}

std::optional<Moment> Witness::take_arrival() {
  const ScheduledThread* thread = is_in_safepoint() ? safepoint_->take_arrival(tick()) : nullptr;
  if (thread == nullptr) return std::nullopt;
  history_.note(*safepoint_);
  return Moment{"arrival", explain_arrival(*thread, *safepoint_), safepoint_->is_housekeeping()};
}

bool Witness::is_news(const Object* exception, bool is_uncaught) {
  const ScheduledThread& thread = Scheduler::get().running();
  if (is_uncaught) return doomed_threads_.insert(thread.id).second;
  // Its address is no help: one object can be thrown many times, and can move on its way out. But
  // a thread that has run no bytecode since the last throw is still unwinding for that one.
  const Throw now{Scheduler::get().ticks_used_by(thread), exception->klass()};
  const bool is_same = std::exchange(last_throws_[thread.id], now) == now;
  return !is_same && !is_passing_exception_on(*top_frame(*thread.java));
}

const ScheduledThread* Witness::subject_of(const Moment& moment) const {
  const ScheduledThread& running = Scheduler::get().running();
  if (!safepoint_ || running.java != nullptr) return &running;
  const bool is_for_late_thread = moment.kind == "request" && !safepoint_->awaited.empty();
  if (is_for_late_thread) return find_thread(*safepoint_->awaited.begin());
  return find_thread(safepoint_->requester_id.value_or(0));
}

std::string Witness::describe_stop(const Moment& moment, const ScheduledThread* subject,
                                   FunctionRef<void(JsonWriter&)> write_cause) {
  if (moment.kind != "release" && !is_in_safepoint()) safepoint_.reset();
  JsonWriter json;
  json.object("", [&] {
    json.field("tick", tick());
    json.field("kind", moment.kind);
    subject != nullptr ? json.field("thread", subject->id) : json.null("thread");
    write_cause(json);
    if (moment.compile_id) json.field("compile_id", moment.compile_id);
    if (!moment.deoptimization.empty()) json.raw("deoptimization", moment.deoptimization);
    safepoint_ ? json.object("safepoint", [&] { safepoint_->write(json); })
               : json.null("safepoint");
    if (is_collecting_) json.field("is_stale", true);
    const std::string changes = is_collecting_ ? "" : write_threads_and_heap(json, subject);
    json.field("explanation", moment.explanation + changes);
    tracing_.write(json, moment);
    memory_.write_code_cache(json, limits_of_a_stop.code_blocks);
    MemoryPicture::write_nmt(json);
    history_.write_and_clear(json);
    methods_.write_news(json);
    numbers_.write_news(json);
    if (!std::exchange(has_stopped_, true)) write_program_methods(json);
  });
  return json.text();
}

std::string Witness::write_threads_and_heap(JsonWriter& json, const ScheduledThread* subject) {
  const ThreadPicture threads(limits_of_a_stop, subject);
  objects_.choose(threads.roots(), births_, numbers_);
  std::vector<ShownObject> shown = objects_.shown();
  std::vector<const Object*> chosen;
  for (const ShownObject& object : shown) chosen.push_back(object.original);
  tracing_.show(std::move(shown));
  threads.write(json, safepoint(), objects_, methods_);
  write_locks(json, chosen, objects_);
  json.object("heap", [&] {
    write_spaces(json);
    memory_.write_cycle_and_tlabs(json);
    objects_.write_chosen(json);
    write_statics(json, objects_);
    cards_.write(json, cards_of_a_stop, objects_);
    write_barrier_buffers(json, objects_);
  });
  const bool is_result = has_just_collected_ && is_in_safepoint();
  return is_result ? explain_changed_words(threads.changed_words(objects_), *safepoint_) : "";
}

void Witness::resume(const Moment& moment) {
  // What a collection moved stays marked until the safepoint has been released.
  const bool keeps_marks = moment.kind == "operation" && (is_collecting_ || has_just_collected_);
  if (!keeps_marks && !is_collecting_) objects_.note_addresses();
  memory_.resume();
}

}  // namespace cortado::stepper
