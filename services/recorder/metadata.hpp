// A recording describes itself: each chunk declares every type that it uses, field by field. That
// is why the tools of any JDK can read it, even where their own JVM has no such event.
#pragma once

#include <string_view>

namespace cortado::jfr {

// The tree of declarations, encoded. It is the same in every chunk.
std::string_view metadata();

}  // namespace cortado::jfr
