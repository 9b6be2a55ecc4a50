// Where an accelerator keeps something from one run for the next. The launcher provides it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cortado {

class CachedFile {
 public:
  virtual ~CachedFile() = default;

  // Exactly what `write` was given by this build on this JDK, or else nothing.
  virtual std::optional<std::string> read() = 0;
  // A failure is silent: it costs the next run some time, and no more.
  virtual void write(std::string_view content) = 0;
};

}  // namespace cortado
