// The colours of the objects on show, while a collector traces them (gc/collector.hpp).
//
// Halfway through a collection the heap cannot be read: headers hold forwarding addresses, and
// some fields have been changed and others not. Nor does a collector store colours in any common
// way. So this keeps a model of its own, from the calls that every collector makes:
//
//   visited for the first time   white -> grey, perhaps with a copy
//   scanned                      grey -> black
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "gc/support/space.hpp"
#include "services/logging/json_writer.hpp"
#include "services/stepper/moment.hpp"
#include "services/stepper/pictures/object_catalog.hpp"
#include "vm/runtime/heap.hpp"

namespace cortado::stepper {

class TracingPicture {
 public:
  // At each stop that can read the heap.
  void show(std::vector<ShownObject> objects);

  void begin(CollectionKind kind);
  // These give a moment if the object is on show.
  std::optional<Moment> note_visit(const void* slot, const Object* object, const Object* result);
  std::optional<Moment> note_scan(const Object* object);
  void note_allocation(std::span<const std::byte> block);
  void note_end_of_tracing() { is_traced_ = true; }
  void end();

  // A member of the stop that `moment` causes.
  void write(JsonWriter& json, const Moment& moment) const;

 private:
  struct Mark {
    const Object* copy;  // the object itself, if it stays where it is
    bool is_scanned = false;
  };

  const ShownObject* find_shown(const Object* original) const;
  bool is_traced_here(const Object* object) const;
  bool is_born_black(const Object* object) const;
  bool has_unvisited_field(const Object* object) const;
  std::string_view colour_of(const Object* original, bool is_being_scanned) const;
  bool is_field_of_scanned(const void* slot) const;
  std::string describe_source(const void* slot) const;

  std::vector<ShownObject> shown_;
  std::unordered_map<const Object*, size_t> shown_at_;

  std::optional<CollectionKind> kind_;  // of the collection that is under way
  std::vector<SpaceReport> traced_spaces_;
  // By the original's address. A concurrent cycle has all objects here, since any may come on show.
  std::unordered_map<const Object*, Mark> marks_;
  std::unordered_map<const Object*, const Object*> original_of_;
  std::vector<std::span<const std::byte>> new_blocks_;
  const Object* scanned_ = nullptr;  // the latest, by its original's address
  const Object* current_ = nullptr;  // the one that the latest moment is about
  bool is_scanning_ = false;         // at that moment, `scanned_` has fields left
  bool is_traced_ = false;
};

}  // namespace cortado::stepper
