// The life of an InlineCache (compiled_code.hpp).
//
//   clean --first call that reaches compiled code--> bound to that class and that nmethod
//     ^                                                     |
//     +------- the sweeper, once the nmethod is out of use -+
//
// Receivers of other classes go through the vtable or the itable.
#include <atomic>

#include "codecache/broker/compile_broker.hpp"
#include "codecache/runtime_functions.hpp"
#include "vm/classfile/linking/resolution.hpp"

namespace cortado {
namespace {

void bind(InlineCache& cache, const Klass* receiver, const Nmethod* target) {
  uint32_t klass = 0;
  std::atomic_ref(cache.klass).compare_exchange_strong(klass, narrow_pointer(receiver));
  if (klass == 0 || klass == narrow_pointer(receiver))
    std::atomic_ref(cache.entry).store(target->entry());
}

}  // namespace

const std::byte* InlineCache::target() const {
  const void* current = std::atomic_ref(const_cast<const void*&>(entry)).load();
  return current == stubs.bind_inline_cache ? nullptr : static_cast<const std::byte*>(current);
}

void InlineCache::clean() { std::atomic_ref(entry).store(stubs.bind_inline_cache); }

void InlineCache::forget_class() {
  *this = {0, resolved, stubs.bind_inline_cache, stubs.bind_inline_cache};
}

// No map describes the arguments here. That is safe because only a selection that fails can
// collect.
bool cortado_bind_inline_cache(CompiledExit* exit) noexcept {
  return call_out(exit, [&](JavaThread&) {
    CodeCache& code_cache = CompileBroker::current()->code_cache();
    InlineCache& cache = *code_cache.writable(
        from_slot<const InlineCache*>(exit->registers[second_scratch_register]));
    Klass* receiver = from_slot<Object*>(exit->argument(0))->klass();
    auto* resolved = widen_pointer<Method>(cache.resolved);
    Method* target = select_for_running_call(receiver, resolved);

    // A target that is interpreted now is likely to be compiled soon; a native one never is.
    const Nmethod* code = code_cache.code_for(*target);
    if (code != nullptr) bind(cache, receiver, code);
    if (cache.miss == stubs.bind_inline_cache &&
        (code != nullptr || target->builtin != nullptr || target->access.is_native())) {
      std::atomic_ref(cache.miss)
          .store(resolved->holder->is_interface() ? stubs.itable_lookup : stubs.vtable_lookup);
    }
    return to_slot(target);
  });
}

}  // namespace cortado
