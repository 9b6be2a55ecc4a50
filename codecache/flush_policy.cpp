#include "codecache/flush_policy.hpp"

#include <algorithm>
#include <utility>

#include "codecache/compilation_policy.hpp"
#include "codecache/nmethod.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

constexpr std::string_view policy_names[] = {"none", "all", "oldest", "coldest", "learning"};

// Half of the bytes, since room is what we are after.
std::vector<Nmethod*> first_half(const std::vector<Nmethod*>& ranked) {
  size_t total = 0;
  for (const Nmethod* code : ranked) total += code->size();
  std::vector<Nmethod*> half;
  for (size_t taken = 0; taken < total / 2; taken += half.back()->size()) {
    half.push_back(ranked[half.size()]);
  }
  return half;
}

// How often this method's code was given up before, or could not be installed.
int setbacks_of(const Nmethod& code) {
  return CompilationRecord::of(code.method()).target(code.osr_bci()).setbacks;
}

std::vector<Nmethod*> choose_by_experience(std::vector<Nmethod*> in_use) {
  // BEGIN PROJECT choose
  // A method that has had to be compiled again was wanted after a pause, and may well be again.
  std::ranges::sort(in_use, {}, [](const Nmethod* code) {
    return std::pair(setbacks_of(*code) > 0, code->compile_id());
  });
  return first_half(in_use);
  // END PROJECT
}

}  // namespace

std::string_view name_of(FlushPolicy policy) { return policy_names[static_cast<size_t>(policy)]; }

FlushPolicy flush_policy_of(const Flags& flags) {
  const auto* found = std::ranges::find(policy_names, flags.CodeCacheFlushPolicy);
  if (found == std::end(policy_names)) {
    throw StartupError{
        format("Improperly specified VM option 'CodeCacheFlushPolicy={}'\nGive none, all, oldest, "
               "coldest or learning.",
               flags.CodeCacheFlushPolicy)};
  }
  if (!flags.UseCodeCacheFlushing) return FlushPolicy::None;
  return static_cast<FlushPolicy>(found - std::begin(policy_names));
}

std::vector<Nmethod*> choose_victims(FlushPolicy policy, std::vector<Nmethod*> in_use) {
  switch (policy) {
    case FlushPolicy::None: return {};
    case FlushPolicy::All: return in_use;
    case FlushPolicy::Oldest: std::ranges::sort(in_use, {}, &Nmethod::compile_id); break;
    case FlushPolicy::Coldest:
      std::ranges::sort(in_use, {}, [](const Nmethod* code) {
        return std::pair(code->last_wanted_in, code->compile_id());
      });
      break;
    case FlushPolicy::Learning: return choose_by_experience(std::move(in_use));
  }
  return first_half(in_use);
}

}  // namespace cortado
