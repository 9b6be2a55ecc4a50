#include "services/stepper/json_writer.hpp"

#include "vm/base/utf8.hpp"

namespace cortado::stepper {

void JsonWriter::object(std::string_view key, FunctionRef<void()> write_members) {
  raw(key, "{");
  write_members();
  text_ += '}';
}

void JsonWriter::array(std::string_view key, FunctionRef<void()> write_elements) {
  raw(key, "[");
  write_elements();
  text_ += ']';
}

void JsonWriter::raw(std::string_view key, std::string_view json) {
  if (!text_.empty() && text_.back() != '{' && text_.back() != '[') text_ += ',';
  if (!key.empty()) {
    append_quoted(key);
    text_ += ':';
  }
  text_ += json;
}

void JsonWriter::field(std::string_view key, std::string_view text) {
  raw(key, "");
  append_quoted(to_standard_utf8(text));
}

void JsonWriter::append_quoted(std::string_view text) {
  text_ += '"';
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) < ' ') {
      text_ += format("\\u{:04x}", static_cast<int>(letter));
      continue;
    }
    if (letter == '"' || letter == '\\') text_ += '\\';
    text_ += letter;
  }
  text_ += '"';
}

}  // namespace cortado::stepper
