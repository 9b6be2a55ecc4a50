#include "services/attach/perf_data.hpp"

#include <array>
#include <bit>
#include <cstdint>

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

// Offsets count from the start of the entry. A text is a vector of bytes that ends with a NUL.
struct Entry {
  uint32_t size = 0;
  uint32_t name_offset = sizeof(Entry);
  uint32_t vector_length = 0;
  char element_type = 'B';
  uint8_t flags = 1;        // supported
  uint8_t units = 5;        // text
  uint8_t variability = 1;  // constant
  uint32_t value_offset = 0;
};
static_assert(sizeof(Entry) == 20);

constexpr size_t entry_alignment = 8;

template <typename Header>
std::string bytes_of(const Header& header) {
  return {reinterpret_cast<const char*>(&header), sizeof header};
}

std::string encode_entry(const PerfText& text) {
  Entry entry;
  entry.vector_length = text.value.size() + 1;
  entry.value_offset = entry.name_offset + text.name.size() + 1;
  entry.size = align_up(entry.value_offset + entry.vector_length, entry_alignment);

  std::string bytes = bytes_of(entry).append(text.name).append(1, '\0').append(text.value);
  bytes.resize(entry.size);
  return bytes;
}

}  // namespace

std::string encode_perf_data(std::span<const PerfText> texts) {
  std::string entries;
  for (const PerfText& text : texts) entries += encode_entry(text);

  Prologue prologue;
  prologue.used_size = sizeof(Prologue) + entries.size();
  prologue.entry_count = texts.size();
  std::string bytes = bytes_of(prologue) + entries;
  bytes.resize(align_up(bytes.size(), page_size));
  return bytes;
}

}  // namespace cortado::attach
