// Cutting a skeleton from the real file, so that a model answer is never written twice.
//
//   int size() {                       int size() {
//     // BEGIN PROJECT size              // TODO: count them.
//     return top - bottom;     -->       return 0;
//     // END PROJECT                   }
//   }
#pragma once

#include <map>
#include <string>
#include <vector>

namespace cortado::lab {

// The lines that take the place of each region, by its name.
using Holes = std::map<std::string, std::vector<std::string>>;

// The other regions stay, without their marks. Throws Error.
std::string cut_holes(const std::string& source, const Holes& holes);

}  // namespace cortado::lab
