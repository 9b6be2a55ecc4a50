// The major versions of the class file format at which its rules changed.
#pragma once

#include <string_view>

namespace cortado::class_version {

inline constexpr int java_1_4 = 48;  // UTF-8 must be in its shortest form
inline constexpr int java_5 = 49;    // any names, generics, enums, ldc of a class
inline constexpr int java_6 = 50;    // StackMapTable, which may still be left out
inline constexpr int java_7 = 51;    // StackMapTable required, no jsr, invokedynamic
inline constexpr int java_8 = 52;    // code in interfaces
inline constexpr int java_9 = 53;    // modules
inline constexpr int java_11 = 55;   // nests, dynamic constants
inline constexpr int java_16 = 60;   // records
inline constexpr int java_17 = 61;   // sealed classes; strictfp means nothing

// In an older class file the attribute means nothing (JVMS 4.7): it is neither checked nor read.
// MethodParameters is missing on purpose, since HotSpot reads it in any version.
constexpr int first_with_attribute(std::string_view name) {
  if (name.starts_with("Runtime") || name == "AnnotationDefault" || name == "Signature" ||
      name == "EnclosingMethod" || name == "LocalVariableTypeTable") {
    return java_5;
  }
  if (name == "StackMapTable") return java_6;
  if (name == "BootstrapMethods") return java_7;
  if (name == "NestHost" || name == "NestMembers") return java_11;
  if (name == "Record") return java_16;
  return name == "PermittedSubclasses" ? java_17 : 0;
}

}  // namespace cortado::class_version
