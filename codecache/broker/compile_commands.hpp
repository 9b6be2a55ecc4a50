// -XX:CompileCommand: the user's orders about particular methods.
//
//   exclude,java.lang.String::indexOf    compileonly,Main::*    dontinline,*::area print,Main.sum
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cortado {

struct Method;

class CompileCommands {
 public:
  // One command a line. Throws StartupError.
  explicit CompileCommands(std::string_view text);

  bool may_compile(const Method& method) const;
  bool may_inline(const Method& method) const;
  bool should_print(const Method& method);
  // The patterns of the print commands that `should_print` has not yet found to apply.
  std::vector<std::string> unused_print_patterns() const;

 private:
  enum class Kind : uint8_t { Exclude, CompileOnly, DontInline, Print };

  struct Command {
    Kind kind;
    std::string pattern;  // as it was typed
    std::string holder;   // with slashes; here and in the name, * stands for any text
    std::string name;
    std::string descriptor;  // its beginning, perhaps empty

    bool matches(const Method& method) const;
  };

  static Command parse(const std::string& line);
  bool applies(Kind kind, const Method& method) const;

  std::vector<Command> commands_;
  std::vector<std::atomic<bool>> has_printed_;  // for each of those
};

}  // namespace cortado
