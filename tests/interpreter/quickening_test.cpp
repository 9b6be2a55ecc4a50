#include "interpreter/quickening.hpp"

#include <gtest/gtest.h>

#include <thread>

namespace cortado {
namespace {

// With Resolve and that operand, the compiler would take the vtable index for a Method.
TEST(Quickening, ASnapshotIsNeverOfAHalfRewrittenInstruction) {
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
