// Every word of a frame, with what it is for. A word carries no tag, so its type comes from where
// the collector gets it: the type flow for an interpreted frame, debug info for a compiled one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "services/stepper/stacks.hpp"

namespace cortado::stepper {

struct Value {
  std::string_view type;  // "int", "ref" ...
  std::string text;       // unless it is a reference
  Object* object = nullptr;

  static Value of(BasicType type, Slot bits);
};

struct Word {
  std::string place;  // "fp+16"
  std::string_view role;
  std::optional<int> index;
  std::string name;
  Value value;
};

// From high addresses to low, and then the locks that the frame holds.
std::vector<Word> words_of(const JavaThread& thread, const Frame& frame);
// A compiled frame is about to be deoptimized. Its dead locals will hold zeros that are not the
// program's.
void note_dropped_locals(const Frame& frame);
// Those of the program's classes, which are roots just as its frames are.
std::vector<Word> static_fields();

Value removed_object(const Klass* klass);

}  // namespace cortado::stepper
