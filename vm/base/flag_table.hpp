// The flags by name, for code that handles them as text: the command line, reports and the docs.
// Code that obeys one flag reads its member of Flags instead.
//
//   tables/*_flags.def --+--> struct Flags          flags.MaxHeapSize
//                        +--> flag_descriptions()   find_flag("MaxHeapSize")->assign(flags, "64m")
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "vm/base/flags.hpp"

namespace cortado {

enum class FlagAssignment : uint8_t { Done, Malformed, OutOfRange };

struct FlagDescription {
  using Member = std::variant<Flags::Bool Flags::*, Flags::Int Flags::*, Flags::Size Flags::*,
                              Flags::Text Flags::*>;

  std::string_view name;
  Member member;
  int64_t minimum;
  int64_t maximum;
  std::string_view help;

  bool is_bool() const { return std::holds_alternative<Flags::Bool Flags::*>(member); }
  bool is_text() const { return std::holds_alternative<Flags::Text Flags::*>(member); }
  bool is_size() const { return std::holds_alternative<Flags::Size Flags::*>(member); }
  // HotSpot's word for the type: "bool", "intx", "size_t" or "ccstr".
  std::string_view type_name() const;

  std::string value_in(const Flags& flags) const;
  // Takes "true" or "false", a number as for parse_scaled_number, or any text, by the flag's type.
  // Unless the result is Done, the flag keeps its value.
  [[nodiscard]] FlagAssignment assign(Flags& flags, std::string_view text) const;
};

// In the order of the tables.
std::span<const FlagDescription> flag_descriptions();
// Null if there is no such flag.
const FlagDescription* find_flag(std::string_view name);

// Decimal or 0x hexadecimal, with an optional minus sign and a k, m, g or t in either case.
std::optional<int64_t> parse_scaled_number(std::string_view text);

// Who chose a flag's value. Ergonomic means the VM itself, after a look at the machine.
enum class FlagOrigin : uint8_t { Default, Ergonomic, Environment, CommandLine };

// Remembers which flags the user set.
class FlagOrigins {
 public:
  void record(const FlagDescription& flag, FlagOrigin origin) { recorded_[&flag] = origin; }
  FlagOrigin of(const FlagDescription& flag, const Flags& flags) const;

 private:
  std::map<const FlagDescription*, FlagOrigin> recorded_;
};

// The table of -XX:+PrintFlagsFinal: sorted by name, in HotSpot's columns.
std::string format_flags(const Flags& flags, const FlagOrigins& origins);

}  // namespace cortado
