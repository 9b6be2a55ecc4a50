// Writing down a graph of Java objects, and building it again in another run.
//
// Addresses mean nothing there, so the objects are numbered, and 0 is null. There are three sorts:
//
//   a string     is written as its text, and comes back interned
//   a constant   is an object that a class's initializer made, such as an enum's value or the empty
//                list. The next run makes its own, and code compares with that one. So only the
//                name of its static field is written.
//   a copy       is any other: its class's name, its identity hash, on which the layout of a hash
//                table may rest, and its bytes, with numbers for references
#pragma once

#include <initializer_list>
#include <optional>
#include <unordered_map>
#include <vector>

#include "vm/jdk/accelerators/boot_image/stream.hpp"
#include "vm/runtime/roots/handles.hpp"

namespace cortado::boot_image {

// It holds addresses, so nothing may collect while it lives.
class GraphWriter {
 public:
  // All that the roots reach. Nothing if that includes an object which cannot outlive its run.
  static std::optional<GraphWriter> of(std::initializer_list<const Object*> roots);

  uint32_t number_of(const Object* object) const { return numbers_.at(object); }
  void write(Writer& image) const;

 private:
  GraphWriter();
  void add(const Object* object);
  void write_copy(Writer& image, const Object* object) const;

  std::unordered_map<const Object*, const Field*> constants_;
  std::unordered_map<const Object*, uint32_t> numbers_ = {{nullptr, 0}};
  std::vector<const Object*> objects_;  // the first has number 1
  std::vector<const Klass*> classes_;   // of the copies
};

struct RestoredGraph {
  ArrayHandle objects;          // by number
  std::vector<Klass*> classes;  // of the copies; linked, but not yet initialized
};

// Nothing if a constant is missing, or already has another identity hash than it had then.
std::optional<RestoredGraph> restore_graph(Reader& image);

}  // namespace cortado::boot_image
