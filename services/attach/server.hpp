// The socket that tools connect to.
//
// A client may stop at any point: before its request is whole, or while it reads the reply, as in
// `jstack PID | less`. So the one serving thread never waits for a single client. It polls them
// all, and moves each as far as it can go:
//
//   Reading --- a request, bad bytes or too long a wait ---> Replying ---> Draining ---> Closed
//
// Draining discards what the client still sends, since closing on unread bytes would give it
// "connection reset" in place of the reply.
//
// HotSpot reads one connection to its end before it accepts the next.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <list>
#include <string>

#include "services/attach/protocol.hpp"
#include "vm/base/os/file_descriptor.hpp"

namespace cortado::attach {

class Server {
 public:
  // One more than this drops the oldest.
  static constexpr size_t max_connections = 32;

  struct Settings {
    Reply (*answer)(const Request&);
    uid_t user;                               // any other is refused
    int64_t patience = 5 * nanos_per_second;  // for a whole request to arrive
  };

  explicit Server(const Settings& settings);
  ~Server();

  // Takes the place of whatever is at `path`, and of the socket until now. Returns false, and
  // leaves errno set, if it cannot.
  bool listen_at(const std::string& path);
  // Returns only after `interrupt`. Open connections go on at the next call.
  void serve();
  // Any thread may call this one.
  void interrupt();

 private:
  class Connection;

  bool wait_and_advance();
  void accept_connection();

  Settings settings_;
  FileDescriptor interruptions_;
  FileDescriptor socket_;
  std::list<Connection> connections_;  // oldest first
};

}  // namespace cortado::attach
