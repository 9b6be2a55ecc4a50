// The conversions that reflection applies to a primitive argument or array element: unboxing, then
// widening (JLS 5.1.2). Both throw IllegalArgumentException when the types do not fit.
#pragma once

#include "vm/jdk/boxing.hpp"

namespace cortado {

// Whether a `from` may stand where a `to` is wanted.
bool can_widen(BasicType from, BasicType to);
Slot widen(Unboxed primitive, BasicType to);
Slot unbox_and_widen(const Object* wrapper, BasicType to);

[[noreturn]] void throw_argument_mismatch();

}  // namespace cortado
