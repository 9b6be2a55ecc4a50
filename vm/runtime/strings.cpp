#include "vm/runtime/strings.hpp"

#include <algorithm>

#include "vm/base/utf8.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/string_table.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

const JdkField<Array*> value_field{"java/lang/String", "value"};
const JdkField<bool> is_utf16_field{"java/lang/String", "coder"};
const JdkField<int32_t> hash_field{"java/lang/String", "hash"};
const JdkField<bool> hash_is_zero_field{"java/lang/String", "hashIsZero"};

// A String holds one byte for each character if all of them are Latin-1, and two otherwise. So
// equal strings have equal contents.
struct Content {
  std::string_view bytes;
  bool is_utf16;

  bool operator==(const Content&) const = default;
};

// Points into the heap.
Content content_of(const Object* string) {
  const std::span<char> bytes = value_field.get(string)->elements<char>();
  return {{bytes.data(), bytes.size()}, is_utf16_field.get(string)};
}

template <typename Action>
Object* with_content(std::u16string_view text, Action action) {
  if (std::ranges::all_of(text, [](char16_t c) { return c <= UINT8_MAX; })) {
    return action(Content{std::string(text.begin(), text.end()), false});
  }
  return action(Content{{reinterpret_cast<const char*>(text.data()), 2 * text.size()}, true});
}

template <typename Action>
Object* with_content(std::string_view text, Action action) {
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; }))
    return action(Content{text, false});
  return with_content(std::u16string_view(decode_modified_utf8(text)), action);
}

Array* new_value(Content content) {
  return new_byte_array(
      {reinterpret_cast<const uint8_t*>(content.bytes.data()), content.bytes.size()});
}

Object* allocate_string(Content content) {
  const Handle value = new_value(content);
  Object* string = new_instance(jdk::string.get());
  value_field.set(string, value->as_array());
  is_utf16_field.set(string, content.is_utf16);
  return string;
}

Object* find_or_add(Content content, Object* candidate) {
  return vm().strings->find_or_add(
      std::hash<std::string_view>{}(content.bytes),
      [&](const Object* string) { return content_of(string) == content; }, candidate);
}

}  // namespace

Object* new_string(std::string_view text) { return with_content(text, allocate_string); }
Object* new_string(std::u16string_view text) { return with_content(text, allocate_string); }

Object* intern_string(std::string_view text) {
  return with_content(text, [](Content content) {
    Object* known = find_or_add(content, nullptr);
    return known != nullptr ? known : find_or_add(content, allocate_string(content));
  });
}

Object* intern_string(const Handle& string) {
  return find_or_add(content_of(string.get()), string.get());
}

void overwrite_string(const Handle& string, std::string_view text) {
  with_content(text, [&](Content content) {
    Array* value = new_value(content);
    value_field.set(string, value);
    is_utf16_field.set(string, content.is_utf16);
    hash_field.set(string, 0);
    hash_is_zero_field.set(string, false);
    return string.get();
  });
}

bool is_constructed_string(const Object* string) { return value_field.get(string) != nullptr; }

int32_t string_length(const Object* string) {
  return value_field.get(string)->length() / (is_utf16_field.get(string) ? 2 : 1);
}

std::u16string string_chars(const Object* string, int32_t start, int32_t length) {
  const std::byte* data = value_field.get(string)->data();
  if (is_utf16_field.get(string))
    return {reinterpret_cast<const char16_t*>(data) + start, static_cast<size_t>(length)};
  const auto* first = reinterpret_cast<const uint8_t*>(data) + start;
  return {first, first + length};
}

std::u16string string_chars(const Object* string) {
  return string_chars(string, 0, string_length(string));
}

std::string string_text(const Object* string) {
  const Content content = content_of(string);
  const bool is_plain =
      !content.is_utf16 && std::ranges::all_of(content.bytes, [](char c) { return c > 0; });
  return is_plain ? std::string(content.bytes) : encode_modified_utf8(string_chars(string));
}

}  // namespace cortado
