// What the interpreter has seen a method do, for the compiler to bet on.
//
// Recording costs time, so a method starts without it. Once it is warm, its branches, virtual
// calls, type tests and stores to arrays of objects get the handler Profile, which notes their
// operands before they run. Threads update the counts without locking: a lost update only makes a
// guess a little worse.
#pragma once

#include <cstdint>
#include <span>

#include "interpreter/frame_layout.hpp"
#include "interpreter/instruction.hpp"

namespace cortado {

// The bets that compiled code makes: BET(name, HotSpot's word for losing it, what went wrong).
enum class Bet : uint8_t {
#define BET(name, word, help) name,
#include "interpreter/bets.def"
#undef BET
};

std::string_view name_of(Bet bet);

struct SiteProfile {
  struct Receiver {
    uint32_t klass;  // a narrow pointer; 0 while the row is free
    uint32_t count;
  };

  uint32_t count = 0;  // of executions
  uint32_t taken = 0;  // of a branch
  Receiver receivers[4] = {};
  uint16_t lost_bets = 0;
  bool has_seen_null = false;  // where it looks at an object's class; `count` leaves those out

  bool has_lost(Bet bet) const { return (lost_bets >> static_cast<int>(bet) & 1) != 0; }
  void lose(Bet bet) { lost_bets |= 1 << static_cast<int>(bet); }
};

// The row of one instruction. The method is decoded; the rows are made on first use.
SiteProfile& profile_of(const Method& method, const Instruction* instruction);

// The method is decoded. Stopping keeps what was recorded.
void start_profiling(const Method& method);
void stop_profiling(const Method& method);

void record_profile(const Instruction* ip, const Slot* sp, Slot* fp);

// A profile does not keep the classes that it has seen alive (vm/classfile/loading/unloading.hpp).
void forget_dying_receivers(const Method& method);

}  // namespace cortado
