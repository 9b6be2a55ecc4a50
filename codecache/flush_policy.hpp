// -XX:CodeCacheFlushPolicy: which working code to give up when the code cache is full.
//
// Like a page-replacement policy, it has to guess the future. To try a guess of your own, run
// `cortado-lab start flush-policy`.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace cortado {

class Nmethod;
struct Flags;

enum class FlushPolicy : uint8_t {
  None,      // keep everything; the compiler stays off until invalid code has made room
  All,       // give up everything, with no second chance
  Oldest,    // disconnect the half that was compiled first, as JDK 7 does
  Coldest,   // disconnect the half that has gone longest without a sign of use
  Learning,  // as Oldest, but spare the methods that it was a mistake to give up before
};

std::string_view name_of(FlushPolicy policy);
// Throws StartupError if the flag names none.
FlushPolicy flush_policy_of(const Flags& flags);

std::vector<Nmethod*> choose_victims(FlushPolicy policy, std::vector<Nmethod*> in_use);

}  // namespace cortado
