#include "services/stepper/pictures/object_catalog.hpp"

#include <algorithm>
#include <new>
#include <unordered_set>

#include "gc/heap/java_heap.hpp"
#include "services/leakprofiler/path_finder.hpp"
#include "services/stepper/pictures/space_picture.hpp"
#include "services/stepper/untracked.hpp"
#include "vm/base/utf8.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/roots/watched_objects.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::stepper {
namespace {

constexpr size_t most_chosen = 100;
constexpr size_t most_identities = 4096;
constexpr size_t most_fields_in_a_stop = 16;

size_t heap_offset_of(const Object* object) { return vm().heap->offset_of(object); }

// Beyond these lies the whole class library, and nothing that the program would call its own.
bool is_opaque(const Object* object) {
  const Klass* klass = object->klass();
  const std::string_view name = klass->name->view();
  if (name == "java/lang/ThreadGroup" || name.starts_with("java/security/") ||
      name == "java/io/PrintStream" || name == "java/lang/Module" || klass->layout.is_mirror()) {
    return true;
  }
  for (; klass != nullptr; klass = klass->super) {
    if (klass->name->view() == "java/lang/ClassLoader") return true;
  }
  return false;
}

bool is_string(const Object* object) {
  return jdk::string.is_exactly(object->klass()) && is_constructed_string(object);
}

std::vector<NamedField> instance_fields(const Klass* klass) {
  std::vector<NamedField> fields;
  for (; klass != nullptr; klass = klass->super) {
    for (const Field& field : klass->fields) {
      if (field.is_static() || field.is_injected) continue;
      fields.push_back({field.offset, std::string(field.name->view()), field.type});
    }
  }
  std::ranges::sort(fields, {}, &NamedField::offset);
  return fields;
}

// Thread.eetop is the address of the VM's JavaThread, which the OS picks anew for each run.
Value value_of(const Object* object, const NamedField& field) {
  const Slot bits = object->get(field.offset, field.type);
  Value value = Value::of(field.type, bits);
  if (field.name == "eetop" && bits != 0) value.text = "(an address in the VM)";
  return value;
}

NamedField element_of(const Object* array, size_t index) {
  const size_t size = array->klass()->element_size();
  return {object_offsets::array_elements(size) + index * size, format("[{}]", index),
          array->klass()->element->type};
}

// Calls `action` for each object that a picture follows from this one, until that returns false.
void for_each_child(const Object* object, FunctionRef<bool(Object*)> action) {
  if (is_opaque(object) || is_string(object)) return;
  bool goes_on = true;
  object->for_each_reference([&](const NarrowRef* field) {
    if (goes_on && *field != 0 && !is_opaque(decode(*field))) goes_on = action(decode(*field));
  });
}

// A search that finds no path reads every live object, and a step has to be quick.
bool is_heap_small() {
  constexpr size_t most_bytes = 16 * megabyte;
  size_t used = 0;
  for (const SpaceReport& space : heap_spaces()) used += space.used;
  return used <= most_bytes;
}

void write_mark(JsonWriter& json, MarkWord mark) {
  constexpr std::string_view lock_states[] = {"unlocked", "locked", "inflated", "forwarded"};
  json.object("mark", [&] {
    json.field("bits", mark.bits);
    json.field("lock", lock_states[static_cast<size_t>(mark.lock_state())]);
    if (heap_has_generations()) json.field("age", mark.age());
    json.field("hash", mark.hash());
  });
}

}  // namespace

std::string type_name(const Object* object) {
  std::string name = short_name(object->klass());
  if (!object->klass()->is_array()) return name;
  return name.insert(name.find('[') + 1, format("{}", object->as_array()->length()));
}

std::string describe_value(const Value& value) {
  if (value.object == nullptr) return value.type == "ref" ? "null" : value.text;
  if (is_string(value.object)) return format("\"{}\"", text_of_string(value.object));
  return format("the {} at {:#x}", type_name(value.object), heap_offset_of(value.object));
}

std::optional<NamedField> field_at(const Object* object, size_t offset) {
  if (object->klass()->is_array()) {
    const size_t index = (offset - element_of(object, 0).offset) / object->klass()->element_size();
    const bool is_inside = index < static_cast<size_t>(object->as_array()->length());
    return is_inside ? std::optional(element_of(object, index)) : std::nullopt;
  }
  const std::vector<NamedField> fields = instance_fields(object->klass());
  const auto found = std::ranges::find(fields, offset, &NamedField::offset);
  return found != fields.end() ? std::optional(*found) : std::nullopt;
}

std::optional<NamedField> field_named(const Object* object, std::string_view name) {
  const std::vector<NamedField> fields = instance_fields(object->klass());
  const auto found = std::ranges::find(fields, name, &NamedField::name);
  return found != fields.end() ? std::optional(*found) : std::nullopt;
}

