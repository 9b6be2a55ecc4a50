// Shortcuts for comparing and making arrays, and for clone.
#include "vm/jdk/accelerators/shortcuts/mismatch.hpp"
#include "vm/jdk/accelerators/shortcuts/shortcut.hpp"
#include "vm/jdk/natives/unsafe.hpp"
#include "vm/runtime/allocation.hpp"

namespace cortado {
namespace {

// Behind Arrays.equals, compare and mismatch. The library has checked the bounds. Memory outside
// the heap may be a file that has shrunk, and only Unsafe may fault on that.
Answer mismatch(Object* left, int64_t left_offset, Object* right, int64_t right_offset,
                int32_t length, int32_t element_shift) {
  if (left == nullptr || right == nullptr || length < 0) return Answer::declined();
  const size_t size = static_cast<size_t>(length) << element_shift;
  const size_t at = first_mismatch(unsafe_address<uint8_t>(left, left_offset),
                                   unsafe_address<uint8_t>(right, right_offset), size);
  constexpr int32_t none_left_to_compare = ~0;
  return at == size ? none_left_to_compare : static_cast<int32_t>(at >> element_shift);
}

// Behind Array.newInstance, and so Arrays.copyOf and toArray.
Answer new_array_in_tlab(Object* element_mirror, int32_t length) {
  if (element_mirror == nullptr) return Answer::declined();
  Klass* klass = klass_of_mirror(element_mirror)->array_klass;
  return klass == nullptr ? Answer::declined() : try_new_array(klass, length);
}

Answer clone_in_tlab(Object* original) {
  return original == nullptr ? Answer::declined() : try_clone(original);
}

const BuiltinTable mismatch_shortcuts{
    "jdk/internal/util/ArraysSupport",
    {shortcut<mismatch>("vectorizedMismatch", "(Ljava/lang/Object;JLjava/lang/Object;JII)I")}};

const BuiltinTable array_shortcuts{
    "java/lang/reflect/Array",
    {shortcut<new_array_in_tlab>("newArray", "(Ljava/lang/Class;I)Ljava/lang/Object;")}};

const BuiltinTable object_shortcuts{"java/lang/Object",
                                    {shortcut<clone_in_tlab>("clone", "()Ljava/lang/Object;")}};

}  // namespace
}  // namespace cortado
