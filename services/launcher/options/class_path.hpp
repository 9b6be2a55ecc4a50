// Class paths as the launcher sees them. Searching one for classes is the class library's job.
#pragma once

#include <string>
#include <string_view>

namespace cortado {

// Replaces each entry "DIR/*" with the jars in DIR, sorted by name. One without jars stays.
std::string expand_wildcards(std::string_view class_path);

}  // namespace cortado
