// Copying memory that other threads may be using.
//
// A thread that races with System.arraycopy may see old elements or new ones, but never half of
// each: half a reference would be a wild pointer. memmove makes no such promise.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cortado {

struct Object;

// Like memmove, but an aligned element of up to 8 bytes is read and written in one piece.
void move_whole_elements(std::byte* to, const std::byte* from, size_t size);

// System.arraycopy, unless that would throw: then it returns false, having copied at most
// the elements before one that does not fit. Copying those again does no harm.
bool try_copy_array(Object* source, int32_t source_index, Object* target, int32_t target_index,
                    int32_t length);

// System.arraycopy, with all its checks. The caller is in the VM. Collects only if it throws.
void copy_array(Object* source, int32_t source_index, Object* target, int32_t target_index,
                int32_t length);

}  // namespace cortado
