// Signals from the operating system.
//
// A signal handler interrupts a thread anywhere, so it can do next to nothing. Ours counts the
// signal and unparks a listener, which then deals with it as an ordinary thread.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cortado {

class Parker;

namespace signals {

// What happens on a signal, numbered as in jdk.internal.misc.Signal. Any other value is the address
// of a C function.
enum class Action : intptr_t { Refused = -1, Default = 0, Ignore = 1, Queue = 2 };

// "INT" gives SIGINT's number, and an unknown name -1.
int number_of(std::string_view name);
// SIGQUIT, which is Ctrl-\ in a terminal.
bool asks_for_thread_dump(int number);

// Queues SIGQUIT, and lets a write to a closed pipe or past the size limit fail without killing us.
void install_defaults();
// Returns the action until now, or Refused for a signal that the VM needs for itself.
Action set_action(int number, Action action);
// Returns false for a request to end that the process ignores.
bool send_to_self(int number);

// Makes the calling thread the listener: its Parker is unparked for each queued signal.
void listen();
std::optional<int> take_queued();

}  // namespace signals
}  // namespace cortado
