// The life of an InlineCache (code/compiled_code.hpp).
//
//   clean --first call that reaches compiled code--> bound to that class and that nmethod
//     ^                                                     |
//     +------- the sweeper, once the nmethod is out of use -+
//
// Receivers of other classes go through the vtable or the itable.
//
// The invariant: `entry` is either the stub that binds, or code of the method that `klass` selects.
// Compiled code reads the two fields one after the other, with no lock. That is safe because
// `klass` is set only once, and cleaning keeps it. If it could change, a thread might compare with
// the old class and then call the new class's method. Only forget_class resets it, while the world
// is stopped.
#include <atomic>

#include "codecache/code/runtime_functions.hpp"
#include "codecache/code_cache.hpp"
#include "vm/classfile/linking/resolution.hpp"

namespace cortado {

const std::byte* InlineCache::target() const {
  const void* current = std::atomic_ref(const_cast<const void*&>(entry)).load();
  return current == stubs.bind_inline_cache ? nullptr : static_cast<const std::byte*>(current);
}

void InlineCache::clean() { std::atomic_ref(entry).store(stubs.bind_inline_cache); }

void InlineCache::forget_class() {
  *this = {0, resolved, stubs.bind_inline_cache, stubs.bind_inline_cache};
}

// Called by the stub that binds, in the middle of a call: the receiver is argument 0, and r11 has
// the cache. It selects the method, and the stub goes on to it.
//
// No reference map describes the arguments here, so a collection would not update them. That is
// safe because only a selection that fails can collect, and the call is then never made.
bool cortado_bind_inline_cache(CompiledExit* exit) noexcept {
  return call_out(exit, [&](JavaThread&) {
    CodeCache& code_cache = CodeCache::current();
    InlineCache& cache = *code_cache.writable(
        from_slot<const InlineCache*>(exit->registers[second_scratch_register]));
    Klass* receiver = from_slot<Object*>(exit->argument(0))->klass();
    auto* resolved = widen_pointer<Method>(cache.resolved);
    Method* target = select_for_running_call(receiver, resolved);

    // Only code in use is bound, and no safepoint comes between this test and the store. So once a
    // scan has followed an nmethod's going out of use, no new pointer to it can appear.
    const Nmethod* code = code_cache.code_for(*target);
    if (code != nullptr) {
      // Of two threads that race with different classes, one wins. The other leaves `entry` alone.
      uint32_t earlier = 0;
      std::atomic_ref(cache.klass).compare_exchange_strong(earlier, narrow_pointer(receiver));
      if (earlier == 0 || earlier == narrow_pointer(receiver)) {
        std::atomic_ref(cache.entry).store(code->entry());
      }
    }

    // From now on a miss looks in a table, and no longer comes here. But while the target is only
    // interpreted, we want the calls to come back: it is likely to be compiled soon, and can then
    // be bound. A native method never is.
    if (cache.miss == stubs.bind_inline_cache &&
        (code != nullptr || target->builtin != nullptr || target->access.is_native())) {
      std::atomic_ref(cache.miss)
          .store(resolved->holder->is_interface() ? stubs.itable_lookup : stubs.vtable_lookup);
    }
    return to_slot(target);
  });
}

}  // namespace cortado
