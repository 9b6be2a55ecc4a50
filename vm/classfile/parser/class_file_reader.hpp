// A cursor over a class file that never reads past its end.
#pragma once

#include <string>

#include "vm/base/format.hpp"
#include "vm/oops/constant_pool.hpp"

namespace cortado {

// Thrown for bytes that are no valid class file. It becomes a ClassFormatError.
struct MalformedClass {
  std::string message;
};

template <typename... Arguments>
[[noreturn]] void malformed(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  throw MalformedClass{fmt::vformat(pattern, fmt::make_format_args(arguments...))};
}

class ClassFileReader {
 public:
  explicit ClassFileReader(Bytes bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  Bytes take(size_t size) {
    if (size > static_cast<size_t>(end_ - next_)) throw MalformedClass{"Truncated class file"};
    next_ += size;
    return {next_ - size, size};
  }

  uint8_t u1() { return take(1)[0]; }
  uint16_t u2() { return read_u2(take(2).data()); }
  uint32_t u4() { return read_u4(take(4).data()); }

  // Skips a table of attributes, to be read later.
  Attributes attributes() {
    const Attributes result{next_};
    for (int left = u2(); left > 0; left--) {
      u2();
      take(u4());
    }
    return result;
  }

  const uint8_t* position() const { return next_; }
  bool at_end() const { return next_ == end_; }

 private:
  const uint8_t* next_;
  const uint8_t* end_;
};

}  // namespace cortado
