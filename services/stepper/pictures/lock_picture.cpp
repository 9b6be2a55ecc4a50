#include "services/stepper/pictures/lock_picture.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "services/leakprofiler/named_roots.hpp"
#include "services/stepper/pictures/frame_words.hpp"
#include "services/stepper/untracked.hpp"
#include "vm/runtime/library/thread_fields.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/scheduler.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado::stepper {
namespace {

struct Waiter {
  const ScheduledThread* thread;
  std::string_view wants;
};

struct Lock {
  const ScheduledThread* holder = nullptr;
  std::string holder_name;  // also of a thread that has ended without unlocking
  int64_t count = 0;
  std::vector<Waiter> waiters;
};

// An object's monitor and its fields are two different locks. True is for the monitor.
using Locks = std::map<std::pair<const Object*, bool>, Lock>;

bool is_synchronizer(const Object* object) {
  const Klass* klass = object->klass();
  while (klass != nullptr &&
         klass->name->view() != "java/util/concurrent/locks/AbstractOwnableSynchronizer")
    klass = klass->super;
  return klass != nullptr;
}

Slot read_field(const Object* object, std::string_view name) {
  const std::optional<NamedField> field = field_named(object, name);
  return field ? object->get(field->offset, field->type) : 0;
}

// The java.lang.Thread, or null.
const Object* owner_of(const Object* object) {
  if (object == nullptr || !is_synchronizer(object)) return nullptr;
  return from_slot<Object*>(read_field(object, "exclusiveOwnerThread"));
}

std::string name_of_thread(const Object* thread) {
  return text_of_string(jdk::thread_name.get(thread));
}

const Object* park_blocker_of(const JavaThread& thread) {
  if (!is_parked(thread.status.current) || thread.thread_object == nullptr) return nullptr;
  return jdk::thread_park_blocker.get(thread.thread_object);
}

// Object.wait leaves the entries in place while it gives the monitor up.
bool holds(const JavaThread& thread, const Object* monitor) {
  return thread.awaited_monitor != monitor && thread.locks.holds(monitor);
}

const ScheduledThread* find_thread_that(FunctionRef<bool(const JavaThread&)> matches) {
  for (const ScheduledThread* thread : Scheduler::get().threads()) {
    if (thread->java != nullptr && matches(*thread->java)) return thread;
  }
  return nullptr;
}

void add_locks_of(const ScheduledThread& thread, Locks& locks) {
  const JavaThread& java = *thread.java;
  for (const HeldLock& held : java.locks.entries()) {
    if (held.object == java.awaited_monitor) continue;
    Lock& lock = locks[{held.object, true}];
    lock.holder = &thread;
    lock.holder_name = thread_name(thread);
    lock.count++;
  }
  if (java.awaited_monitor != nullptr) {
    const bool wants_lock = java.status.current == ThreadStatus::BlockedOnMonitor;
    locks[{java.awaited_monitor, true}].waiters.push_back(
        {&thread, wants_lock ? "lock" : "notify"});
  } else if (const Object* blocker = park_blocker_of(java)) {
    locks[{blocker, false}].waiters.push_back({&thread, owner_of(blocker) ? "lock" : "unpark"});
  }
}

// A read-write lock counts its readers in the upper bits of its state.
void add_owner(const Object* synchronizer, Lock& lock) {
  constexpr Slot most_holds = 0xffff;
  const Object* owner = owner_of(synchronizer);
  if (owner == nullptr) return;
  lock.holder =
      find_thread_that([&](const JavaThread& java) { return java.thread_object == owner; });
  lock.holder_name = name_of_thread(owner);
  lock.count =
      std::max<int64_t>(static_cast<int64_t>(read_field(synchronizer, "state") & most_holds), 1);
}

bool concerns_program(const Lock& lock) {
  const auto is_programs = [](const ScheduledThread* thread) {
    return thread != nullptr && newest_program_frame(*thread->java);
  };
  return is_programs(lock.holder) ||
         std::ranges::any_of(lock.waiters, is_programs, &Waiter::thread);
}

void write_lock(JsonWriter& json, const Lock& lock) {
  json.field("holder", lock.holder != nullptr ? std::optional(lock.holder->id) : std::nullopt);
  json.field("holder_name", lock.holder_name);
  json.field("count", lock.count);
  json.array("waiters", [&] {
    for (const Waiter& waiter : lock.waiters) {
      json.object("", [&] {
        json.field("thread", waiter.thread->id);
        json.field("name", thread_name(*waiter.thread));
        json.field("wants", waiter.wants);
      });
    }
  });
}

// Its object does not exist, so no other thread can want it.
void write_eliminated_locks(JsonWriter& json, const ScheduledThread& thread,
                            ObjectCatalog& objects) {
  vm().engine->visit_eliminated_locks(*thread.java, [&](EliminatedLock eliminated) {
    const Lock lock{.holder = &thread, .holder_name = thread_name(thread), .count = 1};
    json.object("", [&] {
      json.field("kind", "monitor");
      objects.write_value(json, removed_object(eliminated.klass));
      json.field("name", "");
      json.field("is_jdk", !concerns_program(lock));
      write_lock(json, lock);
    });
  });
}

}  // namespace

