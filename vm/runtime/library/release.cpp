#include "vm/runtime/library/release.hpp"

#include <algorithm>

#include "vm/base/check.hpp"

namespace cortado::release {

bool is_supported(int number) { return std::ranges::count(numbers, number) != 0; }

std::string list_supported() {
  std::string list;
  for (const int number : numbers) {
    if (!list.empty()) list += number == numbers.back() ? " or " : ", ";
    list += std::to_string(number);
  }
  return list;
}

void choose(int number) {
  check(is_supported(number), "the launcher let an unsupported JDK through");
  chosen_column = std::ranges::find(numbers, number) - numbers.begin();
}

Spelling respell(std::string_view holder, Spelling first) {
  for (const Respelling& row : respellings) {
    if (row.name != first.name || row.holder != holder) continue;
    const Spelling& current = row.spelling();
    return {current.name, current.descriptor.empty() ? first.descriptor : current.descriptor};
  }
  return first;
}

}  // namespace cortado::release
