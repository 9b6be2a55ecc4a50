// Where each field goes in an object.
//
// A subclass's fields follow its superclass's, so code compiled for the superclass works on both.
// Within a class the order is free, and is chosen to leave no gaps:
//
//   class P { byte a; long b; int c; Object d; }
//
//   0        8           16    20    24  25       32
//   [ header | b          | c   | d   | a | unused ]
#pragma once

#include "vm/oops/klass.hpp"
#include "vm/oops/metaspace.hpp"

namespace cortado {

// Sets the offsets, fields_end, layout and reference_offsets. The superclass is already laid out.
void lay_out_instance_fields(Klass& klass, MetadataArena& arena);

// Sets the static fields' offsets, which begin at `start` in the mirror with the references, and
// static_fields_size and static_reference_count.
void lay_out_static_fields(Klass& klass, uint32_t start);

}  // namespace cortado
