// A recording is a row of chunks, and each can be read alone:
//
//   [ header | events ... | checkpoint: the pools of constants | metadata ] [ header | ...
//
// So the oldest can be dropped, and a VM that is killed loses only the one that it had not written.
#pragma once

#include <cstdint>
#include <string>

#include "services/recorder/batch.hpp"

namespace cortado::jfr {

// The chunk covers the time from `start`, on clock::now, until now.
std::string encode_chunk(const Batch& batch, int64_t start);

}  // namespace cortado::jfr