std::string text_of_string(const Object* string) {
  constexpr int32_t longest = 120;
  const int32_t length = string_length(string);
  return encode_modified_utf8(string_chars(string, 0, std::min(length, longest))) +
         (length > longest ? "..." : "");
}

void ObjectCatalog::choose(const std::vector<ObjectRoot>& roots, const Births& births,
                           ObjectNumbers& numbers) {
  forget_collected();
  const size_t known = slots_.size();
  written_.clear();
  chosen_.clear();
  has_more_ = false;
  for (const ObjectRoot& root : roots) reach(root.object, root.description);
  std::unordered_map<const Object*, ObjectRoot::Kind> best_kinds;
  for (const ObjectRoot& root : roots) {
    const Identity* identity = identity_of(root.object);
    if (identity == nullptr || !identity->is_in_sight || root.kind <= best_kinds[root.object])
      continue;
    best_kinds[root.object] = root.kind;
    identities_[index_of_[root.object]].root = root.description;
  }
  for (size_t next = 0; next < chosen_.size() && !has_more_; next++) {
    const Object* holder = chosen_[next];
    for_each_child(holder, [&](Object* child) {
      reach(child, "", holder);
      return !has_more_;
    });
  }
  const auto fingerprints = births.fingerprints_of(std::span(slots_).subspan(known));
  for (size_t i = known; i < slots_.size(); i++) {
    const auto found = fingerprints.find(slots_[i]);
    identities_[i].id =
        numbers.give(found != fingerprints.end() ? std::optional(found->second) : std::nullopt);
  }
  // Only a search that has seen everything can tell what is out of reach.
  for (size_t i = slots_.size(); i-- > 0 && !has_more_;) {
    if (identities_[i].is_in_sight) continue;
    has_more_ = chosen_.size() == most_chosen;
    if (!has_more_) chosen_.push_back(slots_[i]);
  }
  watched_objects = slots_;
  explain_those_out_of_sight();
}

// The JDK may hold what the program has let go of, as it does the value of a ThreadLocal. So only a
// search from all the roots can call an object garbage. Garbage stays so, and is not sought again.
void ObjectCatalog::explain_those_out_of_sight() {
  std::vector<Object*> doubtful;
  for (Object* object : chosen_) {
    Identity& identity = identities_[index_of_[object]];
    if (identity.is_in_sight || identity.is_garbage) continue;
    identity.root = "out of sight of the program's frames and statics; why tells if it is garbage";
    doubtful.push_back(object);
  }
  if (doubtful.empty() || !is_heap_small()) return;
  try {
    const WithoutReferenceMaps without_maps;
    const std::vector<leaks::Path> paths = leaks::find_paths(doubtful);
    for (size_t i = 0; i < paths.size(); i++) {
      Identity& identity = identities_[index_of_[doubtful[i]]];
      identity.is_garbage = !paths[i].root;
      identity.root = paths[i].root ? "held, out of sight, from " + paths[i].root->description : "";
    }
  } catch (const std::bad_alloc&) {
    // They stay in doubt.
  }
}

std::vector<ShownObject> ObjectCatalog::shown() const {
  std::vector<ShownObject> shown;
  for (const Object* object : chosen_) {
    const int id = identity_of(object)->id;
    shown.push_back(
        {id, format("{} #{}", type_name(object), id), object, &slots_[index_of_.at(object)]});
  }
  return shown;
}

std::optional<int> ObjectCatalog::id_of(const Object* object) const {
  const Identity* identity = identity_of(object);
  return identity != nullptr ? std::optional(identity->id) : std::nullopt;
}

// A ReentrantLock keeps its state in an object of a nested class.
std::string ObjectCatalog::name_of(const Object* object) const {
  const Identity* identity = identity_of(object);
  if (identity == nullptr || !identity->is_in_sight) return "";
  if (identity->holder == nullptr) return identity->root;
  for (const Object* outer : chosen_) {
    const std::string& root = identity_of(outer)->root;
    const std::string name = type_name(outer);
    if (root.empty() || is_program_class(object->klass())) continue;
    if (!type_name(object).starts_with(name.substr(0, name.find('$')) + "$")) continue;
    bool has_it = false;
    outer->for_each_reference([&](const NarrowRef* field) { has_it |= decode(*field) == object; });
    if (has_it) return root;
  }
  return "";
}

void ObjectCatalog::forget_collected() {
  const size_t excess = slots_.size() - std::min(slots_.size(), most_identities);
  size_t kept = 0;
  index_of_.clear();
  for (size_t i = 0; i < slots_.size(); i++) {
    if (slots_[i] == nullptr || (i < excess && !identities_[i].is_in_sight)) continue;
    identities_[kept] = {.id = identities_[i].id,
                         .noted_address = identities_[i].noted_address,
                         .is_garbage = identities_[i].is_garbage};
    slots_[kept] = slots_[i];
    index_of_[slots_[i]] = kept++;
  }
  slots_.resize(kept);
  identities_.resize(kept);
}

