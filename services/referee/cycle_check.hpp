// Checks one cycle of a collector that marks while the program runs.
//
// The graph changes meanwhile, so there are two snapshots. All that is alive in the second must be
// marked, and nothing that was garbage in the first. If an object was missed, its path in the first
// snapshot says how the marker should have found it, and a log of the stores says who cut that
// path.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "gc/support/store_site.hpp"
#include "services/referee/snapshot.hpp"
#include "services/referee/verdict.hpp"
#include "vm/base/sync/spin_lock.hpp"

namespace cortado::referee {

class CycleCheck {
 public:
  // In the first pause.
  explicit CycleCheck(const Collection& collection);

  // On the program's threads.
  void before_store(const NarrowRef* field, const Object* value);
  void after_weak_read(const Object* object);

  // In the second pause, when no grey object is left.
  void check_colours(const Snapshot& now, Tracer& tracer) const;

  const Snapshot at_start;

 private:
  using ThreadName = std::shared_ptr<const std::string>;  // it may outlive its thread
  struct Store {
    const Object* value;
    ThreadName thread;
    StoreSite site;  // no class is unloaded before marking ends
  };
  struct Stores {
    Store first;  // that changed the field
    Store last;
  };

  static ThreadName current_thread();
  Fault missed(const Snapshot& now, NodeId id, Tracer& tracer) const;
  void explain_hiding(const Snapshot& now, const Object* object, Tracer& tracer,
                      Fault& fault) const;

  std::vector<NarrowRef> garbage_;  // at the start
  SpinLock lock_;                   // a Mutex could give a seeded run another schedule
  std::unordered_map<const void*, Stores> stores_;
  std::unordered_map<const Object*, ThreadName> weak_reads_;
};

}  // namespace cortado::referee
