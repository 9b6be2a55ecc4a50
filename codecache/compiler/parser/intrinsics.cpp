// Intrinsics: library methods that become a few nodes instead of a call. Most are natives, which
// could not be inlined otherwise. Each may decline, and is then called as usual.
#include <algorithm>
#include <bit>

#include "codecache/compiler/parser/parser.hpp"
#include "gc/support/store_site.hpp"
#include "vm/base/flags.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/jdk/accelerators/accelerators.hpp"
#include "vm/jdk/reflection/reflection.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/roots/pending_references.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {

class Intrinsics {
 public:
  using Result = std::optional<Node*>;

  Intrinsics(Parser& parser, const Method& target, const CallSite& site)
      : parser_(parser),
        build_(parser.build_),
        graph_(parser.graph_),
        target_(target),
        arguments_(site.arguments) {
    std::erase(arguments_, nullptr);
  }

  Result expand();

  template <Kind Operation>
  Result unary() {
    if (!is_supported(Operation)) return std::nullopt;
    return build_.add({.kind = Operation, .type = target_.result_type}, {arguments_[0]});
  }

  template <Kind Operation>
  Result binary() {
    return build_.compute(Operation, arguments_[0], arguments_[1]);
  }

  Result rotate_right() {
    return build_.compute(Kind::RotateLeft, arguments_[0],
                          build_.compute(Kind::Neg, arguments_[1]));
  }

  // The bytes of a short or a char are the upper two of the reversed int.
  Result reverse_two_bytes() {
    if (!vm().flags.OptimizeUnsafe) return std::nullopt;
    return build_.compute(target_.result_type == BasicType::Char ? Kind::Ushr : Kind::Shr,
                          build_.compute(Kind::ReverseBytes, arguments_[0]), 16);
  }

  // Its caller nearly always tests the sign, and the two then fold into one comparison.
  Result compare() {
    if (!vm().flags.SimplifyTests) return std::nullopt;
    return build_.add({.kind = Kind::Compare, .type = Type::Int}, arguments_);
  }

  template <RoundingMode Mode>
  Result round() {
    if (!is_supported(Kind::Round)) return std::nullopt;
    return rounded(arguments_[0], Mode);
  }

  template <Condition First>
  Result choose() {
    if (is_floating(target_.result_type)) {
      // The library's own code has too many branches for a vector loop.
      if (!vm().flags.UseSuperWord) return std::nullopt;
      return binary < First == Condition::Less ? Kind::Min : Kind::Max > ();
    }
    return build_.select({First, arguments_[0], arguments_[1]}, arguments_[0], arguments_[1]);
  }

  Result multiply_and_add() {
    if (!vm().flags.UseSuperWord || !is_supported(Kind::Fma)) return leaf();
    return build_.add({.kind = Kind::Fma, .type = target_.result_type},
                      {arguments_[2], arguments_[0], arguments_[1]});
  }

  // Adding a half could round up too far. But floor(x + 1/2) is exactly floor(2x) - floor(x).
  Result round_to_nearest() {
    if (!vm().flags.UseSuperWord || !is_supported(Kind::Round)) return std::nullopt;
    const auto number = [&](double value) { return graph_.constant(Type::Double, to_slot(value)); };
    Node* x = arguments_[0];
    if (x->type == Type::Float) {
      // A double has digits to spare for it.
      x = build_.compute(Kind::Add, build_.convert(x, Type::Double), number(0.5));
      return build_.convert(rounded(x, RoundingMode::Down), Type::Int);
    }
    // Infinity less infinity would be NaN.
    x = build_.compute(Kind::Max, build_.compute(Kind::Min, x, number(0x1p63)), number(-0x1p63));
    Node* twice = rounded(build_.compute(Kind::Add, x, x), RoundingMode::Down);
    return build_.convert(build_.compute(Kind::Sub, twice, rounded(x, RoundingMode::Down)),
                          Type::Long);
  }

  Result absolute() {
    Node* x = arguments_[0];
    if (is_floating(x->type)) return build_.compute(Kind::Abs, x);
    return build_.select({Condition::Less, x, graph_.constant(x->type, 0)},
                         build_.compute(Kind::Neg, x), x);
  }

  // A builtin that neither throws nor stops needs no frame.
  Result leaf() { return parser_.call_leaf(target_.builtin, target_.result_type, arguments_); }

  // It is a builtin only if the collector wants a barrier there. Otherwise it is inlined as usual.
  Result get_referent() { return target_.builtin != nullptr ? leaf() : std::nullopt; }

