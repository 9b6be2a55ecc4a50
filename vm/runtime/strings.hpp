// Between java.lang.String and C++ text, which is modified UTF-8. The caller is in the VM.
#pragma once

#include <string>
#include <string_view>

#include "vm/runtime/roots/handles.hpp"

namespace cortado {

// These may collect.
Object* new_string(std::string_view text);
Object* new_string(std::u16string_view text);
Object* intern_string(std::string_view text);
Object* intern_string(const Handle& string);
// Strings are immutable, so this is sound only for one that nothing has interned or compiled in.
void overwrite_string(const Handle& string, std::string_view text);

// These never do, so they also work at a safepoint. The string is not null.
bool is_constructed_string(const Object* string);
int32_t string_length(const Object* string);
std::u16string string_chars(const Object* string);
std::u16string string_chars(const Object* string, int32_t start, int32_t length);
std::string string_text(const Object* string);

}  // namespace cortado
