// Threads' stacks, as the stepper reads and names them. The caller has the turn, and no collection
// is half done.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "codecache/compiled_frames.hpp"
#include "interpreter/frame_layout.hpp"
#include "vm/runtime/engine.hpp"

namespace cortado {
struct Object;
struct ScheduledThread;
}  // namespace cortado

namespace cortado::stepper {

struct Frame : JavaFrame {
  std::optional<Registers> registers;     // unless it is compiled
  bool is_called_by_vm = false;           // as a class loader or a static initializer is
  std::optional<CompiledFrame> compiled;  // which the methods that are inlined into it share
  const ScopeRecord* scope = nullptr;     // this method's part of that

  bool is_native() const { return method->access.is_native(); }
  bool is_compiled() const { return !registers; }
};

// Newest first, until `visit` returns false.
void for_each_frame(const JavaThread& thread, FunctionRef<bool(const Frame&)> visit);
std::optional<Frame> top_frame(const JavaThread& thread);
std::optional<Frame> newest_program_frame(const JavaThread& thread);
// How many of the program's own frames there are, counting no further than `limit`.
size_t program_depth(const JavaThread& thread, size_t limit = SIZE_MAX);

// Written by the program's author, rather than part of the JDK or spun for a lambda.
bool is_program_class(const Klass* klass);
inline bool is_program_method(const Method& method) { return is_program_class(method.holder); }
std::vector<Klass*> program_classes();

// The living thread with this id, or null.
ScheduledThread* find_thread(int64_t id);
// Whether it is the thread of a concurrent collector.
bool is_marker(const ScheduledThread& thread);
// It works during a collection too, and after the thread has let go of its java.lang.Thread.
std::string thread_name(const ScheduledThread& thread);
// Without the package: "HashMap$Node", "int[]".
std::string short_name(const Klass* klass);
// "Race.count"
std::string short_name(const Method& method);
// "a/Util.java". Nothing without debug tables.
std::optional<std::string> source_of(const Klass* klass);
// Whether the user can mean `whole`, such as "a.Outer$Inner", by `name`, such as "Outer.Inner".
bool ends_with_name(std::string_view whole, std::string_view name);
// A bare name means one of the program's methods. With its class, it may be the JDK's.
bool has_name(const Method& method, std::string_view name);
// Whether all the code from `start` to `place` belongs to one line.
bool is_on_line_from(const Method& method, int start, int place);
// "Race.java:21" or, without debug tables, "Race.count@5".
std::string describe_line(const Method& method, int bci);
// "Race.count (Race.java:21)" or "Race.count@5".
std::string describe_place(const JavaFrame& frame);
// The call with which the program entered the JDK, or else the place it has got to.
std::string describe_whereabouts(const JavaThread& thread);

// What will become of an exception that the thread is about to throw.
struct ExceptionFate {
  bool reaches_program = false;
  bool is_uncaught = false;
  std::optional<JavaFrame> catcher;  // at its handler; unknown if the VM gets it first
};
ExceptionFate predict_fate(const JavaThread& thread, const Object* exception);
// Whether the frame is at the end of a `finally` or a `synchronized`, and only passes one on.
bool is_passing_exception_on(const Frame& frame);

}  // namespace cortado::stepper
