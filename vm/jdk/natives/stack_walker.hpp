// The VM's side of java.lang.StackWalker. Its natives are in vm/jdk/release/changed_natives.cpp.
#pragma once

#include <string_view>

#include "vm/runtime/roots/handles.hpp"

namespace cortado {

inline constexpr std::string_view stack_traverser_class =
    "java/lang/StackStreamFactory$AbstractStackWalker";

// Room for `count` frames in the library's array, from index `start` on.
struct FrameBatch {
  ArrayHandle buffer;
  int32_t start;
  int32_t count;
};

// Fills the first batch, runs the program's function and returns its result.
Object* start_stack_walk(const Handle& traverser, int64_t mode, int32_t skipped,
                         const FrameBatch& batch);

// Fills another batch, and returns how many frames it got. The library has checked that the walk is
// still open, and on this thread.
int32_t continue_stack_walk(int64_t walk, const FrameBatch& batch);

}  // namespace cortado
