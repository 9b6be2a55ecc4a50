// Modified UTF-8, the encoding of class files and JNI. It differs from UTF-8 in two ways: NUL
// takes two bytes, and a character beyond U+FFFF is written as its two UTF-16 surrogates.
#pragma once

#include <string>
#include <string_view>

namespace cortado {

std::string encode_modified_utf8(std::u16string_view text);

// Also takes standard UTF-8. A byte that starts no valid sequence is read as Latin-1.
std::u16string decode_modified_utf8(std::string_view bytes);

bool is_modified_utf8(std::string_view bytes);

// For the world outside the VM. A surrogate without its partner becomes U+FFFD.
std::string to_standard_utf8(std::string_view bytes);

}  // namespace cortado
