// The major versions of the class file format at which its rules changed.
#pragma once

namespace cortado::class_version {

inline constexpr int java_1_4 = 48;  // UTF-8 must be in its shortest form
inline constexpr int java_5 = 49;    // any names, generics, enums, ldc of a class
inline constexpr int java_6 = 50;    // StackMapTable, which may still be left out
inline constexpr int java_7 = 51;    // StackMapTable required, no jsr, invokedynamic
inline constexpr int java_8 = 52;    // code in interfaces
inline constexpr int java_9 = 53;    // modules
inline constexpr int java_11 = 55;   // nests, dynamic constants
inline constexpr int java_17 = 61;   // sealed classes; strictfp means nothing

}  // namespace cortado::class_version
