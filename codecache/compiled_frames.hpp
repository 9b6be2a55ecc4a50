// Compiled frames on the stacks of threads.
#pragma once

#include "vm/base/function_ref.hpp"

namespace cortado {

class JavaThread;
class Nmethod;

// Both run at a safepoint.
void for_each_nmethod_on_stack(const JavaThread& thread, FunctionRef<void(Nmethod&)> action);
// Makes each chosen frame of every thread go on in the interpreter when it is next returned to.
void deoptimize_frames(FunctionRef<bool(const Nmethod&)> is_chosen);

}  // namespace cortado
