// The commands `leaks` and `why`, and the allocation sites in `tlabs`.
#pragma once

#include "services/lab/common/json.hpp"

namespace cortado::lab {

class Session;

// Adds exact and sampled bytes by site to a reply, if the VM can be asked at this stop.
void add_allocation_sites(Session& session, bool wants_all, Json& reply);

}  // namespace cortado::lab
