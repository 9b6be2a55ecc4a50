#include "codecache/compiler/vectors/vector_body.hpp"

#include <algorithm>

#include "codecache/compiler/passes/value_range.hpp"
#include "vm/base/format.hpp"

namespace cortado::ir {
namespace {

struct Value {
  Lanes* lanes;
  Reduction* part_of = nullptr;  // it is a lane's partial result, not what any one round computes
};

[[noreturn]] void refuse_dependence() {
  throw NotVectorized{"a round needs a value that the round before it computed"};
}

// Math.min, Math.max and Math.abs of integers are Selects, and so is the same written with `if`.
std::optional<Kind> function_of(const Node& select) {
  Node* a = original(select.inputs[0]);
  Node* b = original(select.inputs[1]);
  Node* if_so = original(select.inputs[2]);
  Node* if_not = original(select.inputs[3]);
  const Condition condition = select.condition;
  const bool is_less = condition == Condition::Less || condition == Condition::LessOrEqual;
  const bool is_greater = condition == Condition::Greater || condition == Condition::GreaterOrEqual;
  if (is_floating(a->type) || (!is_less && !is_greater)) return std::nullopt;
  if (if_so == a && if_not == b) return is_less ? Kind::Min : Kind::Max;
  if (if_so == b && if_not == a) return is_less ? Kind::Max : Kind::Min;
  const bool is_abs = is_less && b->is_constant(0) && if_not == a && if_so->is(Kind::Neg) &&
                      original(if_so->inputs[0]) == a;
  return is_abs ? std::optional(Kind::Abs) : std::nullopt;
}

// What the node converts to its own type, if that has the type `from`.
Node* converted_from(BasicType from, Node* node) {
  node = original(node);
  return node->is(Kind::Convert) && node->inputs[0]->type == from ? node->inputs[0] : nullptr;
}

class Translation {
 public:
  // An Int's lane has the type `int_lane`, and holds the low bits of its value.
  Translation(const Loop& loop, const LoopAccesses& accesses, Builder& scalars, int width,
              BasicType int_lane)
      : loop_(loop),
        accesses_(accesses.in_order()),
        direction_(accesses.direction()),
        scalars_(scalars),
        vectors_(scalars, width),
        int_lane_(int_lane) {}

  VectorBody run() {
    for (Node* phi : loop_.header->phis) {
      if (step_of(phi) == 0) reductions_.push_back({phi});
    }
    for (size_t i = 0; i < accesses_.size(); i++) {
      if (!accesses_[i].is_store()) continue;
      const size_t count = std::abs(accesses_[i].stride);
      store(accesses_.subspan(i, count));
      i += count - 1;
    }
    for (Reduction& reduction : reductions_) finish(reduction);
    return {vectors_.finish(), reductions_};
  }

 private:
  // Values are translated when first needed, which keeps few of them in registers.
  Value value_of(Node* node) {
    node = original(node);
    if (loop_.is_invariant(node)) return {broadcast(node)};
    if (const auto known = values_.find(node); known != values_.end()) return known->second;
    const Value value = translate(node);
    return values_[node] = value;
  }

  Lanes* plain(Node* node) {
    const Value value = value_of(node);
    if (value.part_of != nullptr) refuse_dependence();
    return value.lanes;
  }

  Lanes* broadcast(Node* node) {
    if (node->type == Type::Reference) throw NotVectorized{"it works on references"};
    return vectors_.broadcast(node, node->type == Type::Int ? int_lane_ : node->type);
  }

  int int_bits() const { return 8 * info(int_lane_).size; }
  // The caller tries again with wider lanes.
  void need_whole_ints() const {
    if (int_lane_ != Type::Int) throw NotVectorized{};
  }
  // For an operation that looks at all the bits of an Int.
  void need_all_bits(Node* node) const {
    if (node->type == Type::Int && !range_of(node).fits_signed(int_bits())) need_whole_ints();
  }

