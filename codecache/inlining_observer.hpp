// For the stepper, which has to know when a breakpoint gets into compiled code. An nmethod cannot
// say: a small method that is inlined into it leaves no trace, not even in the debug information.
#pragma once

namespace cortado {

struct Method;

// If it is set, the compiling thread calls it for each method that it inlines.
inline void (*see_inlining)(int compile_id, const Method& inlined) = nullptr;

}  // namespace cortado
