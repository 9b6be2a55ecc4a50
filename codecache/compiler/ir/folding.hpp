// Constant folding, and the other simplifications that look at one node and its inputs. The parser
// applies them to each node as it makes it, and passes/simplify.cpp again once more is known.
#pragma once

#include <optional>

#include "codecache/compiler/ir/ir.hpp"

namespace cortado::ir {

// A constant or an earlier node that gives the same value, or else the node itself, perhaps in a
// better form. A check that cannot fail gives its first input.
Node* fold(Graph& graph, Node* node);

// For an If, a Guard or a Select: the outcome, if it is certain.
std::optional<bool> decide(const Node& test);

// Whether the object was loaded from this very array, and so may be stored in it.
bool is_element_of(Node* object, Node* array);

// The reference that cannot be null in this block because the branch just before it tested that, or
// null if there is none. It is an `original`.
Node* non_null_by_branch(const Block& block);

// Then only an object of exactly this class passes a type test.
inline bool has_no_subtypes(const Klass& klass) {
  return klass.kind == KlassKind::PrimitiveArray || (!klass.is_array() && klass.access.is_final());
}

}  // namespace cortado::ir
