#include "vm/base/utf8.hpp"

#include <bit>
#include <cstdint>

namespace cortado {
namespace {

char continuation(unsigned bits) { return static_cast<char>(0x80 | (bits & 0x3f)); }

// The length of the sequence that starts `bytes`, or 0 if there is none.
size_t sequence_length(std::string_view bytes) {
  const size_t length = std::countl_one(static_cast<uint8_t>(bytes[0]));
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > bytes.size()) return 0;
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80) return 0;
  }
  return length;
}

}  // namespace

std::string encode_modified_utf8(std::u16string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (const unsigned unit : text) {
    if (unit != 0 && unit < 0x80) {
      bytes += static_cast<char>(unit);
    } else if (unit < 0x800) {
      bytes += {static_cast<char>(0xc0 | unit >> 6), continuation(unit)};
    } else {
      bytes += {static_cast<char>(0xe0 | unit >> 12), continuation(unit >> 6), continuation(unit)};
    }
  }
  return bytes;
}

std::u16string decode_modified_utf8(std::string_view bytes) {
  std::u16string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const size_t length = sequence_length(bytes);
    uint32_t code = static_cast<uint8_t>(bytes[0]);
    if (length > 1) code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) code = code << 6 | (bytes[i] & 0x3f);
    if (code > 0xffff) {
      text += static_cast<char16_t>(0xd800 + ((code - 0x10000) >> 10));
      code = 0xdc00 + (code & 0x3ff);
    }
    text += static_cast<char16_t>(code);
    bytes.remove_prefix(length == 0 ? 1 : length);
  }
  return text;
}

bool is_modified_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    const size_t length = sequence_length(bytes);
    if (length == 0 || length == 4 || bytes[0] == 0) return false;
    bytes.remove_prefix(length);
  }
  return true;
}

}  // namespace cortado
