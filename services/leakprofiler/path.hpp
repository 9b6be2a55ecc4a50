// A chain of references from a root to an object. It is a value, and stays good after the pause.
//
// A chain may be millions of hops long. It keeps both ends, which are what a reader needs:
//
//   root -> [ 100 hops ] -> (skipped: only counted) -> [ 100 hops ] -> target
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "services/leakprofiler/named_roots.hpp"
#include "vm/oops/object.hpp"

namespace cortado::leaks {

// An object as it was.
struct ObjectView {
  const Klass* klass = nullptr;
  size_t address = 0;               // as an offset in the heap
  std::optional<int32_t> length;    // of an array
  const Klass* mirrored = nullptr;  // of a java.lang.Class

  static ObjectView of(const Object* object);
  // "java.util.HashMap", "byte[1024]", "class Main"
  std::string text() const;
};

// Null if no field starts there. A mirror has its class's static fields too.
const Field* field_at(const ObjectView& object, size_t offset);

struct Hop {
  static constexpr int32_t to_own_class = -1;  // as `index`: an object keeps its class alive

  ObjectView from;
  ObjectView to;
  const Field* field = nullptr;     // null in an array
  int32_t index = 0;                // in an array
  std::string thread_local_holder;  // if this leads to a ThreadLocal's value: what holds that key

  // The reference at `offset` in `from`.
  static Hop of(const Object* from, size_t offset);
  // "java.util.HashMap.table", "[12]"
  std::string name() const;
};

struct Path {
  static constexpr size_t hops_at_each_end = 100;

  ObjectView target;
  std::optional<RootName> root;  // nothing if no root reaches the target, or none was looked for
  std::vector<Hop> hops;
  int64_t skipped = 0;                   // between the two halves of `hops`
  const Field* skipped_field = nullptr;  // if all of those go through the same one

  int64_t length() const { return std::ssize(hops) + skipped; }
};

// One line of a printed chain.
struct Link {
  std::string name;  // empty for skipped hops through different fields
  int64_t count;
  std::string leads_to;
};

// Folds each run of hops through one field into a single link.
std::vector<Link> links_of(const Path& path);

}  // namespace cortado::leaks
