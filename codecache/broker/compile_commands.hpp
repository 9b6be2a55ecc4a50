// -XX:CompileCommand: the user's orders about particular methods.
//
//   exclude,java.lang.String::indexOf    compileonly,Main::*    dontinline,*::area print,Main.sum
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vm/base/sync/mutex.hpp"

namespace cortado {

struct Method;

class CompileCommands {
 public:
  // One command a line. Throws StartupError.
  explicit CompileCommands(std::string_view text);

  bool may_compile(const Method& method) const;
  bool may_inline(const Method& method) const;
  bool should_print(const Method& method) const;

  // A print command is unused until a method that it names is compiled.
  void note_compiling(const Method& method);
  std::vector<std::string> unused_print_patterns();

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
  Mutex mutex_;  // under -Xbatch, several threads compile at once
  std::vector<Command> unused_prints_;
};

}  // namespace cortado