void ObjectCatalog::reach(Object* object, const std::string& root, const Object* holder) {
  const Identity* known = identity_of(object);
  if (known != nullptr && known->is_in_sight) return;
  if (chosen_.size() == most_chosen) {
    has_more_ = true;
    return;
  }
  if (known == nullptr) {
    index_of_[object] = slots_.size();
    slots_.push_back(object);
    identities_.push_back({0, heap_offset_of(object)});
  }
  Identity& identity = identities_[index_of_[object]];
  identity.is_in_sight = true;
  identity.is_garbage = false;
  identity.root = root;
  identity.holder = holder;
  chosen_.push_back(object);
}

const ObjectCatalog::Identity* ObjectCatalog::identity_of(const Object* object) const {
  const auto found = index_of_.find(object);
  return found == index_of_.end() ? nullptr : &identities_[found->second];
}

void ObjectCatalog::note_addresses() {
  for (size_t i = 0; i < slots_.size(); i++)
    identities_[i].noted_address = heap_offset_of(slots_[i]);
}

bool ObjectCatalog::has_moved(const Object* object) const {
  const Identity* identity = identity_of(object);
  return identity != nullptr && identity->noted_address != heap_offset_of(object);
}

void ObjectCatalog::write_chosen(JsonWriter& json) {
  json.array("objects", [&] {
    for (const Object* object : chosen_) {
      json.object("", [&] { write_object(json, object, 0, most_fields_in_a_stop); });
    }
  });
  json.field("has_more_objects", has_more_);
}

void ObjectCatalog::write_nearest(JsonWriter& json, const std::vector<ObjectRoot>& roots,
                                  size_t most) {
  std::vector<const Object*> nearest;
  std::unordered_set<const Object*> seen;
  const auto add = [&](const Object* object) {
    if (seen.insert(object).second) nearest.push_back(object);
    return nearest.size() <= most;
  };
  for (const ObjectRoot& root : roots) add(root.object);
  for (size_t next = 0; next < nearest.size() && nearest.size() <= most; next++)
    for_each_child(nearest[next], add);
  for (const Object* object : chosen_) add(object);
  json.field("has_more_objects", nearest.size() > most);
  json.array("objects", [&] {
    for (const Object* object : std::span(nearest).first(std::min(nearest.size(), most))) {
      json.object("", [&] { write_object(json, object, 0, most_fields_in_a_stop); });
    }
  });
}

void ObjectCatalog::write_value(JsonWriter& json, const Value& value) {
  json.field("type", value.type);
  const Object* object = value.object;
  if (object == nullptr) return json.field("value", value.type == "ref" ? "null" : value.text);
  written_[heap_offset_of(object)] = object;
  json.field("value", format("{:#x}", heap_offset_of(object)));
  json.field("class", type_name(object));
  if (is_string(object)) json.field("text", text_of_string(object));
  if (const Identity* identity = identity_of(object)) json.field("object", identity->id);
  if (has_moved(object)) json.field("was", format("{:#x}", identity_of(object)->noted_address));
}

void ObjectCatalog::write_object(JsonWriter& json, const Object* object, size_t first_field,
                                 size_t most_fields) {
  written_[heap_offset_of(object)] = object;
  if (const Identity* identity = identity_of(object)) {
    json.field("id", identity->id);
    json.field("is_reachable", !identity->is_garbage);
    if (!identity->is_in_sight && std::ranges::count(chosen_, object) > 0)
      json.field("is_out_of_sight", true);
    if (!identity->root.empty()) json.field("root", identity->root);
    if (identity->holder != nullptr) json.field("holder", id_of(identity->holder));
    if (has_moved(object)) json.field("was", identity->noted_address);
  }
  json.field("class", type_name(object));
  json.field("address", heap_offset_of(object));
  json.field("is_jdk", !is_program_class(object->klass()) && !object->klass()->is_array());
  json.field("size", object->size());
  json.field("space", space_name(object));
  json.field("klass", object->narrow_klass);
  if (is_string(object)) json.field("text", text_of_string(object));
  write_mark(json, object->mark());
  write_fields(json, object, first_field, most_fields);
}

void ObjectCatalog::write_fields(JsonWriter& json, const Object* object, size_t first,
                                 size_t most) {
  const bool is_array = object->klass()->is_array();
  const std::vector<NamedField> declared = instance_fields(object->klass());
  const size_t count = is_array ? object->as_array()->length() : declared.size();
  std::vector<NamedField> fields;
  for (size_t i = first; i < count && fields.size() < most; i++)
    fields.push_back(is_array ? element_of(object, i) : declared[i]);
  if (is_array) json.field("length", count);
  json.field("fields_omitted", count - std::min(count, first + fields.size()));
  json.array("fields", [&] {
    for (const NamedField& field : fields) {
      json.object("", [&] {
        json.field("offset", field.offset);
        json.field("name", field.name);
        write_value(json, value_of(object, field));
      });
    }
  });
}

}  // namespace cortado::stepper
