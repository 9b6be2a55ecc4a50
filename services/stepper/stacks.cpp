#include "services/stepper/stacks.hpp"

#include <algorithm>
#include <unordered_map>

#include "gc/heap/java_heap.hpp"
#include "interpreter/frames.hpp"
#include "vm/base/format.hpp"
#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/seeded/scheduler.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado::stepper {
namespace {

// Calls from compiled code and deoptimized frames get an anchor too, but pass exceptions on.
bool is_entered_by_vm(const FrameAnchor& anchor) {
  const FrameAnchor* outer = anchor.previous;
  return outer != nullptr && outer->compiled == nullptr &&
         outer->registers.ip->op != Op::CallCompiled;
}

bool visit_interpreted(const FrameAnchor& anchor, FunctionRef<bool(const Frame&)> visit) {
  Registers r = anchor.registers;
  do {
    if (r.ip->op == Op::CallCompiled) continue;
    const bool is_upcall = r.frame().is_called_from_outside() && is_entered_by_vm(anchor);
    if (!visit({{r.frame().method(), r.ip->bci, r.fp}, r, is_upcall})) return false;
  } while (step_to_caller(r));
  return true;
}

bool visit_compiled(const FrameAnchor& anchor, FunctionRef<bool(const Frame&)> visit) {
  for (auto frame = CompiledFrame::of(anchor.compiled); frame; frame = frame->caller()) {
    const auto visit_scope = [&](const ScopeRecord& scope) {
      return visit(
          {{scope.method, scope.bci, frame->id_of(scope)}, std::nullopt, false, frame, &scope});
    };
    if (!frame->for_each_scope(visit_scope)) return false;
  }
  return true;
}

std::optional<Frame> find_frame(const JavaThread& thread, FunctionRef<bool(const Frame&)> matches) {
  std::optional<Frame> found;
  for_each_frame(thread, [&](const Frame& frame) {
    if (matches(frame)) found = frame;
    return !found;
  });
  return found;
}

// By name, because resolving the handler's class could load it.
bool is_named_subclass(const Klass* klass, const Symbol* name) {
  while (klass != nullptr && klass->name != name) klass = klass->super;
  return klass != nullptr;
}

// A `finally` does not count: it throws the exception again.
std::optional<int> handler_for(const Frame& frame, const Object* exception) {
  if (frame.is_native() || (frame.registers && is_at_stub(*frame.registers))) return std::nullopt;
  const Method& method = *frame.method;
  for (int i = 0; i < method.handler_count(); i++) {
    const ExceptionHandler handler = method.handler(i);
    if (frame.bci >= handler.start_bci && frame.bci < handler.end_bci && handler.catch_type != 0 &&
        is_named_subclass(exception->klass(), method.holder->pool.class_name(handler.catch_type))) {
      return handler.handler_bci;
    }
  }
  return std::nullopt;
}

bool has_line(const Method& method, int bci) {
  return method.holder->source_file() != nullptr && method.line_at(bci) >= 0;
}

}  // namespace

void for_each_frame(const JavaThread& thread, FunctionRef<bool(const Frame&)> visit) {
  for (const FrameAnchor* anchor = thread.anchor; anchor != nullptr; anchor = anchor->previous) {
    const bool goes_on = anchor->compiled != nullptr ? visit_compiled(*anchor, visit)
                                                     : visit_interpreted(*anchor, visit);
    if (!goes_on) return;
  }
}

std::optional<Frame> top_frame(const JavaThread& thread) {
  return find_frame(thread, [](const Frame& /*frame*/) { return true; });
}

std::optional<Frame> newest_program_frame(const JavaThread& thread) {
  return find_frame(thread, [](const Frame& frame) { return is_program_method(*frame.method); });
}

size_t program_depth(const JavaThread& thread, size_t limit) {
  size_t depth = 0;
  for_each_frame(thread, [&](const Frame& frame) {
    if (is_program_method(*frame.method)) depth++;
    return depth < limit;
  });
  return depth;
}

bool is_program_class(const Klass* klass) {
  if (klass->kind != KlassKind::Instance || is_jdk_class(klass)) return false;
  return !klass->is_hidden || klass->name->view().find("$$Lambda") == std::string_view::npos;
}

std::vector<Klass*> program_classes() {
  std::vector<Klass*> classes;
  for_each_class([&](Klass* klass) {
    if (is_program_class(klass)) classes.push_back(klass);
  });
  return classes;
}

ScheduledThread* find_thread(int64_t id) {
  const auto threads = Scheduler::get().threads();
  const auto found = std::ranges::find(threads, id, &ScheduledThread::id);
  return found != threads.end() ? *found : nullptr;
}

