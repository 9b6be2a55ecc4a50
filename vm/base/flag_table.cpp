#include "vm/base/flag_table.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "vm/base/format.hpp"

namespace cortado {
namespace {

constexpr int64_t unlimited = Flags::unlimited;

constexpr FlagDescription descriptions[] = {
#define FLAG(type, name, initial, minimum, maximum, help) \
  {#name, &Flags::name, static_cast<int64_t>(minimum), static_cast<int64_t>(maximum), help},
#include "vm/base/tables/flags.def"
#undef FLAG
};

FlagAssignment store(const FlagDescription& /*flag*/, Flags::Bool& value, std::string_view text) {
  if (text != "true" && text != "false") return FlagAssignment::Malformed;
  value = text == "true";
  return FlagAssignment::Done;
}

FlagAssignment store(const FlagDescription& /*flag*/, Flags::Text& value, std::string_view text) {
  value = text;
  return FlagAssignment::Done;
}

template <typename Number>
FlagAssignment store(const FlagDescription& flag, Number& value, std::string_view text) {
  const std::optional<int64_t> number = parse_scaled_number(text);
  if (!number) return FlagAssignment::Malformed;
  if (*number < flag.minimum || *number > flag.maximum) return FlagAssignment::OutOfRange;
  value = static_cast<Number>(*number);
  return FlagAssignment::Done;
}

std::optional<int64_t> scale_of(std::string_view suffix) {
  if (suffix.empty()) return 1;
  const auto letter = static_cast<char>(std::tolower(static_cast<unsigned char>(suffix.front())));
  const size_t position = std::string_view("kmgt").find(letter);
  if (suffix.size() > 1 || position == std::string_view::npos) return std::nullopt;
  return int64_t{1} << (10 * (position + 1));
}

std::string_view origin_name(FlagOrigin origin) {
  constexpr std::string_view names[] = {"default", "ergonomic", "environment", "command line"};
  return names[static_cast<int>(origin)];
}

}  // namespace

std::string_view FlagDescription::type_name() const {
  constexpr std::string_view names[] = {"bool", "intx", "size_t", "ccstr"};
  return names[member.index()];
}

std::string FlagDescription::value_in(const Flags& flags) const {
  return std::visit([&](auto pointer) { return format("{}", flags.*pointer); }, member);
}

FlagAssignment FlagDescription::assign(Flags& flags, std::string_view text) const {
  return std::visit([&](auto pointer) { return store(*this, flags.*pointer, text); }, member);
}

std::span<const FlagDescription> flag_descriptions() { return descriptions; }

const FlagDescription* find_flag(std::string_view name) {
  const auto* found = std::ranges::find(descriptions, name, &FlagDescription::name);
  return found == std::end(descriptions) ? nullptr : found;
}

std::optional<int64_t> parse_scaled_number(std::string_view text) {
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  if (is_hexadecimal) text.remove_prefix(2);

  int64_t number = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number, is_hexadecimal ? 16 : 10);
  if (parsed.ec != std::errc()) return std::nullopt;

  const std::optional<int64_t> scale = scale_of({parsed.ptr, end});
  if (!scale || __builtin_mul_overflow(number, *scale, &number)) return std::nullopt;
  return number;
}

FlagOrigin FlagOrigins::of(const FlagDescription& flag, const Flags& flags) const {
  if (const auto found = recorded_.find(&flag); found != recorded_.end()) return found->second;
  const bool is_default = flag.value_in(flags) == flag.value_in(Flags{});
  return is_default ? FlagOrigin::Default : FlagOrigin::Ergonomic;
}

std::string format_flags(const Flags& flags, const FlagOrigins& origins) {
  std::map<std::string_view, const FlagDescription*> by_name;
  for (const FlagDescription& flag : descriptions) by_name[flag.name] = &flag;

  std::string table = "[Global flags]\n";
  for (const auto& [name, flag] : by_name) {
    table += format("{:>9} {:<40} = {:<30} {:>20} {{{}}}\n", flag->type_name(), name,
                    flag->value_in(flags), "{product}", origin_name(origins.of(*flag, flags)));
  }
  return table;
}

}  // namespace cortado
