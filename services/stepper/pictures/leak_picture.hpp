// The stepper's view of the leak profiler: what holds the samples, and how true the samples are.
//
// To have exact figures to set beside the sampled ones, it sends every allocation down the slow
// path. That costs time but no tick, and it stops after a million objects.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "services/logging/json_writer.hpp"
#include "vm/base/events.hpp"

namespace cortado::stepper {

// The caller has the turn.
class LeakPicture {
 public:
  // Counts from 0 again: `main` begins, or the program has marked a start.
  void restart();
  void note(const PostedEvent& event);
  void count(const Object* object);
  bool is_counting() const;

  // Members of an answer.
  void write_sites(JsonWriter& json) const;
  static void write_leaks(JsonWriter& json);
  static void write_why(JsonWriter& json, Object* object);

 private:
  using Place = std::pair<const Method*, int>;  // and a bytecode index; null without a Java frame

  std::map<std::string, uint64_t> exact_by_site() const;

  std::map<Place, uint64_t> exact_;
  std::map<std::string, uint64_t> earlier_exact_;  // up to the latest unloading of classes
  std::map<std::string, uint64_t, std::less<>> sampled_;
  int64_t objects_ = 0;
};

}  // namespace cortado::stepper
