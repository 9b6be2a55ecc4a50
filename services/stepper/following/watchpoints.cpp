#include "services/stepper/following/watchpoints.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "services/stepper/pictures/object_catalog.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/oops/object.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::stepper {
namespace {

bool has_class_name(const Klass& klass, std::string_view field_name) {
  return klass.kind == KlassKind::Instance &&
         ends_with_name(klass.name->view(), field_name.substr(0, field_name.rfind('.')));
}

const Field* static_field(const Klass& klass, std::string_view name) {
  for (const Field& field : klass.fields) {
    if (field.is_static() && field.name->view() == name.substr(name.rfind('.') + 1))
      return has_class_name(klass, name) ? &field : nullptr;
  }
  return nullptr;
}

}  // namespace

// A class of the program's goes before one of the JDK's with the same name.
void Watchpoints::Watch::bind_if_declared_by(const Klass& klass) {
  if (birth || (holder != nullptr && (is_program_class(holder) || !is_program_class(&klass))))
    return;
  const Field* field = static_field(klass, name);
  if (field == nullptr) return;
  holder = &klass;
  offset = field->offset;
  type = field->type;
  object = nullptr;
  value = 0;
}

Watchpoints::Watch Watchpoints::parse(const std::string& where) {
  std::vector<std::string> words = split_words(where);
  words.resize(3);
  if (words[0] != "static") {
    return {.where = where,
            .birth = parse_number(words[0]).value_or(-1),
            .class_name = words[2],
            .offset = static_cast<size_t>(parse_number(words[1]).value_or(0))};
  }
  Watch watch{where, words[1]};
  for_each_class([&](const Klass* klass) { watch.bind_if_declared_by(*klass); });
  return watch;
}

// One that stays keeps its value, which may be out of date by a store that is still to be reported.
void Watchpoints::replace(const std::vector<std::string>& wheres, bool can_read_heap) {
  std::erase_if(watches_,
                [&](const Watch& watch) { return std::ranges::count(wheres, watch.where) == 0; });
  for (const std::string& where : wheres) {
    if (std::ranges::count(watches_, where, &Watch::where) > 0) continue;
    Watch& watch = watches_.emplace_back(parse(where));
    if (can_read_heap && find_object(watch))
      watch.value = watch.object->get(watch.offset, watch.type);
  }
}

void Watchpoints::write_static(JsonWriter& json, std::string_view name) {
  bool has_class = false;
  bool has_field = false;
  for_each_class([&](const Klass* klass) {
    has_class |= has_class_name(*klass, name) && is_program_class(klass);
    has_field |= static_field(*klass, name) != nullptr;
  });
  json.field("has_class", has_class);
  json.field("has_field", has_field);
}

// If the user has changed the schedule, the number may be that of another object by now.
bool Watchpoints::find_object(Watch& watch) const {
  if (watch.object != nullptr) return true;
  if (watch.holder != nullptr && watch.holder->mirror_root != nullptr)
    watch.object = watch.holder->mirror();
  Object* born =
      watch.birth && *watch.birth < births_.count() ? births_.find(*watch.birth) : nullptr;
  if (born != nullptr && type_name(born) == watch.class_name) {
    if (const std::optional<NamedField> field = field_at(born, watch.offset)) {
      watch.object = born;
      watch.name = field->name;
      watch.type = field->type;
    }
  }
  return watch.object != nullptr;
}

void Watchpoints::compare() {
  for (Watch& watch : watches_) {
    if (!find_object(watch)) continue;
    const Slot value = watch.object->get(watch.offset, watch.type);
    if (value == watch.value) continue;
    changes_.push_back({watch.where, explain(watch, value)});
    watch.value = value;
  }
}

std::string Watchpoints::explain(const Watch& watch, Slot value) {
  const std::string_view field = std::string_view(watch.name).substr(watch.name.rfind('.') + 1);
  const Culprit culprit = footsteps_.blame([&](const Method& method, const Bytecode& bytecode) {
    if (watch.name.starts_with('[')) return bytecode.is_between(Opcode::iastore, Opcode::sastore);
    return bytecode.opcode == (watch.birth ? Opcode::putfield : Opcode::putstatic) &&
           method.holder->pool.name_and_type(bytecode.index).name->view() == field;
  });
  return format("{} changed {} from {} to {}, in {}.", thread_name(Scheduler::get().running()),
                watch.birth ? format("{} of the {}", watch.name, watch.class_name) : watch.name,
                describe_value(Value::of(watch.type, watch.value)),
                describe_value(Value::of(watch.type, value)), culprit.place);
}

std::optional<Watchpoints::Change> Watchpoints::take_change() {
  if (changes_.empty()) return std::nullopt;
  Change change = std::move(changes_.front());
  changes_.pop_front();
  return change;
}

void Watchpoints::note_loaded(const Klass& klass) {
  for (Watch& watch : watches_) watch.bind_if_declared_by(klass);
}

// The class of a static field may have been unloaded, so each is looked up again.
void Watchpoints::after_collection() {
  for (Watch& watch : watches_) {
    watch = parse(watch.where);
    if (find_object(watch)) watch.value = watch.object->get(watch.offset, watch.type);
  }
}

}  // namespace cortado::stepper
