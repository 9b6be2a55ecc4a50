// The code cache: every nmethod, and the ways to find one.
//
//   a return address   --find-->          its nmethod, in any state
//   a method           --code_for-->      the nmethod that its calls go to
//   a method's loop    --osr_code_for-->  the nmethod that can take over a running frame
//
// The cache carries out changes of state. The sweeper and the compilation policy decide on them.
//
// Callers are in the VM or at a safepoint. A pointer to an nmethod that was in use stays good until
// its holder next stops for a safepoint, and one to an nmethod on the holder's own stack for as
// long as the frame is there.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <string_view>

#include "codecache/code_heap.hpp"
#include "codecache/nmethod.hpp"
#include "codecache/statistics.hpp"
#include "vm/base/sync/mutex.hpp"

namespace cortado {

class CodeCache {
 public:
  enum class Installation : uint8_t { Done, NoRoom, NoMemory, DependencyBroken };

  // The number of the sweeper's latest traversal: the clock by which nmethods age.
  std::atomic<int64_t> traversal = 0;

  CodeCache();
  ~CodeCache() { current_ = nullptr; }

  // There is one whenever there is compiled code, which is when the stubs and stack walks ask.
  static CodeCache& current() { return *current_; }

  // These three take no lock.
  Nmethod* find(const void* pc) const { return heap_.owner_of(pc); }
  template <class T>
  T* writable(const T* in_code) const {
    return reinterpret_cast<T*>(heap_.writable(in_code));
  }
  Nmethod* code_for(const Method& method) const;

  // These take the lock.
  Nmethod* osr_code_for(const Method& method, int bci) const;
  // Puts the code to use, in place of any older code for the same method or loop.
  Installation install(std::unique_ptr<Nmethod> owned);
  // Says whether there is code for the method or loop, and puts it back to use if need be.
  bool reconnect(const Method& method, int osr_bci);
  // Makes all the method's own code not entrant. Says whether it had any.
  bool invalidate(const Method& method, std::string_view reason);
  // A class now overrides `method`. Gives up all code that relied on the opposite, and deoptimizes
  // its frames. Stops for a safepoint.
  void invalidate_dependents(Method& method);
  // The same, after a call site has got a new target. It stops only if some code has the old one.
  void check_call_sites();
  CodeCacheStatistics statistics();

  // The rest needs the lock held.
  Mutex& mutex() { return mutex_; }
  // A change to Flushed destroys the nmethod.
  void change_state(Nmethod& code, NmethodState next, std::string_view reason);
  // Makes entrant code not entrant, for being wrong and not for want of room.
  void invalidate(Nmethod& code, std::string_view reason);
  // Makes the call sites in `caller` forget code that is not in use. Returns how many did.
  int clean_inline_caches(const Nmethod& caller);
  // By address. `action` must not flush.
  void for_each(FunctionRef<void(Nmethod&)> action);
  // The first at or after an offset in the heap, or null.
  Nmethod* first_from(size_t offset);
  int64_t size() const { return static_cast<int64_t>(nmethods_.size()); }
  int64_t reconnects() const { return reconnects_; }

  // Without the lock these may be a moment old.
  const CodeHeap& heap() const { return heap_; }
  int64_t count(NmethodState state) const { return counts_[static_cast<size_t>(state)]; }

 private:
  static bool has_entrant_code(const Method& method, int osr_bci);
  static Nmethod* entrant_code(const Method& method, int osr_bci);
  static bool claim_dependencies(const Nmethod& code);
  static void attach(Nmethod& code);
  void invalidate_with_frames(FunctionRef<bool(const Nmethod&)> is_wrong, std::string_view reason);
  void detach(Nmethod& code);
  void announce(const Nmethod& code, NmethodState next, std::string_view reason) const;
  void flush(Nmethod& code);

  static inline CodeCache* current_ = nullptr;

  mutable Mutex mutex_;
  CodeHeap heap_;
  std::map<size_t, std::unique_ptr<Nmethod>> nmethods_;  // by offset
  std::array<std::atomic<int64_t>, nmethod_state_count> counts_{};
  std::vector<Nmethod*> users_of_call_sites_;
  int64_t reconnects_ = 0;
  CodeCacheStatistics totals_;
};

}  // namespace cortado
