#include <gmock/gmock.h>

#include "tests/vm/classfile/class_builder.hpp"
#include "tests/vm/classfile/made_up_classes.hpp"

namespace cortado {
namespace {

using enum Opcode;
using testing::HasSubstr;

// The bytes of a StackMapTable.
constexpr int one_on_stack = 64;
constexpr int append_one = 252;
constexpr int full_frame = 255;
constexpr int top_item = 0;
constexpr int int_item = 1;
constexpr int object_item = 7;
constexpr int uninitialized_item = 8;

constexpr int version_without_frames = 49;

class VerifierTest : public testing::Test, protected ClassBuilder {
 protected:
  // What is accepted must also suit the collector's analysis, which would throw here.
  std::string verdict() {
    const std::vector<uint8_t> bytes = build();
    const Method& method = classes_.parse(bytes).methods[0];
    if (const auto fault = classes_.fault_of(method)) return *fault;
    const TypeFlow flow(method);
    return "OK";
  }

  std::string verdict(std::string_view signature, std::vector<Piece> instructions) {
    descriptor = signature;
    code = std::move(instructions);
    return verdict();
  }

  void make_constructor() {
    access = 0;
    name = "<init>";
  }

  MadeUpClasses classes_;
};

TEST_F(VerifierTest, ErrorShowsTheInstructionAndBothFrames) {
  EXPECT_EQ(
      verdict("(IF)I", {iload_0, fload_1, iadd, ireturn}),
      "In int Test.f(int, float), at bytecode 2: iadd needs int on the stack, but finds float.\n"
      "         0: iload_0\n"
      "         1: fload_1\n"
      "  -->    2: iadd\n"
      "         3: ireturn\n"
      "  expected  stack [..., int, int]\n"
      "  found     stack [int, float]  locals [0: int, 1: float]");
}

TEST_F(VerifierTest, ClassesAndArraysAreAssignableToTheirSupertypes) {
  for (const char* signature : {"(LA$B;)LA;", "(LA;)LRunnable;", "([[I)[Ljava/lang/Object;",
                                "([LA$B;)[LA;", "([I)Ljava/lang/Cloneable;"}) {
    EXPECT_EQ(verdict(signature, {aload_0, areturn}), "OK");
  }
  for (const char* signature : {"(LA;)LA$B;", "([I)[Ljava/lang/Object;", "([I)[J", "([LA;)[LA$B;",
                                "([I)LRunnable;", "(Ljava/lang/Object;)[I", "(LRunnable;)LA;"}) {
    EXPECT_THAT(verdict(signature, {aload_0, areturn}), HasSubstr("areturn needs")) << signature;
  }
}

TEST_F(VerifierTest, LoadsNoClassWhereNamesSuffice) {
  EXPECT_EQ(verdict("(LA;)LA;", {aload_0, areturn}), "OK");
  EXPECT_THAT(verdict("(LA;)V", {aload_0, areturn}), testing::EndsWith("1: areturn"));
  EXPECT_EQ(verdict("(LA;)Ljava/lang/Object;", {aload_0, areturn}), "OK");
  EXPECT_EQ(verdict("(LA;)LRunnable;", {aload_0, areturn}), "OK");
  EXPECT_FALSE(classes_.was_loaded("A"));
}

TEST_F(VerifierTest, ArrayOpcodesNeedTheirOwnElementType) {
  EXPECT_EQ(verdict("([Z)I", {aload_0, iconst_0, baload, ireturn}), "OK");
  EXPECT_EQ(verdict("([[LA;)[LA;", {aload_0, iconst_0, aaload, areturn}), "OK");
  EXPECT_THAT(verdict("([B)I", {aload_0, iconst_0, iaload, ireturn}), HasSubstr("needs int[]"));
  EXPECT_THAT(verdict("(LA;)I", {aload_0, arraylength, ireturn}), HasSubstr("needs array"));
}

TEST_F(VerifierTest, LongsStayInOnePiece) {
  EXPECT_THAT(verdict("()V", {lconst_0, pop, return_}), HasSubstr("would split"));
  EXPECT_THAT(verdict("()V", {lconst_0, iconst_0, swap, return_}), HasSubstr("would split"));
  EXPECT_THAT(verdict("(J)J", {iconst_0, istore_1, lload_0, lreturn}), HasSubstr("reads local 0"));
  EXPECT_THAT(verdict("(J)I", {iload_1, ireturn}), HasSubstr("finds second half"));
}

TEST_F(VerifierTest, EveryPathMustFitTheDeclaredFrame) {
  const std::vector<Piece> sets_on_one_path{iload_0,  ifeq,    u2(5),  iconst_1,
                                            istore_1, iload_1, ireturn};
  EXPECT_THAT(verdict("(I)I", sets_on_one_path),
              HasSubstr("6, for which the StackMapTable has no frame"));
  frames = {join({append_one, u2(6), int_item})};
  EXPECT_THAT(verdict(), HasSubstr("expected  stack []  locals [0: int, 1: int]  at 6\n"
                                   "  found     stack []  locals [0: int]"));
  frames = {6};
  EXPECT_THAT(verdict(), HasSubstr("iload_1 reads local 1"));
}

TEST_F(VerifierTest, UnreachableCodeIsCheckedOnlyWithAStackMap) {
  EXPECT_THAT(verdict("()V", {return_, pop, return_}), HasSubstr("needs a frame here"));
  frames = {1};
  EXPECT_THAT(verdict(), HasSubstr("pop takes 1 slot"));
  version = version_without_frames;
  EXPECT_EQ(verdict(), "OK");
}

TEST_F(VerifierTest, OnlyVersion50FallsBackOnInference) {
  version = 50;
  EXPECT_EQ(verdict("()V", {goto_, u2(3), return_}), "OK");
  version = 51;
  EXPECT_THAT(verdict(), HasSubstr("has no frame"));
}

TEST_F(VerifierTest, AHandlerSeesEveryStateOfTheLocalsInItsRange) {
  handlers = {join({u2(0), u2(3), u2(4), u2(0)})};
  frames = {join({one_on_stack + 4, object_item, type("java/lang/Throwable")})};
  EXPECT_EQ(verdict("(I)V", {nop, fconst_0, fstore_0, return_, athrow}), "OK");
  EXPECT_THAT(verdict("(I)V", {fconst_0, fstore_0, nop, return_, athrow}),
              HasSubstr("local 0 holds int"));
  handlers = {join({u2(0), u2(3), u2(4), type("A")})};
  EXPECT_THAT(verdict(), HasSubstr("no Throwable"));
}

TEST_F(VerifierTest, AnObjectIsConstructedOnceByItsOwnClass) {
  const Piece make = join({new_, type("A"), dup});
  const Piece construct = join({invokespecial, method("A", "<init>", "()V")});
  EXPECT_EQ(verdict("()LA;", {make, construct, areturn}), "OK");
  EXPECT_THAT(verdict("()LA;", {make, areturn}), HasSubstr("before its constructor"));
  EXPECT_THAT(verdict("()V", {make, construct, construct, return_}),
              HasSubstr("needs an uninitialized"));
  EXPECT_THAT(verdict("()LA;", {make, invokespecial, method("B", "<init>", "()V"), areturn}),
              HasSubstr("the constructor is one of B"));
}

TEST_F(VerifierTest, ConstructingOneObjectDoesNotConstructAnEarlierOne) {
  frames = {join({append_one, u2(1), uninitialized_item, u2(1)})};
  EXPECT_THAT(verdict("()LA;", {aconst_null, areturn}), HasSubstr("no `new`"));
  frames = {join({append_one, u2(2), uninitialized_item, u2(2)})};
  EXPECT_THAT(verdict("()LA;", {aconst_null, areturn, new_, type("A"), invokespecial,
                                method("A", "<init>", "()V"), aload_0, areturn}),
              HasSubstr("reads local 0"));
}

TEST_F(VerifierTest, AConstructorCannotGetAroundItsSuperclass) {
  make_constructor();
  const Piece call_super = join({aload_0, invokespecial, method("Base", "<init>", "()V")});
  EXPECT_EQ(verdict("()V", {call_super, return_}), "OK");
  EXPECT_THAT(verdict("()V", {aconst_null, astore_0, return_}), HasSubstr("returns before"));
  EXPECT_THAT(verdict("()V", {aload_0, invokespecial, method("A", "<init>", "()V"), return_}),
              HasSubstr("not of A"));

  frames = {join({full_frame, u2(3), counted({top_item}), counted({})})};
  EXPECT_THAT(verdict("()V", {goto_, u2(3), return_}), HasSubstr("is not yet"));

  version = version_without_frames;
  handlers = {join({u2(0), u2(4), u2(5), u2(0)})};
  EXPECT_THAT(verdict("()V", {call_super, return_, return_}), HasSubstr("returns before"));
}

TEST_F(VerifierTest, InvokespecialIsForOnesOwnObjects) {
  const Piece call = join({aload_0, invokespecial, method("Base", "g", "()V"), return_});
  EXPECT_EQ(verdict("(LTest;)V", {call}), "OK");
  EXPECT_THAT(verdict("(LBase;)V", {call}), HasSubstr("needs Test"));
  EXPECT_THAT(verdict("(LTest;)V", {aload_0, invokespecial, method("A", "g", "()V"), return_}),
              HasSubstr("not A"));
}

TEST_F(VerifierTest, InferenceFindsTheCommonSuperclass) {
  version = version_without_frames;
  const std::vector<Piece> either{aload_0, ifnull, u2(5), aload_1, astore_0, aload_0, areturn};
  EXPECT_EQ(verdict("(LA$B;LA$C;)LA;", either), "OK");
  EXPECT_EQ(verdict("([LA$B;[LA$C;)[LA;", either), "OK");
  EXPECT_THAT(verdict("(LA$B;LA$C;)LA$B;", either), HasSubstr("but finds A."));
  EXPECT_THAT(verdict("([I[J)[I", either), HasSubstr("but finds java.lang.Object."));
}

TEST_F(VerifierTest, PathsMustAgreeOnTheStack) {
  version = version_without_frames;
  EXPECT_THAT(verdict("()V", {iconst_0, goto_, u2(-1)}), HasSubstr("but is 0 and 1"));
  EXPECT_THAT(verdict("()V", {iconst_0, pop, fconst_0, goto_, u2(-2)}),
              HasSubstr("with int on the stack, and another with float"));
}

TEST_F(VerifierTest, SubroutinesAreOnlyForOldClassFiles) {
  EXPECT_THAT(verdict("()V", {jsr, u2(4), return_, astore_0, ret, 0}),
              HasSubstr("up to version 50"));
  version = version_without_frames;
  EXPECT_EQ(verdict(), "OK");
  EXPECT_THAT(verdict("()V", {jsr, u2(4), return_, astore_0, aload_0, athrow}),
              HasSubstr("finds return address"));
  EXPECT_THAT(verdict("()V", {goto_, u2(6), astore_0, ret, 0, jsr, u2(-3)}),
              HasSubstr("runs off the end"));
}

TEST_F(VerifierTest, OperandsAreCheckedEvenInUnreachableCode) {
  version = version_without_frames;
  EXPECT_THAT(verdict("()V", {return_, goto_, u2(1)}), HasSubstr("where no instruction starts"));
  EXPECT_THAT(verdict("()V", {return_, lload_3}), HasSubstr("uses local 4"));
  EXPECT_THAT(verdict("()V", {return_, newarray, 99}), HasSubstr("-->    1: newarray 99"));
  EXPECT_THAT(verdict("()V", {return_, new_, text("A")}), HasSubstr("needs a class"));
  EXPECT_THAT(verdict("()V", {return_, 0xfe}), HasSubstr("-->    1: byte 0xfe"));
  EXPECT_THAT(verdict("()V", {return_, invokeinterface,
                              member(ConstantTag::InterfaceMethodref, "A", "g", "(J)V"), 2, 0}),
              HasSubstr("the count 3"));
}

TEST_F(VerifierTest, AMethodThatWouldTakeGigabytesIsRefused) {
  max_locals = UINT16_MAX;
  code.assign(20000, join({goto_, u2(3)}));
  code.emplace_back(return_);
  frames.assign(20000, 2);
  EXPECT_THAT(verdict(), HasSubstr("too many frames"));
}

}  // namespace
}  // namespace cortado
