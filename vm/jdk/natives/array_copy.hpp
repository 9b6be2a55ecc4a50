// System.arraycopy.
#pragma once

#include <cstdint>

namespace cortado {

struct Object;

// System.arraycopy, unless that would throw: then it returns false, having copied at most
// the elements before one that does not fit. Copying those again does no harm.
bool try_copy_array(Object* source, int32_t source_index, Object* target, int32_t target_index,
                    int32_t length);

// System.arraycopy, with all its checks. The caller is in the VM. Collects only if it throws.
void copy_array(Object* source, int32_t source_index, Object* target, int32_t target_index,
                int32_t length);

}  // namespace cortado
