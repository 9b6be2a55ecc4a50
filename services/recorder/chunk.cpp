#include "services/recorder/chunk.hpp"

#include "services/recorder/metadata.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/units.hpp"

namespace cortado::jfr {
namespace {

constexpr size_t header_size = 68;
constexpr uint64_t metadata_type = 0;
constexpr uint64_t checkpoint_type = 1;

Encoder record(uint64_t type, int64_t time, FunctionRef<void(Encoder&)> write_rest) {
  constexpr int64_t duration = 0;
  Encoder out;
  const size_t start = out.begin_record();
  out.number(type);
  out.number(time);
  out.number(duration);
  write_rest(out);
  out.end_record(start);
  return out;
}

void write_pools(const Batch& batch, Encoder& out) {
  constexpr uint64_t no_earlier_checkpoint = 0;
  constexpr uint8_t flags = 0;
  out.number(no_earlier_checkpoint);
  out.byte(flags);
  out.number(batch.pools().size());
  for (const auto& [type, pool] : batch.pools()) {
    out.number(static_cast<uint64_t>(type));
    out.number(pool.size());
    for (const auto& [key, bytes] : pool) {
      out.number(key);
      out.raw(bytes);
    }
  }
}

void write_metadata(Encoder& out) {
  constexpr uint64_t version = 1;
  out.number(version);
  out.raw(metadata());
}

}  // namespace

std::string encode_chunk(const Batch& batch, int64_t start) {
  const int64_t now = clock::now();
  const int64_t wall_time_at_start = clock::wall_time() - (now - start);
  const Encoder pools =
      record(checkpoint_type, now, [&](Encoder& out) { write_pools(batch, out); });
  const Encoder types = record(metadata_type, now, [](Encoder& out) { write_metadata(out); });
  const size_t pools_offset = header_size + batch.events.size();
  const size_t types_offset = pools_offset + pools.size();

  constexpr uint32_t version = 0x0002'0001;
  constexpr uint32_t finished_with_short_numbers = 1;
  Encoder out;
  out.raw({"FLR\0", 4});
  out.big_endian(version, 4);
  for (const size_t offset : {types_offset + types.size(), pools_offset, types_offset}) {
    out.big_endian(offset, 8);
  }
  for (const int64_t time : {wall_time_at_start, now - start, start, nanos_per_second}) {
    out.big_endian(time, 8);
  }
  out.big_endian(finished_with_short_numbers, 4);
  for (const Encoder* part : {&batch.events, &pools, &types}) out.raw(part->bytes());
  return out.bytes();
}

}  // namespace cortado::jfr
