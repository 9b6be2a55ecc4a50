#include "services/stepper/following/footsteps.hpp"

#include <algorithm>
#include <ranges>

#include "vm/base/format.hpp"
#include "vm/oops/klass.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::stepper {
namespace {

Culprit culprit_at(const JavaFrame& frame, const std::optional<Bytecode>& store) {
  Culprit culprit{.instruction = store ? store->to_string(frame.method->holder->pool) : "",
                  .place = describe_place(frame),
                  .is_jdk = !is_program_method(*frame.method)};
  JavaFrame own = frame;
  if (culprit.is_jdk) {
    const JavaThread* thread = Scheduler::get().running().java;
    const std::optional<Frame> caller = thread ? newest_program_frame(*thread) : std::nullopt;
    if (!caller) return culprit;
    own = static_cast<const JavaFrame&>(*caller);
    culprit.place += ", called from " + describe_line(*own.method, own.bci);
  }
  culprit.source = source_of(own.method->holder);
  if (const int line = own.method->line_at(own.bci); line >= 0) culprit.line = line;
  return culprit;
}

}  // namespace

std::vector<Footsteps::Step>& Footsteps::trail() {
  const int running = Scheduler::get().running().id;
  if (trail_ == nullptr || thread_ != running) trail_ = &by_thread_[thread_ = running];
  return *trail_;
}

void Footsteps::add(const Frame& top) {
  constexpr size_t most_frames = 32;
  std::vector<Step>& steps = trail();
  const auto same = std::find_if(steps.rbegin(), steps.rend(),
                                 [&](const Step& step) { return step.frame.id == top.id; });
  if (same != steps.rend()) steps.erase(same.base() - 1, steps.end());
  if (steps.size() == most_frames) steps.erase(steps.begin());
  steps.push_back({top, top.is_compiled()});
}

bool Footsteps::may_have_stored() {
  const std::vector<Step>& steps = trail();
  if (steps.empty() || steps.back().is_compiled) return true;
  const JavaFrame& frame = steps.back().frame;
  const auto opcode = static_cast<Opcode>(frame.method->code[frame.bci]);
  const bool is_array_store = opcode >= Opcode::iastore && opcode <= Opcode::sastore;
  const bool may_resolve = opcode >= Opcode::ldc && opcode <= Opcode::ldc2_w;
  return is_array_store || may_resolve || opcode >= Opcode::ireturn;
}

std::optional<Bytecode> Footsteps::Step::find(IsStore matches) const {
  const Method& method = *frame.method;
  const int line = method.line_at(frame.bci);
  for (int bci = frame.bci; bci < std::ssize(method.code) && method.line_at(bci) == line;) {
    const Bytecode bytecode(method.code, bci);
    if (matches(method, bytecode)) return bytecode;
    if (!is_compiled) break;
    bci = bytecode.next_bci;
  }
  return std::nullopt;
}

Culprit Footsteps::blame(IsStore is_store) {
  const std::vector<Step>& steps = trail();
  if (steps.empty()) return {.place = "the VM", .is_jdk = true};
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    // An interpreted caller would have come by before it made a store.
    if (step != steps.rbegin() && !step->is_compiled) break;
    if (const std::optional<Bytecode> store = step->find(is_store))
      return culprit_at(step->frame, store);
    if (!step->find([](const Method&, const Bytecode& each) { return each.is_return(); })) break;
  }
  // What is left is a call of code that does not come by: native code, or the VM's.
  const Step& last = steps.back();
  return culprit_at(
      last.frame, last.find([](const Method&, const Bytecode& each) { return each.is_invoke(); }));
}

void Footsteps::clear() {
  by_thread_.clear();
  trail_ = nullptr;
}

}  // namespace cortado::stepper
