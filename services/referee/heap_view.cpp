#include "services/referee/heap_view.hpp"

#include <algorithm>
#include <cstring>

#include "gc/heap/java_heap.hpp"
#include "gc/support/filler.hpp"
#include "gc/support/object_graph.hpp"
#include "vm/base/format.hpp"
#include "vm/base/words.hpp"
#include "vm/classfile/loading/class_registry.hpp"
#include "vm/oops/descriptor.hpp"

namespace cortado::referee {

HeapView::HeapView()
    : spaces_(heap_spaces()),
      classes_(vm().classes->all_classes.begin(), vm().classes->all_classes.end()) {}

// Each test makes the memory that the next one reads safe.
Found HeapView::look_at(const Object* address) const {
  const auto space = std::ranges::find_if(
      spaces_, [&](const SpaceReport& candidate) { return candidate.contains(address); });
  if (space == spaces_.end() || decode(encode(address)) != address) return Found::NoSpace;
  if (is_filler(address)) return Found::Filler;
  if (!classes_.contains(address->klass())) {
    return address->mark().lock_state() == LockState::Forwarded ? Found::Forwarded : Found::NoClass;
  }
  const size_t room = space->top - address_of(address);
  const LayoutHelper layout = address->klass()->layout;
  if (!layout.is_instance() && room < filler_header_size) return Found::TooLong;
  if (layout.is_array() && address->as_array()->length() < 0) return Found::TooLong;
  return address->size() <= room ? Found::Object : Found::TooLong;
}

std::string HeapView::describe(const Object* address) const {
  if (address == nullptr) return "null";
  const auto with = [&](std::string_view what) {
    return format("{}, {}", address_text(address), what);
  };
  switch (look_at(address)) {
    case Found::Object: return with("which holds " + with_article(class_text(address->klass())));
    case Found::NoSpace: return with("which is outside the used part of every space");
    case Found::Filler: return with("which is free memory");
    case Found::Forwarded: return with("which holds a forwarding address");
    case Found::NoClass: return with("where the header names no class");
    case Found::TooLong: break;
  }
  return with("where an object would end above the top of its space");
}

std::string class_text(const Klass* klass) {
  return klass->is_array() ? source_type(klass->descriptor()) : klass->external_name();
}

std::string address_text(const void* address) {
  const std::span<const std::byte> heap = vm().heap->address_range();
  if (address < heap.data() || address > heap.data() + heap.size()) {
    return "an address outside the heap";
  }
  return format("{:#x}", static_cast<const std::byte*>(address) - heap.data());
}

size_t payload_end(const Object* object) {
  const LayoutHelper layout = object->klass()->layout;
  if (!layout.is_array()) return object->size();
  return object_offsets::array_elements(layout.element_size()) +
         layout.element_size() * object->as_array()->length();
}

std::optional<size_t> first_difference(const Object* was, const Object* is, References references) {
  // Reports the first difference in [begin, end). Most objects have none, so memcmp goes first.
  const auto compare = [&](size_t begin, size_t end) -> std::optional<size_t> {
    const std::byte* from = address_of(was) + begin;
    if (begin >= end || std::memcmp(from, address_of(is) + begin, end - begin) == 0) return {};
    return std::mismatch(from, from + (end - begin), address_of(is) + begin).first -
           address_of(was);
  };
  // With equal lengths, the comparisons below stay inside both objects.
  if (was->size() != is->size()) return object_offsets::array_length;
  if (references == References::Compared) return compare(sizeof(Object), payload_end(was));

  // The data lies in the gaps between the references, which come in the order of their offsets.
  // Only a referent is out of that order, so the gap that holds it is cut in two.
  const size_t referent =
      is_reference_object(was) ? vm().pending_references->layout.referent : SIZE_MAX;
  std::optional<size_t> difference;
  size_t gap = sizeof(Object);
  const auto compare_up_to = [&](size_t end) {
    if (!difference && gap <= referent && referent < end) {
      difference = compare(gap, referent);
      gap = referent + sizeof(NarrowRef);
    }
    if (!difference) difference = compare(gap, end);
    gap = end + sizeof(NarrowRef);
  };
  was->for_each_reference([&](const NarrowRef* field) {
    compare_up_to(reinterpret_cast<const std::byte*>(field) - address_of(was));
  });
  compare_up_to(payload_end(was));
  return difference;
}

}  // namespace cortado::referee
