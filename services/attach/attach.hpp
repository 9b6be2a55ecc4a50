// How jcmd, jstack, jmap and jinfo reach a running VM.
//
//   the tool                             the VM
//   reads the list of JVMs      <------  writes one small file as it starts   rendezvous.hpp
//   makes a trigger file, and
//   sends SIGQUIT               ------>  starts the "Attach Listener" thread,
//   waits for the socket        <------  which listens                        server.hpp
//   sends a request             ------>  parses it                            protocol.hpp
//   prints the reply            <------  and runs a command                   commands.hpp
//
// So a program that nobody attaches to has no extra thread and no socket. The listener is a daemon
// JavaThread: Blocked while it talks to tools, and in the VM while it runs a command.
#pragma once

namespace cortado {
class FlagOrigins;
}

namespace cortado::attach {

// After boot: a tool's SIGQUIT would kill a VM that has no handler for it yet. `flag_origins` must
// outlive the Vm. If /tmp cannot be used, the program runs on without being listed.
void start(const FlagOrigins& flag_origins);

}  // namespace cortado::attach
