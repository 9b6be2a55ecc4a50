// What the referee finds, and how it tells: a report on stderr, and a file for whoever marks.
//
// The first fault ends the run, since all that follows would only be its consequences.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vm/base/function_ref.hpp"

namespace cortado::referee {

// verdict.cpp has each one's name and sentence.
enum class Kind : uint8_t {
  Lost,
  StaleReference,
  StaleRoot,
  Duplicated,
  Merged,
  Payload,
  Class,
  Hash,
  Lock,
  Garbage,
  InUse,
  Misaligned,
  OutsideHeap,
  WrongSize,
  Missed,
  Unfinished,
  Crash,
  EndlessLoop,
};

struct Fault {
  Kind kind;
  std::vector<std::pair<std::string, std::string>> facts;  // a label and a line
  std::string advice;
};

inline constexpr int fault_status = 4;

// Opens the file of -XX:CheckCollectorVerdict. Throws StartupError.
void open_verdict_file();
// A report starts with this: "After", "GC(3)". `relation` is a literal.
void set_moment(std::string_view relation, int64_t gc_id);

// Ends the process.
[[noreturn]] void report(const Fault& fault);

// One mistake hurts many objects, and the first is often deep in the class library. So a fault is
// held back for a while, in case one of the same kind turns up in the program's own data.
void note(Kind kind, bool is_programs, FunctionRef<Fault()> describe);
// Does not return if anything was noted.
void report_noted();

void write_clean_verdict(int64_t collections);
// For a crash that is not in the collector. Each place is "file:line", the innermost first.
void write_other_verdict(std::string_view verdict, std::span<const std::string> places);

}  // namespace cortado::referee