  Value translate(Node* node) {
    switch (node->kind) {
      case Kind::Load: return {load(*std::ranges::find(accesses_, node, &ElementAccess::node))};
      case Kind::Phi:
        if (node->block == loop_.header) return translate_header_phi(node);
        return value_of(value_through(node->block->dominator, nullptr, node));
      case Kind::Select: return translate_select(*node);
      case Kind::Mul:
        if (Lanes* product = multiply_ints_to_long(*node)) return {product};
        [[fallthrough]];
      case Kind::Add:
      case Kind::Sub:
      case Kind::And:
      case Kind::Or:
      case Kind::Xor:
      case Kind::Min:
      case Kind::Max: return combine(node->kind, node->inputs[0], node->inputs[1]);
      case Kind::Div:
      case Kind::Rem: return {divide(*node)};
      case Kind::Fma: {
        Lanes* operands[] = {plain(node->inputs[0]), plain(node->inputs[1]),
                             plain(node->inputs[2])};
        return {vectors_.add_product(operands[0], operands[1], operands[2])};
      }
      case Kind::RotateLeft: {
        need_whole_ints();
        Node* distance = original(node->inputs[1]);
        Lanes* left = shift(Kind::Shl, *node, distance);
        Lanes* right = shift(Kind::Ushr, *node, scalars_.compute(Kind::Neg, distance));
        return {vectors_.compute(Kind::Or, left, right)};
      }
      case Kind::Neg:
      case Kind::Abs:
      case Kind::Sqrt: return {vectors_.compute(node->kind, plain(node->inputs[0]))};
      case Kind::BitCount:
      case Kind::LeadingZeros:
      case Kind::TrailingZeros:
      case Kind::ReverseBytes:
        need_whole_ints();
        return {vectors_.convert(vectors_.compute(node->kind, plain(node->inputs[0])), node->type)};
      case Kind::Round: return {vectors_.round(plain(node->inputs[0]), node->rounding)};
      case Kind::Shl:
      case Kind::Shr:
      case Kind::Ushr: return {shift(node->kind, *node, original(node->inputs[1]))};
      case Kind::Convert: return {convert(*node)};
      case Kind::Bitcast:
        need_whole_ints();
        return {vectors_.reinterpret(plain(node->inputs[0]), node->type)};
      default:
        throw NotVectorized{format("there is no vector instruction for {}", name_of(node->kind))};
    }
  }

  // Neighbours, such as a[i - 1] and a[i + 1], share a stream. Returns it, and the offset in it.
  std::pair<int, int> place_of(const ElementAccess& access) {
    constexpr int64_t farthest = 1 << 20;
    for (int stream = 0; stream < std::ssize(streams_); stream++) {
      const ElementAccess& first = *streams_[stream];
      const int64_t offset = int64_t{access.constant} - first.constant;
      if (first.array == access.array && first.root == access.root &&
          first.node->storage == access.node->storage && std::abs(offset) < farthest)
        return {stream, offset};
    }
    streams_.push_back(&access);
    return {vectors_.new_stream(access.array, access.index(), access.node->storage), 0};
  }

  Lanes* load(const ElementAccess& access) {
    if (access.stride == 0) return broadcast(access.node);
    const auto [stream, offset] = place_of(access);
    Lanes* elements = access.stride > 1 ? vectors_.load_spaced(stream, offset, access.stride)
                                        : vectors_.load(stream, offset);
    return access.node->type == Type::Int ? vectors_.convert(elements, int_lane_) : elements;
  }

  // One store, or several to neighbouring elements.
  void store(std::span<const ElementAccess> stores) {
    Vector<Lanes*> values;
    for (const ElementAccess& access : stores) {
      // The store itself drops the upper bits.
      Node* value = original(access.node->inputs[2]);
      if (converted_from(Type::Int, value) != nullptr && value->type == Type::Int &&
          info(value->storage).size >= access.size())
        value = value->inputs[0];
      values.push_back(plain(value));
    }
    // The loads that come before it must not see it.
    for (const ElementAccess* earlier = accesses_.data(); earlier != stores.data(); earlier++) {
      if (!earlier->is_store()) value_of(earlier->node);
    }
    const auto [stream, offset] = place_of(stores[0]);
    vectors_.store(stream, offset, values);
  }

  Value translate_header_phi(Node* phi) {
    need_whole_ints();
    const auto reduction = std::ranges::find(reductions_, phi, &Reduction::phi);
    if (reduction == reductions_.end()) {
      Lanes* rounds = vectors_.convert(vectors_.numbers(), phi->type);
      if (const int32_t step = step_of(phi); step != 1) {
        rounds = vectors_.compute(
            Kind::Mul, rounds, vectors_.broadcast(scalars_.graph.long_constant(step), phi->type));
      }
      return {vectors_.compute(direction_ > 0 ? Kind::Add : Kind::Sub, broadcast(phi), rounds)};
    }
    if (is_floating(phi->type)) require_any_order(*phi);
    if (phi->type == Type::Reference) refuse_dependence();
    reduction->accumulator = vectors_.new_accumulator(phi->type);
    return {reduction->accumulator, &*reduction};
  }

