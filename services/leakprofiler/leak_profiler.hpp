// The leak profiler: what keeps the old objects alive?
//
//   a few objects are picked as they are allocated     gc/observe/allocation_sampler.hpp
//   and followed weakly, so that the dead drop out     sample_set.hpp
//   a search finds a chain to each survivor            path_finder.hpp, named_roots.hpp
//   the chains are grouped, and a field is blamed      suspects.hpp
//
// It holds no object and moves none, so a program runs the same with it and without.
#pragma once

#include <string>
#include <vector>

#include "services/leakprofiler/suspects.hpp"
#include "vm/base/events.hpp"
#include "vm/runtime/roots/cohort.hpp"

namespace cortado::leaks {

struct Report {
  std::vector<Finding> findings;
  std::vector<Suspect> suspects;
  PinnedClasses classes;  // all that the findings mention
};

// Once the Vm exists: obeys -XX:+PrintLeakReport.
void join_vm();

// It samples for as long as it has a user. The last one to leave is in the VM.
void add_user();
void remove_user();
bool is_sampling();
// While it has none, a sink that hears every event can feed it.
void observe(const PostedEvent& event);

// For a caller that has the world stopped. These post no event, and may throw std::bad_alloc.
Report examine();
Path explain(Object* object);

// The caller of these is in the VM. The first two post the events LeakSample and LeakSuspect.

// Runs `examine` in the operation JFROldObject.
Report report_with_paths();
// Needs no pause: it lists the samples that have lived through a collection.
void report_without_paths();
// What GC.leaks prints.
std::string report_text();

}  // namespace cortado::leaks
