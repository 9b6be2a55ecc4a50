// Reads a heap that may be broken. The referee looks at an address here before it reads an object.
#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "gc/support/space.hpp"

namespace cortado::referee {

// What lies at an address.
enum class Found : uint8_t { Object, NoSpace, Filler, Forwarded, NoClass, TooLong };

// It holds the spaces and the classes as they were when it was made, at a safepoint.
class HeapView {
 public:
  HeapView();

  Found look_at(const Object* address) const;
  // "0x1040, which is free memory"
  std::string describe(const Object* address) const;

 private:
  std::vector<SpaceReport> spaces_;
  std::unordered_set<const Klass*> classes_;
};

// "Node", "long[]"
std::string class_text(const Klass* klass);
// As an offset in the heap, like every address that the VM shows.
std::string address_text(const void* address);

// Where an object's data ends. What follows is padding, which a collector need not keep.
size_t payload_end(const Object* object);

// The first offset after the header at which two objects of one class differ.
enum class References : uint8_t { Compared, Ignored };
std::optional<size_t> first_difference(const Object* was, const Object* is, References references);

}  // namespace cortado::referee