void write_locks(JsonWriter& json, std::span<const Object* const> candidates,
                 ObjectCatalog& objects) {
  constexpr size_t most_locks = 200;
  Locks locks;
  for (const ScheduledThread* thread : Scheduler::get().threads()) {
    if (thread->java != nullptr) add_locks_of(*thread, locks);
  }
  for (const Object* candidate : candidates) {
    if (owner_of(candidate) != nullptr) locks.try_emplace({candidate, false});
  }
  json.field("locks_omitted", locks.size() - std::min(locks.size(), most_locks));
  while (locks.size() > most_locks) locks.erase(std::prev(locks.end()));
  json.array("locks", [&] {
    for (auto& entry : locks) {
      const Object* object = entry.first.first;
      const bool is_monitor = entry.first.second;
      if (!is_monitor) add_owner(object, entry.second);
      json.object("", [&] {
        json.field("kind", is_monitor ? "monitor" : "synchronizer");
        objects.write_value(json, {"ref", "", const_cast<Object*>(object)});
        json.field("name", objects.name_of(object));
        json.field("is_jdk", !objects.id_of(object) && !concerns_program(entry.second));
        write_lock(json, entry.second);
      });
    }
    for (const ScheduledThread* thread : Scheduler::get().threads()) {
      if (thread->java != nullptr) write_eliminated_locks(json, *thread, objects);
    }
  });
}

std::vector<const Object*> find_synchronizers() {
  std::vector<const Object*> pending;
  std::unordered_set<const Object*> seen;
  const auto reach = [&](const Object* object) {
    if (object != nullptr && seen.insert(object).second) pending.push_back(object);
  };
  const WithoutReferenceMaps without_maps;
  const leaks::RankedRoots ranks = leaks::gather_roots();
  for (const auto& roots :
       {ranks.lasting, ranks.program_frames, ranks.passing, leaks::gather_conditional_roots()}) {
    for (const leaks::Root& root : roots) reach(root.object);
  }
  std::vector<const Object*> found;
  while (!pending.empty()) {
    const Object* object = pending.back();
    pending.pop_back();
    if (is_synchronizer(object)) found.push_back(object);
    object->for_each_reference([&](const NarrowRef* field) { reach(decode(*field)); });
  }
  return found;
}

std::string describe_monitor(const Object* object) {
  if (object->klass()->layout.is_mirror() && klass_of_mirror(object) != nullptr)
    return "the class " + short_name(klass_of_mirror(object));
  return describe_value({"ref", "", const_cast<Object*>(object)});
}

std::string name_of_holder(const Object* monitor) {
  const ScheduledThread* holder =
      find_thread_that([&](const JavaThread& java) { return holds(java, monitor); });
  return holder != nullptr ? thread_name(*holder) : "";
}

std::string describe_blocker(const ScheduledThread& thread) {
  std::string wait = describe_wait(thread);
  if (wait.empty() || thread.java == nullptr) return wait;
  std::string holder;
  if (thread.java->status.current == ThreadStatus::BlockedOnMonitor) {
    holder = name_of_holder(thread.java->awaited_monitor);
  } else if (const Object* owner = owner_of(park_blocker_of(*thread.java))) {
    holder = name_of_thread(owner);
  }
  return holder.empty() ? wait : format("{}, which {} holds", wait, holder);
}

}  // namespace cortado::stepper
