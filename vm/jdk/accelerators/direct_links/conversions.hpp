// The conversions between an interface method's types and those of the lambda behind it: casts,
// boxing, unboxing and widening, as LambdaMetafactory's documentation lists them.
#pragma once

#include "vm/jdk/accelerators/direct_links/class_writer.hpp"

namespace cortado::direct_links {

// Whether a `from` converts with no cast, and so without a way to fail but for null.
bool converts_safely(const Klass* from, const Klass* to);

// Converts the value on top of the stack, with a cast if need be. Throws Unusual if nothing can.
void convert(MethodWriter& method, Klass* from, Klass* to);

}  // namespace cortado::direct_links
