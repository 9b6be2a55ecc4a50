// Which memory the rounds of a loop use, and so how many of them may run at once
// (passes/vectorization.cpp).
#pragma once

#include "codecache/compiler/passes/counter.hpp"

namespace cortado::ir {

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
  bool is_raw() const { return node->memory == Memory::Unknown; }
};

// All of these throw NotVectorized if the loop has to stay as it is.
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
