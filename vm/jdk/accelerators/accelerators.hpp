// Accelerators: the code that exists only for speed. It is safe to skip this whole folder.
//
// No program needs any of it. Each accelerator gets the answer that the class library would get,
// only sooner, and leaves the work to the library whenever it is in doubt. -XX:-UseAccelerators
// turns all of them off, as a seed does, and each has a flag of its own too:
//
//   where          flag             what it spares a program         the VM's way in
//   boot_image/    UseSharedSpaces  building the graph of modules    boot_modules_with_image
//   direct_links/  UseDirectLinks   running javac's bootstraps       link_directly
//   image_classes  UseSharedSpaces  loading javac through Java code  define_from_image
//   read_ahead     UseSharedSpaces  parsing and decoding the JDK     start_reading_ahead
//   shortcuts/     UseShortcuts     hot loops, as in String.indexOf  has_shortcut
//
// Code outside this folder includes only this header.
#pragma once

#include "vm/jdk/accelerators/boot_image/boot_image.hpp"
#include "vm/jdk/accelerators/cached_file.hpp"
#include "vm/jdk/accelerators/direct_links/direct_links.hpp"
#include "vm/jdk/accelerators/image_classes.hpp"
#include "vm/jdk/accelerators/read_ahead.hpp"
#include "vm/jdk/accelerators/shortcuts/shortcut.hpp"
