// Stops as an exported file holds them. Most threads, objects and blocks are the same from one stop
// to the next, so each is written once, and a stop's lists hold indexes into `items`:
//
//   {"lists": [["heap", "objects"], ...], "items": [{...}, ...], "stops": [{...}, ...]}
//
// Each of `lists` is a path from a stop, in which "*" stands for every member.
#pragma once

#include <cstddef>
#include <string>

#include "services/lab/common/json.hpp"
#include "vm/base/function_ref.hpp"

namespace cortado::viewer {

// `stop_at` gives the stop with each number below `count`.
std::string pack_stops(size_t count, FunctionRef<lab::Json(size_t)> stop_at);

}  // namespace cortado::viewer
