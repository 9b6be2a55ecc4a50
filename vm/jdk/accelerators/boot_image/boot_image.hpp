// The boot image: the outcome of booting the module system, kept from one run for the next.
//
// Every run reads the descriptors of some sixty modules and connects them, which is a third of
// hello-world's time, and every run gets the same answer. So the first run writes the answer down:
//
//   first run    initPhase1 -> initPhase2 builds the graph -> save    -> initPhase3
//   later runs   initPhase1 -> restore -> initPhase2 finds the graph  -> initPhase3
//
// The image has two parts: the Java objects (object_graph.hpp), and what the library had told the
// VM about the modules (module_graph.hpp). The library expects this, because HotSpot's CDS archive
// does the same: it looks in ArchivedBootLayer and ArchivedClassLoaders before it starts to work.
//
// The invariant: the image holds nothing that belongs to one run. Properties, the environment, the
// class path, the locale and the clock are all read by code that runs every time. A run whose
// options shape the module graph goes without the image. So does one that is seeded or logs its
// classes, since what is left to load after boot would depend on the cache.
//
// Unlike a CDS archive, the image holds no classes. The caller of everything here is in the VM.
#pragma once

namespace cortado {

// Calls `run_init_phase2`, with the image's help if there is one, and otherwise makes one.
void boot_modules_with_image(void (*run_init_phase2)());

}  // namespace cortado
