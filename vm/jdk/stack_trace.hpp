// Stack traces, as Throwable and Thread show them.
//
// Most exceptions are caught without anybody reading their trace. So a throwable gets only a cheap
// "backtrace", one int[] in which each frame is a narrow Method pointer and a bytecode index:
//
//   [ was the top frame hidden? | method, bci | method, bci | ... ]      newest first
//
// Names and line numbers are looked up when the program asks for StackTraceElements, so the classes
// must still be there. If some can be unloaded, the backtrace is an Object[] of that int[] and
// their mirrors. HotSpot does the same with a chain of arrays.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vm/runtime/engine.hpp"
#include "vm/runtime/roots/handles.hpp"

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

// The frames that a throwable recorded; they have no `id`. Never collects.
std::vector<JavaFrame> backtrace_of(const Object* throwable);
// The same, from the value of its `backtrace` field.
std::vector<JavaFrame> decode_backtrace(const Array* backtrace);
// Where a throwable was made; nothing if that frame was hidden or not recorded. Never collects.
std::optional<JavaFrame> origin_of(const Object* throwable);

void init_stack_trace_element(const Handle& element, const JavaFrame& frame);

// Whether stack traces leave out this method's frames, which are the JDK's plumbing for lambdas.
bool is_hidden_frame(const Method* method);

}  // namespace cortado
