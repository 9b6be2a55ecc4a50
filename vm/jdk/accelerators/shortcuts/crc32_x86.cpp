// Shortcuts for CRC32 and CRC32C, with the processor's carry-less multiplication.
//
// A CRC takes the data as one long polynomial, with a bit for each coefficient, and gives the
// remainder of dividing it by a fixed one. That remainder stays the same if the first 16 bytes are
// multiplied by (x^n mod the divisor) and added to those n bits further on. Such *folds* shrink any
// data to a few bytes, which go through a table. In all numbers here, bit 0 is the highest power.
#include <immintrin.h>

#include <array>
#include <cstring>

#include "vm/jdk/accelerators/shortcuts/shortcut.hpp"

namespace cortado {
namespace {

#define CORTADO_USES_CLMUL [[gnu::target("pclmul")]]

template <uint32_t Divisor>
class Crc {
 public:
  static uint32_t add_byte(uint32_t crc, uint8_t byte) {
    return remainder_of((crc ^ byte) & 0xff, 0) ^ crc >> 8;
  }

  CORTADO_USES_CLMUL static uint32_t add(uint32_t crc, std::span<const uint8_t> data) {
    if (data.size() >= 2 * sizeof(__m128i)) {
      __m128i head = _mm_xor_si128(take(data), _mm_cvtsi32_si128(static_cast<int>(crc)));
      // Four at a time, since one multiplication would only wait for the last.
      if (data.size() >= 3 * sizeof head) {
        __m128i four[] = {head, take(data), take(data), take(data)};
        if (__builtin_cpu_supports("vpclmulqdq") && __builtin_cpu_supports("avx512f"))
          fold_in_one_register(four, data);
        while (data.size() >= sizeof four) {
#pragma GCC unroll 4
          for (__m128i& part : four) part = fold<512>(part, take(data));
        }
        head = fold<128>(fold<128>(fold<128>(four[0], four[1]), four[2]), four[3]);
      }
      while (data.size() >= sizeof head) head = fold<128>(head, take(data));
      crc = add_word(add_word(0, head[0]), head[1]);
    }
    for (uint64_t word; data.size() >= sizeof word; data = data.subspan(sizeof word)) {
      std::memcpy(&word, data.data(), sizeof word);
      crc = add_word(crc, word);
    }
    for (const uint8_t byte : data) crc = add_byte(crc, byte);
    return crc;
  }

 private:
  static constexpr uint32_t times_x(uint32_t remainder, int times) {
    for (; times > 0; times--) remainder = remainder >> 1 ^ ((remainder & 1) != 0 ? Divisor : 0);
    return remainder;
  }

  // Of a byte that up to seven zero bytes follow.
  static uint32_t remainder_of(uint8_t byte, int zeros) {
    static constexpr auto table = [] {
      std::array<std::array<uint32_t, 256>, 8> rows{};
      for (uint32_t i = 0; i < 256; i++) {
        uint32_t remainder = i;
        for (auto& row : rows) row[i] = remainder = times_x(remainder, 8);
      }
      return rows;
    }();
    return table[zeros][byte];
  }

  // The same as adding its eight bytes in turn, but no look-up waits for another.
  static uint32_t add_word(uint32_t crc, uint64_t word) {
    uint32_t sum = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) sum ^= remainder_of((word ^ crc) >> 8 * i, 7 - i);
    return sum;
  }

  static __m128i take(std::span<const uint8_t>& data) {
    const __m128i first = _mm_loadu_si128(reinterpret_cast<const __m128i*>(data.data()));
    data = data.subspan(sizeof first);
    return first;
  }

  // Each half has its own factor. A product lands 33 bits early, which the factors allow for.
  template <int Bits>
  static __m128i factors_for() {
    constexpr uint32_t one = 0x80000000;
    constexpr uint32_t for_first_half = times_x(one, Bits + 64 - 33);
    constexpr uint32_t for_second_half = times_x(one, Bits - 33);
    return _mm_set_epi64x(for_second_half, for_first_half);
  }

  template <int Bits>
  CORTADO_USES_CLMUL static __m128i fold(__m128i earlier, __m128i later) {
    const __m128i factors = factors_for<Bits>();
    return _mm_xor_si128(later, _mm_xor_si128(_mm_clmulepi64_si128(earlier, factors, 0x00),
                                              _mm_clmulepi64_si128(earlier, factors, 0x11)));
  }

  // AVX-512 makes four folds with each instruction.
  [[gnu::target("avx512f,vpclmulqdq")]] static void fold_in_one_register(
      __m128i (&four)[4], std::span<const uint8_t>& data) {
    const __m128i factor = factors_for<512>();
    const __m512i factors = _mm512_set4_epi64(factor[1], factor[0], factor[1], factor[0]);
    __m512i all = _mm512_loadu_si512(four);
    for (; data.size() >= sizeof all; data = data.subspan(sizeof all)) {
      all = _mm512_clmulepi64_epi128(all, factors, 0x00) ^
            _mm512_clmulepi64_epi128(all, factors, 0x11) ^ _mm512_loadu_si512(data.data());
    }
    _mm512_storeu_si512(four, all);
  }
};

using Crc32 = Crc<0xedb88320>;
using Crc32c = Crc<0x82f63b78>;

// CRC32 keeps its remainder with all bits flipped.
Answer crc32_of_byte(int32_t crc, int32_t byte) {
  return static_cast<int32_t>(~Crc32::add_byte(~crc, byte));
}

Answer crc32_of_array(int32_t crc, Array* array, int32_t from, int32_t count) {
  const auto bytes = slice<uint8_t>(array, from, count);
  return bytes ? static_cast<int32_t>(~Crc32::add(~crc, *bytes)) : Answer::declined();
}

// A mapped file may have to be read from the disk. For much of it, a safepoint should not wait.
Answer crc32_of_memory(int32_t crc, int64_t address, int32_t from, int32_t count) {
  constexpr int32_t most_bytes = 1 << 20;
  if (count < 0 || count > most_bytes) return Answer::declined();
  const std::span bytes(reinterpret_cast<const uint8_t*>(address) + from, count);
  return static_cast<int32_t>(~Crc32::add(~crc, bytes));
}

Answer crc32c_of_array(int32_t crc, Array* array, int32_t from, int32_t end) {
  const auto bytes = slice<uint8_t>(array, from, int64_t{end} - from);
  return bytes ? static_cast<int32_t>(Crc32c::add(crc, *bytes)) : Answer::declined();
}

bool has_clmul() { return __builtin_cpu_supports("pclmul"); }

const BuiltinTable crc32_shortcuts{"java/util/zip/CRC32",
                                   {shortcut<crc32_of_byte>("update", "(II)I"),
                                    shortcut<crc32_of_array>("updateBytes0", "(I[BII)I"),
                                    shortcut<crc32_of_memory>("updateByteBuffer0", "(IJII)I")},
                                   has_clmul};

const BuiltinTable crc32c_shortcuts{
    "java/util/zip/CRC32C", {shortcut<crc32c_of_array>("updateBytes", "(I[BII)I")}, has_clmul};

}  // namespace
}  // namespace cortado
