#include "services/nmt/address_map.hpp"

#include "vm/base/check.hpp"

namespace cortado::nmt {

void AddressMap::apply(const Record& record) {
  if (record.size == 0) return;
  const uintptr_t start = record.address;
  const uintptr_t end = start + record.size;
  const auto commit = [&](SegmentState& state) {
    if (!state.is_committed) state.committed_at = record.site;
    state.is_committed = true;
  };
  const auto uncommit = [](SegmentState& state) {
    state.committed_at = unknown_site;
    state.is_committed = false;
  };
  const auto retag = [&](SegmentState& state) { state.tag = record.tag; };

  switch (record.action) {
    case MemoryAction::Reserve: return reserve(record);
    case MemoryAction::Commit: return alter(start, end, commit);
    case MemoryAction::Uncommit: return alter(start, end, uncommit);
    case MemoryAction::Retag: return alter(start, end, retag);
    case MemoryAction::Release: return release(start, end);
    default: fatal("not a change to address space");
  }
}

void AddressMap::reserve(const Record& record) {
  const SegmentState state{
      .reservation = record.address, .tag = record.tag, .reserved_at = record.site};
  const Segment segment{record.address, record.address + record.size, state};
  release(segment.start, segment.end);  // as with mmap, a new mapping replaces what it overlaps
  segments_.emplace(segment.start, segment);
  count(segment, +1);
}

void AddressMap::release(uintptr_t start, uintptr_t end) {
  const auto last = split_at(end);
  for (auto position = split_at(start); position != last; position = segments_.erase(position)) {
    count(position->second, -1);
  }
}

void AddressMap::alter(uintptr_t start, uintptr_t end, FunctionRef<void(SegmentState&)> change) {
  const auto last = split_at(end);
  const auto first = split_at(start);
  // Everything is taken out before anything is put back, or a retag could make a false peak.
  for (auto position = first; position != last; ++position) count(position->second, -1);
  for (auto position = first; position != last; ++position) {
    change(position->second.state);
    count(position->second, +1);
  }
  join_alike(first == segments_.begin() ? first : std::prev(first), end);
}

// Returns the first segment that starts at `address` or later.
AddressMap::Position AddressMap::split_at(uintptr_t address) {
  const auto next = segments_.lower_bound(address);
  if (next == segments_.begin()) return next;
  Segment& before = std::prev(next)->second;
  if (before.end <= address) return next;
  const auto rest =
      segments_.emplace_hint(next, address, Segment{address, before.end, before.state});
  before.end = address;
  return rest;
}

void AddressMap::join_alike(Position first, uintptr_t end) {
  for (auto position = first; position != segments_.end() && position->first < end;) {
    Segment& segment = position->second;
    const auto next = std::next(position);
    if (next != segments_.end() && next->first == segment.end &&
        next->second.state == segment.state) {
      segment.end = next->second.end;
      segments_.erase(next);
    } else {
      position = next;
    }
  }
}

void AddressMap::count(const Segment& segment, int sign) {
  totals_.update(segment.state.tag, [&](Usage& usage) {
    usage.mmap.reserved += sign * segment.size();
    if (segment.state.is_committed) usage.mmap.committed += sign * segment.size();
    usage.note_peak();
  });
}

const Segment* AddressMap::find(uintptr_t address) const {
  const auto next = segments_.upper_bound(address);
  if (next == segments_.begin()) return nullptr;
  const Segment& segment = std::prev(next)->second;
  return address < segment.end ? &segment : nullptr;
}

std::vector<Segment> AddressMap::segments() const {
  std::vector<Segment> all;
  all.reserve(segments_.size());
  for (const auto& entry : segments_) all.push_back(entry.second);
  return all;
}

}  // namespace cortado::nmt
