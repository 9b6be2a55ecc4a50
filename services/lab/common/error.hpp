#pragma once

#include <stdexcept>

namespace cortado::lab {

// Something that the user can put right. The message names the cause and the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cortado::lab
