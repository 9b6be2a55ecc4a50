// Each test builds a small graph, makes machine code of it, and runs that. The invariant: the code
// computes what Java says, also where the processor's own instruction does something else.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "codecache/code/stubs.hpp"
#include "codecache/compiler/ir/folding.hpp"
#include "tests/codecache/compiler/example.hpp"

namespace cortado::ir {
namespace {

class Code {
 public:
  // Ends the example's graph by returning `result`.
  Code(Example& e, Node* result) : method_(e.method) {
    e.finish(result);
    lower(e.graph);
    lay_out_blocks(e.graph);
    const CompiledCode code = generate_code(e.compilation);
    size_ = code.bytes.size();
    start_ = static_cast<std::byte*>(mmap(nullptr, size_, PROT_READ | PROT_WRITE | PROT_EXEC,
                                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    std::ranges::copy(code.bytes, start_);
  }
  ~Code() { munmap(start_, size_); }
  Code(const Code&) = delete;
  Code& operator=(const Code&) = delete;

  // Calls it as the interpreter would, with the arguments in the locals of a frame.
  template <typename Result = int32_t, typename... Arguments>
  Result run(Arguments... arguments) const {
    std::vector<Slot> locals(frame_slots);
    Slot* local = &locals.back() + 1;  // local 0 has the highest address
    ((*(local -= sizeof(Arguments) / 4) = to_slot(arguments)), ...);
    return from_slot<Result>(
        enter_compiled(start_ + CompiledCode::entry_offset, &method_, &locals.back(), nullptr));
  }

 private:
  static constexpr size_t frame_slots = 32;

  Method& method_;
  std::byte* start_;
  size_t size_;
};

TEST(X86, DividesEvenWhereTheProcessorWouldFault) {
  Example e;
  Node* a = e.parameter(Type::Int);
  const Code code(e, e.build.compute(Kind::Div, a, e.parameter(Type::Int)));
  EXPECT_EQ(code.run(-7, 2), -3);
  EXPECT_EQ(code.run(INT32_MIN, -1), INT32_MIN);
}

TEST(X86, ConvertsADoubleAsJavaDoes) {
  Example e;
  const Code code(e, e.build.convert(e.parameter(Type::Double), Type::Int));
  EXPECT_EQ(code.run(-2.9), -2);
  EXPECT_EQ(code.run(1e30), INT32_MAX);
  EXPECT_EQ(code.run(-1e30), INT32_MIN);
  EXPECT_EQ(code.run(std::nan("")), 0);
}

// Or a method's result would depend on how much the compiler happens to know.
TEST(X86, ComparesAsFoldingDoes) {
  using enum Condition;
  for (const Condition condition :
       {Equal, NotEqual, Less, GreaterOrEqual, Greater, LessOrEqual, Below, AboveOrEqual}) {
    Example e;
    const Code code(e,
                    e.build.truth_of({condition, e.parameter(Type::Int), e.parameter(Type::Int)}));
    for (const int32_t left : {-1, 0, 1, 2}) {
      Node* inputs[] = {e.graph.int_constant(left), e.graph.int_constant(1)};
      EXPECT_EQ(code.run(left, 1) == 1, decide({.condition = condition, .inputs = inputs}));
    }
  }
}

// fcmpl and fcmpg differ only in this, and folding the Compare into the branch must keep it.
TEST(X86, BranchesOnNaNAsTheCompareSays) {
  for (const int8_t for_nan : {int8_t{-1}, int8_t{1}}) {
    Example e;
    Node* order = e.build.add({.kind = Kind::Compare, .type = Type::Int, .result_for_nan = for_nan},
                              {e.parameter(Type::Double), e.parameter(Type::Double)});
    Block* less = e.build.branch({Condition::Less, order, e.graph.int_constant(0)}, 0.5);
    e.build.finish({Kind::Return}, {e.graph.int_constant(0)});
    e.build.block = less;
    const Code code(e, e.graph.int_constant(1));
    EXPECT_EQ(code.run(1.0, 2.0), 1);
    EXPECT_EQ(code.run(2.0, 1.0), 0);
    EXPECT_EQ(code.run(std::nan(""), 1.0), for_nan < 0 ? 1 : 0);
  }
}

// (a, b) = (b, a). Done one after the other, the two moves would lose a value.
TEST(X86, MovesTheInputsOfAllPhisAtOnce) {
  Example e;
  Node* a = e.parameter(Type::Int);
  Node* b = e.parameter(Type::Int);
  Block* header = e.loop(e.graph.int_constant(0), e.parameter(Type::Int), [](Node* /*i*/) {});
  a = e.phi(header, a);
  b = e.phi(header, b);
  e.graph.add_input(a, b);
  e.graph.add_input(b, a);
  const Code code(e, e.build.compute(Kind::Sub, a, b));
  for (int rounds = 0; rounds < 4; rounds++)
    EXPECT_EQ(code.run(10, 3, rounds), rounds % 2 == 0 ? 7 : -7);
}

TEST(X86, KeepsMoreValuesThanThereAreRegisters) {
  constexpr int count = 40;
  Example e;
  Node* x = e.parameter(Type::Int);
  std::vector<Node*> multiples;
  for (int factor = 1; factor <= count; factor++)
    multiples.push_back(e.build.compute(Kind::Mul, x, factor));
  Node* sum = e.graph.int_constant(0);
  for (Node* multiple : multiples) sum = e.build.compute(Kind::Add, sum, multiple);
  EXPECT_EQ(Code(e, sum).run(3), 3 * count * (count + 1) / 2);
}

}  // namespace
}  // namespace cortado::ir
