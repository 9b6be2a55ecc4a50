// Finds the references from old objects to young ones, on the dirty cards (support/card_table.hpp).
//
// They lead all over eden, so to follow each at once would mean to wait for memory each time. They
// are gathered in batches instead, while the processor fetches their objects.
//
// When many cards are dirty, a crew shares the search, and its threads take turns to copy.
#pragma once

#include <cstdint>
#include <span>

#include "gc/collectors/generational/generations.hpp"
#include "vm/base/function_ref.hpp"

namespace cortado {

using FieldsVisitor = FunctionRef<void(std::span<NarrowRef* const>)>;

// Cleans the cards, and returns how many were dirty. `visit` runs on one thread at a time, and may
// promote objects. Those are not searched.
int64_t search_dirty_cards(Generations& generations, int64_t gc_id, FieldsVisitor visit);

}  // namespace cortado
