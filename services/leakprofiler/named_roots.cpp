#include "services/leakprofiler/named_roots.hpp"

#include <algorithm>
#include <unordered_map>

#include "codecache/compiled_frames.hpp"
#include "codecache/nmethod.hpp"
#include "interpreter/frame_layout.hpp"
#include "vm/base/check.hpp"
#include "vm/base/format.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/runtime/roots/jni_environment.hpp"
#include "vm/runtime/roots/pending_references.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::leaks {
namespace {

Root global_root(Object** slot) {
  const RootTable& table = *vm().strong_roots;
  Object* object = *slot;
  if (table.is_for_jni(slot)) {
    return {.object = object,
            .kind = RootKind::JniGlobal,
            .index = static_cast<int64_t>(table.index_of(slot))};
  }
  return {object, object->klass()->layout.is_mirror() ? RootKind::Class : RootKind::VmGlobal};
}

Slot* first_local(const JavaFrame& frame) {
  return InterpretedFrame{static_cast<Slot*>(const_cast<void*>(frame.id))}.local(0);
}

// The roots of interpreted frames are slots of the Java stack, so their address gives their frame.
void add_interpreted_roots(JavaThread& thread, std::vector<Root>& roots) {
  const Reservation& stack = thread.java_stack.memory;
  std::vector<JavaFrame> frames;  // by ascending address
  vm().engine->walk_stack(thread, [&](const JavaFrame& frame) {
    if (stack.contains(frame.id)) frames.push_back(frame);
    return true;
  });
  vm().engine->visit_frame_roots(thread, [&](Object** root) {
    if (!stack.contains(root)) return;
    const Slot* slot = reinterpret_cast<Slot*>(root);
    const auto frame = std::ranges::lower_bound(frames, slot, std::less<>(), first_local);
    check(frame != frames.end(), "a root lies above every frame");
    const bool is_local = slot > frame->id;
    roots.push_back({*root, RootKind::Frame, &thread, *frame,
                     is_local ? first_local(*frame) - slot : Root::no_index});
  });
}

// The code itself says where each local variable of each inlined method is.
void add_compiled_roots(const JavaThread& thread, std::vector<Root>& roots) {
  for_each_compiled_frame(thread, [&](const CompiledFrame& frame) {
    frame.for_each_scope([&](const ScopeRecord& scope) {
      const std::span<const ValueLocation> values = frame.code().debug_info().values_of(scope);
      for (int64_t i = 0; i < std::ssize(values); i++) {
        if (values[i].type != BasicType::Reference || frame.read(values[i]) == 0) continue;
        roots.push_back({from_slot<Object*>(frame.read(values[i])),
                         RootKind::Frame,
                         &thread,
                         {scope.method, scope.bci, frame.id_of(scope)},
                         i < scope.method->max_locals ? i : Root::no_index});
      }
      return true;
    });
    // What a removed object refers to is held by the frame itself.
    const ScopeRecord& scope = frame.code().debug_info().scopes[frame.record().scope];
    for (const RebuildStep& step : frame.rebuild_steps()) {
      if (step.value.type != BasicType::Reference || frame.read(step.value) == 0) continue;
      roots.push_back({from_slot<Object*>(frame.read(step.value)),
                       RootKind::Frame,
                       &thread,
                       {scope.method, scope.bci, frame.id_of(scope)},
                       Root::no_index});
    }
  });
}

void add_frame_roots(JavaThread& thread, RankedRoots& ranks) {
  std::vector<Root> roots;
  add_interpreted_roots(thread, roots);
  add_compiled_roots(thread, roots);
  std::unordered_map<const void*, size_t> newer_frames;
  vm().engine->walk_stack(thread, [&](const JavaFrame& frame) {
    newer_frames.emplace(frame.id, newer_frames.size());
    return true;
  });
  std::ranges::stable_sort(roots, std::greater<>(),
                           [&](const Root& root) { return newer_frames[root.frame.id]; });
  for (const Root& root : roots) {
    const Method* method = root.frame.method;
    const bool is_programs = !is_hidden_frame(method) && !is_jdk_class(method->holder);
    (is_programs ? ranks.program_frames : ranks.passing).push_back(root);
  }
}

void add_thread_roots(JavaThread& thread, RankedRoots& ranks) {
  if (thread.thread_object != nullptr) {
    ranks.lasting.push_back({thread.thread_object, RootKind::ThreadObject, &thread});
  }
  if (vm().engine) add_frame_roots(thread, ranks);
  thread.jni->visit_roots([&](Object** root) {
    ranks.passing.push_back({*root, RootKind::JniLocal, &thread});
  });
  // This lists the others again, to no effect, and makes sure that the search misses nothing.
  thread.visit_roots([&](Object** root) {
    ranks.passing.push_back({*root, RootKind::VmLocal, &thread});
  });
}

RootName frame_name(const Root& root) {
  const std::string place = place_in_frame(root);
  return {
      format("{} of {} in thread \"{}\"", place, describe_frame(root.frame), root.thread->name()),
      format("{} of {}", place, root.frame.method->qualified_name()), "Threads", "Stack Variable"};
}

RootName thread_name(const Root& root, const std::string& what, std::string_view type) {
  return {format("{} of thread \"{}\"", what, root.thread->name()), what, "Threads", type};
}

RootName global_name(const std::string& what, std::string_view system) {
  return {what, what, system, "Global Object Handle"};
}

std::string class_name(const Object* mirror) {
  const Klass* klass = klass_of_mirror(mirror);
  return klass == nullptr ? "a class" : "class " + klass->external_name();
}

}  // namespace

