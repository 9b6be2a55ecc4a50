// An nmethod: one compilation of one method, at its place in the code cache.
//
// The machine code lies in the code heap. This object and the code's tables are on the C heap, so
// that changing a state never writes near running code. (HotSpot keeps all three in one block.)
// codecache/sweeper.hpp explains the states, and only the CodeCache changes them, under its lock.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "codecache/code/compiled_code.hpp"

namespace cortado {

enum class NmethodState : uint8_t {
  New,
  InUse,
  Disconnected,
  NotEntrant,
  Zombie,
  MarkedForReclamation,
  Flushed,
};

inline constexpr size_t nmethod_state_count = static_cast<size_t>(NmethodState::Flushed) + 1;

// "in use", "not entrant" and so on.
std::string_view name_of(NmethodState state);

// "java.lang.String::charAt"
std::string compiled_name(const Method& method);
// The five columns of -XX:+PrintCompilation that mark a loop, a lock, a handler and -Xbatch.
std::string compile_attributes(const Method& method, int osr_bci);

class Nmethod {
 public:
  static constexpr int no_osr = -1;

  // Takes over the roots in `code.references`.
  Nmethod(Method& method, int compile_id, int osr_bci, const CompiledCode& code);
  ~Nmethod();
  Nmethod(const Nmethod&) = delete;
  Nmethod& operator=(const Nmethod&) = delete;

  Method& method() const { return method_; }
  int compile_id() const { return compile_id_; }
  // The loop at which this code takes over an interpreter's frame.
  int osr_bci() const { return osr_bci_; }
  bool is_osr() const { return osr_bci_ != no_osr; }

  NmethodState state() const { return state_; }
  bool is_in_use() const { return state_ == NmethodState::InUse; }
  // Its entry has not been redirected, so it is or may again be in use.
  bool is_entrant() const {
    const NmethodState now = state_;
    return now == NmethodState::New || now == NmethodState::InUse ||
           now == NmethodState::Disconnected;
  }
  // False from the time it is a zombie.
  bool may_have_frames() const { return is_entrant() || state_ == NmethodState::NotEntrant; }

  const std::byte* code_start() const { return start_; }
  const std::byte* entry() const { return start_ + CompiledCode::entry_offset; }
  // Of its block in the code heap.
  size_t size() const { return size_; }
  std::span<const InlineCache> inline_caches() const;
  const DebugInfo& debug_info() const { return code_.debug_info; }
  bool depends_on(const Method& method) const;
  bool has_outdated_call_site() const;
  // What the code has built in. It keeps them alive only while it is on a stack.
  std::span<Object** const> references() const { return code_.references; }
  std::span<Cohort* const> cohorts() const { return code_.cohorts; }

  // Traversals of the sweeper, by number.
  int64_t state_changed_in = 0;
  int64_t last_on_stack_in = -1;
  int64_t last_wanted_in = 0;  // installed, reconnected or on a stack
  std::string held_by;         // if not entrant: a thread on whose stack the latest scan found it

  std::atomic<int32_t> lost_bets = 0;

 private:
  friend class CodeCache;

  Method& method_;
  int compile_id_;
  int osr_bci_;
  std::atomic<NmethodState> state_ = NmethodState::New;
  const std::byte* start_ = nullptr;
  size_t size_;
  size_t inline_cache_count_;
  CompiledCode code_;  // without the bytes, once they are in the code heap
  std::atomic<Nmethod*> next_of_method_ = nullptr;  // the code for another of its loops
};

}  // namespace cortado
