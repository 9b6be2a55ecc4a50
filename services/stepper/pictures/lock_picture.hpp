// Who holds each lock, and who waits for it.
//
// An object does not know who has locked its monitor, so that is read from the threads' lock
// stacks. With java.util.concurrent it is the other way round: the lock has a field for its owner,
// and a thread knows only the one that it is parked for.
#pragma once

#include <span>
#include <string>

#include "services/logging/json_writer.hpp"
#include "services/stepper/pictures/object_catalog.hpp"

namespace cortado::stepper {

// Members of a stop. A lock of java.util.concurrent that nobody waits for is found if it is among
// the `candidates`.
void write_locks(JsonWriter& json, std::span<const Object* const> candidates,
                 ObjectCatalog& objects);
// All such locks that a root leads to. It reads every live object.
std::vector<const Object*> find_synchronizers();

// "the Account at 0x1040"
std::string describe_monitor(const Object* object);
// Of the thread that holds the object's monitor.
std::string name_of_holder(const Object* monitor);
// What the thread waits for, and who holds that if it is a lock. Empty if it does not wait.
std::string describe_blocker(const ScheduledThread& thread);

}  // namespace cortado::stepper