RankedRoots gather_roots() {
  RankedRoots ranks;
  vm().strong_roots->visit_unconditional([&](Object** slot) {
    // Compiled code keeps the values of static final fields as constants, but the field is to
    // blame.
    const Root root = global_root(slot);
    (root.kind == RootKind::VmGlobal ? ranks.passing : ranks.lasting).push_back(root);
  });
  vm().threads->for_each([&](JavaThread& thread) { add_thread_roots(thread, ranks); });
  if (Object* pending = *vm().pending_references->head()) {
    ranks.passing.push_back({pending, RootKind::VmGlobal});
  }
  return ranks;
}

std::vector<Root> gather_conditional_roots() {
  std::vector<Root> roots;
  // This lists the others again, to no effect.
  vm().strong_roots->visit_all([&](Object** slot) { roots.push_back(global_root(slot)); });
  return roots;
}

std::string place_in_frame(const Root& root) {
  if (root.index == Root::no_index) return "an operand";
  const Method& method = *root.frame.method;
  const Symbol* name = method.local_name(static_cast<int>(root.index), root.frame.bci);
  if (name != nullptr) return format("local variable {}", name->view());
  return root.index == 0 && !method.is_static() ? "local variable this"
                                                : format("local variable {}", root.index);
}

RootName name_of(const Root& root) {
  switch (root.kind) {
    case RootKind::Class: return global_name(class_name(root.object), "Class Loader Data");
    case RootKind::JniGlobal:
      return {format("JNI global reference {}", root.index), "a JNI global reference",
              "Global JNI Handles", "Global JNI Handle"};
    case RootKind::VmGlobal: return global_name("a constant or table of the VM", "VM Global");
    case RootKind::ThreadObject: return thread_name(root, "the Thread object", "Handle Area");
    case RootKind::Frame: return frame_name(root);
    case RootKind::JniLocal: return thread_name(root, "a JNI local reference", "Local JNI Handle");
    case RootKind::VmLocal: return thread_name(root, "a lock or handle", "Handle Area");
    case RootKind::SoftReference:
      return {"a SoftReference, which is cleared before the heap runs out", "a SoftReference",
              "<unknown>", "<unknown>"};
    case RootKind::Finalizer:
      return {"the queue of objects that wait for finalize", "the finalizer's queue", "<unknown>",
              "<unknown>"};
  }
  fatal("a root of unknown kind");
}

}  // namespace cortado::leaks
