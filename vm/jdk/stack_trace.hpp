// Stack traces, as Throwable and Thread show them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "vm/runtime/engine.hpp"
#include "vm/runtime/handles.hpp"

namespace cortado {

// Newest first, without hidden frames; `limit` 0 takes all. For the current thread, or for any
// thread at a safepoint. Never collects.
std::vector<JavaFrame> capture_stack(const JavaThread& thread, size_t limit = 0);

// A StackTraceElement[].
Array* new_stack_trace_elements(std::span<const JavaFrame> frames);

// "java.lang.Thread.run(Thread.java:840)". Touches no Java object.
std::string describe_frame(const JavaFrame& frame);

// Records the current stack in a throwable, as Throwable.fillInStackTrace does. If the heap has no
// room for it, the throwable stays without one.
void fill_in_stack_trace(const Handle& throwable);

}  // namespace cortado