  // A partial result may only be combined with plain values, and always in the same way.
  Value combine(Kind kind, Node* left, Node* right) {
    const Value a = value_of(left);
    const Value b = value_of(right);
    Reduction* reduction = a.part_of != nullptr ? a.part_of : b.part_of;
    if (reduction != nullptr) {
      const Kind way = kind == Kind::Sub ? Kind::Add : kind;
      if (b.part_of != nullptr && (a.part_of != nullptr || kind == Kind::Sub)) refuse_dependence();
      if (reduction->kind.value_or(way) != way) refuse_dependence();
      reduction->kind = way;
    }
    return {vectors_.compute(kind, a.lanes, b.lanes), reduction};
  }

  // hash = 31 * hash + term, as in Arrays.hashCode.
  bool finish_as_hash(Reduction& reduction) {
    const Node* sum = original(reduction.phi->inputs[1]);
    if (!sum->is(Kind::Add) || sum->type != Type::Int || direction_ < 0) return false;
    for (const int side : {0, 1}) {
      const Node* product = original(sum->inputs[side]);
      if (!product->is(Kind::Mul) || original(product->inputs[0]) != reduction.phi ||
          !product->inputs[1]->is_constant())
        continue;
      need_whole_ints();
      reduction.result_slot = vectors_.reduce_hash(reduction.phi, product->inputs[1]->value,
                                                   plain(sum->inputs[1 - side]));
      return true;
    }
    return false;
  }

  // The least or the greatest of some numbers is the same in any order. A sum is not.
  void require_any_order(const Node& phi) const {
    const Node* next = original(phi.inputs[1]);
    if (!next->is(Kind::Min) && !next->is(Kind::Max))
      throw NotVectorized{"it carries a floating-point value, whose rounding depends on the order"};
    // With a NaN the strip is done again (passes/vectorization.cpp), so it must change nothing.
    if (std::ranges::any_of(accesses_, &ElementAccess::is_store))
      throw NotVectorized{"it both stores elements and seeks a floating-point minimum or maximum"};
  }

  void finish(Reduction& reduction) {
    if (finish_as_hash(reduction)) return;
    const Value next = value_of(reduction.phi->inputs[1]);
    if (next.part_of != &reduction || !reduction.kind) refuse_dependence();
    const Kind kind = *reduction.kind;
    // The value so far must count once. For a minimum or an And it does no harm in every lane.
    Node* start = reduction.phi;
    if (kind == Kind::Add || kind == Kind::Xor || kind == Kind::Mul)
      start = scalars_.graph.constant(start->type, kind == Kind::Mul ? 1 : 0);
    reduction.result_slot = vectors_.reduce(reduction.accumulator, kind, start, next.lanes);
  }

  // What a Phi gets if control is in `block`, having come from `previous`, as a tree of Selects.
  Node* value_through(const Block* block, const Block* previous, const Node* phi) {
    constexpr int most_selects = 16;
    if (block == phi->block) return phi->inputs[block->index_of_predecessor(previous)];
    const Node* branch = block->last();
    if (block->order > phi->block->order || block->successors[0] == loop_.header ||
        (branch->is(Kind::If) && ++selects_ > most_selects))
      throw NotVectorized{"its branches are too tangled"};
    Node* if_so = value_through(block->successors[0], block, phi);
    if (branch->is(Kind::Goto)) return if_so;
    Node* if_not = value_through(block->successors[1], block, phi);
    if (if_so == if_not) return if_so;
    return scalars_.graph.new_node({.kind = Kind::Select,
                                    .type = phi->type,
                                    .condition = branch->condition,
                                    .holds_for_nan = branch->holds_for_nan,
                                    .block = scalars_.block},
                                   {branch->inputs[0], branch->inputs[1], if_so, if_not});
  }

