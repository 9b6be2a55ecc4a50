#include "interpreter/quickening.hpp"

#include <thread>

#include "tests/interpreter/one_method.hpp"

namespace cortado {
namespace {

using enum Opcode;
using Quickening = OneMethod;

TEST_F(Quickening, RewritesAnInstructionWhenItFirstRuns) {
  // 0: aload_0   1: ifnull 9   4: aload_0   5: checkcast   8: pop   9: return
  define("(LBase;)V", {aload_0, ifnull, u2(8), aload_0, checkcast, type("Test"), pop, return_});
  call(static_cast<Object*>(nullptr));
  EXPECT_EQ(at(5).op, Op::Resolve);
  EXPECT_EQ(at(4).handler, handler_of(Op::Load));

  call(object_of(klass_));
  EXPECT_EQ(at(5).op, Op::CheckCast);
  EXPECT_EQ(at(5).pointer_a<Klass>(), klass_);
  EXPECT_NE(at(4).handler, handler_of(Op::Load));  // the two have become a superinstruction
}

TEST_F(Quickening, TestingNullLoadsNoClass) {
  define("()I", {aconst_null, instanceof_, type("Missing"), ireturn});
  EXPECT_EQ(call(), 0);
  EXPECT_EQ(at(1).op, Op::Resolve);
}

// Another thread that ran the rewritten call would not wait for the initializer to end.
TEST_F(Quickening, IsPutOffWhileTheClassIsBeingInitialized) {
  // f(1) calls f(0).
  define("(I)V",
         {iload_0, ifeq, u2(7), iconst_0, invokestatic, method("Test", "f", "(I)V"), return_});
  klass_->state = ClassState::BeingInitialized;
  klass_->initializing_thread = &thread_;
  call(1);
  EXPECT_EQ(at(5).op, Op::Resolve);

  klass_->state = ClassState::Initialized;
  call(1);
  EXPECT_EQ(at(5).op, Op::InvokeStatic);
}

// With Resolve and that operand, the compiler would take the vtable index for a Method.
TEST_F(Quickening, ASnapshotIsNeverOfAHalfRewrittenInstruction) {
  Instruction shared{.op = Op::Resolve};
  Instruction seen{};
  std::thread compiler;
  {
    const MutexLock lock(rewriting_mutex);
    shared.a = 7;
    compiler = std::thread([&] { seen = snapshot_of(shared); });
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    shared.op = Op::InvokeVirtual;
  }
  compiler.join();
  EXPECT_EQ(seen.op, Op::InvokeVirtual);
  EXPECT_EQ(seen.a, 7);
}

}  // namespace
}  // namespace cortado
