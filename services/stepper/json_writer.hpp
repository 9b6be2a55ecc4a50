// Writes JSON from left to right, with no tree in between.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "vm/base/format.hpp"
#include "vm/base/function_ref.hpp"

namespace cortado::stepper {

// Inside an array, and for the outermost value, the key is empty.
class JsonWriter {
 public:
  void object(std::string_view key, FunctionRef<void()> write_members);
  void array(std::string_view key, FunctionRef<void()> write_elements);
  // For a value that is JSON already.
  void raw(std::string_view key, std::string_view json);
  void null(std::string_view key) { raw(key, "null"); }

  // The text is UTF-8, standard or modified.
  void field(std::string_view key, std::string_view text);
  template <std::integral Number>
  void field(std::string_view key, Number value) {
    raw(key, format("{}", value));
  }
  template <typename T>
  void field(std::string_view key, const std::optional<T>& value) {
    value ? field(key, *value) : null(key);
  }

  const std::string& text() const { return text_; }

 private:
  void append_quoted(std::string_view text);

  std::string text_;
};

}  // namespace cortado::stepper
