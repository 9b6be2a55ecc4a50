#include "codecache/flush_policy.hpp"

#include <algorithm>
#include <utility>

#include "codecache/nmethod.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

constexpr std::string_view policy_names[] = {"none", "all", "oldest", "coldest"};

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

}  // namespace

std::string_view name_of(FlushPolicy policy) { return policy_names[static_cast<size_t>(policy)]; }

FlushPolicy flush_policy_of(const Flags& flags) {
  const auto* found = std::ranges::find(policy_names, flags.CodeCacheFlushPolicy);
  if (found == std::end(policy_names)) {
    throw StartupError{format(
        "Improperly specified VM option 'CodeCacheFlushPolicy={}'\nGive none, all, oldest or "
        "coldest.",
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
  }
  return first_half(in_use);
}

}  // namespace cortado