bool is_marker(const ScheduledThread& thread) {
  return thread.java != nullptr && thread.java->thread_object == nullptr &&
         thread.name == marker_thread_name;
}

std::string thread_name(const ScheduledThread& thread) {
  static auto& last_known = *new std::unordered_map<int, std::string>;
  const std::string name = name_of(thread);
  const auto known = last_known.find(thread.id);
  const bool is_attaching = thread.java != nullptr && name == thread.java->name_without_object;
  if (name == thread.name || is_attaching)
    return known != last_known.end() ? known->second : thread.name;
  return last_known[thread.id] = name;
}

std::string short_name(const Klass* klass) {
  if (klass->is_array()) return short_name(klass->element) + "[]";
  std::string_view name = klass->name->view();
  if (klass->is_hidden) name = name.substr(0, name.rfind('+'));
  return std::string(name.substr(name.rfind('/') + 1));
}

std::string short_name(const Method& method) {
  return format("{}.{}", short_name(method.holder), method.name->view());
}

std::optional<std::string> source_of(const Klass* klass) {
  const Symbol* file = klass->source_file();
  if (file == nullptr) return std::nullopt;
  const std::string_view name = klass->name->view();
  return format("{}{}", name.substr(0, name.rfind('/') + 1), file->view());
}

bool ends_with_name(std::string_view whole, std::string_view name) {
  std::string dotted = format(".{}", whole);
  std::ranges::replace(dotted, '/', '.');
  const std::string suffix = format(".{}", name);
  if (dotted.ends_with(suffix)) return true;
  std::ranges::replace(dotted, '$', '.');
  return dotted.ends_with(suffix);
}

bool has_name(const Method& method, std::string_view name) {
  const std::string_view own = method.name->view();
  if (!name.ends_with(own)) return false;
  return name == own ? is_program_method(method) : ends_with_name(method.qualified_name(), name);
}

bool is_on_line_from(const Method& method, int start, int place) {
  const int line = method.line_at(start);
  while (place > start && method.line_at(place) == line) place--;
  return place == start;
}

std::string describe_line(const Method& method, int bci) {
  if (!has_line(method, bci)) return format("{}@{}", short_name(method), bci);
  return format("{}:{}", method.holder->source_file()->view(), method.line_at(bci));
}

std::string describe_place(const JavaFrame& frame) {
  const Method& method = *frame.method;
  if (method.access.is_native()) return short_name(method);
  const std::string line = describe_line(method, frame.bci);
  return has_line(method, frame.bci) ? format("{} ({})", short_name(method), line) : line;
}

std::string describe_whereabouts(const JavaThread& thread) {
  const std::optional<Frame> top = top_frame(thread);
  if (!top) return "the VM";
  const Method* entry = nullptr;
  const std::optional<Frame> own = find_frame(thread, [&](const Frame& frame) {
    if (is_program_method(*frame.method)) return true;
    if (!frame.method->is_hidden && !frame.method->holder->is_hidden) entry = frame.method;
    return false;
  });
  if (!own) return short_name(*top->method);
  if (entry == nullptr) return describe_place(*own);
  return format("{} (from {})", short_name(*entry), describe_line(*own->method, own->bci));
}

ExceptionFate predict_fate(const JavaThread& thread, const Object* exception) {
  ExceptionFate fate{.is_uncaught = true};
  for_each_frame(thread, [&](const Frame& frame) {
    fate.reaches_program |= is_program_method(*frame.method);
    if (const std::optional<int> handler = handler_for(frame, exception)) {
      fate.catcher = {frame.method, *handler, frame.id};
    }
    fate.is_uncaught = !fate.catcher && !frame.is_called_by_vm;
    return fate.is_uncaught;
  });
  return fate;
}

// javac's handler for any exception saves it in a local, and ends by loading and throwing that.
bool is_passing_exception_on(const Frame& frame) {
  const Method& method = *frame.method;
  if (method.code.empty() || Bytecode(method.code, frame.bci).opcode != Opcode::athrow)
    return false;
  for (int i = 0; i < method.handler_count(); i++) {
    const ExceptionHandler handler = method.handler(i);
    const Bytecode save(method.code, handler.handler_bci);
    if (handler.catch_type != 0 || save.opcode != Opcode::astore) continue;
    for (Bytecode load = save; load.bci < frame.bci; load = Bytecode(method.code, load.next_bci)) {
      if (load.opcode != Opcode::aload || load.index != save.index) continue;
      if (load.next_bci == frame.bci) return true;
      break;
    }
  }
  return false;
}

}  // namespace cortado::stepper
