// A stop as text (docs/reference/stepper-protocol.md). With `all`, the JDK's part is not folded
// away.
#pragma once

#include <cstddef>
#include <string>

#include "services/lab/common/json.hpp"

namespace cortado::lab {

class Session;

// thread_views.cpp

// What is said on coming to a stop.
std::string stop_view(const Session& session, const Json& stop);
std::string output_view(const Json& stop);
std::string threads_view(const Json& stop, bool all);
std::string stack_view(const Json& thread, bool all);
std::string frame_view(const Json& thread, size_t index, bool all);
// `source` may be null.
std::string code_view(const Json& frame, const Json& method, const Json& source, bool all);
// Empty without source.
std::string source_line(const Json& source, int64_t number);
std::string events_view(const Json& stop);

// The selected thread, or the one that a stop is about if it has frames, or the program's first.
const Json& thread_in_focus(const Json& stop);
// The selected frame, or the program's newest, unless the stop is in the JDK's code on purpose.
size_t frame_in_focus(const Json& stop, const Json& thread);

// memory_views.cpp

// Of a word or a field: "0x1040 -> 0x9000  Race #2".
std::string value_view(const Json& value);
std::string object_view(const Json& object);
// "grey, forwarded to 0x9000". Empty unless a collector is tracing the object.
std::string colour_view(const Json& stop, const Json& object);
// One line for each colour.
std::string tracing_view(const Json& tracing);
std::string heap_view(const Json& stop, bool all);
std::string statics_view(const Json& heap);
std::string tlabs_view(const Json& heap, bool all);
std::string code_cache_view(const Json& cache, bool all);
std::string nmt_view(const Json& nmt);

}  // namespace cortado::lab
