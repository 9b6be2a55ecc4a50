#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <vector>

#include "services/attach/server.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/seeded.hpp"

namespace cortado::attach {
namespace {

constexpr int socket_flags = SOCK_NONBLOCK | SOCK_CLOEXEC;

bool is_temporary_failure() { return errno == EAGAIN || errno == EINTR; }

bool is_from_user(const FileDescriptor& socket, uid_t user) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == user;
}

bool bind_to(const FileDescriptor& socket, const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  errno = ENAMETOOLONG;
  if (path.copy(address.sun_path, sizeof address.sun_path - 1) < path.size()) return false;
  return bind(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
}

int poll_timeout(int64_t deadline) {
  if (deadline == clock::forever) return -1;
  return static_cast<int>(std::max<int64_t>(deadline - clock::now(), 0) / nanos_per_milli) + 1;
}

}  // namespace

class Server::Connection {
 public:
  Connection(FileDescriptor socket, const Settings& settings)
      : socket_(std::move(socket)),
        settings_(settings),
        deadline_(clock::deadline_in(settings.patience)) {
    if (!is_from_user(socket_, settings.user)) {
      begin_reply(failure("Only the user who runs this VM may attach to it."));
    }
  }

  bool is_closed() const { return phase_ == Phase::Closed; }
  int64_t deadline() const { return deadline_; }

  pollfd awaited_event() const {
    return {socket_.get(), phase_ == Phase::Replying ? short{POLLOUT} : short{POLLIN}};
  }

  // Never waits for the client.
  void advance() {
    if (phase_ == Phase::Reading) read_request();
    if (phase_ == Phase::Replying) send_reply();
    if (phase_ == Phase::Draining) drain();
  }

  // The client gets an error, unless its reply has begun.
  void say_goodbye() {
    if (phase_ != Phase::Reading) return;
    begin_reply(failure("Too many connections are waiting. Try again."));
    send_reply();
  }

 private:
  enum class Phase : uint8_t { Reading, Replying, Draining, Closed };

  // Adds to `bytes_`. Returns false once no more can be expected.
  bool receive() {
    char arrived[max_request_size];
    const ssize_t count = recv(socket_.get(), arrived, sizeof arrived, 0);
    if (count > 0) bytes_.append(arrived, count);
    return (count > 0 || (count < 0 && is_temporary_failure())) && clock::now() < deadline_;
  }

  void read_request() {
    const bool may_get_more = receive();
    const ParseResult parsed = parse_request(bytes_);
    if (const auto* request = std::get_if<Request>(&parsed)) {
      begin_reply(settings_.answer(*request));
    } else if (const auto* refusal = std::get_if<Reply>(&parsed)) {
      begin_reply(*refusal);
    } else if (!may_get_more) {
      begin_reply(failure("The request is incomplete. Send five strings, each ended by a NUL."));
    }
  }

  // A reply has no deadline, because a person may be paging through it.
  void begin_reply(const Reply& reply) {
    bytes_ = encode(reply);
    phase_ = Phase::Replying;
    deadline_ = clock::forever;
  }

  void send_reply() {
    const ssize_t count = send(socket_.get(), &bytes_[sent_], bytes_.size() - sent_, MSG_NOSIGNAL);
    if (count < 0 && !is_temporary_failure()) phase_ = Phase::Closed;
    if (count > 0) sent_ += count;
    if (sent_ < bytes_.size()) return;
    shutdown(socket_.get(), SHUT_WR);
    phase_ = Phase::Draining;
    deadline_ = clock::deadline_in(settings_.patience);
  }

  void drain() {
    bytes_.clear();
    if (!receive()) phase_ = Phase::Closed;
  }

  FileDescriptor socket_;
  const Settings& settings_;
  Phase phase_ = Phase::Reading;
  int64_t deadline_;
  std::string bytes_;  // the request so far, and then the reply
  size_t sent_ = 0;
};

Server::Server(const Settings& settings)
    : settings_(settings), interruptions_(eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)) {}

Server::~Server() = default;

// A tool connects as soon as it sees the name, so the socket gets ready under another one. Neither
// bind nor rename follows a symbolic link.
bool Server::listen_at(const std::string& path) {
  const std::string unready = path + ".tmp";
  unlink(unready.c_str());
  FileDescriptor fresh(socket(AF_UNIX, SOCK_STREAM | socket_flags, 0));
  if (!fresh || !bind_to(fresh, unready)) return false;
  if (chmod(unready.c_str(), S_IRUSR | S_IWUSR) != 0 || listen(fresh.get(), SOMAXCONN) != 0 ||
      std::rename(unready.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    unlink(unready.c_str());
    errno = cause;
    return false;
  }
  socket_ = std::move(fresh);
  return true;
}

void Server::serve() {
  while (wait_and_advance()) {
  }
}

void Server::interrupt() { eventfd_write(interruptions_.get(), 1); }

bool Server::wait_and_advance() {
  std::vector<pollfd> events = {{interruptions_.get(), POLLIN}, {socket_.get(), POLLIN}};
  int64_t deadline = clock::forever;
  for (const Connection& connection : connections_) {
    events.push_back(connection.awaited_event());
    deadline = std::min(deadline, connection.deadline());
  }
  {
    const OutsideScope outside(connections_.empty() ? OutsideReason::Listening
                                                    : OutsideReason::Other);
    poll(events.data(), events.size(), poll_timeout(deadline));
  }

  for (Connection& connection : connections_) connection.advance();
  connections_.remove_if([](const Connection& connection) { return connection.is_closed(); });
  accept_connection();
  eventfd_t count = 0;
  return eventfd_read(interruptions_.get(), &count) != 0;
}

void Server::accept_connection() {
  FileDescriptor socket(accept4(socket_.get(), nullptr, nullptr, socket_flags));
  if (!socket) {
    // With no descriptor to spare the client stays queued, and polling again at once would spin.
    constexpr int pause_millis = 50;
    if (!is_temporary_failure()) poll(nullptr, 0, pause_millis);
    return;
  }
  if (connections_.size() == max_connections) {
    connections_.front().say_goodbye();
    connections_.pop_front();
  }
  connections_.emplace_back(std::move(socket), settings_);
}

}  // namespace cortado::attach
