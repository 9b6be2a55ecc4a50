// Decoding, superinstructions and the profile: what a method's Instructions are, and do.
#include "interpreter/profile.hpp"
#include "tests/interpreter/one_method.hpp"
#include "vm/base/flags.hpp"

namespace cortado {
namespace {

using enum Opcode;
using testing::ElementsAre;

std::vector<Op> ops_of(std::span<const Instruction> instructions) {
  std::vector<Op> ops;
  for (const Instruction& instruction : instructions) ops.push_back(instruction.op);
  return ops;
}

class Decoding : public OneMethod {
 protected:
  const DecodedMethod& decoded(std::string_view signature, const std::vector<Piece>& bytecode) {
    define(signature, bytecode);
    return *decode(f(), false);
  }
};

TEST_F(Decoding, WaitsForTheFirstCall) {
  define("()I", {bipush, 42, ireturn});
  EXPECT_EQ(f().entry.load(), entry_stub(Op::Decode));
  EXPECT_EQ(call(), 42);
  EXPECT_EQ(f().entry.load(), &at(0));
}

TEST_F(Decoding, EverySpellingOfALoadBecomesTheSameInstruction) {
  const auto body = decoded("(II)V", {iload_1, iload, 1, wide, iload, u2(1), return_}).body;
  ASSERT_THAT(ops_of(body), ElementsAre(Op::Load, Op::Load, Op::Load, Op::Return0));
  for (const Instruction& load : body.first(3))
    EXPECT_EQ(load.a, frame_layout::local_index_at(1, max_locals));
}

TEST_F(Decoding, ResolvesNothing) {
  const auto body = decoded("()V", {new_, type("Missing"), pop, return_}).body;
  EXPECT_THAT(ops_of(body), ElementsAre(Op::Resolve, Op::Pop, Op::Return0));
}

// Otherwise this loop could keep a safepoint waiting for ever.
TEST_F(Decoding, ABranchBackwardIsLedThroughAJumpThatPolls) {
  const DecodedMethod& loop = decoded("(I)V", {iload_0, ifne, u2(-1), return_});
  const auto* jump = loop.at(1)->pointer_a<Instruction>();
  EXPECT_EQ(jump->op, Op::GotoBack);
  EXPECT_EQ(jump->pointer_a<Instruction>(), loop.at(0));
}

TEST_F(Decoding, ASynchronizedMethodLocksOnceAndUnlocksAtEachReturn) {
  access |= AccessFlags::Synchronized;
  const DecodedMethod& locked = decoded("(I)V", {iload_0, ifeq, u2(4), return_, return_});
  EXPECT_THAT(ops_of(locked.instructions),
              ElementsAre(Op::LockMethod, Op::Load, Op::IfEq, Op::UnlockMethod, Op::Return0,
                          Op::UnlockMethod, Op::Return0));
  EXPECT_EQ(locked.at(1)->pointer_a<Instruction>()->op, Op::UnlockMethod);
}

using Superinstruction = OneMethod;

TEST_F(Superinstruction, ChangesAHandlerButNoOperationAndNoResult) {
  for (const bool is_on : {true, false}) {
    vm_.flags.UseSuperinstructions = is_on;
    define("(II)I", {iload_0, iload_1, isub, ireturn});
    EXPECT_EQ(call(7, 2), 5);
    EXPECT_EQ(at(0).handler != handler_of(Op::Load), is_on);
    EXPECT_THAT(ops_of(f().decoded.load()->body),
                ElementsAre(Op::Load, Op::Load, Op::SubInt, Op::Return));
  }
}

TEST_F(Superinstruction, ABranchMayLandInItsMiddle) {
  // 0: iload_1   1: iload_0   2: ifeq 7   5: pop   6: iload_0   7: iload_1   8: iadd   9: ireturn
  define("(II)I", {iload_1, iload_0, ifeq, u2(5), pop, iload_0, iload_1, iadd, ireturn});
  EXPECT_EQ(call(1, 10), 11);  // runs 6, 7 and 8 as one
  EXPECT_EQ(call(0, 10), 20);  // enters at 7
  EXPECT_NE(at(6).handler, handler_of(Op::Load));
}

// Or the exception would have the wrong line, and could reach the wrong handler.
TEST_F(Superinstruction, StopsAtThePartThatNeedsASlowPath) {
  define("([I)I", {aload_0, arraylength, ireturn});
  const DecodedMethod& decoded = *decode(f(), false);
  ASSERT_NE(decoded.at(0)->handler, handler_of(Op::Load));
  Slot nulls[16] = {};
  const InterpretedFrame frame = InterpretedFrame::below(std::end(nulls), &f());
  Registers r{decoded.at(0), frame.empty_sp(), frame.fp, &thread_};

  EXPECT_EQ(run_loop(r, r.ip->handler), SlowPath::NullPointer);
  EXPECT_EQ(r.ip, decoded.at(1));
  EXPECT_EQ(r.sp, frame.expr(0));  // the load is done
}

class Profile : public OneMethod {
 protected:
  const SiteProfile& site(int bci) const { return profile_of(f(), &at(bci)); }
};

TEST_F(Profile, CountsOnlyBetweenStartAndStop) {
  define("(I)V", {iload_0, ifeq, u2(3), return_});
  call(0);
  const uint32_t fused = at(0).handler;
  start_profiling(f());
  for (const int value : {0, 0, 1}) call(value);
  stop_profiling(f());
  call(0);
  EXPECT_EQ(site(1).count, 3);
  EXPECT_EQ(site(1).taken, 2);
  EXPECT_EQ(at(0).handler, fused);
}

// The profile works out a branch's direction by itself, before the branch runs.
TEST_F(Profile, SaysThatABranchWasTakenExactlyWhenItWas) {
  for (const Opcode branch : {ifeq, ifne, iflt, ifge, ifgt, ifle, if_icmpeq, if_icmpne, if_icmplt,
                              if_icmpge, if_icmpgt, if_icmple}) {
    define("(II)I", {iload_0, iload_1, branch, u2(5), iconst_0, ireturn, iconst_1, ireturn});
    call(0, 0);
    start_profiling(f());
    for (const int left : {-1, 0, 1}) {
      for (const int right : {-1, 0, 1}) {
        const uint32_t before = site(2).taken;
        const Slot jumped = call(left, right);
        EXPECT_EQ(site(2).taken - before, jumped) << left << info(branch).name << right;
      }
    }
  }
}

TEST_F(Profile, KeepsTheFirstFourClassesAndCountsThemAll) {
  define("(LBase;)I", {aload_0, instanceof_, type("Test"), ireturn});
  Object* first = object_of(klass_);
  Object* second = unrelated_object();
  call(first);
  start_profiling(f());
  for (Object* object : {first, second, first}) call(object);
  for (int i = 0; i < 3; i++) call(unrelated_object());
  EXPECT_FALSE(site(1).has_seen_null);
  call(static_cast<Object*>(nullptr));
  EXPECT_TRUE(site(1).has_seen_null);
  EXPECT_EQ(site(1).count, 6);
  EXPECT_EQ(site(1).receivers[3].count, 1);
  EXPECT_EQ(site(1).receivers[0].klass, first->narrow_klass);
  EXPECT_EQ(site(1).receivers[0].count, 2);
  EXPECT_EQ(site(1).receivers[1].klass, second->narrow_klass);
  EXPECT_EQ(site(1).receivers[1].count, 1);
}

}  // namespace
}  // namespace cortado
