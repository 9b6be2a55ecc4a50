#include "vm/base/utf8.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace cortado {
namespace {

char continuation(unsigned bits) { return static_cast<char>(0x80 | (bits & 0x3f)); }

bool is_high_surrogate(unsigned unit) { return (unit & 0xfc00) == 0xd800; }
bool is_low_surrogate(unsigned unit) { return (unit & 0xfc00) == 0xdc00; }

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

std::string to_standard_utf8(std::string_view bytes) {
  if (std::ranges::all_of(bytes, [](char byte) { return (byte & 0x80) == 0; })) {
    return std::string(bytes);
  }
  const std::u16string units = decode_modified_utf8(bytes);
  std::string text;
  for (size_t i = 0; i < units.size(); i++) {
    const unsigned unit = units[i];
    if (is_high_surrogate(unit) && is_low_surrogate(units[i + 1])) {
      const unsigned code = 0x10000 + ((unit & 0x3ff) << 10 | (units[++i] & 0x3ff));
      text += {static_cast<char>(0xf0 | code >> 18), continuation(code >> 12),
               continuation(code >> 6), continuation(code)};
    } else if (is_high_surrogate(unit) || is_low_surrogate(unit)) {
      text += "\ufffd";
    } else {
      text += unit == 0 ? std::string(1, '\0') : encode_modified_utf8({&units[i], 1});
    }
  }
  return text;
}

}  // namespace cortado
