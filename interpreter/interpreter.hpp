// The interpreter.
#pragma once

#include <memory>

#include "vm/runtime/engine.hpp"

namespace cortado {

std::unique_ptr<Engine> make_interpreter();

}  // namespace cortado
