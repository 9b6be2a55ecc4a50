#include "vm/classfile/bytecode/type_flow.hpp"

#include <gmock/gmock.h>

#include "tests/vm/classfile/class_builder.hpp"
#include "tests/vm/classfile/made_up_classes.hpp"

namespace cortado {
namespace {

using enum Opcode;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

// A letter for each slot. "-" is unusable, "2" a second half, "L" a reference, "R" a return
// address.
std::string letters(const std::vector<SlotState>& slots) {
  static const std::map<SlotKind, char> letter = {
      {SlotKind::Unusable, '-'},  {SlotKind::Int, 'I'},          {SlotKind::Float, 'F'},
      {SlotKind::Long, 'J'},      {SlotKind::Double, 'D'},       {SlotKind::SecondHalf, '2'},
      {SlotKind::Reference, 'L'}, {SlotKind::ReturnAddress, 'R'}};
  std::string text;
  for (const SlotState& slot : slots) text += letter.at(slot.kind);
  return text;
}

class TypeFlowTest : public testing::Test, protected ClassBuilder {
 protected:
  void analyze(std::string_view signature, const std::vector<Piece>& bytecode) {
    descriptor = signature;
    code = bytecode;
    bytes_ = build();
    flow_.emplace(classes_.parse(bytes_).methods[0]);
  }

  // Each state before the instruction, as "locals [stack]".
  std::vector<std::string> at(int bci) const {
    std::vector<std::string> states;
    for (const FrameState& state : flow_->states_at(bci))
      states.push_back(letters(state.locals) + " [" + letters(state.stack) + "]");
    return states;
  }

  MadeUpClasses classes_;
  std::vector<uint8_t> bytes_;
  std::optional<TypeFlow> flow_;
};

TEST_F(TypeFlowTest, AMethodStartsWithOnlyItsArguments) {
  access = 0;
  analyze("(J)V", {return_});
  EXPECT_THAT(at(0), ElementsAre("LJ2- []"));
}

TEST_F(TypeFlowTest, ASlotHasTheKindOfWhatWasLastStoredInIt) {
  analyze("(LA;)V", {iconst_0, istore_0, return_});
  EXPECT_THAT(at(1), ElementsAre("L--- [I]"));
  EXPECT_THAT(at(2), ElementsAre("I--- []"));
}

TEST_F(TypeFlowTest, OverwritingHalfOfALongSpoilsTheRest) {
  analyze("(J)V", {aconst_null, astore_1, return_});
  EXPECT_THAT(at(2), ElementsAre("-L-- []"));
}

// The example in type_flow.hpp.
TEST_F(TypeFlowTest, WherePathsDisagreeASlotIsUnusable) {
  analyze("(LA;)V", {aload_0, ifnull, u2(6), iconst_1, istore_1, nop, return_});
  EXPECT_THAT(at(6), ElementsAre("LI-- []"));
  EXPECT_THAT(at(7), ElementsAre("L--- []"));
}

// That is what lets the collector ignore such a slot.
TEST_F(TypeFlowTest, CodeThatReadsAnUnusableSlotIsRejected) {
  EXPECT_THROW(analyze("(LA;)I", {aload_0, ifnull, u2(5), iconst_1, istore_1, iload_1, ireturn}),
               InvalidBytecode);
}

TEST_F(TypeFlowTest, WhatALoopStoresReachesItsFirstInstruction) {
  analyze("(LA;)V", {nop, iconst_0, istore_0, goto_, u2(-3)});
  EXPECT_THAT(at(1), ElementsAre("---- []"));
}

TEST_F(TypeFlowTest, AHandlerMayBeReachedFromAnywhereInItsRange) {
  handlers = {join({u2(0), u2(3), u2(3), u2(0)})};
  analyze("(LA;LA;)V", {iconst_0, istore_0, return_, athrow});
  EXPECT_THAT(at(3), ElementsAre("-L-- [L]"));
}

TEST_F(TypeFlowTest, DeadCodeHasNoState) {
  analyze("()V", {return_, return_});
  EXPECT_THAT(at(1), IsEmpty());
}

TEST_F(TypeFlowTest, ASubroutineHasAStateForEachCall) {
  version = 49;
  // 0: jsr 9   3: iconst_0   4: istore_0   5: jsr 9   8: return   9: astore_1   10: ret 1
  analyze("(LA;)V", {jsr, u2(9), iconst_0, istore_0, jsr, u2(4), return_, astore_1, ret, 1});
  EXPECT_THAT(at(10), UnorderedElementsAre("LR-- []", "IR-- []"));
  EXPECT_THAT(at(3), ElementsAre("L--- []"));
}

}  // namespace
}  // namespace cortado
