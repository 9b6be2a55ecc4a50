#include <gmock/gmock.h>

#include "tests/vm/classfile/class_builder.hpp"
#include "tests/vm/classfile/made_up_classes.hpp"

namespace cortado {
namespace {

using testing::HasSubstr;

class FormatChecksTest : public testing::Test, protected ClassBuilder {
 protected:
  std::string verdict(Bytes bytes) {
    try {
      classes_.parse(bytes);
      return "OK";
    } catch (const MalformedClass& error) {
      return error.message;
    }
  }

  std::string verdict() { return verdict(build()); }

  Piece variable(int length, std::string_view signature, int slot) {
    return attribute("LocalVariableTable",
                     {counted({join({u2(0), u2(length), text("x"), text(signature), u2(slot)})})});
  }

  MadeUpClasses classes_;
};

TEST_F(FormatChecksTest, EveryTruncationIsNoticed) {
  const std::vector<uint8_t> bytes = build();
  EXPECT_EQ(verdict(bytes), "OK");
  for (size_t size = 0; size < bytes.size(); size++) {
    EXPECT_EQ(verdict(Bytes(bytes).first(size)), "Truncated class file");
  }
}

TEST_F(FormatChecksTest, OverlongUtf8PassesOnlyInOldFiles) {
  text("\xc1\x81");
  EXPECT_THAT(verdict(), HasSubstr("Illegal UTF8"));
  version = 47;
  EXPECT_EQ(verdict(), "OK");
}

TEST_F(FormatChecksTest, ConstantsNeedTheVersionThatIntroducedThem) {
  constant(ConstantTag::MethodType, {text("()V")});
  EXPECT_EQ(verdict(), "OK");
  version = 50;
  EXPECT_THAT(verdict(), HasSubstr("needs version 51"));
}

TEST_F(FormatChecksTest, OnlyANewHandleNamesAConstructor) {
  const Piece constructor = method("A", "<init>", "()V");
  constant(ConstantTag::MethodHandle,
           {static_cast<int>(HandleKind::NewInvokeSpecial), constructor});
  EXPECT_EQ(verdict(), "OK");
  constant(ConstantTag::MethodHandle, {static_cast<int>(HandleKind::InvokeSpecial), constructor});
  EXPECT_THAT(verdict(), HasSubstr("Bad method name"));
}

TEST_F(FormatChecksTest, NamesAreJavaIdentifiersOnlyInOldFiles) {
  name = "empty?";
  EXPECT_EQ(verdict(), "OK");
  version = 48;
  EXPECT_THAT(verdict(), HasSubstr("must be Java identifiers"));
}

TEST_F(FormatChecksTest, ModifiersDependOnTheVersion) {
  name = "<clinit>";
  access = 0;
  class_access = AccessFlags::Interface;
  version = 49;
  EXPECT_EQ(verdict(), "OK");
  version = 50;
  EXPECT_THAT(verdict(), HasSubstr("Illegal class modifiers"));
  version = 51;
  EXPECT_THAT(verdict(), HasSubstr("<clinit> has illegal modifiers"));
}

TEST_F(FormatChecksTest, AnAttributeCountsOnlyInItsOwnPlaceAndOnlyOnce) {
  code_attributes = {attribute("SourceFile", {1, 2, 3})};
  class_attributes = {attribute("SourceFile", {text("Test.java")})};
  EXPECT_EQ(verdict(), "OK");
  class_attributes.push_back(class_attributes[0]);
  EXPECT_EQ(verdict(), "Multiple SourceFile attributes");
}

TEST_F(FormatChecksTest, VariablesLieWithinTheCodeAndTheLocals) {
  code_attributes = {variable(1, "J", 2)};
  EXPECT_EQ(verdict(), "OK");
  code_attributes = {variable(1, "J", 3)};
  EXPECT_THAT(verdict(), HasSubstr("Invalid index 3"));
  code_attributes = {variable(2, "J", 2)};
  EXPECT_THAT(verdict(), HasSubstr("Invalid range"));
}

}  // namespace
}  // namespace cortado
