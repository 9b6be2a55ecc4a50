// Which addresses are reserved, which of those are committed, and for what.
//
// A change may name any part of a reservation, so the map holds segments: runs of addresses that
// are alike in every way. A change splits segments at its two ends, alters those in between, and
// joins the neighbours that have become alike.
//
//   reserve         [ Class                                  ]
//   commit a part   [ Class, committed        | Class        ]
//   retag a part    [ Class, c. | Symbol, c.  | Class        ]
#pragma once

#include <map>
#include <vector>

#include "services/nmt/record.hpp"
#include "services/nmt/usage.hpp"
#include "vm/base/function_ref.hpp"

namespace cortado::nmt {

struct SegmentState {
  uintptr_t reservation = 0;  // where the reservation that it is a part of began
  MemoryTag tag = MemoryTag::Internal;
  bool is_committed = false;
  SiteId reserved_at = unknown_site;
  SiteId committed_at = unknown_site;

  bool operator==(const SegmentState&) const = default;
};

struct Segment {
  uintptr_t start;
  uintptr_t end;
  SegmentState state;

  size_t size() const { return end - start; }
};

class AddressMap {
 public:
  // It keeps the mmap figures of `totals` up to date.
  explicit AddressMap(Totals& totals) : totals_(totals) {}

  void copy_segments_of(const AddressMap& other) { segments_ = other.segments_; }

  // A change to addresses that are not reserved has no effect.
  void apply(const Record& record);

  // Null if the address is not reserved.
  const Segment* find(uintptr_t address) const;
  // In the order of their addresses.
  std::vector<Segment> segments() const;

 private:
  using Position = std::map<uintptr_t, Segment>::iterator;

  void reserve(const Record& record);
  void release(uintptr_t start, uintptr_t end);
  void alter(uintptr_t start, uintptr_t end, FunctionRef<void(SegmentState&)> change);
  Position split_at(uintptr_t address);
  void join_alike(Position first, uintptr_t end);
  void count(const Segment& segment, int sign);

  Totals& totals_;
  std::map<uintptr_t, Segment> segments_;  // by start
};

}  // namespace cortado::nmt
