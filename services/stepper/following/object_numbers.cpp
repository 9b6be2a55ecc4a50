#include "services/stepper/following/object_numbers.hpp"

#include <sstream>
#include <utility>

namespace cortado::stepper {

void ObjectNumbers::reserve(const std::string& pairs) {
  std::istringstream words(pairs);
  int number = 0;
  for (int64_t fingerprint = 0; words >> number >> fingerprint;) {
    by_fingerprint_[fingerprint] = number;
    reserved_.insert(number);
  }
}

// Those without a fingerprint take the free numbers in order, and so get the same ones again when
// the same stops are repeated.
int ObjectNumbers::give(std::optional<int64_t> fingerprint) {
  if (fingerprint && by_fingerprint_.contains(*fingerprint)) return by_fingerprint_[*fingerprint];
  while (reserved_.contains(++last_)) {
  }
  if (fingerprint) by_fingerprint_[*fingerprint] = last_;
  news_[last_] = fingerprint;
  return last_;
}

void ObjectNumbers::write_news(JsonWriter& json) {
  json.object("numbered", [&] {
    for (const auto& [number, fingerprint] : std::exchange(news_, {}))
      json.field(std::to_string(number), fingerprint);
  });
}

}  // namespace cortado::stepper
