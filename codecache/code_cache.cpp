#include "codecache/code_cache.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "codecache/compilation_policy.hpp"
#include "codecache/compiled_frames.hpp"
#include "interpreter/instruction.hpp"
#include "vm/base/check.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/oops/members.hpp"
#include "vm/runtime/roots/roots.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

using enum NmethodState;

// A jump into flushed code then stops at once, instead of running what used to be there.
constexpr int x86_breakpoint = 0xcc;

// The arrows of the two diagrams in sweeper.hpp. Unloading may flush any code that is not entrant.
bool may_follow(NmethodState previous, NmethodState next) {
  switch (previous) {
    case New: return next == InUse;
    case InUse: return next == Disconnected || next == NotEntrant;
    case Disconnected: return next == InUse || next == NotEntrant;
    case NotEntrant: return next == Zombie || next == Flushed;
    case Zombie: return next == MarkedForReclamation || next == Flushed;
    case MarkedForReclamation: return next == Flushed;
    case Flushed: break;
  }
  return false;
}

// Decides where calls of the method go from now on: `entry` is for interpreted callers, and
// `compiled_entry` for compiled ones. A loop's code has neither, as it is looked up at each report.
void point_method_at(const Nmethod& code, NmethodState state) {
  if (code.is_osr()) return;
  Method& method = code.method();
  if (state == InUse) {
    method.compiled_entry = code.entry();
    method.entry = entry_stub(Op::CallCompiled);
  } else {
    if (state == Disconnected) report_next_call(method);  // so that one call reconnects it
    method.entry = method.decoded.load()->instructions.data();
    method.compiled_entry = stubs.c2i;
  }
}

}  // namespace

CodeCache::CodeCache() : heap_(vm().flags.ReservedCodeCacheSize) { current_ = this; }

Nmethod* CodeCache::code_for(const Method& method) const {
  Nmethod* code = entrant_code(method, Nmethod::no_osr);
  return code != nullptr && code->is_in_use() ? code : nullptr;
}

Nmethod* CodeCache::osr_code_for(const Method& method, int bci) const {
  if (!has_entrant_code(method, bci)) return nullptr;
  const MutexLock lock(mutex_);
  Nmethod* code = entrant_code(method, bci);
  return code != nullptr && code->is_in_use() ? code : nullptr;
}

CodeCache::Installation CodeCache::install(std::unique_ptr<Nmethod> owned) {
  const MemoryTagScope tag(MemoryTag::Code);
  const MutexLock lock(mutex_);
  Nmethod& code = *owned;
  if (!claim_dependencies(code) || code.has_outdated_call_site())
    return Installation::DependencyBroken;
  code.start_ = heap_.allocate(code.size(), &code);
  if (code.start_ == nullptr) {
    return heap_.largest_hole() < code.size() ? Installation::NoRoom : Installation::NoMemory;
  }
  std::ranges::copy(std::exchange(code.code_.bytes, {}), writable(code.start_));
  nmethods_[heap_.offset_of(code.start_)] = std::move(owned);
  for (Object** reference : code.references()) vm().strong_roots->make_conditional(reference);
  if (!code.code_.call_sites.empty()) users_of_call_sites_.push_back(&code);
  totals_.compiled_methods++;
  totals_.compiled_bytes += code.size();
  totals_.peak_used = std::max(totals_.peak_used, heap_.used());

  if (Nmethod* older = entrant_code(code.method(), code.osr_bci())) {
    change_state(*older, NotEntrant, "newer code replaces it");
  }
  attach(code);
  change_state(code, InUse, "it was compiled");
  return Installation::Done;
}

bool CodeCache::reconnect(const Method& method, int osr_bci) {
  if (!has_entrant_code(method, osr_bci)) return false;
  const MutexLock lock(mutex_);
  Nmethod* code = entrant_code(method, osr_bci);
  if (code == nullptr) return false;
  if (!code->is_in_use()) change_state(*code, InUse, "it was called again");
  code->last_wanted_in = traversal;
  return true;
}

bool CodeCache::invalidate(const Method& method, std::string_view reason) {
  const MutexLock lock(mutex_);
  CompilationRecord* record = method.compilation;
  if (record == nullptr) return false;
  bool had_code = false;
  for (CompilationRecord::Target* target : {&record->whole, &record->loops}) {
    while (Nmethod* code = target->code) {
      invalidate(*code, reason);
      had_code = true;
    }
  }
  return had_code;
}

// All of it happens within the operation. So a second caller, which still sees `has_dependents`,
// waits behind the first, and nobody runs between the last look at a stack and the clearing.
void CodeCache::invalidate_dependents(Method& method) {
  const auto is_dependent = [&](const Nmethod& code) { return code.depends_on(method); };
  vm().vm_thread->execute("Deoptimize", [&] {
    invalidate_with_frames(is_dependent, format("a class now overrides {}", compiled_name(method)));
    method.has_dependents = false;
  });
}

// The new target is stored before this takes the lock, and `install` looks at it under the lock.
void CodeCache::check_call_sites() {
  {
    const MutexLock lock(mutex_);
    if (std::ranges::none_of(users_of_call_sites_, &Nmethod::has_outdated_call_site)) return;
  }
  vm().vm_thread->execute("Deoptimize", [&] {
    invalidate_with_frames([](const Nmethod& code) { return code.has_outdated_call_site(); },
                           "a call site has a new target");
    const MutexLock lock(mutex_);
    std::erase_if(users_of_call_sites_,
                  [](const Nmethod* code) { return code->has_outdated_call_site(); });
  });
}

