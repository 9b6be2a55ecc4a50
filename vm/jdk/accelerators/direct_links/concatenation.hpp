#pragma once

#include <string>
#include <vector>

#include "vm/jdk/accelerators/direct_links/class_writer.hpp"

namespace cortado::direct_links {

// "x = " + x + ", y = " + y + "." is two parts and a suffix.
struct Concatenation {
  struct Part {
    std::string prefix;
    Local value;
  };

  std::vector<Part> parts;
  std::string suffix;
};

// Ends the method by returning the concatenated String.
void finish_with(MethodWriter& method, Concatenation concatenation);

}  // namespace cortado::direct_links
