#include "services/stepper/stacks.hpp"

#include <algorithm>
#include <unordered_map>

#include "gc/heap/java_heap.hpp"
#include "interpreter/frames.hpp"
#include "vm/base/format.hpp"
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
  if (name == thread.name) return known != last_known.end() ? known->second : name;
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

}  // namespace cortado::stepper
