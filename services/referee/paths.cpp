#include "services/referee/paths.hpp"

#include <algorithm>

#include "interpreter/frame_layout.hpp"
#include "services/leakprofiler/path.hpp"
#include "vm/base/format.hpp"
#include "vm/classfile/linking/access.hpp"

namespace cortado::referee {
namespace {

std::string root_text(const Snapshot& snapshot, const leaks::Root& root) {
  using enum leaks::RootKind;
  if (root.kind == JniGlobal) return "a JNI global reference";
  if (root.thread == nullptr) return "a root of the VM";
  const std::string& thread = snapshot.thread_names.at(root.thread);
  if (root.kind == ThreadObject) return thread + ": its Thread";
  if (root.kind == JniLocal) return thread + ": a JNI local reference";
  if (root.kind != Frame) return thread + ": a lock or handle";
  return format("{}: {} of {}", thread, leaks::place_in_frame(root),
                root.frame.method->qualified_name());
}

std::string field_text(const Object* image, size_t offset) {
  if (offset == object_offsets::klass) return "(its class)";
  if (const Klass* klass = image->klass(); klass->is_array()) {
    const size_t first = object_offsets::array_elements(klass->element_size());
    return offset < first ? ".length" : format("[{}]", (offset - first) / klass->element_size());
  }
  // The offset may be in the middle of a long.
  for (size_t start = offset; start + sizeof(int64_t) > offset; start--) {
    if (const Field* field = leaks::field_at(leaks::ObjectView::of(image), start)) {
      return format(".{}", field->name->view());
    }
  }
  return format("(byte {})", offset);
}

// One edge, or a run of edges through the same field, as in a linked list.
struct Step {
  Edge edge;
  int64_t count;
};

std::string step_text(const Snapshot& snapshot, Step step) {
  const std::string text =
      format("{} {}", object_text(snapshot, step.edge.holder), place_text(snapshot, step.edge));
  return step.count == 1 ? text : format("{} ({} times)", text, step.count);
}

bool is_local_at(const leaks::Root& root, const void* slot) {
  const InterpretedFrame frame{static_cast<Slot*>(const_cast<void*>(root.frame.id))};
  return root.kind == leaks::RootKind::Frame && root.index != leaks::Root::no_index &&
         frame.local(static_cast<int>(root.index)) == slot;
}

bool is_programs_class(const Object* image) {
  const Klass* klass = image->klass();
  if (klass->layout.is_mirror()) klass = klass_of_mirror(image);
  while (klass != nullptr && klass->is_array()) klass = klass->element;
  return klass != nullptr && !klass->is_primitive() && !is_jdk_class(klass);
}

}  // namespace

std::string object_text(const Snapshot& snapshot, NodeId id) {
  const leaks::ObjectView view = leaks::ObjectView::of(snapshot.image(id));
  return view.mirrored != nullptr ? view.text()
                                  : format("{} #{}", view.text(), snapshot[id].number);
}

std::string place_text(const Snapshot& snapshot, Edge edge) {
  if (edge.holder == no_node) return root_text(snapshot, snapshot.named_roots[edge.place]);
  return field_text(snapshot.image(edge.holder), edge.place);
}

// It walks from the end to the root. A path may have millions of edges, so it keeps only both ends.
std::string path_through(const Snapshot& snapshot, Edge edge) {
  constexpr size_t steps_at_each_end = 4;
  std::vector<Step> steps;
  int64_t skipped = 0;
  NodeId first = no_node;
  for (; edge.holder != no_node; edge = snapshot[edge.holder].edge) {
    first = edge.holder;
    // The last edge stays by itself, since it is the one that the report is about.
    if (steps.size() > 1 && steps.back().edge.place == edge.place &&
        snapshot.image(steps.back().edge.holder)->klass() == snapshot.image(first)->klass()) {
      steps.back() = {edge, steps.back().count + 1};
      continue;
    }
    if (steps.size() == 2 * steps_at_each_end) {
      skipped += steps[steps_at_each_end].count;
      steps.erase(steps.begin() + steps_at_each_end);
    }
    steps.push_back({edge, 1});
  }
  // "class Main .list" needs no root before it.
  const bool starts_at_class =
      first != no_node && snapshot.image(first)->klass()->layout.is_mirror();
  std::string text = starts_at_class ? "" : place_text(snapshot, edge);
  for (size_t i = steps.size(); i-- > 0;) {
    text += format("{}{}", text.empty() ? "" : " -> ", step_text(snapshot, steps[i]));
    if (i == steps_at_each_end && skipped > 0) text += format(" -> ({} more)", skipped);
  }
  return text;
}

std::string path_to(const Snapshot& snapshot, NodeId id, Edge edge) {
  return format("{} -> {} at {}", path_through(snapshot, edge), object_text(snapshot, id),
                address_text(snapshot[id].before));
}

Edge edge_at(const Snapshot& snapshot, const void* slot, NodeId target) {
  for (NodeId id = 1; id < snapshot.end(); id++) {
    for (const Object* place : {snapshot[id].told, snapshot[id].before}) {
      if (place != nullptr && slot >= place &&
          slot < address_of(place) + snapshot.image(id)->size()) {
        return {id, offset_in(place, slot)};
      }
    }
  }
  // Several roots may hold the object. A local variable of an interpreted frame has an address that
  // proves which it is. For the others, the owner has to do.
  const bool is_global = vm().strong_roots->contains(slot) || vm().weak_roots->contains(slot);
  std::optional<Edge> likely;
  for (uint32_t i = 0; i < snapshot.named_roots.size(); i++) {
    const leaks::Root& root = snapshot.named_roots[i];
    if (root.object != snapshot[target].before) continue;
    if (is_local_at(root, slot)) return {no_node, i};
    const bool is_other_local = root.index != leaks::Root::no_index && root.thread != nullptr &&
                                root.thread->java_stack.memory.contains(root.frame.id);
    if (!likely && !is_other_local && is_global == (root.thread == nullptr)) likely = {no_node, i};
  }
  return likely.value_or(Snapshot::unnamed_root);
}

bool is_programs(const Snapshot& snapshot, NodeId id) {
  if (snapshot.image(id)->klass()->layout.is_mirror()) return false;
  if (is_programs_class(snapshot.image(id))) return true;
  const Edge edge = snapshot[id].edge;
  if (edge.holder != no_node) {
    // A mirror's own fields are the class library's. Its statics follow them.
    const Object* holder = snapshot.image(edge.holder);
    const Klass* klass = holder->klass();
    return is_programs_class(holder) &&
           (!klass->layout.is_mirror() || edge.place >= klass->fields_end);
  }
  const Method* method = snapshot.named_roots[edge.place].frame.method;
  return method != nullptr && !is_jdk_class(method->holder);
}

}  // namespace cortado::referee