// At a safepoint.
void CodeCache::invalidate_with_frames(FunctionRef<bool(const Nmethod&)> is_wrong,
                                       std::string_view reason) {
  {
    const MutexLock lock(mutex_);
    for_each([&](Nmethod& code) {
      if (code.is_entrant() && is_wrong(code)) invalidate(code, reason);
    });
  }
  deoptimize_frames(is_wrong);
}

CodeCacheStatistics CodeCache::statistics() {
  const MutexLock lock(mutex_);
  CodeCacheStatistics now = totals_;
  now.capacity = heap_.capacity();
  now.used = heap_.used();
  now.free = heap_.free();
  now.largest_hole = heap_.largest_hole();
  now.live_methods = size();
  for_each([&](const Nmethod& code) { now.live_bytes += code.size(); });
  now.in_use = count(InUse);
  now.disconnected = count(Disconnected);
  now.not_entrant = count(NotEntrant);
  now.zombie = count(Zombie);
  now.marked = count(MarkedForReclamation);
  return now;
}

void CodeCache::change_state(Nmethod& code, NmethodState next, std::string_view reason) {
  const NmethodState previous = code.state_;
  check(may_follow(previous, next), "an nmethod skipped a state");
  announce(code, next, reason);
  if (previous != New) counts_[static_cast<size_t>(previous)]--;
  counts_[static_cast<size_t>(next)]++;
  code.state_ = next;
  code.state_changed_in = traversal;

  // The method must forget the code before `detach` makes its entry bounce back to the method.
  if (previous == InUse || next == InUse) point_method_at(code, next);
  if (next == InUse) code.last_wanted_in = traversal;
  if (next == InUse && previous == Disconnected) reconnects_++;
  if (next == NotEntrant) detach(code);
  if (next == Flushed) flush(code);
}

void CodeCache::invalidate(Nmethod& code, std::string_view reason) {
  CompilationPolicy::note_invalidated(code.method(), code.osr_bci());
  change_state(code, NotEntrant, reason);
}

int CodeCache::clean_inline_caches(const Nmethod& caller) {
  // A zombie never runs again, so nothing keeps what its caches point at from being flushed.
  if (!caller.may_have_frames()) return 0;
  int cleaned = 0;
  for (const InlineCache& cache : caller.inline_caches()) {
    const std::byte* target = cache.target();
    if (target == nullptr) continue;
    const Nmethod* callee = find(target);
    check(callee != nullptr && callee->entry() == target, "an inline cache outlived its target");
    if (callee->is_in_use()) continue;
    writable(&cache)->clean();
    cleaned++;
  }
  return cleaned;
}

void CodeCache::for_each(FunctionRef<void(Nmethod&)> action) {
  for (const auto& [offset, code] : nmethods_) action(*code);
}

Nmethod* CodeCache::first_from(size_t offset) {
  const auto found = nmethods_.lower_bound(offset);
  return found == nmethods_.end() ? nullptr : found->second.get();
}

// For loops it may be another one's. This spares most reports the lock.
bool CodeCache::has_entrant_code(const Method& method, int osr_bci) {
  CompilationRecord* record = method.compilation;
  return record != nullptr && record->target(osr_bci).code != nullptr;
}

Nmethod* CodeCache::entrant_code(const Method& method, int osr_bci) {
  CompilationRecord* record = method.compilation;
  Nmethod* code = record == nullptr ? nullptr : record->target(osr_bci).code.load();
  while (code != nullptr && code->osr_bci() != osr_bci) code = code->next_of_method_;
  return code;
}

// Linking sets `is_overridden` and then reads `has_dependents`. We do the reverse, so at least one
// side sees the other's write.
bool CodeCache::claim_dependencies(const Nmethod& code) {
  return std::ranges::all_of(code.code_.dependencies, [](Method* method) {
    method->has_dependents = true;
    return !method->is_overridden;
  });
}

void CodeCache::attach(Nmethod& code) {
  CompilationRecord& record = CompilationRecord::of(code.method());
  record.newest_compile_id = code.compile_id();
  CompilationRecord::Target& target = record.target(code.osr_bci());
  code.next_of_method_ = target.code.load();
  target.code = &code;
}

void CodeCache::detach(Nmethod& code) {
  std::atomic<Nmethod*>* link = &CompilationRecord::of(code.method()).target(code.osr_bci()).code;
  while (*link != &code) link = &link->load()->next_of_method_;
  *link = code.next_of_method_.load();
  // Only the interpreter enters a loop's code, and it looks the code up each time.
  if (!code.is_osr()) redirect_entry(writable(code.entry()));
}

void CodeCache::announce(const Nmethod& code, NmethodState next, std::string_view reason) const {
  const Method& method = code.method();
  CORTADO_POST(NmethodStateChange, .sweep_id = traversal, .compile_id = code.compile_id(),
               .previous = name_of(code.state()), .state = name_of(next), .reason = reason,
               .method = compiled_name(method), .osr_bci = code.osr_bci(),
               .attributes = compile_attributes(method, code.osr_bci()),
               .bytecode_size = method.code.size(), .offset = heap_.offset_of(code.code_start()),
               .size = code.size());
}

void CodeCache::flush(Nmethod& code) {
  std::erase(users_of_call_sites_, &code);
  totals_.flushed_methods++;
  totals_.flushed_bytes += code.size();
  std::memset(writable(code.code_start()), x86_breakpoint, code.size());
  heap_.release(code.code_start(), code.size());
  nmethods_.erase(heap_.offset_of(code.code_start()));
}

}  // namespace cortado
