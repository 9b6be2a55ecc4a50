// Deoptimization: a running compiled frame becomes interpreter frames, and carries on.
//
// The compiler makes bets, such as that a branch is never taken, and leaves out the code for the
// other case. That is safe because the interpreter can take over. There are three ways to get
// there:
//
//   an uncommon trap      the code itself finds that a bet is lost
//   on return             something else made the code wrong, such as a new subclass. The frame may
//                         be deep in another thread's stack, so its return address is replaced,
//                         and the work is done when its callee returns.
//   an exception          it arrives at a handler that was not compiled
//
// The frame's PcRecord (code/debug_info.hpp) says where each of the interpreter's slots is. They
// are copied to the Java stack, one frame for each inlined method; the compiled frame is popped;
// and the interpreter starts in its place, to return where it would have:
//
//                before: a has inlined b        after
//   OS stack     [ compiled a+b | caller ]      [ interpreter | caller ]
//   Java stack                                  [ b | a ]
//
// If the caller is itself the interpreter, no second one is started: the caller runs the frames. So
// a loop can go back and forth between the tiers for ever without the OS stack growing.
//
// The copying never stops for a safepoint, so no collector sees a frame that is half built.
// Objects that escape analysis has removed are made before it (removed_objects.hpp).
#pragma once

#include "codecache/compiled_frames.hpp"

namespace cortado {

// The frame is the current thread's newest. With an exception pending, the interpreter goes on to
// throw it; otherwise `result` is what the frame's call returned. Returns where the stub must jump.
Transfer deoptimize(const CompiledFrame& frame, Slot result);

}  // namespace cortado
