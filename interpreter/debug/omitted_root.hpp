// -XX:OmitRoot=METHOD:SLOT: what happens when a collector overlooks one stack slot?
//
// The slot keeps the address that its object had. The object has moved or been freed, so the next
// use reads whatever lies there now, and a real VM crashes, often much later. We stop at that use:
//
//   before the collection    the slot's reference goes into a weak root, and the slot is cleared
//   after it                 if the object stayed where it was, the slot gets it back: no harm done
//   before each bytecode     a load of the slot ends the run with a report; a store heals it
//
// Invariant: no wild pointer exists. A stale slot holds null, and its old address is kept here, so
// later collections and the tools can read the frame as ever.
//
// Only one root is omitted in a run: in the first collection that finds a reference in that slot.
// The method is never compiled. HotSpot has no such flag, only bugs of this kind.
#pragma once

#include <cstddef>
#include <optional>

#include "interpreter/frame_layout.hpp"

namespace cortado::omitted_root {

inline constexpr int exit_status = 3;

// Once the Vm exists. Throws StartupError if the flag is malformed.
void read_flag();

// Whether the flag names this method, so that each of its bytecodes must be observed.
bool is_in(const Method& method);
void before_bytecode(const Registers& r);

// At a collection's safepoint. While `is_due`, the caller offers it each interpreted frame.
bool is_due();
void offer(const Registers& r);
void after_collection();

// The offset in the heap that this local still holds, if it is the stale one.
std::optional<size_t> stale_address(InterpretedFrame frame, int local);

}  // namespace cortado::omitted_root
