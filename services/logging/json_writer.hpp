// Writes JSON from left to right, with no tree in between. All the VM's JSON goes through here, so
// that one file alone has to compile nlohmann-json, which spells the values.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "vm/base/format.hpp"
#include "vm/base/function_ref.hpp"

namespace cortado {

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
  // Null unless it is finite.
  template <std::floating_point Real>
  void field(std::string_view key, Real value) {
    real(key, value);
  }
  template <std::integral Number>
  void field(std::string_view key, Number value) {
    raw(key, format("{}", value));
  }
  template <typename T>
  void field(std::string_view key, const std::optional<T>& value) {
    value ? field(key, *value) : null(key);
  }

  const std::string& text() const { return text_; }
  // The same with a member on each line, for people.
  std::string indented_text() const;

 private:
  void real(std::string_view key, double value);

  std::string text_;
};

}  // namespace cortado