  Result current_thread() {
    return build_.add({.kind = Kind::CurrentThread,
                       .type = Type::Reference,
                       .facts = {target_.holder, false, true}},
                      {});
  }

  Result get_class() {
    Node* object = arguments_[0];
    if (object->facts.is_exact)
      return graph_.constant(Type::Reference, to_slot(object->facts.klass->mirror()));
    Node* root =
        build_.load_immutable(build_.klass_of(object), klass_offsets::mirror_root, Type::Long);
    return build_.add({.kind = Kind::Load,
                       .type = Type::Reference,
                       .storage = Type::Long,
                       .memory = Memory::Immutable,
                       .facts = {target_.holder->mirror()->klass(), true, true}},
                      {root, graph_.int_constant(0)});
  }

  Result identity_hash() {
    Node* object = arguments_[0];
    if (!object->facts.is_non_null) return leaf();
    Node* mark = build_.add({.kind = Kind::Load,
                             .type = Type::Int,
                             .storage = Type::Int,
                             .memory = Memory::Unknown,
                             .offset = object_offsets::mark},
                            {object, graph_.int_constant(0)});
    Node* hash = build_.compute(Kind::Ushr, mark, MarkWord::hash_shift);
    Vector<OpenPath> paths{{build_.branch(build_.is_not_zero(hash), 0.999), {hash}}};
    build_.leave(paths, {*leaf()});
    return build_.join(paths)[0];
  }

  Result power() {
    if (!arguments_[1]->is_constant(std::bit_cast<int64_t>(2.0))) return leaf();
    return build_.compute(Kind::Mul, arguments_[0], arguments_[0]);
  }

  // If a guard fails, the interpreter runs the call again, and throws.
  Result copy_array() {
    if (parser_.has_lost(Bet::Intrinsic)) return std::nullopt;
    const Klass* klass = arguments_[0]->facts.klass;
    if (klass != nullptr && klass->kind == KlassKind::PrimitiveArray &&
        klass == arguments_[2]->facts.klass) {
      return copy_primitives(klass->element->type);
    }
    if (barriers::kind == Barrier::Snapshot) {
      Node* site[] = {
          graph_.long_constant(StoreSite::of(build_.origin->method, build_.origin->bci).bits())};
      parser_.call_leaf(leaf_functions::set_store_site, BasicType::Void, site);
    }
    Node* copied =
        parser_.call_leaf(leaf_functions::try_copy_array, BasicType::Boolean, arguments_);
    parser_.guard(build_.is_not_zero(copied), Bet::Intrinsic);
    return build_.add({Kind::Fence}, {});
  }

  // As in an enum's `values()`. A short array that is a constant is copied element by element.
  Result clone() {
    constexpr int32_t longest = 12;
    Node* array = arguments_[0];
    Klass* klass = array->facts.klass;
    if (!has_shortcut(target_) || !array->is_constant() || klass->kind != KlassKind::ReferenceArray)
      return std::nullopt;
    Node* length = build_.length_of(array);
    if (length->value > longest) return std::nullopt;
    Node* copy = parser_.allocate(klass, parser_.state_before(), {length});
    for (int32_t i = 0; i < length->value; i++) {
      Node* index = graph_.int_constant(i);
      Node* element = build_.add(element_access(Kind::Load, Type::Reference), {array, index});
      build_.add(element_access(Kind::Store, Type::Reference), {copy, index, element});
    }
    parser_.context_.latest_clone = {copy, array, build_.block->last()};
    return copy;
  }

  // Most strings are short, so that calling the shortcut would cost more than the comparing.
  Result latin1_equals() {
    if (!has_shortcut(target_) || parser_.has_lost(Bet::Intrinsic)) return std::nullopt;
    for (Node*& array : arguments_) array = assume_non_null(array);
    parser_.add_checkpoint(parser_.bytecode_->bci);
    return build_.add({.kind = Kind::BytesEqual, .type = Type::Int}, arguments_);
  }

  Result is_instance() {
    Klass* klass = constant_class(0);
    if (klass == nullptr || klass->is_primitive()) return leaf();
    return build_.add({.kind = Kind::InstanceOf, .type = Type::Int, .klass = klass},
                      {arguments_[1]});
  }

  // For the questions whose answer never changes.
  Result ask_class() {
    if (target_.builtin == nullptr) return std::nullopt;  // this release answers in Java
    if (!std::ranges::all_of(arguments_,
                             [](const Node* mirror) { return mirror->facts.is_non_null; }))
      return std::nullopt;
    if (!std::ranges::all_of(arguments_, [](const Node* mirror) { return mirror->is_constant(); }))
      return leaf();
    Slot locals[] = {to_slot(arguments_.back()->object()), to_slot(arguments_.front()->object())};
    return graph_.constant(value_type(target_.result_type), target_.builtin(&locals[1]));
  }

