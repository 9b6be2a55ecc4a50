// Finding the handler for an exception.
#pragma once

#include "interpreter/frame_layout.hpp"

namespace cortado {

// Pops frames, releasing their locks, until one catches the thread's pending exception; `r` is then
// at the handler, with the exception on its stack. Returns false, with the exception still pending,
// if the frame that was called from outside the interpreter does not catch it either.
bool unwind(Registers& r);

// Releases every lock that the frame holds, and returns how many there were.
int release_locks(const Registers& r);

}  // namespace cortado
