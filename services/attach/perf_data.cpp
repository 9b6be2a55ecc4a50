#include "services/attach/perf_data.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "vm/base/units.hpp"

namespace cortado::attach {
namespace {

struct Prologue {
  std::array<uint8_t, 4> magic = {0xCA, 0xFE, 0xC0, 0xC0};
  bool is_little_endian = std::endian::native == std::endian::little;
  uint8_t major_version = 2;
  uint8_t minor_version = 0;
  bool is_accessible = true;
  uint32_t used_size = 0;
  uint32_t overflow_size = 0;
  int64_t modification_time = 0;
  uint32_t first_entry = sizeof(Prologue);
  uint32_t entry_count = 0;
};
static_assert(sizeof(Prologue) == 32);

// Numbers are read while they change, so they must be aligned.
constexpr size_t alignment = 8;

}  // namespace

// Offsets count from the start of the entry. A text is a vector of bytes that ends with a NUL.
struct PerfData::Entry {
  uint32_t size = 0;
  uint32_t name_offset = sizeof(Entry);
  uint32_t vector_length = 0;
  char element_type = 'J';
  uint8_t flags = 1;  // supported
  Unit unit = Unit::None;
  uint8_t variability = 3;  // it may go up and down
  uint32_t value_offset = 0;
};

PerfData::PerfData() {
  bytes_.reserve(2 * page_size);
  bytes_.resize(sizeof(Prologue));
}

void PerfData::add_text(std::string_view name, std::string_view value, size_t room) {
  constexpr uint8_t constant = 1;
  Entry entry{.element_type = 'B', .unit = Unit::Text};
  if (room == 0) {
    room = value.size();
    entry.variability = constant;
  }
  entry.vector_length = room + 1;
  add(entry, {name}, value.substr(0, room), room + 1);
}

void PerfData::add_long(Name name, Unit unit, int64_t value) {
  add({.unit = unit}, name, {reinterpret_cast<const char*>(&value), sizeof value}, sizeof value);
}

void PerfData::add(Entry entry, Name name, std::string_view value, size_t room) {
  static_assert(sizeof(Entry) == 20);
  const size_t start = bytes_.size();
  bytes_.resize(start + sizeof entry);
  for (const std::string_view piece : name) bytes_ += piece;
  entry.value_offset = align_up(bytes_.size() + 1 - start, alignment);
  entry.size = align_up(entry.value_offset + room, alignment);
  bytes_.resize(start + entry.size);
  value.copy(&bytes_[start + entry.value_offset], value.size());
  std::memcpy(&bytes_[start], &entry, sizeof entry);
  entry_count_++;
}

std::string PerfData::finish() && {
  const Prologue prologue{.used_size = static_cast<uint32_t>(bytes_.size()),
                          .entry_count = entry_count_};
  std::memcpy(bytes_.data(), &prologue, sizeof prologue);
  bytes_.resize(align_up(bytes_.size(), page_size));
  return std::move(bytes_);
}

}  // namespace cortado::attach
