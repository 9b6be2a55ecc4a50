// Shortcuts for BigInteger's inner loops. It keeps 32-bit digits, the highest first, because Java
// has no wider product than 64 bits. The processor has, so these take two digits at a time.
#include <algorithm>
#include <bit>
#include <cstring>

#include "vm/jdk/accelerators/shortcuts/shortcut.hpp"
#include "vm/runtime/allocation.hpp"

namespace cortado {
namespace {

using Digits = std::span<uint32_t>;
using Product = __uint128_t;

// Multiplying takes the product of the two lengths. So one factor has to be as short as this, for
// the time to stay in proportion to the other.
constexpr int32_t longest_factor = 512;

uint64_t load_pair(const uint32_t* high) {
  uint64_t swapped = 0;
  std::memcpy(&swapped, high, sizeof swapped);
  return std::rotl(swapped, 32);
}

void store_pair(uint32_t* high, uint64_t pair) {
  const uint64_t swapped = std::rotl(pair, 32);
  std::memcpy(high, &swapped, sizeof swapped);
}

// sum += number * factor, where the two have the same length. Returns what is carried out.
uint64_t multiply_and_add(Digits sum, Digits number, uint64_t factor) {
  uint64_t carry = 0;
  size_t left = number.size();
  for (; left >= 2; left -= 2) {
    const Product step =
        Product{load_pair(&number[left - 2])} * factor + load_pair(&sum[left - 2]) + carry;
    store_pair(&sum[left - 2], static_cast<uint64_t>(step));
    carry = step >> 64;
  }
  if (left == 0) return carry;
  const Product step = Product{number[0]} * factor + sum[0] + carry;
  sum[0] = static_cast<uint32_t>(step);
  return step >> 32;
}

// Returns what is borrowed.
uint64_t subtract(Digits from, Digits amount) {
  uint64_t borrow = 0;
  for (size_t at = from.size(); at-- > 0;) {
    const uint64_t difference = uint64_t{from[at]} - amount[at] - borrow;
    from[at] = static_cast<uint32_t>(difference);
    borrow = difference >> 63;
  }
  return borrow;
}

// As on paper, with a row for each pair of the multiplier's digits.
void multiply(Digits product, Digits multiplier, Digits number) {
  std::ranges::fill(product, 0);
  const auto add_row = [&](size_t at, uint64_t factor) {
    return multiply_and_add(product.subspan(at, number.size()), number, factor);
  };
  size_t left = multiplier.size();
  for (; left >= 2; left -= 2)
    store_pair(&product[left - 2], add_row(left, load_pair(&multiplier[left - 2])));
  if (left == 1) product[0] = add_row(1, multiplier[0]);
}

// Montgomery's reduction. It adds the multiple of the modulus that makes the number's lower half
// zero, and leaves the upper half, below the modulus. `inverse` * modulus is -1 in 64 bits.
void reduce(Digits number, Digits modulus, uint64_t inverse) {
  const size_t length = modulus.size();
  uint64_t overflow = 0;
  for (size_t at = length; at > 0; at -= 2) {
    const uint64_t factor = load_pair(&number[at + length - 2]) * inverse;
    const uint64_t carry = multiply_and_add(number.subspan(at, length), modulus, factor);
    const Product above = Product{load_pair(&number[at - 2])} + carry + overflow;
    store_pair(&number[at - 2], static_cast<uint64_t>(above));
    overflow = above >> 64;
  }
  const Digits upper = number.first(length);
  while (overflow != 0 || !std::ranges::lexicographical_compare(upper, modulus))
    overflow -= subtract(upper, modulus);
}

// `skipped` of the sum's lowest digits are left alone.
Answer mul_add(Array* out, Array* in, int32_t skipped, int32_t length, int32_t factor) {
  if (out == nullptr || out == in) return Answer::declined();
  const auto sum = slice<uint32_t>(out, int64_t{out->length()} - skipped - length, length);
  const auto number = slice<uint32_t>(in, 0, length);
  if (!sum || !number) return Answer::declined();
  return static_cast<int32_t>(multiply_and_add(*sum, *number, static_cast<uint32_t>(factor)));
}

// The result goes in `out` if that is large enough.
Answer multiply_to_length(Array* x, int32_t x_length, Array* y, int32_t y_length, Array* out) {
  const auto a = slice<uint32_t>(x, 0, x_length);
  const auto b = slice<uint32_t>(y, 0, y_length);
  if (!a || !b || a->empty() || b->empty() || out == x || out == y) return Answer::declined();
  if (std::min(x_length, y_length) > longest_factor) return Answer::declined();
  const int32_t length = x_length + y_length;  // a BigInteger has at most 2^26 digits
  if (out == nullptr || out->length() < length) out = try_new_array(x->klass(), length);
  if (out == nullptr) return Answer::declined();
  const Digits product = out->elements<uint32_t>().first(length);
  if (x_length < y_length) {
    multiply(product, *a, *b);
  } else {
    multiply(product, *b, *a);
  }
  return out;
}

// The step that modPow repeats. The library has checked the lengths, and made room in `out`.
Answer montgomery_multiply(Array* x, Array* y, Array* modulus, int32_t length, int64_t inverse,
                           Array* out) {
  const auto digits = [&](const Array* array) { return array->elements<uint32_t>().first(length); };
  if (length > longest_factor) return Answer::declined();
  uint32_t room[2 * longest_factor];
  const Digits product(room, 2 * static_cast<size_t>(length));
  multiply(product, digits(x), digits(y));
  reduce(product, digits(modulus), inverse);
  std::ranges::copy(product.first(length), digits(out).begin());
  return out;
}

Answer montgomery_square(Array* x, Array* modulus, int32_t length, int64_t inverse, Array* out) {
  return montgomery_multiply(x, x, modulus, length, inverse, out);
}

const BuiltinTable big_integer_shortcuts{
    "java/math/BigInteger",
    {shortcut<mul_add>("implMulAdd", "([I[IIII)I"),
     shortcut<multiply_to_length>("implMultiplyToLen", "([II[II[I)[I"),
     shortcut<montgomery_multiply>("implMontgomeryMultiply", "([I[I[IIJ[I)[I"),
     shortcut<montgomery_square>("implMontgomerySquare", "([I[IIJ[I)[I")}};

}  // namespace
}  // namespace cortado
