// Shortcuts: C++ that does the common case of a library method, in place of calling it.
//
// Comparing two strings or searching in one is a loop that the processor can do many bytes at a
// time. A builtin could do that, but it would need a frame, and would have to throw what the Java
// code throws. A shortcut needs neither, because it may decline:
//
//   call site --> shortcut --- an Answer -----------------------> the next instruction
//                     |                                              ^
//                     +--- declined: null, a bad index, no room --> the method itself
//
// The rules: a shortcut never throws, collects or blocks, and whatever it has written by the time
// it declines, the method would write too. So a program cannot tell whether one was taken, except
// by counting bytecodes. A seeded run does count them, and sets -XX:-UseShortcuts.
//
// A shortcut has no poll either, so every safepoint waits for it. Its time must therefore stay in
// proportion to the size of its input, even in the worst case. If it cannot, it declines.
//
// Both tiers take them wherever a call has one possible target. HotSpot's "intrinsics" for the same
// methods are assembly code that only its compilers use.
#pragma once

#include <optional>
#include <span>

#include "vm/runtime/library/builtins.hpp"

namespace cortado {

// What a shortcut returns. It is 0 only if declined: an object is never null, and all else is
// tagged.
class Answer {
 public:
  static constexpr Slot tag = Slot{1} << 63;

  constexpr Answer(int32_t value) : bits_(tag | to_slot(value)) {}
  Answer(Object* object) : bits_(to_slot(object)) {}
  static Answer declined() { return {static_cast<Object*>(nullptr)}; }
  static Answer done() { return 0; }

 private:
  [[maybe_unused]] Slot bits_;  // read by to_slot
};

// A row of a BuiltinTable. The parameters are a builtin's, without Handles. A JDK that lacks the
// method goes without.
template <auto Function>
constexpr BuiltinMethod shortcut(std::string_view name, std::string_view descriptor) {
  BuiltinMethod row = builtin<Function>(name, descriptor);
  row.is_shortcut = true;
  return row;
}

inline bool has_shortcut(const Method& method) { return method.shortcut != nullptr; }

// Nothing if the array is null or lacks some of these elements.
template <typename T>
std::optional<std::span<T>> slice(const Array* array, int64_t from, int64_t count) {
  if (array == nullptr || (from | count) < 0 || from + count > array->length()) return std::nullopt;
  return array->elements<T>().subspan(from, count);
}

}  // namespace cortado
