// One change to native memory, on its way from the thread that made it to the snapshot.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/base/memory/memory_observer.hpp"

namespace cortado::nmt {

// Names a native stack (call_sites.hpp).
using SiteId = uint16_t;
inline constexpr SiteId unknown_site = 0;
inline constexpr int site_id_bits = 14;

// Multiplying by it spreads addresses over a hash table.
inline constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;

struct Record {
  uint64_t sequence;  // see recorders.hpp
  uintptr_t address;
  size_t size;
  MemoryAction action;
  SiteId site;  // between the two bytes, for the reason that BlockUsage gives
  MemoryTag tag;
  uint8_t earlier;  // see Recorder::chains_
  int8_t blocks;    // of a Peak: how many more there were than now
};

}  // namespace cortado::nmt
