#include "services/stepper/pictures/tracing_picture.hpp"

#include <algorithm>

#include "gc/collector.hpp"
#include "gc/heap/java_heap.hpp"

namespace cortado::stepper {
namespace {

size_t offset_of(const Object* object) { return vm().heap->offset_of(object); }

bool is_in_heap(const void* address) {
  const std::span<const std::byte> range = vm().heap->address_range();
  return address >= range.data() && address < range.data() + range.size();
}

}  // namespace

void TracingPicture::show(std::vector<ShownObject> objects) {
  shown_ = std::move(objects);
  shown_at_.clear();
  for (size_t i = 0; i < shown_.size(); i++) shown_at_[shown_[i].original] = i;
}

// The young spaces lie above all the others, and eden comes first.
void TracingPicture::begin(CollectionKind kind) {
  kind_ = kind;
  traced_spaces_ = heap_spaces();
  const std::byte* eden = traced_spaces_.front().start;
  std::erase_if(traced_spaces_, [&](const SpaceReport& space) {
    if (kind == CollectionKind::Young) return space.start < eden;
    return space.role == SpaceReport::Role::Boot && !heap_collector_type().traces_boot_space;
  });
}

// Until the next stop, the addresses of the objects on show are not known.
void TracingPicture::end() { *this = {}; }

const ShownObject* TracingPicture::find_shown(const Object* original) const {
  const auto found = shown_at_.find(original);
  return found != shown_at_.end() ? &shown_[found->second] : nullptr;
}

bool TracingPicture::is_traced_here(const Object* object) const {
  return std::ranges::any_of(traced_spaces_,
                             [&](const SpaceReport& space) { return space.contains(object); });
}

bool TracingPicture::is_born_black(const Object* object) const {
  return std::ranges::any_of(new_blocks_, [&](std::span<const std::byte> block) {
    return address_of(object) >= block.data() && address_of(object) < block.data() + block.size();
  });
}

void TracingPicture::note_allocation(std::span<const std::byte> block) {
  if (kind_ == CollectionKind::MarkStart) new_blocks_.push_back(block);
}

bool TracingPicture::is_field_of_scanned(const void* slot) const {
  if (scanned_ == nullptr) return false;
  const Object* copy = marks_.at(scanned_).copy;
  return slot >= copy && slot < address_of(copy) + copy->size();
}

std::string TracingPicture::describe_source(const void* slot) const {
  if (slot == nullptr) return kind_ == CollectionKind::Young ? "" : " from a barrier's buffer";
  if (!is_in_heap(slot)) return " from a root";
  const ShownObject* holder = is_scanning_ ? find_shown(scanned_) : nullptr;
  return " from " +
         (holder != nullptr ? holder->name : "a static field, or an object that is not on show");
}

std::optional<Moment> TracingPicture::note_visit(const void* slot, const Object* object,
                                                 const Object* result) {
  if (shown_.empty() && kind_ != CollectionKind::MarkStart) return std::nullopt;
  const ShownObject* shown = find_shown(object);
  if (shown == nullptr && kind_ != CollectionKind::MarkStart) return std::nullopt;
  if (!marks_.try_emplace(object, Mark{result}).second) return std::nullopt;
  if (shown == nullptr || is_born_black(object)) return std::nullopt;

  current_ = object;
  is_scanning_ = is_field_of_scanned(slot);
  const std::string reached = format("{} is reached{}", shown->name, describe_source(slot));
  if (result == object)
    return Moment{"trace", reached + ", and marked. It is " +
                               std::string(colour_of(object, false)) + " now."};
  original_of_[result] = object;
  return Moment{
      "trace",
      format(
          "{}, and copied from {:#x} to {:#x}. The original now forwards to the copy, which is {}.",
          reached, offset_of(object), offset_of(result),
          colour_of(object, false) == "grey"
              ? "grey until its fields have been visited"
              : "black at once, since no field of it needs a visit")};
}

std::optional<Moment> TracingPicture::note_scan(const Object* object) {
  if (marks_.empty()) return std::nullopt;
  const auto copied = original_of_.find(object);
  const Object* original = copied != original_of_.end() ? copied->second : object;
  const auto mark = marks_.find(original);
  if (mark == marks_.end()) return std::nullopt;
  mark->second.is_scanned = true;
  scanned_ = original;
  const ShownObject* shown = find_shown(original);
  if (shown == nullptr) return std::nullopt;
  current_ = original;
  is_scanning_ = true;
  return Moment{
      "trace",
      shown->name + " is scanned next: each of its fields is visited, and then it is black."};
}

// A young collection puts fields in its work list, not objects, and a marker takes a long array a
// part at a time. So these two are black only when their fields say so.
bool TracingPicture::has_unvisited_field(const Object* object) const {
  bool has_one = false;
  object->for_each_reference([&](const NarrowRef* field) {
    const Object* target = decode(*field);
    if (kind_ == CollectionKind::Young) {
      has_one |= is_traced_here(target) && !target->mark().is_self_forwarded();
    } else {
      has_one |=
          find_shown(target) != nullptr && is_traced_here(target) && !marks_.contains(target);
    }
  });
  return has_one;
}

std::string_view TracingPicture::colour_of(const Object* original, bool is_being_scanned) const {
  if (is_born_black(original)) return "black";
  const auto found = marks_.find(original);
  if (found == marks_.end()) return "white";
  const Mark& mark = found->second;
  if (is_being_scanned) return "grey";
  if (kind_ == CollectionKind::Young) return has_unvisited_field(mark.copy) ? "grey" : "black";
  if (!mark.is_scanned) return "grey";
  const bool may_be_in_parts =
      kind_ == CollectionKind::Full && !is_traced_ && mark.copy->klass()->is_array();
  return may_be_in_parts && has_unvisited_field(mark.copy) ? "grey" : "black";
}

void TracingPicture::write(JsonWriter& json, const Moment& moment) const {
  if (!kind_) return json.null("tracing");
  const bool is_tracing = moment.kind == "trace";
  const auto write_object = [&](const ShownObject& shown) {
    const auto mark = marks_.find(shown.original);
    // A compaction tells of new addresses only by changing the roots.
    const bool is_copied = mark != marks_.end() && mark->second.copy != shown.original;
    const Object* target = is_copied ? mark->second.copy : *shown.slot;
    json.field("id", shown.id);
    json.field("colour",
               colour_of(shown.original, is_tracing && shown.original == scanned_ && is_scanning_));
    if (target != nullptr && target != shown.original)
      json.field("forwarded_to", offset_of(target));
  };
  json.object("tracing", [&] {
    const ShownObject* current = is_tracing ? find_shown(current_) : nullptr;
    json.field("current", current != nullptr ? std::optional(current->id) : std::nullopt);
    json.array("objects", [&] {
      for (const ShownObject& shown : shown_) {
        if (is_traced_here(shown.original) || is_born_black(shown.original))
          json.object("", [&] { write_object(shown); });
      }
    });
  });
}

}  // namespace cortado::stepper