  // Method.invoke and Field.get ask who calls them. Once they are inlined, that is known.
  Result caller_class() {
    if (!parser_.method_.is_caller_sensitive) return std::nullopt;
    for (const Parser* scope = parser_.caller_; scope != nullptr; scope = scope->caller_) {
      if (!only_forwards_calls(&scope->method_))
        return graph_.constant(Type::Reference, to_slot(scope->method_.holder->mirror()));
    }
    return std::nullopt;
  }

  // A method handle that is a constant need not count its calls, to get code of its own.
  Result is_compile_constant() {
    if (!arguments_[0]->is_constant() || !vm().flags.AggressiveInlining) return std::nullopt;
    return graph_.int_constant(1);
  }

  Result allocate_instance() {
    Klass* klass = constant_class(1);
    if (klass == nullptr || !klass->is_initialized() || !klass->layout.is_instance() ||
        klass->access.is_abstract())
      return std::nullopt;
    return parser_.allocate(klass, parser_.state_before(), {});
  }

  template <bool IsFull>
  Result fence() {
    return build_.add({.kind = Kind::Fence, .is_full_fence = IsFull}, {});
  }

  // The loop around it waits for another thread's store, so no load may be moved out of that loop.
  Result spin_wait() {
    if (target_.builtin != nullptr) return std::nullopt;  // it lets another thread have the turn
    return fence<false>();
  }

 private:
  Klass* constant_class(size_t index) const {
    const Node* mirror = arguments_[index];
    return mirror->is_constant() && mirror->root() != nullptr ? klass_of_mirror(mirror->object())
                                                              : nullptr;
  }

  Node* rounded(Node* x, RoundingMode mode) {
    return build_.add({.kind = Kind::Round, .type = Type::Double, .rounding = mode}, {x});
  }

  Node* assume_non_null(Node* object) {
    return build_.add({.kind = Kind::NonZero,
                       .type = Type::Reference,
                       .bet = Bet::Intrinsic,
                       .state = parser_.state_before()},
                      {object});
  }

  Node* copy_primitives(BasicType element);
  Result call_strict_math();
  Result access_through_unsafe();

  Parser& parser_;
  Builder& build_;
  Graph& graph_;
  const Method& target_;
  Vector<Node*> arguments_;
};

