#include "codecache/compiler/vectors/vector_accesses.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "vm/base/format.hpp"
#include "vm/base/java_math.hpp"

namespace cortado::ir {
namespace {

// The elements that a round passes must fit in one lane.
constexpr int widest_lane = 8;

bool may_conflict(const ElementAccess& a, const ElementAccess& b) {
  const bool may_share = a.node->location == b.node->location || a.is_raw() || b.is_raw();
  return may_share && (a.is_store() || b.is_store());
}

}  // namespace

LoopAccesses::LoopAccesses(const Loop& loop, Builder& scalars) : loop_(loop), scalars_(scalars) {
  for (const Block* block : loop.blocks) {
    for (Node* node : block->nodes) {
      if (node->is(Kind::Load) || node->is(Kind::Store)) accesses_.push_back(describe(node));
    }
  }
  const auto moves = [](const ElementAccess& access) { return access.stride != 0; };
  if (const auto first = std::ranges::find_if(accesses_, moves); first != accesses_.end())
    direction_ = first->stride < 0 ? -1 : 1;
  for (const ElementAccess& access : accesses_) check_stride(access);
  gather_stores();
}

ElementAccess LoopAccesses::describe(Node* node) const {
  ElementAccess access{.node = node,
                       .array = original(node->inputs[0]),
                       .root = original(node->inputs[1]),
                       .position = static_cast<int>(accesses_.size())};
  // Unsafe's accesses have a location only if they are plain, and cannot reach a field.
  if (access.is_raw() ? node->location == nullptr : node->location != &info(node->storage))
    refuse("it uses a field, or memory that other threads must see in order");
  if (node->storage == BasicType::Reference) refuse("it works on an array of references");
  if (node->storage == BasicType::Boolean) refuse("it uses booleans through Unsafe");
  if (!loop_.is_invariant(access.array)) refuse("its array is not the same in each round");
  if (!loop_.runs_every_round(node->block)) refuse("only some rounds use an element");
  Node*& root = access.root;
  if (access.is_raw()) {
    const int32_t bytes = stride_of(root);
    const int size = access.size();
    if (bytes != 0 && bytes != size && bytes != -size)
      refuse(format("an offset moves by {} bytes in each round, not by {}", bytes, size));
    access.stride = bytes / size;
    return access;
  }
  for (; root->is(Kind::Add) && root->inputs[1]->is_constant(); root = original(root->inputs[0]))
    access.constant = java::add(access.constant, static_cast<int32_t>(root->inputs[1]->value));
  access.stride = stride_of(root);
  return access;
}

int32_t LoopAccesses::stride_of(Node* index, int depth) const {
  index = original(index);
  if (loop_.is_invariant(index)) return 0;
  if (index->block == loop_.header && step_of(index) != 0) return step_of(index);
  const auto of_input = [&](int i) { return int64_t{stride_of(index->inputs[i], depth - 1)}; };
  // An int that is widened to an offset has passed a buffer's check, and so does not wrap around.
  if (depth > 0 && index->is(Kind::Convert) && index->type == Type::Long &&
      index->inputs[0]->type == Type::Int)
    return static_cast<int32_t>(of_input(0));
  if (depth > 0 && index->inputs.size() == 2) {
    const Node* b = index->inputs[1];
    std::optional<int64_t> stride;
    if (index->is(Kind::Add)) stride = of_input(0) + of_input(1);
    if (index->is(Kind::Sub)) stride = of_input(0) - of_input(1);
    if (index->is(Kind::Mul) && b->is_constant() && std::in_range<int32_t>(b->value))
      stride = of_input(0) * b->value;
    if (index->is(Kind::Shl) && b->is_constant() && b->value >= 0 && b->value < 32)
      stride = of_input(0) << b->value;
    if (stride && std::in_range<int32_t>(*stride)) return static_cast<int32_t>(*stride);
  }
  refuse("an index does not follow the counter");
}

void LoopAccesses::check_stride(const ElementAccess& access) const {
  if (access.stride == -direction_) refuse("one index goes up and another down");
  if (access.stride == direction_ || (access.stride == 0 && !access.is_store())) return;
  if (direction_ < 0 || access.stride <= 0 || !std::has_single_bit<uint64_t>(access.stride))
    refuse(format("an index moves by {} in each round, not by 1", access.stride));
  if (const int64_t bytes = access.stride * access.size(); bytes > widest_lane)
    refuse(format("a round passes {} bytes of an array, and a lane holds {}", bytes, widest_lane));
}

// The stores to a[2 * i] and a[2 * i + 1] become one, at the place of the later.
void LoopAccesses::gather_stores() {
  for (auto end = accesses_.end(); end != accesses_.begin();) {
    const ElementAccess last = end[-1];
    if (!last.is_store() || last.stride <= 1) {
      --end;
      continue;
    }
    const auto group =
        std::stable_partition(accesses_.begin(), end, [&](const ElementAccess& other) {
          return !other.is_store() || other.array != last.array || other.root != last.root;
        });
    std::ranges::sort(group, end, {}, &ElementAccess::constant);
    const auto leaves_gap = [](const ElementAccess& a, const ElementAccess& b) {
      return b.constant != int64_t{a.constant} + 1;
    };
    if (end - group != last.stride || std::adjacent_find(group, end, leaves_gap) != end)
      refuse(format("it does not store each of the {} elements that a round passes", last.stride));
    end = group;
  }
}

Node* LoopAccesses::longest_strip(int whole, int lanes) const {
  Node* all = scalars_.graph.long_constant(whole);
  Node* longest = all;
  for (const ElementAccess& later : accesses_) {
    for (const ElementAccess* earlier = accesses_.data(); earlier != &later; earlier++) {
      Node* safe = may_conflict(*earlier, later) ? independent_rounds(*earlier, later, all) : all;
      if (safe == all) continue;
      safe = scalars_.select({Condition::Equal, earlier->array, later.array}, safe, all);
      if (safe->is_constant() && safe->value < lanes)
        refuse("a round uses an element that a nearby round stores");
      longest = scalars_.select({Condition::Less, safe, longest}, safe, longest);
    }
  }
  return longest;
}

// If both are in one array. The vector code makes the earlier access for all lanes and then the
// later one. That is wrong only if the later access is ahead: in the loop it would have come to an
// element first. Lanes in reverse order make it wrong on both sides.
Node* LoopAccesses::independent_rounds(const ElementAccess& earlier, const ElementAccess& later,
                                       Node* whole) const {
  Node* zero = scalars_.graph.long_constant(0);
  Node* ahead = bytes_between(earlier, later);
  const auto either_way = [&] {
    return scalars_.select({Condition::Less, ahead, zero}, scalars_.compute(Kind::Neg, ahead),
                           ahead);
  };
  const auto rounds_in = [&](Node* bytes, uint64_t bytes_per_round) {
    return scalars_.compute(Kind::Shr, bytes, std::countr_zero(bytes_per_round));
  };
  // At different speeds, neither may come to where the other starts.
  if (earlier.stride != later.stride || earlier.size() != later.size())
    return rounds_in(scalars_.compute(Kind::Add, either_way(), -widest_lane), widest_lane);

  if (direction_ < 0) ahead = either_way();
  const auto bytes_per_round = static_cast<int32_t>(std::abs(later.stride) * later.size());
  // Two accesses that gather_stores has exchanged must not meet within a round either.
  const bool is_exchanged = earlier.position > later.position;
  Node* safe =
      scalars_.select({is_exchanged ? Condition::GreaterOrEqual : Condition::Greater, ahead, zero},
                      rounds_in(ahead, bytes_per_round), whole);
  if (later.stride <= 1) return safe;
  // One may take the even elements and the other the odd.
  Node* out_of_step = scalars_.compute(Kind::And, ahead, bytes_per_round - 1);
  return scalars_.select(scalars_.is_zero(out_of_step), safe, whole);
}

// A Long, for the first round of a strip.
Node* LoopAccesses::bytes_between(const ElementAccess& earlier, const ElementAccess& later) const {
  if (earlier.root == later.root && !later.is_raw()) {
    const int32_t elements = java::subtract(later.constant, earlier.constant);
    return scalars_.graph.long_constant(int64_t{elements} * later.size());
  }
  const auto offset_of = [&](const ElementAccess& access) {
    if (access.is_raw()) return access.index();
    Node* bytes =
        scalars_.compute(Kind::Mul, scalars_.convert(access.index(), Type::Long), access.size());
    return scalars_.compute(Kind::Add, bytes, static_cast<int32_t>(access.node->offset));
  };
  Node* from = offset_of(earlier);
  return scalars_.compute(Kind::Sub, offset_of(later), from);
}

}  // namespace cortado::ir
