// Linking an instruction the first time it runs: its symbolic reference is resolved, and it is
// rewritten into an operation that has what it needs in its operands.
#pragma once

#include "interpreter/frame_layout.hpp"
#include "interpreter/instruction.hpp"
#include "vm/base/sync/mutex.hpp"

namespace cortado {

// Links the instruction at `r.ip`, and returns the operation to run for it now. May load and
// initialize classes, collect and throw.
//
// The rewriting can be put off. While this thread is initializing a class, it may use the class but
// others have to wait, so the instruction gets its operands and still comes here each time.
Op quicken(const Registers& r);

// Held to change an instruction's operation, operands, watch or handler. The interpreter reads them
// without it (instruction.hpp says why it may).
inline Mutex rewriting_mutex;

// For the compiler: the operation and the operands that belong to it. While the operation is
// Resolve, `a` is 0 unless the rewriting was put off.
Instruction snapshot_of(const Instruction& instruction);

}  // namespace cortado
