// The interpreter, as the rest of the VM sees it. To read it, follow one call:
//
//   loop/activation.cpp   pushes the first frame (frame_layout.hpp) and starts the loop
//   loop/dispatch.cpp     runs Instructions (instruction.hpp), each a function in operations/
//   loop/slow_paths.cpp   takes over for all that is rare: decoding a method (decoder.cpp), linking
//                         an instruction (quickening.cpp), exceptions (unwinding.cpp), safepoints
#pragma once

#include <memory>

#include "vm/runtime/engine.hpp"

namespace cortado {

class CompiledTier;

// Without a compiled tier, it only interprets.
std::unique_ptr<Engine> make_interpreter(std::unique_ptr<CompiledTier> tier);

}  // namespace cortado
