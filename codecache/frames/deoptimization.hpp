// Deoptimization: a running compiled frame becomes interpreter frames, and carries on.
//
// It is what makes the compiler's bets safe. There are three ways to it:
//
//   an uncommon trap      the code itself finds that a bet is lost
//   on return             something else made the code wrong, such as a new subclass. The frame may
//                         be deep in another thread's stack, so its return address is replaced,
//                         and the work is done when its callee returns.
//   an exception          it arrives at a handler that was not compiled
//
// The frame's PcRecord (debug_info.hpp) says where each of the interpreter's slots is. They are
// copied to the Java stack, one frame for each inlined method; the compiled frame is popped; and
// the interpreter starts in its place, to return where it would have:
//
//   OS stack     [ compiled a+b | caller ]      [ interpreter | caller ]
//   Java stack                              =>  [ b | a ]
//
// If the caller is itself the interpreter, that one takes the frames. So a loop can go back and
// forth between the tiers for ever without the stack growing. Nothing here stops for a safepoint.
#pragma once

#include "codecache/frames/compiled_frames.hpp"

namespace cortado {

// The frame is the current thread's newest. With an exception pending, the interpreter goes on to
// throw it; otherwise `result` is what the frame's call returned.
Transfer deoptimize(const CompiledFrame& frame, Slot result);

}  // namespace cortado