  Value translate_select(const Node& select) {
    Node* left = original(select.inputs[0]);
    Node* right = original(select.inputs[1]);
    Condition condition = select.condition;
    if (loop_.is_invariant(left) && loop_.is_invariant(right) && !is_floating(left->type)) {
      // The test is made once. Its outcome, 0 or 1, fits any lane.
      left = scalars_.truth_of({condition, left, right});
      const Value outcome{vectors_.broadcast(left, int_lane_)};
      values_[left] = outcome;
      right = scalars_.graph.int_constant(0);
      condition = Condition::NotEqual;
    }
    need_all_bits(left);
    need_all_bits(right);
    if (const auto function = condition == select.condition ? function_of(select) : std::nullopt) {
      if (function == Kind::Abs) return {vectors_.compute(Kind::Abs, plain(left))};
      return combine(*function, left, right);
    }
    Value if_so = value_of(select.inputs[2]);
    Value if_not = value_of(select.inputs[3]);
    if (if_so.part_of != if_not.part_of) refuse_dependence();
    if (is_floating(left->type) && select.holds_for_nan) {
      condition = opposite(condition);
      std::swap(if_so, if_not);
    }
    Lanes* a = plain(left);
    return {vectors_.select(condition, a, plain(right), if_so.lanes, if_not.lanes), if_so.part_of};
  }

  Lanes* multiply_ints_to_long(const Node& product) {
    Node* a = converted_from(Type::Int, product.inputs[0]);
    Node* b = converted_from(Type::Int, product.inputs[1]);
    if (product.type != Type::Long || a == nullptr || b == nullptr) return nullptr;
    need_whole_ints();
    Lanes* left = plain(a);
    return vectors_.multiply_to_long(left, plain(b));
  }

  // No vector division can fail, so it does not matter if only some rounds would divide.
  Lanes* divide(const Node& node) {
    need_whole_ints();
    Lanes* dividend = plain(node.inputs[0]);
    return vectors_.compute(node.kind, dividend, plain(node.inputs[1]));
  }

  // For a shift or a rotation, perhaps with another distance that is computed from its own.
  Lanes* shift(Kind kind, const Node& node, Node* distance) {
    Node* value = node.inputs[0];
    distance = scalars_.compute(Kind::And, distance, 8 * info(value->type).size - 1);
    if (!loop_.is_invariant(original(node.inputs[1]))) {
      need_whole_ints();
      Lanes* lanes = plain(value);
      return vectors_.shift_each(kind, lanes, plain(distance));
    }
    if (kind != Kind::Shl && value->type == Type::Int && int_lane_ != Type::Int) {
      // The bits that come in from beyond the lane must be known: zeros, or copies of the sign.
      if (range_of(value).fits_unsigned(int_bits())) {
        kind = Kind::Ushr;
      } else {
        if (kind == Kind::Ushr) need_whole_ints();
        need_all_bits(value);
      }
    }
    return vectors_.shift(kind, plain(value), distance);
  }

  Lanes* convert(const Node& node) {
    Node* from = original(node.inputs[0]);
    if (from->type == Type::Int && node.type == Type::Int) {
      // To byte, short or char: up to the top of the lane and down again.
      const int spare = int_bits() - 8 * info(node.storage).size;
      if (spare <= 0) return plain(from);
      Node* distance = scalars_.graph.int_constant(spare);
      return vectors_.shift(node.storage == BasicType::Char ? Kind::Ushr : Kind::Shr,
                            vectors_.shift(Kind::Shl, plain(from), distance), distance);
    }
    need_whole_ints();
    // Java has no square root of a float, but through a double it gives the same result.
    Node* square = from->is(Kind::Sqrt) ? converted_from(Type::Float, from->inputs[0]) : nullptr;
    if (square != nullptr && node.type == Type::Float)
      return vectors_.compute(Kind::Sqrt, plain(square));
    return vectors_.convert(plain(from), node.type);
  }

  const Loop& loop_;
  std::span<const ElementAccess> accesses_;
  int direction_;
  Builder& scalars_;
  VectorBuilder vectors_;
  BasicType int_lane_;
  Vector<Reduction> reductions_;
  Vector<const ElementAccess*> streams_;  // the first access of each
  HashMap<const Node*, Value> values_;
  int selects_ = 0;
};

}  // namespace

VectorBody translate_to_lanes(const Loop& loop, const LoopAccesses& accesses, Builder& scalars,
                              int width) {
  for (const BasicType lane : {BasicType::Byte, BasicType::Short}) {
    const auto fits = [&](const ElementAccess& access) { return access.size() <= info(lane).size; };
    if (!std::ranges::all_of(accesses.in_order(), fits)) continue;
    try {
      return Translation(loop, accesses, scalars, width, lane).run();
    } catch (const NotVectorized&) {
      continue;
    }
  }
  return Translation(loop, accesses, scalars, width, Type::Int).run();
}

}  // namespace cortado::ir
