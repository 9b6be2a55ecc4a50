// The bytes of a flight recording.
//
// Most numbers are small, so an integer takes seven bits a byte, the lowest first, and the top bit
// says that more follow. A ninth byte has eight bits, which makes room for any 64.
//
//   300 = 10 0101100   ->   [1 0101100] [0 0000010]
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "vm/base/utf8.hpp"

namespace cortado::jfr {

class Encoder {
 public:
  void byte(uint8_t value) { bytes_ += static_cast<char>(value); }
  void raw(std::string_view bytes) { bytes_ += bytes; }

  void number(uint64_t value) {
    for (int group = 0; group < 8 && value > low_bits; group++, value >>= 7) byte(value | more);
    byte(value);
  }

  void text(std::string_view modified_utf8) {
    constexpr uint8_t utf8_tag = 3;
    const std::string standard = to_standard_utf8(modified_utf8);
    byte(utf8_tag);
    number(standard.size());
    raw(standard);
  }
  void null_text() { byte(0); }

  void big_endian(uint64_t value, int size) {
    while (size-- > 0) byte(value >> size * 8);
  }

  // A record starts with its size. That is known only at the end, so it is padded to four bytes.
  size_t begin_record() {
    bytes_.append(size_bytes, '\0');
    return bytes_.size() - size_bytes;
  }
  void end_record(size_t start) {
    size_t size = bytes_.size() - start;
    for (size_t i = 0; i < size_bytes; i++, size >>= 7) {
      bytes_[start + i] = static_cast<char>(i + 1 < size_bytes ? size | more : size);
    }
  }

  const std::string& bytes() const { return bytes_; }
  size_t size() const { return bytes_.size(); }

 private:
  static constexpr uint8_t more = 0x80;
  static constexpr uint8_t low_bits = 0x7f;
  static constexpr size_t size_bytes = 4;

  std::string bytes_;
};

}  // namespace cortado::jfr
