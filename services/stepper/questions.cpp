// What the Witness answers at a stop, beyond the stop itself. No answer changes the run.
#include <algorithm>

#include "services/common/text.hpp"
#include "services/stepper/pictures/compiler_picture.hpp"
#include "services/stepper/pictures/lock_picture.hpp"
#include "services/stepper/witness.hpp"

namespace cortado::stepper {
namespace {

// 0 if the argument has no such word.
size_t number_in(const std::string& argument, size_t index = 0) {
  const std::vector<std::string> words = split_words(argument);
  return index < words.size() ? parse_number(words[index]).value_or(0) : 0;
}

}  // namespace

std::optional<std::string> Witness::answer(std::string_view verb, const std::string& argument) {
  struct Question {
    std::string_view verb;
    void (Witness::*write_answer)(JsonWriter&, const std::string&);
  };
  constexpr Question questions[] = {
      {"look", &Witness::look},
      {"object", &Witness::show_object},
      {"objects", &Witness::show_objects},
      {"cards", &Witness::show_cards},
      {"locks", &Witness::show_locks},
      {"sites", &Witness::show_sites},
      {"leaks", &Witness::show_leaks},
      {"why", &Witness::show_why},
      {"profile", &Witness::show_profile},
      {"listing", &Witness::show_listing},
      {"identify", &Witness::identify},
      {"steps", &Witness::count_steps},
      {"reserve-numbers", &Witness::reserve_numbers},
      {"keep-graphs", &Witness::keep_graphs},
      {"follow-births", &Witness::follow_births},
      {"follow-cards", &Witness::follow_cards},
      {"ignore-cards", &Witness::ignore_cards},
  };
  const auto* question = std::ranges::find(questions, verb, &Question::verb);
  if (question == std::end(questions)) return std::nullopt;
  JsonWriter json;
  json.object("", [&] {
    if (is_collecting_)
      return json.field("error", "The collection is half done, so that cannot be read. Try phase.");
    (this->*question->write_answer)(json, argument);
  });
  return json.text();
}

void Witness::look(JsonWriter& json, const std::string& most_frames) {
  PictureLimits limits = limits_on_request;
  limits.frames = limits.frames_with_words = std::max(limits.frames, number_in(most_frames));
  // Its own catalog, so that the stops to come do not depend on what was asked.
  MethodCatalog methods;
  ThreadPicture(limits, nullptr).write(json, safepoint(), objects_, methods);
  methods.write_news(json);
  memory_.write_code_cache(json, limits.code_blocks);
}

const Object* Witness::object_at_address(JsonWriter& json, const std::string& address) const {
  const Object* object = objects_.written_at(number_in(address));
  if (object == nullptr)
    json.field("error", "No object is known at that address. Take one from frame or heap.");
  return object;
}

void Witness::show_object(JsonWriter& json, const std::string& address_and_first) {
  constexpr size_t most_fields = 1000;
  if (const Object* object = object_at_address(json, address_and_first))
    objects_.write_object(json, object, number_in(address_and_first, 1), most_fields);
}

void Witness::show_objects(JsonWriter& json, const std::string& most) {
  objects_.write_nearest(json, ThreadPicture(limits_on_request, nullptr).roots(), number_in(most));
}

void Witness::show_cards(JsonWriter& json, const std::string& all_or_nothing) {
  constexpr size_t most_cards = 10'000;
  cards_.write(json, most_cards, objects_, all_or_nothing == "all");
}

void Witness::show_locks(JsonWriter& json, const std::string& /*nothing*/) {
  write_locks(json, find_synchronizers(), objects_);
}

void Witness::show_sites(JsonWriter& json, const std::string& /*nothing*/) {
  leaks_.write_sites(json);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static)
void Witness::show_leaks(JsonWriter& json, const std::string& /*nothing*/) {
  LeakPicture::write_leaks(json);
}

void Witness::show_why(JsonWriter& json, const std::string& address) {
  if (const Object* object = object_at_address(json, address))
    LeakPicture::write_why(json, const_cast<Object*>(object));
}

void Witness::show_profile(JsonWriter& json, const std::string& subject) {
  write_profile(json, subject, compilations_);
}

void Witness::show_listing(JsonWriter& json, const std::string& subject) {
  write_listing(json, subject, compilations_);
}

// How a watchpoint can name it.
void Witness::identify(JsonWriter& json, const std::string& address_or_static) {
  if (!parse_number(address_or_static)) return Watchpoints::write_static(json, address_or_static);
  if (const Object* object = object_at_address(json, address_or_static)) {
    json.field("birth", births_.number_of(object));
    json.field("is_counting", births_.is_counting());
  }
}

// How often a bytecode or a compiled line has come by the stepper, which is what slows a run down.
// NOLINTNEXTLINE(readability-make-member-function-const)
void Witness::count_steps(JsonWriter& json, const std::string& /*nothing*/) {
  json.field("steps", steps_seen_);
}

// The rest come at stop 0, before the run is repeated.
void Witness::reserve_numbers(JsonWriter& /*json*/, const std::string& pairs) {
  numbers_.reserve(pairs);
}

void Witness::keep_graphs(JsonWriter& /*json*/, const std::string& compile_id) {
  compilations_.keep_graphs_of(static_cast<int64_t>(number_in(compile_id)));
}

void Witness::follow_births(JsonWriter& /*json*/, const std::string& /*nothing*/) {
  births_.count_all();
}

void Witness::follow_cards(JsonWriter& /*json*/, const std::string& from_and_until) {
  cards_.follow_between(static_cast<int64_t>(number_in(from_and_until)),
                        static_cast<int64_t>(number_in(from_and_until, 1)));
}

void Witness::ignore_cards(JsonWriter& /*json*/, const std::string& /*nothing*/) {
  cards_.never_follow();
}

}  // namespace cortado::stepper
