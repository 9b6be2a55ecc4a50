// JNI: strings. Most hold one byte for each character, so native code always gets a copy.
#include "vm/runtime/strings.hpp"

#include "vm/base/utf8.hpp"
#include "vm/jdk/jni/function_table.hpp"

namespace cortado::jni {
namespace {

Object* from_utf16(const jchar* chars, jsize length) {
  if (length < 0) throw_new(errors::negative_array_size, "{}", length);
  return new_string(std::u16string(chars, chars + length));
}

Object* from_utf8(const char* text) { return text == nullptr ? nullptr : new_string(text); }

jsize utf16_length(jstring string) { return string_length(resolve(string)); }
size_t utf8_length(jstring string) { return string_text(resolve(string)).size(); }

const jchar* lend_utf16(jstring string, jboolean* is_copy) {
  const std::u16string chars = string_chars(resolve(string));
  return lend_copy<jchar>(chars.data(), chars.size() * sizeof(jchar), is_copy);
}

const char* lend_utf8(jstring string, jboolean* is_copy) {
  const std::string text = string_text(resolve(string));
  return lend_copy<char>(text.data(), text.size(), is_copy);
}

template <typename T>
void release(JNIEnv* /*env*/, jstring /*string*/, const T* copy) {
  free_native(const_cast<T*>(copy));
}

std::u16string region_of(jstring string, jsize start, jsize length) {
  if (start < 0 || length < 0 || start > utf16_length(string) - length) {
    throw_new("java/lang/StringIndexOutOfBoundsException");
  }
  return string_chars(resolve(string), start, length);
}

void get_utf16_region(jstring string, jsize start, jsize length, jchar* buffer) {
  const std::u16string chars = region_of(string, start, length);
  std::copy(chars.begin(), chars.end(), buffer);
}

void get_utf8_region(jstring string, jsize start, jsize length, char* buffer) {
  // The JDK's libraries ask for whole strings, which mostly need no encoding.
  const bool is_whole = start == 0 && length == utf16_length(string);
  const std::string text = is_whole ? string_text(resolve(string))
                                    : encode_modified_utf8(region_of(string, start, length));
  if (buffer != nullptr) std::memcpy(buffer, text.c_str(), text.size() + 1);
}

}  // namespace

void install_string_functions(FunctionTable& table) {
  install<from_utf16>(table.NewString);
  install<utf16_length>(table.GetStringLength);
  install<get_utf16_region>(table.GetStringRegion);
  install<lend_utf16>(table.GetStringChars);
  install<lend_utf16>(table.GetStringCritical);
  table.ReleaseStringChars = release;
  table.ReleaseStringCritical = release;

  install<from_utf8>(table.NewStringUTF);
  install<utf8_length>(table.GetStringUTFLength);
  install<utf8_length>(table.GetStringUTFLengthAsLong);
  install<get_utf8_region>(table.GetStringUTFRegion);
  install<lend_utf8>(table.GetStringUTFChars);
  table.ReleaseStringUTFChars = release;
}

}  // namespace cortado::jni
