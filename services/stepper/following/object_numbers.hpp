// The numbers by which the user knows objects, as in "Node #5".
//
// They are small, because they are given out as objects come into sight. But that order depends on
// where the run stops, and a repeated run may stop elsewhere. So each stop reports the fingerprint
// (births.hpp) that goes with each new number, and cortado-lab tells them all to the next child.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "services/logging/json_writer.hpp"

namespace cortado::stepper {

class ObjectNumbers {
 public:
  // `pairs` reads "NUMBER FINGERPRINT NUMBER FINGERPRINT ...".
  void reserve(const std::string& pairs);
  // For an object that has just come into sight.
  int give(std::optional<int64_t> fingerprint);
  // The member "numbered" of a stop: those that `give` has used for the first time since the last.
  void write_news(JsonWriter& json);

 private:
  std::map<int64_t, int> by_fingerprint_;
  std::set<int> reserved_;
  std::map<int, std::optional<int64_t>> news_;
  int last_ = 0;
};

}  // namespace cortado::stepper
