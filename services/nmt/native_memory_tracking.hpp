// Native memory tracking (NMT): why the process grows while the Java heap stays flat.
//
//   malloc, new, Reservation      vm/base/memory/memory_observer.hpp
//        | a record for each change
//   per-thread recorders          recorders.hpp    an early free cancels its malloc: recorder.hpp
//        | synced at safepoints, merged by a worker: tracker.hpp
//   the snapshot                  snapshot.hpp     what is reserved and committed
//        | the kernel is asked about each page
//   the footprint                 footprint.hpp    what is resident, and what is unexplained
//
// This file is the process's one Tracker, as the rest of the VM sees it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "services/nmt/report/memory_report.hpp"
#include "vm/base/flags.hpp"

namespace cortado::nmt {

// The life cycle, in order. The launcher calls the first before any other code can allocate.
void bootstrap();
// Goes on at the level that the flags ask for, or stops. Throws StartupError.
void apply_flags(const Flags& flags);
// Once the Vm exists: joins the safepoints' clean-up, and arranges the report at exit.
void join_vm();
void mark_start_of_main();
void note_failed_start();

// Runs VM.native_memory with these arguments, such as "summary.diff scale=MB", and returns its
// text. Any thread may call it. It can take long, so a JavaThread should be in a safe state.
// Throws attach::CommandError, also if tracking is off.
std::string run_command(std::string_view arguments);

// Nothing if tracking is off.
std::optional<MemoryReport> summary_report();
// For the stepper, while no other thread runs. Unlike a report it causes no merge, so it changes
// nothing. Nothing if tracking is off, or if the user has shut it down.
std::optional<Totals> present_totals();

}  // namespace cortado::nmt
