// The VM's own record of the named modules (vm/classfile/loading/modules.hpp), in the boot image. A
// module is known there by the number of its java.lang.Module.
#pragma once

#include "vm/jdk/accelerators/boot_image/object_graph.hpp"

namespace cortado::boot_image {

void write_modules(Writer& image, const GraphWriter& objects);
void restore_modules(Reader& image, const RestoredGraph& objects);

}  // namespace cortado::boot_image