namespace {

struct Intrinsic {
  std::string_view holder;
  std::string_view name;  // with all its overloads
  Intrinsics::Result (Intrinsics::*expand)();
};

constexpr std::string_view math = "java/lang/Math";
constexpr std::string_view strict_math = "java/lang/StrictMath";
constexpr std::string_view integer = "java/lang/Integer";
constexpr std::string_view long_integer = "java/lang/Long";
constexpr std::string_view mirror = "java/lang/Class";
constexpr std::string_view reflection = "jdk/internal/reflect/Reflection";
constexpr std::string_view system = "java/lang/System";
constexpr std::string_view unsafe = "jdk/internal/misc/Unsafe";

using I = Intrinsics;
constexpr Intrinsic intrinsics[] = {
    {math, "sqrt", &I::unary<Kind::Sqrt>},
    {math, "abs", &I::absolute},
    {math, "min", &I::choose<Condition::Less>},
    {math, "max", &I::choose<Condition::Greater>},
    {math, "floor", &I::round<RoundingMode::Down>},
    {math, "ceil", &I::round<RoundingMode::Up>},
    {math, "rint", &I::round<RoundingMode::Nearest>},
    {math, "multiplyHigh", &I::binary<Kind::MulHigh>},
    {math, "sin", &I::leaf},
    {math, "cos", &I::leaf},
    {math, "tan", &I::leaf},
    {math, "log", &I::leaf},
    {math, "log10", &I::leaf},
    {math, "exp", &I::leaf},
    {math, "pow", &I::power},
    {math, "fma", &I::multiply_and_add},
    {math, "round", &I::round_to_nearest},
    {strict_math, "sqrt", &I::unary<Kind::Sqrt>},
    {"java/lang/Float", "floatToRawIntBits", &I::unary<Kind::Bitcast>},
    {"java/lang/Float", "intBitsToFloat", &I::unary<Kind::Bitcast>},
    {"java/lang/Double", "doubleToRawLongBits", &I::unary<Kind::Bitcast>},
    {"java/lang/Double", "longBitsToDouble", &I::unary<Kind::Bitcast>},
    {"java/lang/Character", "reverseBytes", &I::reverse_two_bytes},
    {"java/lang/Short", "reverseBytes", &I::reverse_two_bytes},
    {integer, "compare", &I::compare},
    {integer, "bitCount", &I::unary<Kind::BitCount>},
    {integer, "numberOfLeadingZeros", &I::unary<Kind::LeadingZeros>},
    {integer, "numberOfTrailingZeros", &I::unary<Kind::TrailingZeros>},
    {integer, "reverseBytes", &I::unary<Kind::ReverseBytes>},
    {integer, "rotateLeft", &I::binary<Kind::RotateLeft>},
    {integer, "rotateRight", &I::rotate_right},
    {long_integer, "compare", &I::compare},
    {long_integer, "bitCount", &I::unary<Kind::BitCount>},
    {long_integer, "numberOfLeadingZeros", &I::unary<Kind::LeadingZeros>},
    {long_integer, "numberOfTrailingZeros", &I::unary<Kind::TrailingZeros>},
    {long_integer, "reverseBytes", &I::unary<Kind::ReverseBytes>},
    {long_integer, "rotateLeft", &I::binary<Kind::RotateLeft>},
    {long_integer, "rotateRight", &I::rotate_right},
    {"java/lang/Object", "clone", &I::clone},
    {"java/lang/Object", "getClass", &I::get_class},
    {"java/lang/Object", "hashCode", &I::identity_hash},
    {"java/lang/StringLatin1", "equals", &I::latin1_equals},
    {"java/lang/Thread", "currentThread", &I::current_thread},
    {"java/lang/Thread", "onSpinWait", &I::spin_wait},
    {"java/lang/invoke/MethodHandleImpl", "isCompileConstant", &I::is_compile_constant},
    {"java/lang/ref/Reference", "get", &I::get_referent},
    {"java/lang/ref/Reference", "refersTo0", &I::leaf},
    {system, "arraycopy", &I::copy_array},
    {system, "identityHashCode", &I::identity_hash},
    {system, "nanoTime", &I::leaf},
    {system, "currentTimeMillis", &I::leaf},
    {mirror, "isInstance", &I::is_instance},
    {mirror, "isAssignableFrom", &I::ask_class},
    {mirror, "isArray", &I::ask_class},
    {mirror, "isInterface", &I::ask_class},
    {mirror, "isPrimitive", &I::ask_class},
    {mirror, "getSuperclass", &I::ask_class},
    {mirror, "isHidden", &I::ask_class},
    {mirror, "getModifiers", &I::ask_class},
    {reflection, "getClassAccessFlags", &I::ask_class},
    {reflection, "getCallerClass", &I::caller_class},
    {unsafe, "allocateInstance", &I::allocate_instance},
    {unsafe, "loadFence", &I::fence<false>},
    {unsafe, "storeFence", &I::fence<false>},
    {unsafe, "storeStoreFence", &I::fence<false>},
    {unsafe, "fullFence", &I::fence<true>},
};

}  // namespace

// Strings copy a few bytes at a time, so the checks would otherwise cost more than the copying.
Node* Intrinsics::copy_primitives(BasicType element) {
  const size_t element_size = info(element).size;
  Node* length = arguments_[4];
  Node* signs = length;
  for (const size_t side : {0, 2}) {
    Node* array = arguments_[side] = assume_non_null(arguments_[side]);
    Node* index = arguments_[side + 1];
    Node* room = build_.compute(Kind::Sub, build_.length_of(array), index);
    parser_.guard({Condition::GreaterOrEqual, room, length}, Bet::Intrinsic);
    signs = build_.compute(Kind::Or, signs, index);
  }
  parser_.guard({Condition::GreaterOrEqual, signs, graph_.int_constant(0)}, Bet::Intrinsic);
  if (vm().flags.UseArrayCopyStub) {
    parser_.add_checkpoint(parser_.bytecode_->bci);
    return build_.add(
        {.kind = Kind::CopyElements,
         .scale = static_cast<uint8_t>(std::countr_zero(element_size)),
         .offset = object_offsets::array_elements(element_size),
         .location = &info(element == BasicType::Boolean ? BasicType::Byte : element)},
        arguments_);
  }
  arguments_.push_back(graph_.int_constant(static_cast<int32_t>(element_size)));
  parser_.call_leaf(leaf_functions::copy_primitives, BasicType::Void, arguments_);
  return build_.add({Kind::Fence}, {});
}

