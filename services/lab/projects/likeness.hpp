// Whether two answers to a project are the same code, whatever their comments, layout and names.
//
// A text becomes the set of its runs of eight tokens, with every name that its author was free to
// choose made the same. What the skeleton has is taken out. Two answers match if the smaller set is
// nearly all in the larger, so adding code hides nothing.
//
// A short answer has few right forms. So a match is a reason to read both, and never a proof.
#pragma once

#include <set>
#include <string>

namespace cortado::lab {

class Fingerprint {
 public:
  Fingerprint(const std::string& text, const std::string& skeleton);

  // As a percentage. It is 0 if either has too little of its own to tell.
  int likeness(const Fingerprint& other) const;
  static constexpr int match = 85;

 private:
  std::set<size_t> runs_;
};

}  // namespace cortado::lab
