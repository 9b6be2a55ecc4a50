// Memory for the containers of one call, such as the lists made while a class is laid out.
//
// A boot makes thousands of those, nearly all tiny. Here they lie on the stack, so they cost no
// malloc, and leave native memory tracking nothing to record. What does not fit comes from `new`,
// and all of it is freed with the Scratch. It is too large for a function that recurses.
//
//   Scratch scratch;
//   std::pmr::vector<Field*> fields(&scratch);
#pragma once

#include <cstddef>
#include <memory_resource>

#include "vm/base/units.hpp"

namespace cortado {

class Scratch : public std::pmr::monotonic_buffer_resource {
 public:
  Scratch() : monotonic_buffer_resource(buffer_, sizeof(buffer_)) {}

 private:
  alignas(std::max_align_t) std::byte buffer_[4 * kilobyte];
};

}  // namespace cortado