// In JDK 17 most of StrictMath is native, and getting there through JNI takes longer than the work.
Intrinsics::Result Intrinsics::call_strict_math() {
  const void* function = target_.native_function;
  if (function == nullptr || target_.result_type != Type::Double) return std::nullopt;
  Node* operands[] = {graph_.long_constant(reinterpret_cast<int64_t>(function)), arguments_.front(),
                      arguments_.back()};
  return parser_.call_leaf(leaf_functions::strict_math, Type::Double, operands);
}

static bool may_be_referent(const Node& base, const Node& offset) {
  if (base.facts.klass != nullptr && base.facts.klass->is_array()) return false;
  return !offset.is_constant() || offset.is_constant(vm().pending_references->layout.referent);
}

// A store through Unsafe might change anything, so a Fence follows it. But a ByteBuffer's goes to
// an array of primitives, or outside the heap, and leaves the buffer's own fields alone. This gives
// the Node::location of such an access, or else null.
static const void* location_within(const Node& base) {
  if (!vm().flags.OptimizeUnsafe) return nullptr;
  if (base.is_constant(0)) return &info(Type::Void);
  const Klass* klass = base.facts.klass;
  if (klass == nullptr || klass->kind != KlassKind::PrimitiveArray) return nullptr;
  const BasicType element = type_of(klass->name->view().substr(1));
  return &info(element == BasicType::Boolean ? BasicType::Byte : element);
}

// Unsafe's hundreds of accessors differ in a verb, a type and a memory order.
Intrinsics::Result Intrinsics::access_through_unsafe() {
  const std::string_view name = target_.name->view();
  const std::string_view descriptor = target_.descriptor->view();
  constexpr std::string_view place = "(Ljava/lang/Object;J";
  if (target_.builtin == nullptr || !descriptor.starts_with(place) || arguments_.size() > 5)
    return std::nullopt;
  const bool reads_only = descriptor[place.size()] == ')';
  const BasicType storage =
      reads_only ? target_.result_type : type_of(descriptor.substr(place.size()));
  const bool is_plain =
      !name.ends_with("Volatile") && !name.ends_with("Release") && !name.ends_with("Opaque");
  const void* location = is_plain ? location_within(*arguments_[1]) : nullptr;
  const auto access = [&](Kind kind) {
    const Type type = kind == Kind::Store ? Type::Void : value_type(storage);
    return build_.add({.kind = kind,
                       .type = type,
                       .storage = storage,
                       .memory = Memory::Unknown,
                       .location = location},
                      std::span(arguments_).subspan(1));
  };

  if (name.starts_with("getAndAdd")) return access(Kind::FetchAndAdd);
  if (name.starts_with("getAndSet")) return access(Kind::Swap);
  if (name.starts_with("compareAndExchange")) return access(Kind::CompareAndSwap);
  if (name.starts_with("compareAndSet") || name.starts_with("weakCompareAndSet")) {
    return build_.truth_of({Condition::Equal, access(Kind::CompareAndSwap), arguments_[3]});
  }
  if (!name.starts_with(reads_only ? "get" : "put")) return std::nullopt;
  const bool needs_barrier = reads_only && storage == BasicType::Reference &&
                             barriers::kind == Barrier::Snapshot &&
                             may_be_referent(*arguments_[1], *arguments_[2]);
  Node* value = needs_barrier ? *leaf() : access(reads_only ? Kind::Load : Kind::Store);
  const bool is_volatile = name.ends_with("Volatile");
  if ((!reads_only && location == nullptr) || is_volatile || name.ends_with("Acquire"))
    build_.add({.kind = Kind::Fence, .is_full_fence = !reads_only && is_volatile}, {});
  return reads_only && storage == BasicType::Boolean ? build_.truth_of(build_.is_not_zero(value))
                                                     : value;
}

Intrinsics::Result Intrinsics::expand() {
  const std::string_view holder = target_.holder->name->view();
  for (const Intrinsic& intrinsic : intrinsics) {
    if (intrinsic.name == target_.name->view() && intrinsic.holder == holder)
      return (this->*intrinsic.expand)();
  }
  if (holder == strict_math) return call_strict_math();
  return holder == unsafe ? access_through_unsafe() : std::nullopt;
}

std::optional<Node*> try_intrinsic(Parser& parser, const Method& target, const CallSite& site) {
  if (!target.holder->loader->is_boot()) return std::nullopt;
  return Intrinsics(parser, target, site).expand();
}

}  // namespace cortado::ir
