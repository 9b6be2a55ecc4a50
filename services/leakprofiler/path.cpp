#include "services/leakprofiler/path.hpp"

#include "vm/base/format.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::leaks {
namespace {

const Field* declared_field_at(const Klass& klass, size_t offset, bool is_static) {
  for (const Field& field : klass.fields) {
    if (field.offset == offset && field.is_static() == is_static) return &field;
  }
  return nullptr;
}

std::string field_name(const Field& field) {
  return format("{}.{}", field.holder->external_name(), field.name->view());
}

}  // namespace

const Field* field_at(const ObjectView& object, size_t offset) {
  for (const Klass* klass = object.klass; klass != nullptr; klass = klass->super) {
    if (const Field* field = declared_field_at(*klass, offset, false)) return field;
  }
  return object.mirrored == nullptr ? nullptr : declared_field_at(*object.mirrored, offset, true);
}

ObjectView ObjectView::of(const Object* object) {
  ObjectView view{object->klass(), vm().heap->offset_of(object)};
  if (view.klass->layout.is_array()) view.length = object->as_array()->length();
  if (view.klass->layout.is_mirror()) view.mirrored = klass_of_mirror(object);
  return view;
}

std::string ObjectView::text() const {
  if (mirrored != nullptr) return "class " + mirrored->external_name();
  if (!klass->is_array()) return klass->external_name();
  std::string type = source_type(klass->descriptor());
  return type.insert(type.find('[') + 1, std::to_string(length.value_or(0)));
}

Hop Hop::of(const Object* from, size_t offset) {
  if (offset == object_offsets::klass) {
    return {.from = ObjectView::of(from),
            .to = ObjectView::of(from->klass()->mirror()),
            .index = to_own_class};
  }
  Hop hop{ObjectView::of(from), ObjectView::of(from->get<Object*>(offset))};
  if (hop.from.length) {
    hop.index = static_cast<int32_t>((offset - Array::offset_of<Object*>(0)) / sizeof(NarrowRef));
  } else {
    hop.field = field_at(hop.from, offset);
  }
  return hop;
}

std::string Hop::name() const {
  if (index == to_own_class) return "getClass()";
  return field != nullptr ? field_name(*field) : format("[{}]", index);
}

std::vector<Link> links_of(const Path& path) {
  std::vector<Link> links;
  const Field* previous = nullptr;
  const auto add = [&](const Field* field, Link link) {
    if (field != nullptr && field == previous) {
      link.count += links.back().count;
      links.pop_back();
    }
    links.push_back(std::move(link));
    previous = field;
  };
  for (size_t i = 0; i < path.hops.size(); i++) {
    const Hop& hop = path.hops[i];
    if (path.skipped > 0 && i == Path::hops_at_each_end) {
      const Field* field = path.skipped_field;
      add(field, {field != nullptr ? field_name(*field) : "", path.skipped, hop.from.text()});
    }
    std::string leads_to = hop.to.text();
    if (!hop.thread_local_holder.empty()) leads_to += ", for " + hop.thread_local_holder;
    add(hop.field, {hop.name(), 1, std::move(leads_to)});
  }
  return links;
}

}  // namespace cortado::leaks
