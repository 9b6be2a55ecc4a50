// The objects that a stop shows, and the numbers by which they are known from stop to stop.
//
// An address will not do as a name, since objects move, and an identity hash would change the run.
// So the catalog holds each numbered object in a weak slot that collections keep up to date.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "services/logging/json_writer.hpp"
#include "services/stepper/following/births.hpp"
#include "services/stepper/following/object_numbers.hpp"
#include "services/stepper/pictures/frame_words.hpp"

namespace cortado::stepper {

struct ObjectRoot {
  // Of an object's roots, the last kind here tells the most.
  enum class Kind : uint8_t { UnnamedWord, NamedLocal, Static };

  Object* object;
  std::string description;
  Kind kind;
};

struct NamedField {
  size_t offset;
  std::string name;  // "[3]" in an array
  BasicType type;
};

// An object of the latest stop, for as long as no other stop has chosen its own.
struct ShownObject {
  int id;
  std::string name;        // "Node #5"
  const Object* original;  // where it was at that stop
  Object* const* slot;     // where it is, once a collection has got to its weak roots
};

class ObjectCatalog {
 public:
  // Picks the objects of a stop: those nearest to the roots, then known ones that are out of reach.
  void choose(const std::vector<ObjectRoot>& roots, const Births& births, ObjectNumbers& numbers);
  std::vector<ShownObject> shown() const;
  // From now on an object has moved only if it leaves the address that it has now.
  void note_addresses();
  bool has_moved(const Object* object) const;

  // Members of the stop's "heap".
  void write_chosen(JsonWriter& json);
  // The same members, for up to `most` objects. The further ones get no id, or the ids of later
  // stops would depend on what the user has asked.
  void write_nearest(JsonWriter& json, const std::vector<ObjectRoot>& roots, size_t most);
  // Members of a word or a field.
  void write_value(JsonWriter& json, const Value& value);
  // Members that describe an object.
  void write_object(JsonWriter& json, const Object* object, size_t first_field, size_t most_fields);
  // The object at an offset that has been written since `choose`, or null.
  const Object* written_at(size_t offset) const {
    return written_.contains(offset) ? written_.at(offset) : nullptr;
  }
  std::optional<int> id_of(const Object* object) const;
  // "static Bank.lock" or "local lock of Bank.main in main", if it is such a root or a part of one.
  std::string name_of(const Object* object) const;

 private:
  struct Identity {
    int id;  // 0 until `choose` has ended
    size_t noted_address;
    std::string root;
    const Object* holder = nullptr;  // unless it is a root: that through which it was found
    bool is_in_sight = false;        // of the program's frames and statics
    bool is_garbage = false;
  };

  void forget_collected();
  void reach(Object* object, const std::string& root, const Object* holder = nullptr);
  void explain_those_out_of_sight();
  const Identity* identity_of(const Object* object) const;
  void write_fields(JsonWriter& json, const Object* object, size_t first, size_t most);

  std::vector<Object*>
      slots_;  // the collector's view of it: see vm/runtime/roots/watched_objects.hpp
  std::vector<Identity> identities_;  // in step with the slots

  // Good until the next collection.
  std::unordered_map<const Object*, size_t> index_of_;
  std::unordered_map<size_t, const Object*> written_;
  std::vector<Object*> chosen_;
  bool has_more_ = false;
};

// With an array's length: "int[4]".
std::string type_name(const Object* object);
// "7", "null" or "a Node at 0x1040".
std::string describe_value(const Value& value);
// The instance field or the element that starts there.
std::optional<NamedField> field_at(const Object* object, size_t offset);
std::optional<NamedField> field_named(const Object* object, std::string_view name);
// The start of a String's text.
std::string text_of_string(const Object* string);

}  // namespace cortado::stepper
