// A number for each 8-byte word of the heap, which is 0 until it is set.
//
// The referee looks up an address for every reference in the heap, and a hash table would cost it
// several times as much. This one is made in pieces, so it takes memory only where objects lie.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "vm/oops/reference.hpp"

namespace cortado::referee {

class WordTable {
 public:
  // Any address may be asked about. One that no object can have gives 0.
  uint32_t get(const Object* address) const {
    const NarrowRef word = encode(address);
    const size_t piece = word / piece_size;
    if (decode(word) != address || piece >= pieces_.size() || !pieces_[piece]) return 0;
    return (*pieces_[piece])[word % piece_size];
  }

  void set(const Object* address, uint32_t number) {
    const NarrowRef word = encode(address);
    const size_t piece = word / piece_size;
    if (piece >= pieces_.size()) pieces_.resize(piece + 1);
    if (!pieces_[piece]) pieces_[piece] = std::make_unique<Piece>();
    (*pieces_[piece])[word % piece_size] = number;
  }

 private:
  static constexpr size_t piece_size = 16 * 1024;
  using Piece = std::array<uint32_t, piece_size>;

  std::vector<std::unique_ptr<Piece>> pieces_;
};

}  // namespace cortado::referee
