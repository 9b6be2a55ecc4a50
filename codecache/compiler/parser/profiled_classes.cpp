// Using the classes that the profile has seen: at virtual calls, casts and array stores.
//
// Comparing an object's class with one known class takes one instruction. After that, the parser
// knows which method a call reaches and what any type test says.
#include <algorithm>

#include "codecache/compiler/ir/folding.hpp"
#include "codecache/compiler/parser/parser.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

// A class is worth a test of its own if it is at least this share of the receivers.
constexpr double worthwhile_share = 0.25;
constexpr uint32_t enough_samples = 10;

struct SeenReceiver {
  Klass* klass;
  Method* target;
  uint32_t count;
};

size_t classes_seen(const SiteProfile& site) {
  return std::ranges::count_if(site.receivers, [](const auto& row) { return row.klass != 0; });
}

// The profile is that of all the method's callers, and this one may be known to differ.
bool may_be(const Node* object, const Klass* klass) {
  return object->facts.klass == nullptr || klass->is_subtype_of(object->facts.klass);
}

// The bet that the site will see no class but those it has seen, if there is reason for one.
std::optional<Bet> bet_on_classes(const SiteProfile& site) {
  if (site.count < enough_samples) return std::nullopt;
  if (classes_seen(site) == 1 && !site.has_lost(Bet::SameReceiver)) return Bet::SameReceiver;
  if (classes_seen(site) == 2 && !site.has_lost(Bet::TwoReceivers) && vm().flags.UseTypeSpeculation)
    return Bet::TwoReceivers;
  return std::nullopt;
}

// The most frequent first.
Vector<SeenReceiver> seen_receivers(const SiteProfile& site, const Node* receiver,
                                    Method* resolved) {
  const size_t rows = vm().flags.UseTypeSpeculation ? std::size(site.receivers) : 2;
  Vector<SeenReceiver> seen;
  for (const SiteProfile::Receiver& row : std::span(site.receivers).first(rows)) {
    auto* klass = widen_pointer<Klass>(row.klass);
    if (klass == nullptr || !may_be(receiver, klass)) continue;
    if (Method* target = target_in(klass, resolved)) seen.push_back({klass, target, row.count});
  }
  std::ranges::stable_sort(seen, std::greater(), &SeenReceiver::count);
  return seen;
}

}  // namespace

// Null unless the instruction has seen just one class, and it is worth betting on that.
Klass* Parser::only_class_seen() const {
  const SiteProfile site = site_at(bytecode_->bci);
  return bet_on_classes(site) == Bet::SameReceiver ? widen_pointer<Klass>(site.receivers[0].klass)
                                                   : nullptr;
}

// Tests for the classes that the site has seen most, so that their methods can be inlined. With a
// bet, the last test is a check; otherwise all other classes get a virtual call.
Node* Parser::call_profiled(const CallSite& site, Method* resolved) {
  const SiteProfile profile = site_at(bytecode_->bci);
  Node* receiver = site.arguments[0];
  const Vector<SeenReceiver> seen = seen_receivers(profile, receiver, resolved);
  const std::optional<Bet> bet =
      seen.size() == classes_seen(profile) ? bet_on_classes(profile) : std::nullopt;
  double remaining = std::max(profile.count, 1U);
  const auto is_worth_a_test = [&](const SeenReceiver& row) {
    const double all = vm().flags.UseTypeSpeculation ? remaining : profile.count;
    return profile.count >= enough_samples && row.count >= worthwhile_share * all &&
           (row.target->builtin != nullptr || reason_not_to_inline(*row.target, site).empty());
  };

  Vector<OpenPath> results;
  for (const SeenReceiver& row : seen) {
    if (build_.block == nullptr || (!bet && !is_worth_a_test(row))) continue;
    CallSite narrowed = site;
    Block* otherwise = nullptr;
    if (bet && &row == &seen.back()) {
      narrowed.arguments[0] = cast_exactly(receiver, row.klass, *bet);
    } else {
      const Test differs{Condition::NotEqual, build_.klass_of(receiver),
                         graph_.int_constant(operand(row.klass))};
      otherwise = build_.branch(differs, std::clamp(1 - row.count / remaining, 0.001, 0.9));
      remaining = std::max(remaining - row.count, 1.0);
      if (build_.block != nullptr)
        narrowed.arguments[0] = build_.refine(receiver, {row.klass, true, true});
    }
    if (build_.block != nullptr) build_.leave(results, {call_direct(narrowed, row.target)});
    build_.block = otherwise;
  }
  if (build_.block != nullptr)
    build_.leave(results, {call_dispatched(site, resolved, classes_seen(profile) > 1)});
  const Vector<Node*> result = build_.join(std::move(results));
  return result.empty() ? nullptr : result[0];
}

// Searching an itable takes a loop, so for an interface it pays to bet on the only class seen. An
// object that has always been of the very class that is tested will hardly change either.
Node* Parser::cast_to_profiled_class(Node* object) {
  if (object->facts.is_exact) return object;
  const SiteProfile site = site_at(bytecode_->bci);
  const bool speculates = vm().flags.UseTypeSpeculation;
  if (speculates && site.count >= enough_samples && !site.has_seen_null && !has_lost(Bet::NotNull))
    object = non_zero(object);
  Klass* seen = only_class_seen();
  if (seen == nullptr) return object;
  const Klass* tested = instruction_.pointer_a<Klass>();
  const bool is_slow = tested->depth >= Klass::display_size;
  const bool pays =
      tested->is_interface() || (speculates && (is_slow || seen == tested) && may_be(object, seen));
  return pays ? cast_exactly(object, seen) : object;
}

// The exact class of an array that is about to get the object, or null if a bet would not pay.
const Klass* Parser::assume_class_of_array(Node* array, Node* object) {
  if (!vm().flags.UseTypeSpeculation || object->is_constant(0) || is_element_of(object, array))
    return nullptr;
  if (Klass* seen = only_class_seen();
      seen != nullptr && !array->facts.is_exact && may_be(array, seen))
    array = cast_exactly(array, seen);
  return array->facts.is_exact && array->facts.klass->is_array() ? array->facts.klass : nullptr;
}

}  // namespace cortado::ir
