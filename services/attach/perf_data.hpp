// The file that makes a VM show up in jps, and that jstat reads: /tmp/hsperfdata_USER/PID.
//
//   [ prologue | entry, name, value | entry, name, value | ... zeros, up to a whole page ]
//
// A reader finds each value's place once, and then reads it there again and again.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace cortado::attach {

class PerfData {
 public:
  enum class Unit : uint8_t { None = 1, Bytes, Ticks, Events, Text, Hertz };
  using Name = std::initializer_list<std::string_view>;  // its pieces

  PerfData();

  // A text that will change is given `room`, to which it is cut or padded.
  void add_text(std::string_view name, std::string_view value, size_t room = 0);
  void add_number(Name name, Unit unit, std::integral auto value) {
    add_long(name, unit, static_cast<int64_t>(value));
  }

  // The whole file.
  std::string finish() &&;

 private:
  struct Entry;

  void add_long(Name name, Unit unit, int64_t value);
  void add(Entry entry, Name name, std::string_view value, size_t room);

  std::string bytes_;
  uint32_t entry_count_ = 0;
};

}  // namespace cortado::attach
