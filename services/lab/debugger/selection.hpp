// Finding, in a stop, what a command's arguments name. All throw Error if it is not there.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "services/lab/common/json_access.hpp"

namespace cortado::lab {

class Session;

// With what the user has selected in it, if anything.
Json current_stop(const Session& session);
// Throws Error if the program has ended at this stop, and left no frame of its own.
void require_frames(const Json& stop);

// By its name, the start of its name, or its id.
const Json& find_thread(const Json& stop, const std::string& name);
std::vector<std::string> thread_names(const Session& session);

// By "#3", by address, or by the name of a local in the frame in focus or of a static field,
// followed by any fields, as in "this.next.next".
Json find_object(Session& session, const Json& stop, const std::string& name);
// A stop has only the first few, so the VM may have to be asked.
Json with_all_fields(Session& session, const Json& object, int64_t first = 0);
// For the last part of a name, as in "list.first" or "table[3]".
struct FieldOfObject {
  Json holder;
  Json field;
};
FieldOfObject find_field(Session& session, const Json& stop, const std::string& name);

}  // namespace cortado::lab
