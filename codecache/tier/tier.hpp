// The compiled tier as a whole: the code cache, the compile broker, and the crossings to and from
// the interpreter.
#pragma once

#include <memory>

#include "interpreter/compiled_tier.hpp"

namespace cortado {

// Null under -Xint.
std::unique_ptr<CompiledTier> make_compiled_tier();

}  // namespace cortado
