#include "vm/base/words.hpp"

#include <algorithm>
#include <cctype>

namespace cortado {
namespace {

// A guess from the spelling, which is right for the usual names of classes.
bool begins_with_vowel_sound(std::string_view name) {
  const auto is_capital = [](unsigned char letter) { return std::isupper(letter) != 0; };
  const auto begins_with_one_of = [&](std::string_view letters) {
    return name.find_first_of(letters) == 0;
  };
  const bool is_spelled_out = std::ranges::all_of(name.substr(0, 2), is_capital);
  if (is_spelled_out) return begins_with_one_of("AEFHILMNORSX");

  constexpr std::string_view exceptions[] = {"Eu", "Once", "One", "Uni", "Ur", "Us", "Ut"};
  return begins_with_one_of("AEIOUaeiou") &&
         std::ranges::none_of(exceptions, [&](auto start) { return name.starts_with(start); });
}

}  // namespace

std::vector<std::string> split_text(std::string_view text, char separator) {
  std::vector<std::string> pieces(1);
  for (const char character : text) {
    if (character == separator) {
      pieces.emplace_back();
    } else {
      pieces.back() += character;
    }
  }
  return pieces;
}

std::string with_article(std::string_view name) {
  return (begins_with_vowel_sound(name) ? "an " : "a ") + std::string(name);
}

}  // namespace cortado
