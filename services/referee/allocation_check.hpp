// Checks each block that a collector gives out, before anything is written to it.
//
// It keeps a bit for each word that is in use: by a survivor of the last collection, or by a block
// that was given out since.
#pragma once

#include <cstdint>
#include <vector>

#include "services/referee/snapshot.hpp"

namespace cortado::referee {

// Callers hold the heap's lock, or run at a safepoint.
class AllocationCheck {
 public:
  // After a collection. The snapshot must last until the next call.
  void start_from(const Snapshot& survivors);
  void check(const AllocationRequest& request, const Block& block);
  bool is_in_use(const std::byte* address) const;

 private:
  // Returns false if a part of it was in use already.
  bool take(const std::byte* start, size_t size);
  [[noreturn]] void report_overlap(const std::string& request, const Block& block) const;

  const Snapshot* survivors_ = nullptr;
  std::vector<uint64_t> in_use_;
};

}  // namespace cortado::referee
