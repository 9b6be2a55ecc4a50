#include "services/stepper/pictures/object_catalog.hpp"

#include <algorithm>

#include "gc/heap/java_heap.hpp"
#include "services/stepper/pictures/space_picture.hpp"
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

struct NamedField {
  size_t offset;
  std::string name;
  BasicType type;
};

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

std::vector<NamedField> first_elements(const Array* array, size_t most) {
  const size_t size = array->klass()->element_size();
  std::vector<NamedField> elements;
  for (size_t i = 0; i < std::min<size_t>(array->length(), most); i++) {
    elements.push_back({object_offsets::array_elements(size) + i * size, format("[{}]", i),
                        array->klass()->element->type});
  }
  return elements;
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

std::string text_of_string(const Object* string) {
  constexpr int32_t longest = 120;
  const int32_t length = string_length(string);
  return encode_modified_utf8(string_chars(string, 0, std::min(length, longest))) +
         (length > longest ? "..." : "");
}

void ObjectCatalog::choose(const std::vector<ObjectRoot>& roots) {
  forget_collected();
  written_.clear();
  chosen_.clear();
  has_more_ = false;
  for (const ObjectRoot& root : roots) reach(root.object, root.description);
  for (size_t next = 0; next < chosen_.size() && !has_more_; next++) {
    if (is_opaque(chosen_[next]) || is_string(chosen_[next])) continue;
    const int holder = identity_of(chosen_[next])->id;
    chosen_[next]->for_each_reference([&](const NarrowRef* field) {
      if (*field != 0 && !has_more_ && !is_opaque(decode(*field)))
        reach(decode(*field), "", holder);
    });
  }
  // Only a search that has seen everything can tell what is out of reach.
  for (size_t i = slots_.size(); i-- > 0 && !has_more_;) {
    if (identities_[i].is_reachable) continue;
    has_more_ = chosen_.size() == most_chosen;
    if (!has_more_) chosen_.push_back(slots_[i]);
  }
  watched_objects = slots_;
}

void ObjectCatalog::forget_collected() {
  const size_t excess = slots_.size() - std::min(slots_.size(), most_identities);
  size_t kept = 0;
  index_of_.clear();
  for (size_t i = 0; i < slots_.size(); i++) {
    if (slots_[i] == nullptr || (i < excess && !identities_[i].is_reachable)) continue;
    identities_[kept] = {identities_[i].id, identities_[i].noted_address};
    slots_[kept] = slots_[i];
    index_of_[slots_[i]] = kept++;
  }
  slots_.resize(kept);
  identities_.resize(kept);
}

void ObjectCatalog::reach(Object* object, const std::string& root, int holder) {
  const Identity* known = identity_of(object);
  if (known != nullptr && known->is_reachable) return;
  if (chosen_.size() == most_chosen) {
    has_more_ = true;
    return;
  }
  if (known == nullptr) {
    index_of_[object] = slots_.size();
    slots_.push_back(object);
    identities_.push_back({++last_id_, heap_offset_of(object)});
  }
  Identity& identity = identities_[index_of_[object]];
  identity.is_reachable = true;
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
      json.object("", [&] { write_object(json, object, most_fields_in_a_stop); });
    }
  });
  json.field("has_more_objects", has_more_);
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

bool ObjectCatalog::write_at(JsonWriter& json, size_t offset, size_t most_fields) {
  const auto found = written_.find(offset);
  if (found != written_.end()) write_object(json, found->second, most_fields);
  return written_.contains(offset);
}

void ObjectCatalog::write_object(JsonWriter& json, const Object* object, size_t most_fields) {
  written_[heap_offset_of(object)] = object;
  if (const Identity* identity = identity_of(object)) {
    json.field("id", identity->id);
    json.field("is_reachable", identity->is_reachable || std::ranges::count(chosen_, object) == 0);
    if (!identity->root.empty()) json.field("root", identity->root);
    if (identity->holder != 0) json.field("holder", identity->holder);
    if (has_moved(object)) json.field("was", identity->noted_address);
  }
  json.field("class", type_name(object));
  json.field("address", heap_offset_of(object));
  json.field("size", object->size());
  json.field("space", space_name(object));
  json.field("klass", object->narrow_klass);
  if (is_string(object)) json.field("text", text_of_string(object));
  write_mark(json, object->mark());
  write_fields(json, object, most_fields);
}

void ObjectCatalog::write_fields(JsonWriter& json, const Object* object, size_t most_fields) {
  const bool is_array = object->klass()->is_array();
  std::vector<NamedField> fields =
      is_array ? first_elements(object->as_array(), most_fields) : instance_fields(object->klass());
  const size_t count = is_array ? object->as_array()->length() : fields.size();
  fields.resize(std::min(count, most_fields));
  if (is_array) json.field("length", count);
  json.field("fields_omitted", count - fields.size());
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
