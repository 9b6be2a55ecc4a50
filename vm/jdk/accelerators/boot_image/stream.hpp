// The boot image is a sequence of 32-bit numbers and of texts, which only the build that wrote them
// reads. The store has checked the whole, so the reader checks nothing.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace cortado::boot_image {

struct Writer {
  std::string bytes;

  void number(size_t value) {
    const auto word = static_cast<uint32_t>(value);
    bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
  }

  void text(std::string_view value) {
    number(value.size());
    bytes += value;
  }
};

struct Reader {
  std::string_view rest;

  uint32_t number() {
    uint32_t word = 0;
    std::memcpy(&word, take(sizeof word).data(), sizeof word);
    return word;
  }

  std::string_view text() { return take(number()); }

  std::string_view take(size_t size) {
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
  }
};

}  // namespace cortado::boot_image
