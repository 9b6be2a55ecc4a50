// How objects, descriptors and text are laid out.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "vm/base/utf8.hpp"
#include "vm/classfile/loading/field_layout.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/oops/object.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

Klass* class_with_fields(std::string_view letters, Klass* super) {
  MetadataArena& arena = LoaderData::boot()->arena;
  auto* klass = arena.make<Klass>();
  klass->name = intern("Example");
  klass->super = super;
  klass->fields = arena.make_array<Field>(letters.size());
  for (size_t i = 0; i < letters.size(); i++)
    klass->fields[i] = {{klass, intern("field")}, type_of_letter(letters[i])};
  lay_out_instance_fields(*klass, arena);
  return klass;
}

TEST(FieldLayout, FillsTheGapThatTheSuperclassLeft) {
  const Vm machine;
  const Klass* klass = class_with_fields("JSB", class_with_fields("B", nullptr));
  EXPECT_EQ(klass->fields[2].offset, 9U);
  EXPECT_EQ(klass->fields[1].offset, 10U);
  EXPECT_EQ(klass->fields[0].offset, 16U);
  EXPECT_EQ(klass->layout.instance_size(), 24U);
}

RC_GTEST_PROP(FieldLayout, AlignsFieldsAndKeepsThemApart, ()) {
  const Vm machine;
  const auto letters =
      rc::gen::container<std::string>(rc::gen::elementOf(std::string("ZBCSIFJDL")));
  const Klass* klass = class_with_fields(*letters, class_with_fields(*letters, nullptr));
  std::vector<int> owners(klass->layout.instance_size());
  size_t references = 0;
  for (const Klass* level = klass; level != nullptr; level = level->super) {
    for (const Field& field : level->fields) {
      const size_t size = info(field.type).size;
      RC_ASSERT(field.offset >= sizeof(Object) && field.offset % size == 0);
      for (size_t i = 0; i < size; i++) RC_ASSERT(++owners.at(field.offset + i) == 1);
      references += std::ranges::count(klass->reference_offsets, field.offset);
      RC_ASSERT(std::ranges::binary_search(klass->reference_offsets, field.offset) ==
                (field.type == BasicType::Reference));
    }
  }
  RC_ASSERT(references == klass->reference_offsets.size());
}

TEST(ObjectLayout, ArraysHaveTheSizesOfCompactHeaders) {
  EXPECT_EQ(array_size(1, 4), 16U);
  EXPECT_EQ(array_size(1, 5), 24U);
  EXPECT_EQ(array_size(8, 1), 24U);
}

// The stubs search an itable through these two words.
TEST(ObjectLayout, ASpanIsAPointerAndThenALength) {
  ItableEntry entries[3] = {};
  const auto words = std::bit_cast<std::array<uintptr_t, 2>>(std::span<ItableEntry>(entries));
  EXPECT_EQ(words[0], reinterpret_cast<uintptr_t>(entries));
  EXPECT_EQ(words[1], 3U);
}

TEST(Descriptor, TellsValidFromInvalid) {
  EXPECT_TRUE(is_method_descriptor("([[IJLa/b;)V"));
  for (const char* bad : {"", "()", "(V)V", "(L;)V", "(La//b;)V", "(I)II", "([)V"})
    EXPECT_FALSE(is_method_descriptor(bad)) << bad;
  EXPECT_FALSE(is_field_descriptor(std::string(256, '[') + "I"));
  EXPECT_EQ(parameter_slots("([DDLa;)V"), 4);
  EXPECT_EQ(source_parameters("([[ILa/B;)V"), "int[][], a.B");
}

RC_GTEST_PROP(ModifiedUtf8, KeepsEveryString, (const std::vector<uint16_t>& units)) {
  const std::u16string text(units.begin(), units.end());
  const std::string bytes = encode_modified_utf8(text);
  RC_ASSERT(is_modified_utf8(bytes));
  RC_ASSERT_FALSE(decode_modified_utf8(bytes) != text);
}

}  // namespace
}  // namespace cortado
