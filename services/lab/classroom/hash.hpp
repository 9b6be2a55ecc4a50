// FNV-1a. Seeds and answer keys that have been handed out depend on it, so it must never change.
#pragma once

#include <cstdint>
#include <string_view>

namespace cortado::lab {

constexpr uint64_t hash_of(std::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char letter : text) hash = (hash ^ letter) * 0x100000001b3;
  return hash;
}

}  // namespace cortado::lab
