// What the barriers have noted: the dirty cards, or the buffers of concurrent marking.
//
// A card does not say which store dirtied it. To find out, the stepper compares the card table with
// a copy after every step (following/footsteps.hpp). That is slow, so it does it only at the start
// of a run, and where cortado-lab has asked for it before repeating the run.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "gc/support/space.hpp"
#include "services/logging/json_writer.hpp"
#include "services/stepper/following/footsteps.hpp"
#include "services/stepper/pictures/object_catalog.hpp"
#include "vm/oops/reference.hpp"

namespace cortado::stepper {

inline constexpr size_t cards_of_a_stop = 48;

class CardPicture {
 public:
  explicit CardPicture(Footsteps& footsteps) : footsteps_(footsteps) {}

  // Also follows the stores between these ticks, and for a while after.
  void follow_between(int64_t from, int64_t until);
  // For a run of which nobody will see a stop.
  void never_follow() { free_comparisons_ = 0; }
  // At the end of each turn. Says whether `compare` has to be called after each step.
  bool decide_to_follow(int64_t tick);
  bool is_following() const { return is_following_; }
  void compare(int64_t tick);

  // The old generation may get a new object.
  void note_slow_allocation() { has_old_spaces_ = false; }
  // Forgets the stores. Whatever is dirty now is so for this reason.
  void start_afresh(int64_t tick, const std::string& reason);

  // A member of the stop's "heap". The class library dirties hundreds of the boot space's cards,
  // whatever the program does. Those are only counted, unless `lists_all`.
  void write(JsonWriter& json, size_t most_cards, ObjectCatalog& objects, bool lists_all = false);

 private:
  struct Store {
    int64_t tick;
    std::string text;
    std::string thread;  // empty unless a thread made it
    Culprit culprit;
  };
  struct OldSpace {
    SpaceReport space;
    std::vector<cards::State> copy;  // of its cards, as far as they hold objects
  };

  void find_old_spaces();
  void take_changes(FunctionRef<void(const cards::State*)> note_dirtied);
  bool was_dirtied_by_program(const cards::State* card) const;
  void write_store(JsonWriter& json, const cards::State* card) const;

  Footsteps& footsteps_;
  std::vector<OldSpace> old_spaces_;
  bool has_old_spaces_ = false;
  std::map<const cards::State*, Store> stores_;

  // Comparing costs in proportion to the old generation, so the start ends sooner if that is large.
  int64_t free_comparisons_ = 2'000'000'000;
  int64_t wanted_from_ = 0;
  int64_t wanted_until_ = 0;
  int64_t afresh_at_ = 0;
  bool is_following_ = false;
};

// A member of the stop's "heap".
void write_barrier_buffers(JsonWriter& json, ObjectCatalog& objects);

}  // namespace cortado::stepper
