#include "services/lab/viewer/http.hpp"

#include <httplib.h>

#include <optional>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"

namespace cortado::viewer {
namespace {

using Handler = std::function<Reply(const Request&)>;
using Routing = httplib::Server::HandlerResponse;

// A thread deals with one request from start to end.
thread_local bool is_sending_last = false;

// A provider's content is not compressed, which would take longer than it saves.
void send(httplib::Response& response, Reply reply) {
  is_sending_last = reply.is_last;
  response.status = reply.status;
  for (const auto& [name, value] : reply.headers) response.set_header(name, value);
  const size_t size = reply.body.size();
  if (size == 0) return;
  response.set_content_provider(
      size, reply.type,
      [text = std::move(reply.body)](size_t offset, size_t length, httplib::DataSink& sink) {
        return sink.write(text.data() + offset, length);
      });
}

Reply answer(const httplib::Request& raw, std::string body, const Handler& handle) {
  Request request{raw.method == "POST" ? "POST" : "GET",
                  raw.path.substr(1),
                  {raw.params.begin(), raw.params.end()},
                  std::move(body)};
  for (const auto& [name, value] : raw.headers) request.headers.emplace(lower_case(name), value);
  try {
    return handle(request);
  } catch (const lab::Error& error) {
    return Reply::refusal(400, error.what());
  } catch (const std::exception& error) {
    return Reply::refusal(500, error.what());
  }
}

// The library checks only a length that is declared, so the bytes are counted as they come.
std::optional<std::string> read_body(const httplib::Request& request,
                                     const httplib::ContentReader& reader, size_t longest) {
  std::string body;
  if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding"))
    return body;
  // To hang up on a sender would lose the refusal, so a good deal more is read and thrown away.
  const size_t most_read = longest + (size_t{1} << 20);
  size_t size = 0;
  const bool is_whole = reader([&](const char* data, size_t length) {
    size += length;
    if (size <= longest) body.append(data, length);
    return size <= most_read;
  });
  return is_whole && size <= longest ? std::optional(body) : std::nullopt;
}

Routing screen(const httplib::Request& request, httplib::Response& response) {
  // A server may ignore Range. The library would apply it to any reply, and spins past the end.
  const_cast<httplib::Request&>(request).ranges.clear();
  const bool is_known = request.method == "GET" || request.method == "HEAD" ||
                        (request.method == "POST" && !request.is_multipart_form_data());
  if (is_known) return Routing::Unhandled;
  send(response, Reply::refusal(405, "Only GET, and POST with a plain body, are served."));
  return Routing::Handled;
}

}  // namespace

HttpServer::HttpServer(const std::string& address, int port, size_t longest_body, size_t threads)
    : server_(std::make_unique<httplib::Server>()), port_(port), longest_body_(longest_body) {
  server_->new_task_queue = [threads] { return new httplib::ThreadPool(threads); };
  const auto listening = std::make_shared<socket_t>();
  server_->set_socket_options([listening](socket_t socket) {
    *listening = socket;
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
  });
  server_->set_tcp_nodelay(true);
  // An open connection would hold one of the library's few threads.
  server_->set_keep_alive_max_count(1);
  server_->set_default_headers({{"Cache-Control", "no-store"},
                                {"Content-Security-Policy", "frame-ancestors 'self'"},
                                {"Referrer-Policy", "same-origin"},
                                {"X-Content-Type-Options", "nosniff"}});
  if (port == 0) port_ = server_->bind_to_any_port(address);
  if (port_ < 0 || (port != 0 && !server_->bind_to_port(address, port))) {
    throw lab::Error(format("Port {} is in use or not allowed. Choose another with --port.", port));
  }
  // The library lets only five connections wait, and a sixth would try again a second later.
  listen(*listening, SOMAXCONN);
}

HttpServer::~HttpServer() = default;

void HttpServer::serve(const Handler& handle) {
  server_->set_pre_routing_handler(screen);
  // The logger is the only hook that runs after a reply has gone out.
  server_->set_logger([&](const httplib::Request&, const httplib::Response&) {
    if (is_sending_last) server_->stop();
  });
  server_->Get("/.*", [&](const httplib::Request& request, httplib::Response& response) {
    send(response, answer(request, "", handle));
  });
  server_->Post("/.*", [&](const httplib::Request& request, httplib::Response& response,
                           const httplib::ContentReader& reader) {
    std::optional<std::string> body = read_body(request, reader, longest_body_);
    send(response, body ? answer(request, std::move(*body), handle)
                        : Reply::refusal(413, format("The limit is {} bytes.", longest_body_)));
  });
  if (!server_->listen_after_bind()) throw lab::Error("The server can accept no more connections.");
}

}  // namespace cortado::viewer
