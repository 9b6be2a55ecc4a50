// Shortcuts for the loops behind String, StringBuilder and the charsets, for text of one byte a
// character. The loops here have no early exit, so that the C++ compiler can vectorize them.
#include <algorithm>
#include <cstring>

#include "vm/jdk/accelerators/shortcuts/mismatch.hpp"
#include "vm/jdk/accelerators/shortcuts/shortcut.hpp"

namespace cortado {
namespace {

constexpr uint8_t last_ascii = 0x7f;
constexpr uint8_t last_latin1 = 0xff;

// `Last` is one less than a power of two.
template <uint8_t Last, typename T>
bool are_all_up_to(std::span<T> characters) {
  T bits = 0;
  for (const T character : characters) bits |= character;
  return bits <= Last;
}

Answer equals(Array* left, Array* right) {
  if (left == nullptr || right == nullptr) return Answer::declined();
  return std::ranges::equal(left->elements<uint8_t>(), right->elements<uint8_t>()) ? 1 : 0;
}

Answer compare_prefixes(Array* left, Array* right, int32_t left_length, int32_t right_length) {
  const auto a = slice<uint8_t>(left, 0, left_length);
  const auto b = slice<uint8_t>(right, 0, right_length);
  if (!a || !b) return Answer::declined();
  const size_t shared = std::min(left_length, right_length);
  const size_t at = first_mismatch(a->data(), b->data(), shared);
  return at == shared ? left_length - right_length : (*a)[at] - (*b)[at];
}

// Four characters a step, whose products do not wait for each other. For a long string the
// library's own loop is faster, since the compiler gives it the processor's widest vectors.
Answer hash_code(Array* string) {
  constexpr int32_t longest = 256;
  if (string == nullptr || string->length() > longest) return Answer::declined();
  std::span<uint8_t> rest = string->elements<uint8_t>();
  uint32_t hash = 0;
  for (; rest.size() >= 4; rest = rest.subspan(4))
    hash = hash * (31 * 31 * 31 * 31) + ((rest[0] * 31 + rest[1]) * 31 + rest[2]) * 31 + rest[3];
  for (const uint8_t character : rest) hash = hash * 31 + character;
  return static_cast<int32_t>(hash);
}

// Looks at eight places at once, for those at which the first and the last character are right.
const char* try_each_place(std::span<const char> text, std::span<const char> wanted) {
  constexpr uint64_t ones = 0x0101010101010101;
  const auto differences = [&](size_t place, size_t index) {
    uint64_t characters = 0;
    std::memcpy(&characters, text.data() + place + index, sizeof characters);
    return characters ^ ones * static_cast<uint8_t>(wanted[index]);
  };
  const auto is_at = [&](size_t place) {
    return std::memcmp(text.data() + place, wanted.data(), wanted.size()) == 0;
  };
  size_t place = 0;
  for (; place + wanted.size() + 7 <= text.size(); place += 8) {
    const uint64_t both = differences(place, 0) | differences(place, wanted.size() - 1);
    // The top bit of each byte that is zero, and perhaps of some others.
    for (uint64_t zeros = (both - ones) & ~both & ones << 7; zeros != 0; zeros &= zeros - 1) {
      const size_t candidate = place + std::countr_zero(zeros) / 8;
      if (is_at(candidate)) return text.data() + candidate;
    }
  }
  for (; place + wanted.size() <= text.size(); place++) {
    if (text[place + wanted.size() - 1] == wanted.back() && is_at(place)) return &text[place];
  }
  return nullptr;
}

// memchr is the fastest way to the first candidate. From there memmem takes time in proportion to
// the text, which trying each place would not. But it takes long to start, so it gets no short
// text.
Answer find(Array* string, int32_t from, int32_t end, std::span<const char> wanted) {
  const auto text = slice<char>(string, from, int64_t{end} - from);
  if (!text) return Answer::declined();
  const auto* at = static_cast<const char*>(std::memchr(text->data(), wanted[0], text->size()));
  if (at != nullptr && wanted.size() > 1) {
    const size_t left = text->size() - (at - text->data());
    constexpr size_t short_text = 512;
    at = left <= short_text
             ? try_each_place({at, left}, wanted)
             : static_cast<const char*>(memmem(at, left, wanted.data(), wanted.size()));
  }
  return at == nullptr ? -1 : from + static_cast<int32_t>(at - text->data());
}

Answer index_of_char(Array* string, int32_t character, int32_t from, int32_t end) {
  if (character < 0 || character > last_latin1) return Answer::declined();
  const char wanted[] = {static_cast<char>(character)};
  return find(string, from, end, wanted);
}

Answer index_of(Array* string, int32_t end, Array* part, int32_t part_length, int32_t from) {
  const auto wanted = slice<char>(part, 0, part_length);
  return wanted && !wanted->empty() ? find(string, from, end, *wanted) : Answer::declined();
}

Answer inflate(Array* source, int32_t from, Array* target, int32_t to, int32_t count) {
  const auto bytes = slice<uint8_t>(source, from, count);
  const auto chars = slice<uint16_t>(target, to, count);
  if (!bytes || !chars) return Answer::declined();
  std::ranges::copy(*bytes, chars->begin());
  return Answer::done();
}

// These two say how many characters fit. They leave finding the first that does not to Java, and
// look ahead only so far, since Java may then call again for the rest.
template <uint8_t Last, typename T>
bool all_fit(std::span<T> rest) {
  constexpr size_t step = 128;
  for (; rest.size() > step; rest = rest.subspan(step)) {
    if (!are_all_up_to<Last>(rest.first(step))) return false;
  }
  return are_all_up_to<Last>(rest);
}

template <uint8_t Last>
Answer compress(Array* source, int32_t from, Array* target, int32_t to, int32_t count) {
  const auto chars = slice<uint16_t>(source, from, count);
  const auto bytes = slice<uint8_t>(target, to, count);
  if (!chars || !bytes || !all_fit<Last>(*chars)) return Answer::declined();
  std::ranges::copy(*chars, bytes->begin());
  return count;
}

Answer count_positives(Array* source, int32_t from, int32_t count) {
  const auto bytes = slice<uint8_t>(source, from, count);
  return bytes && all_fit<last_ascii>(*bytes) ? count : Answer::declined();
}

Answer has_negatives(Array* source, int32_t from, int32_t count) {
  const auto bytes = slice<uint8_t>(source, from, count);
  if (!bytes) return Answer::declined();
  return all_fit<last_ascii>(*bytes) ? 0 : 1;
}

const BuiltinTable latin1_shortcuts{"java/lang/StringLatin1",
                                    {
                                        shortcut<equals>("equals", "([B[B)Z"),
                                        shortcut<compare_prefixes>("compareTo", "([B[BII)I"),
                                        shortcut<hash_code>("hashCode", "([B)I"),
                                        shortcut<index_of_char>("indexOfChar", "([BIII)I"),
                                        shortcut<index_of>("indexOf", "([BI[BII)I"),
                                        shortcut<inflate>("inflate", "([BI[CII)V"),
                                    }};

const BuiltinTable utf16_shortcuts{"java/lang/StringUTF16",
                                   {shortcut<compress<last_latin1>>("compress", "([CI[BII)I")}};

const BuiltinTable coding_shortcuts{
    "java/lang/StringCoding",
    {
        shortcut<has_negatives>("hasNegatives", "([BII)Z"),
        shortcut<count_positives>("countPositives", "([BII)I"),
        shortcut<compress<last_ascii>>("implEncodeAsciiArray", "([CI[BII)I"),
    }};

}  // namespace
}  // namespace cortado
