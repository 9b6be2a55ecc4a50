// From chains to culprits.
//
// Every field on a chain keeps the object alive, but only one is worth a programmer's attention. A
// leak is a container that grows, and the chains of its samples fan out there:
//
//   App.bus -> Bus.listeners -> ArrayList.elementData -+- [17]  -> Window.pixels -> byte[]
//              ^ the holder                            +- [903] -> Window.pixels -> byte[]
//
// So the *holder* is the last of the program's own fields before the chains part. The links of a
// list or tree do not count. A ThreadLocal's value hangs from its thread, through the JDK's fields
// alone, so its holder is whatever holds the ThreadLocal.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "services/leakprofiler/path.hpp"
#include "services/leakprofiler/sample_set.hpp"

namespace cortado::leaks {

struct Finding {
  Sample sample;
  Path path;
};

// The live samples of one allocation site and one holder.
struct Suspect {
  std::string holder;
  std::string site;
  uint64_t estimated_size = 0;
  int64_t samples = 0;
  size_t example = 0;  // the finding whose chain is shown
};

// Fills in Hop::thread_local_holder, which takes another search. In the same pause as find_paths.
void name_thread_locals(std::span<Path> paths);

// The largest first. Every finding has a root.
std::vector<Suspect> rank_suspects(std::span<const Finding> findings);

}  // namespace cortado::leaks
