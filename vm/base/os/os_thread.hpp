// Threads of the operating system, on stacks that the VM reserves itself and so can account for.
//
//   [ guard page | the stack, which grows downward ...            ]
//                ^ stack_bottom
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "vm/base/function_ref.hpp"

namespace cortado {

// Runs `body` on a new OS thread and waits for it. Throws StartupError if there is no room.
void run_on_new_stack(size_t stack_size, FunctionRef<void()> body);

namespace os_thread {

// Returns false if the system has no room for another thread.
[[nodiscard]] bool start(size_t stack_size, std::function<void()> body);

// A thread cannot free the stack that it stands on, so later threads do it, with this.
void free_ended_stacks();

// These are about the calling thread, whoever started it.
const std::byte* stack_bottom();
int current_id();
void set_current_name(std::string_view name);
std::string_view current_name();

// Nanoseconds that a thread of this process has run for, or -1 if there is none with that id.
int64_t cpu_time(int id);
int64_t user_time(int id);

}  // namespace os_thread

// Flushes C's streams and ends the process, running no destructor under the other threads' feet.
[[noreturn]] void exit_process(int status);

}  // namespace cortado
