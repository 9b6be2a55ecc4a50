#include "services/lab/viewer/server.hpp"

#include <httplib.h>

#include <algorithm>
#include <mutex>
#include <nlohmann/json.hpp>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/viewer/gate.hpp"
#include "services/lab/viewer/packed_stops.hpp"
#include "services/lab/viewer/page.hpp"
#include "vm/base/format.hpp"

namespace cortado::viewer {
namespace {

using httplib::Request;
using httplib::Response;
using lab::Json;

constexpr const char* loopback = "127.0.0.1";
constexpr size_t stops_per_batch = 200;
constexpr size_t longest_command = 4096;

// A provider's content is not compressed, which would take longer than it saves.
void send(Response& response, std::string body, const char* type = "application/json") {
  const size_t size = body.size();
  response.set_content_provider(
      size, type, [text = std::move(body)](size_t offset, size_t length, httplib::DataSink& sink) {
        return offset <= text.size() &&
               sink.write(text.data() + offset, std::min(length, text.size() - offset));
      });
}

void refuse(Response& response, int status, const std::string& reason) {
  response.status = status;
  response.set_content(reason, "text/plain; charset=utf-8");
}

size_t stop_number(const Request& request, const char* parameter) {
  const std::optional<int64_t> number = parse_number(request.get_param_value(parameter));
  if (number && *number >= 0) return *number;
  throw lab::Error(format("'{}' must be the number of a stop.", parameter));
}

// What the page may ask of the session.
class Requests {
 public:
  explicit Requests(lab::Session& session) : session_(session) {}

  // It does not wait for a command, so that a page opened during an endless run can pause it.
  std::string stops(size_t first) const {
    const size_t count = session_.stop_count();
    const size_t end = std::min(count, std::min(first, count) + stops_per_batch);
    return format(R"({{"revision":{},"position":{},"stop_count":{},"recording":{}}})",
                  revision_.load(), session_.position(), count, pack_stops(session_, first, end));
  }

  // The page moves among recorded stops by itself, so it says where it stands.
  std::string command(size_t position, const std::string& line) {
    const std::lock_guard lock(command_mutex_);
    session_.go_to(position);
    Json reply = session_.execute(line);
    if (reply.contains("replayed_from")) revision_++;
    reply["revision"] = revision_.load();
    return lab::to_text(reply);
  }

 private:
  lab::Session& session_;
  std::mutex command_mutex_;
  std::atomic<size_t> revision_ = 0;  // how often recorded stops have been replaced
};

void configure(httplib::Server& server) {
  // The library's default would let two viewers share a port.
  server.set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
  });
  server.set_tcp_nodelay(true);
  // A refused request's body is left unread, and must not be taken for the next request.
  server.set_keep_alive_max_count(1);
  server.set_payload_max_length(longest_command);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Content-Security-Policy", "frame-ancestors 'none'"},
                              {"Referrer-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
  server.set_exception_handler([](const Request&, Response& response, std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const lab::Error& error) {
      refuse(response, 400, error.what());
    } catch (const std::exception& error) {
      refuse(response, 500, error.what());
    }
  });
}

int bind_port(httplib::Server& server, int wanted) {
  const int port = wanted == 0 ? server.bind_to_any_port(loopback) : wanted;
  if (port < 0 || (wanted != 0 && !server.bind_to_port(loopback, wanted))) {
    throw lab::Error(
        format("Port {} is in use or not allowed. Choose another with --port.", wanted));
  }
  return port;
}

void guard(httplib::Server& server, const Gate& gate) {
  server.set_pre_routing_handler([&gate](const Request& request, Response& response) {
    std::optional<std::string> origin;
    if (request.has_header("Origin")) origin = request.get_header_value("Origin");
    const std::optional<std::string> refusal =
        gate.refusal(request.get_header_value("Host"), origin, request.get_param_value("token"));
    if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
    refuse(response, 403, *refusal);
    return httplib::Server::HandlerResponse::Handled;
  });
}

}  // namespace

void serve(lab::Session& session, const ServerOptions& options) {
  httplib::Server server;
  configure(server);
  const Gate gate(bind_port(server, options.port), options.public_url);
  guard(server, gate);

  Requests requests(session);
  server.Get("/", [&](const Request&, Response& response) {
    send(response, render({.run = session.options()}), "text/html; charset=utf-8");
  });
  server.Get("/stops", [&](const Request& request, Response& response) {
    send(response, requests.stops(stop_number(request, "from")));
  });
  server.Post("/command", [&](const Request& request, Response& response) {
    send(response, requests.command(stop_number(request, "at"), request.body));
  });
  server.Post("/completions", [&](const Request& request, Response& response) {
    send(response, lab::to_text(session.completions(request.body)));
  });
  server.Post("/pause", [&](const Request&, Response& response) {
    session.pause();
    send(response, "{}");
  });

  print(stdout, "Seed {}. Open this address; Ctrl-C ends the run.\n{}\n", session.options().seed,
        gate.address());
  if (!server.listen_after_bind()) throw lab::Error("The server can accept no more connections.");
}

}  // namespace cortado::viewer
