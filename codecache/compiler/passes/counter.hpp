// Loops of the form `for (i = start; i < limit; i += step)`. Their number of rounds is known before
// they begin, which is what several passes build on.
#pragma once

#include <optional>

#include "codecache/compiler/ir/builder.hpp"

namespace cortado::ir {

struct Counter {
  Node* phi;
  int32_t step;
  Node* limit;
  bool includes_limit;
  bool ends_only_at_limit;  // the test is !=, so a counter that starts beyond the limit goes on
  Block* inside;            // from here on in a round, the counter has passed the test

  // How many more rounds pass the test once the counter is `from`, as a Long. Zero or less if none,
  // or if a long counter has more than a Long can say.
  Node* rounds_left(Builder& build, Node* from) const;
};

// For the Phi of a loop's header: 0 unless every back edge adds the same constant to it.
int32_t step_of(Node* phi);

// The value of such a Phi, `rounds` rounds after it was `from`.
Node* advance(Builder& build, Node* phi, Node* from, Node* rounds);

// The counter, if the block ends in a test that every round makes, and that leaves the loop once
// the counter has passed a limit which does not change. Only an int can be an index, so most passes
// ask for no other `type`.
std::optional<Counter> counter_tested_in(const Loop& loop, const Block* block,
                                         Type type = Type::Int);

// Whether there is a way out of the loop besides its header's test and uncommon traps.
bool may_end_early(const Loop& loop);

// Empty if the loop is *simple*: it is innermost, its header tests a counter, and it has one back
// edge. Otherwise the reason, for a listing.
std::string_view reason_not_simple(const Loop& loop, Type type = Type::Int);

inline std::optional<Counter> counter_of_simple(const Loop& loop, Type type = Type::Int) {
  return reason_not_simple(loop, type).empty() ? counter_tested_in(loop, loop.header, type)
                                               : std::nullopt;
}

}  // namespace cortado::ir
