// Stops as the page receives them. Most threads, objects and blocks are the same from one stop to
// the next, so each is sent once, and a stop's lists hold indexes into `items`:
//
//   {"lists": [["heap", "objects"], ...], "items": [{...}, ...], "stops": [{...}, ...]}
#pragma once

#include <cstddef>
#include <string>

#include "services/lab/debugger/session.hpp"

namespace cortado::viewer {

// The stops from `first` up to but not including `end`, as JSON.
std::string pack_stops(const lab::Session& session, size_t first, size_t end);

}  // namespace cortado::viewer
