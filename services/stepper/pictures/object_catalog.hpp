// The objects that a stop shows, and the numbers by which they are known from stop to stop.
//
// An address will not do as a name, since objects move, and an identity hash would change the run.
// So the catalog holds each numbered object in a weak slot that collections keep up to date.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "services/logging/json_writer.hpp"
#include "services/stepper/pictures/frame_words.hpp"

namespace cortado::stepper {

struct ObjectRoot {
  Object* object;
  std::string description;
};

class ObjectCatalog {
 public:
  // Picks the objects of a stop: those nearest to the roots, then known ones that are out of reach.
  void choose(const std::vector<ObjectRoot>& roots);
  // From now on an object has moved only if it leaves the address that it has now.
  void note_addresses();
  bool has_moved(const Object* object) const;

  // Members of the stop's "heap".
  void write_chosen(JsonWriter& json);
  // Members of a word or a field.
  void write_value(JsonWriter& json, const Value& value);
  // Members that describe the object at an offset that has been written since `choose`. Says
  // whether there is one.
  bool write_at(JsonWriter& json, size_t offset, size_t most_fields);
  // That object, or null.
  const Object* written_at(size_t offset) const {
    return written_.contains(offset) ? written_.at(offset) : nullptr;
  }

 private:
  struct Identity {
    int id;
    size_t noted_address;
    std::string root;
    int holder = 0;  // unless it is a root: the id of the object through which it was found
    bool is_reachable = false;
  };

  void forget_collected();
  void reach(Object* object, const std::string& root, int holder = 0);
  const Identity* identity_of(const Object* object) const;
  void write_object(JsonWriter& json, const Object* object, size_t most_fields);
  void write_fields(JsonWriter& json, const Object* object, size_t most_fields);

  std::vector<Object*>
      slots_;  // the collector's view of it: see vm/runtime/roots/watched_objects.hpp
  std::vector<Identity> identities_;  // in step with the slots
  int last_id_ = 0;

  // Good until the next collection.
  std::unordered_map<const Object*, size_t> index_of_;
  std::unordered_map<size_t, const Object*> written_;
  std::vector<Object*> chosen_;
  bool has_more_ = false;
};

// With an array's length: "int[4]".
std::string type_name(const Object* object);
// The start of a String's text.
std::string text_of_string(const Object* string);

}  // namespace cortado::stepper
