// What a full collection does to the code cache, while the world is stopped.
#include <algorithm>
#include <vector>

#include "codecache/code_cache.hpp"
#include "codecache/compilation_policy.hpp"
#include "codecache/sweeper.hpp"
#include "vm/classfile/loading/unloading.hpp"

namespace cortado {
namespace {

// Empty if the code can stay. That of a running nmethod always is, since marking saw to it.
std::string_view reason_to_unload(const Nmethod& code, LivenessTest is_live) {
  if (is_dying(code.method().holder)) return "its class is unloaded";
  if (!std::ranges::all_of(code.cohorts(), &Cohort::is_reached)) {
    return "a class that it mentions is unloaded";
  }
  const auto is_dead = [&](Object** reference) { return !is_live(*reference); };
  return std::ranges::any_of(code.references(), is_dead) ? "an object that it mentions is dead"
                                                         : "";
}

}  // namespace

void Sweeper::unload_code(LivenessTest is_live) {
  const MutexLock lock(cache_.mutex());
  std::vector<Nmethod*> doomed;
  cache_.for_each([&](Nmethod& code) {
    const std::string_view reason = reason_to_unload(code, is_live);
    if (reason.empty()) return;
    doomed.push_back(&code);
    if (!code.is_entrant()) return;
    CompilationPolicy::note_failed(code.method(), code.osr_bci(), /*may_succeed_later=*/true);
    cache_.change_state(code, NmethodState::NotEntrant, reason);
  });
  if (doomed.empty()) return;

  cache_.for_each([&](const Nmethod& caller) {
    statistics_.inline_caches_cleaned += cache_.clean_inline_caches(caller);
  });
  statistics_.methods_unloaded += std::ssize(doomed);
  for (Nmethod* code : doomed) flush(*code, reason_to_unload(*code, is_live));
}

// The next class at that address would pass the cache's test.
void Sweeper::forget_dying_receivers() {
  const MutexLock lock(cache_.mutex());
  cache_.for_each([&](const Nmethod& caller) {
    for (const InlineCache& cache : caller.inline_caches()) {
      if (cache.klass != 0 && is_dying(widen_pointer<Klass>(cache.klass))) {
        cache_.writable(&cache)->forget_class();
      }
    }
  });
}

}  // namespace cortado
