// The check behind -XX:+VerifyBeforeGC and -XX:+VerifyAfterGC. It stops the VM unless:
//
//   every space is a row of well-formed objects that ends exactly at its top
//   every root and every field is null or holds the start of an object
//   every old field that refers to a young object is on a dirty card
//   every old card knows the object that covers its first byte
#pragma once

#include "gc/collectors/generational/generations.hpp"

namespace cortado {

// At a safepoint, with the TLABs walkable.
void verify_heap(Generations& generations);

}  // namespace cortado
