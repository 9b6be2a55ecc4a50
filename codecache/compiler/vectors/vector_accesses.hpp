// Which memory the rounds of a loop use, and so how many of them may run at once
// (passes/vectorization.cpp).
//
// A loop makes all of a round's accesses before the next round's. Vector code makes one access for
// many rounds, and then the next access. So it goes wrong if a round needs what a nearby one does:
//
//   a[i + 3] = a[i] + 1        a        0  1  2  3  4  5  6
//                              loads    r0 r1 r2 r3              round 3 must load what round 0
//                              stores            r0 r1 r2 r3     stores, so only 3 can run at once
//
// Whether two arrays are one, and how far apart two indexes are, is often known only when the loop
// runs. So the answer is not a number, but nodes that compute it.
#pragma once

#include "codecache/compiler/passes/counter.hpp"
#include "codecache/compiler/x86/vector_code.hpp"

namespace cortado::ir {

// Leaves the loop as it is.
[[noreturn]] inline void refuse(std::string_view reason) {
  throw NotVectorized{std::string(reason)};
}

// A Load or a Store of the loop, whose index is `root + constant`.
struct ElementAccess {
  Node* node;
  Node* array;  // null outside the heap
  Node* root;
  int32_t constant;
  int64_t stride;  // how many elements it moves on in a round
  int position;    // among the accesses of a round, as the program has them

  Node* index() const { return original(node->inputs[1]); }
  int size() const { return info(node->storage).size; }
  bool is_store() const { return node->is(Kind::Store); }
  // Through Unsafe, as a ByteBuffer's or a VarHandle's is. Its index is a Long that counts bytes.
  bool is_raw() const { return index()->type == Type::Long; }
};

// The constructor and `longest_strip` may refuse the loop.
class LoopAccesses {
 public:
  // `scalars` is for values that are worked out when the loop runs.
  LoopAccesses(const Loop& loop, Builder& scalars);

  // In the order in which the vector code must make them. Stores with a stride of n come n in a
  // row, from the lowest index up, and together fill all the elements that a round passes.
  std::span<const ElementAccess> in_order() const { return accesses_; }
  // 1, or -1 if the indexes go down.
  int direction() const { return direction_; }
  // The most rounds that may run together, as a Long. It is at most `whole`.
  Node* longest_strip(int whole, int lanes) const;

 private:
  ElementAccess describe(Node* node) const;
  int32_t stride_of(Node* index, int depth = 8) const;
  void check_stride(const ElementAccess& access) const;
  void gather_stores();
  Node* independent_rounds(const ElementAccess& earlier, const ElementAccess& later,
                           Node* whole) const;
  Node* bytes_between(const ElementAccess& earlier, const ElementAccess& later) const;

  const Loop& loop_;
  Builder& scalars_;
  Vector<ElementAccess> accesses_;
  int direction_ = 1;
};

}  // namespace cortado::ir
