// Which calls to inline. It saves the call, and above all lets the callee be optimized with what
// the caller knows. The price is code size, so it goes to small methods and to hot call sites.
#include <algorithm>

#include "codecache/compiler/compilation_observer.hpp"
#include "codecache/compiler/parser/parser.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

constexpr size_t trivial_size = 8;
constexpr size_t modest_size = 140;
constexpr uint32_t small_code_size = 600;
constexpr double hot_frequency = 0.2;
// In nodes: past the first only small methods are inlined, and past the second only trivial ones.
constexpr int budget_for_large_methods = 1500;
constexpr int budget_for_small_methods = 4000;
// A short recursive method is little but calls, so it is inlined into itself several times.
constexpr size_t short_recursion_size = 70;
constexpr int most_recursive_copies = 3;
constexpr int budget_for_recursion = 500;

// A few bytecodes may stand for a great deal of inlined code. Beside that, a call is cheap, while
// compiling it all again for each caller is not.
bool is_big(uint32_t code_size, double frequency) {
  constexpr double in_a_loop = 1.5;
  const uint32_t most_bytes = frequency < in_a_loop ? 1500 : 4000;
  return code_size > most_bytes;
}

}  // namespace

// Empty if there is none. The words are HotSpot's where it has some.
std::string_view Parser::reason_not_to_inline(const Method& target, const CallSite& site) const {
  const Flags& flags = vm().flags;
  if (target.access.is_native() || target.builtin != nullptr) return "native method";
  const DecodedMethod* decoded = target.decoded;
  if (decoded == nullptr) return "never executed";
  if (!flags.Inline || !context_.compilation.request.may_inline(target))
    return "disallowed by CompileCommand";
  if (target.is_dont_inline) return "don't inline by annotation";
  if (decoded->has_subroutines || decoded->body[0].watch == Watch::Observe) return "not compilable";

  int frame_slots = target.max_locals + target.max_stack;
  int levels = 0;  // a method handle's plumbing does not count
  int activations = 0;
  for (const Parser* scope = this; scope != nullptr; scope = scope->caller_) {
    frame_slots +=
        scope->method_.max_locals + scope->method_.max_stack + frame_layout::header_slots;
    levels += scope->method_.is_force_inline ? 0 : 1;
    activations += &scope->method_ == &target ? 1 : 0;
  }
  if (depth_ >= max_inline_depth || frame_slots > max_frame_slots) return "inlining too deep";
  if (flags.AggressiveInlining && is_worth_more(target, site, activations)) return "";
  return levels > flags.MaxInlineLevel ? "inlining too deep" : weigh_size(target, activations);
}

// The calls that gain more from inlining than the size of their bytecode suggests.
bool Parser::is_worth_more(const Method& target, const CallSite& site, int activations) const {
  const size_t size = target.code.size();
  const int nodes = graph_.node_count();
  const bool is_hot = build_.block->frequency >= hot_frequency && !build_.block->is_cold;
  if (size > static_cast<size_t>(vm().flags.FreqInlineSize) || nodes > budget_for_small_methods ||
      depth_ > vm().flags.MaxInlineLevel * 3 / 2)
    return false;
  const uint32_t code_size = context_.compilation.request.code_size_of(target);
  if (activations == 0 && is_hot && code_size != 0 && code_size <= small_code_size) return true;
  if (size > modest_size) return false;
  if (activations > 0 && activations <= most_recursive_copies && size <= short_recursion_size &&
      nodes <= budget_for_recursion && !build_.block->is_cold)
    return true;
  // With a lambda of its own, the callee is not the code that was compiled for all the others.
  const bool gets_a_lambda = std::ranges::any_of(site.arguments, [](const Node* argument) {
    return argument != nullptr && argument->facts.is_exact && argument->facts.klass->is_hidden;
  });
  if (activations > 0) return activations == 1 && is_hot && gets_a_lambda;
  if (size <= trivial_size || (is_hot && gets_a_lambda)) return true;
  // Even a rare call would make the object escape, and then it is allocated on every path.
  return !is_big(code_size, build_.block->frequency) &&
         std::ranges::any_of(site.arguments, [&](Node* argument) {
           return context_.fresh.may_be_removable(argument);
         });
}

std::string_view Parser::weigh_size(const Method& target, int activations) const {
  const Flags& flags = vm().flags;
  const size_t size = target.code.size();
  const int nodes = graph_.node_count();
  if (size <= trivial_size && activations == 0) return "";
  if (nodes > budget_for_small_methods) return "size > DesiredMethodLimit";
  if (target.is_force_inline && size <= max_bytecode_size) return "";
  if (activations > 1) return "recursive inlining is too deep";
  if (build_.block->is_cold) return "low call site frequency";
  if (is_big(context_.compilation.request.code_size_of(target), build_.block->frequency))
    return "already compiled into a big method";
  if (size <= static_cast<size_t>(flags.MaxInlineSize)) return "";
  if (build_.block->frequency < hot_frequency) return "too big";
  if (size > static_cast<size_t>(flags.FreqInlineSize)) return "hot method too big";
  return nodes > budget_for_large_methods ? "size > DesiredMethodLimit" : "";
}

// For -XX:+PrintInlining and the stepper. `reason` is empty if the call is inlined.
void Parser::report_inlining(const Method& target, std::string_view reason) const {
  Compilation& compilation = context_.compilation;
  if (compilation.request.print_inlining) {
    compilation.listing +=
        format("{:{}}@ {:<3} {}::{} ({} bytes)   {}\n", "", 30 + 2 * depth_, bytecode_->bci,
               target.holder->external_name(), target.name->view(), target.code.size(),
               reason.empty() ? "inline" : reason);
  }
  if (auto* observer = observer_of(compilation))
    observer->decided_on(method_, bytecode_->bci, target, depth_, reason);
}

bool Parser::decide_to_inline(const Method& target, const CallSite& site) {
  const std::string_view reason = reason_not_to_inline(target, site);
  report_inlining(target, reason);
  if (!reason.empty()) return false;
  context_.compilation.inlined_bytes += target.code.size();
  return true;
}

}  // namespace cortado::ir
