#include "services/referee/cycle_check.hpp"

#include <mutex>

#include "gc/heap/java_heap.hpp"
#include "gc/support/collector_call.hpp"
#include "services/referee/paths.hpp"
#include "services/referee/trace_check.hpp"
#include "vm/base/format.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/runtime/engine.hpp"

namespace cortado::referee {
namespace {

const void* field_of(const Snapshot& snapshot, Edge edge) {
  return edge.holder == no_node ? nullptr : address_of(snapshot[edge.holder].before) + edge.place;
}

std::string field_text(const Snapshot& snapshot, Edge edge) {
  return format("{} of {}", place_text(snapshot, edge), object_text(snapshot, edge.holder));
}

// A store in the VM or in native code is put down to the Java code that called it.
StoreSite current_site() {
  const JavaThread* thread = JavaThread::current_or_null();
  if (thread == nullptr) return {};
  if (thread->state == ThreadState::InJava) return store_site;
  StoreSite site;
  vm().engine->walk_stack(*thread, [&](const JavaFrame& frame) {
    if (frame.method->code.empty() || frame.method->is_hidden) return true;
    site = StoreSite::of(frame.method, frame.bci);
    return false;
  });
  return site;
}

void add_site(Fault& fault, StoreSite site) {
  if (site.method == 0) return;
  fault.facts.emplace_back(
      "", "at " + describe_frame({widen_pointer<Method>(site.method), site.bci, nullptr}));
}

// An object that has been born and has died during the cycle is in neither snapshot.
std::string value_text(const Object* value, const Snapshot& at_start, const Snapshot& now) {
  if (value == nullptr) return "null";
  for (const Snapshot* snapshot : {&at_start, &now}) {
    if (const NodeId id = snapshot->find(value)) return object_text(*snapshot, id);
  }
  return "a new " + class_text(value->klass());
}

}  // namespace

CycleCheck::CycleCheck(const Collection& collection) : at_start(collection) {
  const CollectorCall call("for_each_object");
  heap_collector().for_each_object([&](const Object* object) {
    if (at_start.find(object) == no_node && !is_filler(object)) garbage_.push_back(encode(object));
  });
}

// A thread's name is a String in the heap, which is too slow to read at every store.
CycleCheck::ThreadName CycleCheck::current_thread() {
  static thread_local ThreadName name;
  static thread_local const Object* named = nullptr;
  const JavaThread* thread = JavaThread::current_or_null();
  const Object* thread_object = thread != nullptr ? thread->thread_object : nullptr;
  if (!name || named != thread_object) {
    name = std::make_shared<std::string>(thread != nullptr ? thread->name() : "the VM");
    named = thread_object;
  }
  return name;
}

void CycleCheck::before_store(const NarrowRef* field, const Object* value) {
  if (load_reference(field) == value) return;
  const Store store{value, current_thread(), current_site()};
  const std::lock_guard lock(lock_);
  stores_.try_emplace(field, Stores{.first = store}).first->second.last = store;
}

void CycleCheck::after_weak_read(const Object* object) {
  const ThreadName thread = current_thread();
  const std::lock_guard lock(lock_);
  weak_reads_.try_emplace(object, thread);
}

void CycleCheck::check_colours(const Snapshot& now, Tracer& tracer) const {
  for (NodeId id = 1; id < now.end() && now[id].strength == Strength::Strong; id++) {
    const NodeId holder = now[id].edge.holder;
    if (is_reached(tracer, now[id].before)) continue;
    // All that lies behind a missed object is missed too, and says nothing more.
    if (holder != no_node && !is_reached(tracer, now[holder].before)) continue;
    note(Kind::Missed, is_programs(now, id), [&] { return missed(now, id, tracer); });
  }
  report_noted();
  for (const NarrowRef object : garbage_) {
    if (!is_reached(tracer, decode(object))) continue;
    report({Kind::Garbage,
            {{"before", "no root led to " + now.heap_before.describe(decode(object))},
             {"after", "it is marked"}},
            "It was dead before the cycle began. Are the last cycle's marks gone?"});
  }
}

Fault CycleCheck::missed(const Snapshot& now, NodeId id, Tracer& tracer) const {
  Fault fault{Kind::Missed, {{"now", path_to(now, id) + ", which is white"}}};
  explain_hiding(now, now[id].before, tracer, fault);
  if (const auto found = stores_.find(field_of(now, now[id].edge)); found != stores_.end()) {
    fault.facts.emplace_back("stored", format("{} put it in {}", *found->second.last.thread,
                                              field_text(now, now[id].edge)));
    add_site(fault, found->second.last.site);
  }
  return fault;
}

// Goes up the object's old path to where white meets black. The marker did not cross that edge.
void CycleCheck::explain_hiding(const Snapshot& now, const Object* object, Tracer& tracer,
                                Fault& fault) const {
  NodeId id = at_start.find(object);
  if (id == no_node) {
    fault.facts.emplace_back("at start", "it had not been allocated");
    fault.advice =
        "Nobody visits an object that is made while marking is on. It must be born black.";
    return;
  }
  fault.facts.emplace_back("at start", format("{} -> {}", path_through(at_start, at_start[id].edge),
                                              object_text(at_start, id)));
  for (; id != no_node && !is_reached(tracer, at_start[id].before); id = at_start[id].edge.holder) {
    const Node& node = at_start[id];
    const auto read = weak_reads_.find(node.before);
    if (read != weak_reads_.end() && node.strength != Strength::Strong) {
      fault.facts.emplace_back("read", format("{} got {} from a weak reference", *read->second,
                                              object_text(at_start, id)));
      fault.advice = "Marking follows no weak reference. What must after_weak_read do with it?";
      return;
    }
    const auto store = stores_.find(field_of(at_start, node.edge));
    if (store == stores_.end() || !is_reached(tracer, at_start[node.edge.holder].before)) continue;
    const Store& cut = store->second.first;
    fault.facts.emplace_back(
        "hidden", format("{} overwrote {} with {}, before the marker had read it", *cut.thread,
                         field_text(at_start, node.edge), value_text(cut.value, at_start, now)));
    add_site(fault, cut.site);
    fault.advice =
        "That store cut the marker's path. Did the barrier save what was overwritten, and was "
        "every buffer emptied and scanned before marking ended?";
    return;
  }
  fault.advice = "No store cut that path. Was every grey object scanned before marking ended?";
}

}  // namespace cortado::referee
