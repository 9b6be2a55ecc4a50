// Watchpoints: fields whose value is compared after every step (footsteps.hpp). As in gdb, a store
// of the value that the field has already is no hit.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "services/logging/json_writer.hpp"
#include "services/stepper/following/births.hpp"
#include "services/stepper/following/footsteps.hpp"

namespace cortado::stepper {

class Watchpoints {
 public:
  struct Change {
    std::string where;
    std::string explanation;
  };

  Watchpoints(const Births& births, Footsteps& footsteps)
      : births_(births), footsteps_(footsteps) {}

  // Each reads "static Race.total", or "BIRTH OFFSET CLASS" for a field or an element.
  void replace(const std::vector<std::string>& wheres, bool can_read_heap);
  bool is_empty() const { return watches_.empty(); }
  // Members of the answer to whether "Race.total" can be watched.
  static void write_static(JsonWriter& json, std::string_view name);

  // The running thread has made a step. No collection is half done.
  void compare();
  std::optional<Change> take_change();

  void note_loaded(const Klass& klass);
  // A collection changes references, but not what they refer to.
  void after_collection();

 private:
  struct Watch {
    std::string where;
    std::string name;  // "count", "[3]" or "Race.total"
    std::optional<int64_t> birth;
    std::string class_name;
    size_t offset = 0;
    BasicType type = BasicType::Void;
    const Klass* holder = nullptr;  // of a static field, once it is loaded
    Object* object = nullptr;       // good until the next collection
    Slot value = 0;                 // so a field that comes into being is compared with its default

    void bind_if_declared_by(const Klass& klass);
  };

  static Watch parse(const std::string& where);
  bool find_object(Watch& watch) const;
  std::string explain(const Watch& watch, Slot value);

  const Births& births_;
  Footsteps& footsteps_;
  std::vector<Watch> watches_;
  std::deque<Change> changes_;
};

}  // namespace cortado::stepper
