// How frames lie on the stack, where their references are, and how an exception pops them.
#include "interpreter/frames.hpp"

#include "interpreter/operations/calls.hpp"
#include "interpreter/unwinding.hpp"
#include "tests/interpreter/one_method.hpp"
#include "vm/runtime/exceptions.hpp"

namespace cortado {
namespace {

using enum Opcode;
using testing::ElementsAre;

// Builds frames of f by hand, on the thread's Java stack.
class Frames : public OneMethod {
 protected:
  // The first frame. Its arguments are all `garbage`.
  Registers enter() {
    f().decoded = decode(f(), false);
    f().entry = &at(0);
    Slot* base = thread_.java_stack.base;
    std::fill(base - 32, base, garbage);
    Registers r{.thread = &thread_};
    EXPECT_EQ(operations::push_frame(r, &f(), base - f().argument_slots,
                                     frame_layout::return_sentinel, nullptr),
              SlowPath::None);
    return r;
  }

  static std::vector<Slot*> references(const Registers& r) {
    std::vector<Slot*> slots;
    visit_references(r, [&](Object** root) { slots.push_back(reinterpret_cast<Slot*>(root)); });
    return slots;
  }

  static constexpr Slot garbage = 0xbad0;
};

TEST_F(Frames, TheCallersOperandsAreTheCalleesLocals) {
  define("(II)I", {iload_0, ireturn});
  Registers r = enter();
  const InterpretedFrame caller = r.frame();
  r.sp = caller.expr(1);
  ASSERT_EQ(operations::call(r, &f()), SlowPath::None);
  EXPECT_EQ(r.frame().local(0), caller.expr(0));
  EXPECT_EQ(r.frame().local(1), caller.expr(1));
  EXPECT_EQ(r.frame().saved_fp(), caller.fp);
}

TEST_F(Frames, TheResultTakesThePlaceOfTheArguments) {
  define("(II)I", {iload_0, ireturn});
  Registers r = enter();
  const Registers caller = r;
  r.sp -= 2;
  ASSERT_EQ(operations::call(r, &f()), SlowPath::None);
  ASSERT_EQ(operations::pop_frame(r, r.frame().caller_sp(), 1, 42), SlowPath::None);
  EXPECT_EQ(r.fp, caller.fp);
  EXPECT_EQ(r.ip, caller.ip + 1);
  EXPECT_EQ(r.sp, caller.sp - 1);
  EXPECT_EQ(*r.sp, 42);
}

TEST_F(Frames, ACallThatDoesNotFitChangesNothing) {
  define("()V", {return_});
  Registers r = enter();
  Registers before = r;
  while (operations::call(r, &f()) == SlowPath::None) before = r;
  EXPECT_EQ(r.fp, before.fp);
  EXPECT_EQ(r.sp, before.sp);
  EXPECT_GE(r.fp - max_stack, thread_.java_stack.limit);
}

TEST_F(Frames, WhichSlotsAreReferencesDependsOnTheInstructionAndNotOnTheirBits) {
  define("(LBase;I)V", {aload_0, astore_2, iload_1, istore_0, return_});
  Registers r = enter();
  const InterpretedFrame frame = r.frame();
  EXPECT_THAT(references(r), ElementsAre(frame.local(0)));
  r.ip = &at(1);
  r.sp = frame.expr(0);
  EXPECT_THAT(references(r), ElementsAre(frame.local(0), frame.expr(0)));
  r.ip = &at(4);
  r.sp = frame.empty_sp();
  EXPECT_THAT(references(r), ElementsAre(frame.local(2)));
}

TEST_F(Frames, AnArgumentIsVisitedOnceAndByTheCallee) {
  define("(LBase;)V", {aload_0, invokestatic, method("Test", "f", "(LBase;)V"), return_});
  Registers r = enter();
  const InterpretedFrame caller = r.frame();
  r.ip = &at(1);
  r.sp = caller.expr(0);
  ASSERT_EQ(operations::call(r, &f()), SlowPath::None);
  EXPECT_THAT(references(r), ElementsAre(caller.expr(0)));

  ASSERT_TRUE(step_to_caller(r));
  EXPECT_EQ(r.ip, &at(1));
  EXPECT_THAT(references(r), ElementsAre(caller.local(0)));
  EXPECT_FALSE(step_to_caller(r));
}

class Unwinding : public OneMethod {
 protected:
  void add_handler(int start, int end, int handler, const Piece& caught) {
    handlers.push_back(join({u2(start), u2(end), u2(handler), caught}));
  }

  const Piece anything_ = u2(0);
};

TEST_F(Unwinding, TheFirstRowThatCoversTheThrowAndFitsItsClassWins) {
  add_handler(0, 1, 2, anything_);  // a range does not include its end
  add_handler(1, 2, 4, type("Test"));
  add_handler(1, 2, 6, anything_);
  define("(LBase;)I", {aload_0, athrow, iconst_1, ireturn, iconst_2, ireturn, iconst_3, ireturn});
  EXPECT_EQ(call(object_of(klass_)), 2);
  EXPECT_EQ(call(unrelated_object()), 3);
}

TEST_F(Unwinding, AHandlerFindsOnlyTheExceptionOnItsStack) {
  add_handler(0, 3, 3, anything_);
  define("(LBase;)V", {iconst_1, aload_0, athrow, return_});
  f().decoded = decode(f(), false);
  const InterpretedFrame frame = InterpretedFrame::below(thread_.java_stack.base, &f());
  frame.write_header(&f(), frame_layout::return_sentinel, nullptr);
  Registers r{&at(2), frame.expr(1), frame.fp, &thread_};
  Object* exception = thread_.pending_exception = unrelated_object();

  ASSERT_TRUE(unwind(r));
  EXPECT_EQ(r.ip, &at(3));
  EXPECT_EQ(r.sp, frame.expr(0));
  EXPECT_EQ(*r.sp, to_slot(exception));
  EXPECT_EQ(thread_.pending_exception, nullptr);
}

TEST_F(Unwinding, ACallerCatchesWhatItsCalleeDoesNot) {
  // f(e, 1) calls f(e, 0), which throws e. The handler returns the int of the frame that it is in.
  add_handler(6, 9, 12, anything_);
  // 0: iload_1   1: ifeq 10   4: aload_0   5: iconst_0   6: invokestatic   9: ireturn
  // 10: aload_0   11: athrow   12: iload_1   13: ireturn
  const Piece self = method("Test", "f", "(LBase;I)I");
  define("(LBase;I)I", {iload_1, ifeq, u2(9), aload_0, iconst_0, invokestatic, self, ireturn,
                        aload_0, athrow, iload_1, ireturn});
  EXPECT_EQ(call(unrelated_object(), 1), 1);
}

TEST_F(Unwinding, AnUncaughtExceptionReleasesTheMethodsLockAndReachesCpp) {
  access = AccessFlags::Synchronized;
  define("()V", {aload_0, athrow});
  Object* self = object_of(klass_);
  EXPECT_THROW(call(self), JavaException);
  EXPECT_EQ(thread_.take_exception(), self);
  EXPECT_TRUE(thread_.locks.entries().empty());
  EXPECT_EQ(thread_.anchor, nullptr);
}

}  // namespace
}  // namespace cortado
