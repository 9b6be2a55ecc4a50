// The flight recorder: the VM's events, in the file format of the JDK's `jfr` tool.
//
//   which events, under which names     event_types.hpp
//   events and their constants          batch.hpp
//   buffers, and when they are written  event_stream.hpp
//   the file                            chunk.hpp, metadata.hpp, chunk_file.hpp
//
// This file starts and stops the one recording that can run at a time. A timer thread flushes it
// every second, and takes the execution samples: it sets a bit in the poll word of each running
// thread, which reports its own stack at its next poll. No other thread has to stop for that. A
// seeded run has no timer thread, and the scheduler counts ticks instead.
//
// So a sample lands on a poll, a little after the instruction that was running. HotSpot 17 suspends
// the thread with a signal and tries to walk its stack from wherever that was.
//
// Callers are in the VM. The commands throw attach::CommandError.
#pragma once

#include <string>

#include "services/common/command_arguments.hpp"

namespace cortado::jfr {

// After boot: obeys -XX:StartFlightRecording. Throws StartupError.
void join_vm();

std::string start_command(const attach::Arguments& arguments);
std::string dump_command(const attach::Arguments& arguments);
std::string stop_command(const attach::Arguments& arguments);
std::string check_command(const attach::Arguments& arguments);

}  // namespace cortado::jfr
